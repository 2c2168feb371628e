// Lines, handles and labels over the world. Places are in the world, and sizes in CSS pixels.

import { heading, minus, plus, type Point, polar, times } from "./geometry.js";
import type { Stage } from "./stage.js";

export const COLORS = {
  accent: "#ffd257",
  box: "#30d050",
  faint: "#ffffff70",
  ghost: "#ffd25748",
  grid: "#ffffff1c",
  ink: "#0c111c",
  normal: "#5ff2ff",
  piece: "#5fb4ff",
  white: "#ffffff",
};

export class Pen {
  readonly #context: CanvasRenderingContext2D;

  constructor(readonly stage: Stage) {
    this.#context = stage.context;
  }

  stroke(path: Path2D, color: string, width: number, dashes: readonly number[] = []): void {
    const { cssPixel } = this.stage;
    Object.assign(this.#context, { strokeStyle: color, lineWidth: width * cssPixel, lineJoin: "round" });
    this.#context.setLineDash(dashes.map((dash) => dash * cssPixel));
    this.#context.stroke(path);
  }

  fill(path: Path2D, color: string): void {
    this.#context.fillStyle = color;
    this.#context.fill(path);
  }

  /** With a dark edge, so that it shows on any picture. */
  line(from: Point, to: Point, color: string): void {
    this.#edged(polyline([from, to]), color);
  }

  dashes(from: Point, to: Point): void {
    this.stroke(polyline([from, to]), COLORS.faint, 1.5, [5, 5]);
  }

  arrow(from: Point, to: Point, color: string): void {
    const barb = (turn: number): Point => minus(to, polar(11 * this.stage.cssPixel, heading(from, to) + turn));
    const path = polyline([from, to]);
    path.addPath(polyline([barb(-0.45), to, barb(0.45)]));
    this.#edged(path, color);
  }

  /** Where something was hit, and the normal there unless that is zero. */
  impact(at: Point, normal: Point): void {
    if (normal.x || normal.y) this.arrow(at, plus(at, times(normal, 60 * this.stage.cssPixel)), COLORS.normal);
    this.#dot(at, 4, COLORS.normal);
  }

  /** A point that can be dragged. */
  handle(at: Point): void {
    this.#dot(at, 8, COLORS.accent);
  }

  /** Text on a plate, with its middle at a point. */
  label(at: Point, text: string): void {
    const context = this.#context;
    context.save();
    context.translate(at.x, at.y);
    context.scale(this.stage.cssPixel, this.stage.cssPixel);
    Object.assign(context, { font: "bold 12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
    const width = context.measureText(text).width + 14;
    const plate = new Path2D();
    plate.roundRect(-width / 2, -10, width, 20, 10);
    this.fill(plate, COLORS.white);
    context.fillStyle = COLORS.ink;
    context.fillText(text, 0, 1);
    context.restore();
  }

  #edged(path: Path2D, color: string): void {
    this.stroke(path, COLORS.ink, 4.5);
    this.stroke(path, color, 2.5);
  }

  #dot(at: Point, radius: number, color: string): void {
    const path = ring(at, radius * this.stage.cssPixel);
    this.stroke(path, COLORS.ink, 4);
    this.fill(path, color);
  }
}

export function polyline(points: Iterable<Point>): Path2D {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  return path;
}

export function polygons(loops: readonly (readonly Point[])[]): Path2D {
  const path = new Path2D();
  for (const points of loops) {
    const loop = polyline(points);
    loop.closePath();
    path.addPath(loop);
  }
  return path;
}

export function ring({ x, y }: Point, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
