// The canvas, and the part of the world that it shows.

import type { Rect } from "hitmask";
import { context2d } from "./dom.js";
import { clamp, type Point } from "./geometry.js";

/** The pixels of the world, from (0, 0), that are in the middle of a stage of any size. */
const HOME = { width: 288, height: 192 };

export class Stage {
  readonly context: CanvasRenderingContext2D;
  /** The pixels of the world that are in view. */
  area: Rect = { x: 0, y: 0, ...HOME };
  readonly centre: Point = { x: HOME.width / 2, y: HOME.height / 2 };
  /** The screen's pixels to one of the world. It is whole, so that all of those are drawn the same size. */
  zoom = 1;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.context = context2d(canvas);
    this.fit();
  }

  /** The length of a CSS pixel in the world. */
  get cssPixel(): number {
    return devicePixelRatio / this.zoom;
  }

  /** Follows the element's size and the screen's density. */
  fit(): void {
    const box = this.canvas.getBoundingClientRect();
    const across = Math.max(1, Math.round(box.width * devicePixelRatio));
    const down = Math.max(1, Math.round(box.height * devicePixelRatio));
    if (this.canvas.width !== across || this.canvas.height !== down) {
      Object.assign(this.canvas, { width: across, height: down });
    }
    this.zoom = Math.max(1, Math.floor(Math.min(across / HOME.width, down / HOME.height)));
    const width = Math.ceil(across / this.zoom);
    const height = Math.ceil(down / this.zoom);
    this.area = { x: Math.round((HOME.width - width) / 2), y: Math.round((HOME.height - height) / 2), width, height };
  }

  /** Empties the canvas, and leaves its context in the canvas's own coordinates. */
  clear(): void {
    this.context.resetTransform();
    this.context.clearRect(0, 0, this.canvas.width, this.canvas.height);
  }

  /** Empties the canvas, and leaves its context in the world's coordinates. */
  beginWorld(): void {
    this.clear();
    this.context.scale(this.zoom, this.zoom);
    this.context.translate(-this.area.x, -this.area.y);
    this.context.imageSmoothingEnabled = false;
  }

  toWorld({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: this.area.x + (clientX - left) * this.cssPixel, y: this.area.y + (clientY - top) * this.cssPixel };
  }

  /** The nearest point that is in view, and far enough from the edge to be grabbed. */
  keepInView({ x, y }: Point): Point {
    const { area } = this;
    const margin = Math.ceil(12 * this.cssPixel);
    return {
      x: clamp(x, area.x + margin, area.x + area.width - margin),
      y: clamp(y, area.y + margin, area.y + area.height - margin),
    };
  }
}
