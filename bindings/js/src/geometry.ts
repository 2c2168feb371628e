// The values that name no sprite. Lengths are in pixels, and the library keeps them as 32-bit floats.

import { f32, object } from "./abi/scalars.js";

export interface Point {
  x: number;
  y: number;
}

/** Whole pixels or texels. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** `world = (x, y) + rotate(angle) * scale * (texel - pivot)` */
export interface Pose {
  x: number;
  y: number;
  /** In radians. A positive one turns +x toward +y, which is clockwise on a canvas. */
  angle: number;
  scaleX: number;
  scaleY: number;
}

/** Some of a pose. */
export interface PoseOptions extends Partial<Pose> {
  /** The default of `scaleX` and `scaleY`. */
  scale?: number;
}

/** With `(u, v) = texel - pivot`, `world = (a * u + c * v + x, b * u + d * v + y)`, as in a canvas's `setTransform`. */
export interface Matrix {
  a: number;
  b: number;
  c: number;
  d: number;
  x: number;
  y: number;
}

/** @internal */
export const POSE = ["x", "y", "angle", "scaleX", "scaleY"] as const;
/** @internal */
export const POSE_OPTIONS = [...POSE, "scale"] as const;
/** @internal */
export const MATRIX = ["a", "b", "c", "d", "x", "y"] as const;

/** @internal */
export function normalOf(result: { normalX: number; normalY: number }): Point {
  return { x: result.normalX, y: result.normalY };
}

/** @internal */
export function pointOf(point: Point, name: string): Point {
  object(point, name);
  return { x: f32.check(point.x, `${name}.x`), y: f32.check(point.y, `${name}.y`) };
}

/** @internal One number stands for both x and y. */
export function eachWay(value: number | Point = 0, name: string): Point {
  return typeof value === "number" ? { x: value, y: value } : pointOf(value, name);
}
