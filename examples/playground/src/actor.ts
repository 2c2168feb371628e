// A sprite of the playground, with its picture and what has been done to it.

import type { Outline, Rect, Sprite, Texture, World } from "hitmask";
import { offscreen } from "./dom.js";
import { clamp, DEGREE, plus, type Point, rounded } from "./geometry.js";

/** A pose in round numbers, so that the code that is shown for it is both short and exact. */
export interface Placement extends Point {
  readonly degrees: number;
  readonly scale: number;
}

/** Holes that were dug while a sprite stayed in one place. */
export interface Dig {
  readonly placement: Placement;
  readonly circles: (readonly [x: number, y: number, radius: number])[];
}

export type Polygons = "loops" | "pieces";

export interface Names {
  /** The file's. */
  readonly file: string;
  /** The same as a relative URL, which is safe in a string and in a comment of the code that is shown. */
  readonly url: string;
  /** The sprite's in that code. */
  readonly variable: string;
}

/** How many times as large or as small as at first a sprite can be made. */
const MOST_GROWTH = 4;

/** The same angle, from -180 to 180. */
const wrapDegrees = (degrees: number): number =>
  Math.abs(degrees) > 180 ? degrees - 360 * Math.round(degrees / 360) : degrees;

const roundScale = (scale: number): number => Number(scale.toPrecision(3));

export class Actor {
  readonly sprite: Sprite;
  /** The image, opaque where the texture is solid and clear elsewhere. */
  readonly picture: CanvasRenderingContext2D;
  readonly firstScale: number;
  /** The solid texels before any digging. */
  readonly wholeTexels: number;
  readonly digs: Dig[] = [];
  #texture: Texture;
  #placement: Placement;
  #traced: Partial<Record<Polygons, Outline[]>> = {};

  constructor(readonly world: World, readonly names: Names, readonly image: HTMLImageElement, placement: Placement) {
    this.picture = offscreen(image.naturalWidth, image.naturalHeight);
    this.#texture = this.#paint();
    this.wholeTexels = this.#texture.mass().count;
    this.sprite = world.add(this.#texture, { data: this });
    this.firstScale = roundScale(placement.scale);
    this.#placement = placement;
    this.place(placement);
  }

  get texture(): Texture {
    return this.#texture;
  }

  get placement(): Placement {
    return this.#placement;
  }

  /** In texels: one, or about a pixel's worth of an image that is shown smaller. */
  get tolerance(): number {
    return Math.ceil(1 / this.firstScale);
  }

  /** From texels to the world. */
  get matrix(): DOMMatrix {
    const { x, y, degrees, scale } = this.#placement;
    const { width, height } = this.picture.canvas;
    return new DOMMatrix().translate(x, y).rotate(degrees).scale(scale).translate(-width / 2, -height / 2);
  }

  place(change: Partial<Placement>): void {
    const wanted = { ...this.#placement, ...change };
    const { x, y } = rounded(wanted);
    const degrees = wrapDegrees(Math.round(wanted.degrees));
    const scale = roundScale(clamp(wanted.scale, this.firstScale / MOST_GROWTH, this.firstScale * MOST_GROWTH));
    this.sprite.setPose({ x, y, angle: degrees * DEGREE, scale });
    this.#placement = { x, y, degrees, scale };
  }

  /** The texture's outlines or convex pieces, which are kept until it changes. */
  trace(kind: Polygons): Outline[] {
    return this.#traced[kind] ??= this.texture.outlines({ kind, tolerance: this.tolerance });
  }

  /** The loops around exactly the pixels that it covers, in the world. */
  silhouette(): Point[][] {
    const covered = this.sprite.overlapTexture(this.sprite);
    if (!covered) return [];
    const loops = covered.texture.outlines();
    covered.texture.remove();
    return loops.map(({ points }) => points.map((point) => plus(point, covered.bounds)));
  }

  dig({ x, y }: Point, radius: number): void {
    const changed = this.sprite.eraseCircle(x, y, radius);
    if (changed.width === 0) return;
    const last = this.digs.at(-1);
    if (last?.placement === this.#placement) last.circles.push([x, y, radius]);
    else this.digs.push({ placement: this.#placement, circles: [[x, y, radius]] });
    this.#showMask(this.texture, changed);
  }

  repair(): void {
    if (this.digs.splice(0).length === 0) return;
    const dug = this.texture;
    this.sprite.texture = this.#texture = this.#paint();
    dug.remove();
  }

  remove(): void {
    this.sprite.remove();
    this.texture.remove();
    URL.revokeObjectURL(this.image.src);
  }

  /** Makes the picture and a new texture from the image. */
  #paint(): Texture {
    const { width, height } = this.picture.canvas;
    this.picture.clearRect(0, 0, width, height);
    this.picture.drawImage(this.image, 0, 0, width, height);
    const texture = this.world.texture(this.image, { pivot: "center" });
    this.#showMask(texture, { x: 0, y: 0, width, height });
    return texture;
  }

  /** Copies texels from the library into the picture's alpha. */
  #showMask(texture: Texture, area: Rect): void {
    const solid = texture.read(area);
    const pixels = this.picture.getImageData(area.x, area.y, area.width, area.height);
    const { data } = pixels;
    for (let i = 0; i < solid.length; i++) data[4 * i + 3] = solid[i] ?? 0;
    this.picture.putImageData(pixels, area.x, area.y);
    this.#traced = {};
  }
}
