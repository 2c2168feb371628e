// Points, and the numbers that the page shows.

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** In radians. */
export const DEGREE = Math.PI / 180;

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const times = (a: Point, factor: number): Point => ({ x: a.x * factor, y: a.y * factor });
export const between = (a: Point, b: Point, fraction: number): Point => plus(a, times(minus(b, a), fraction));
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
export const rounded = (a: Point): Point => ({ x: Math.round(a.x), y: Math.round(a.y) });
export const polar = (length: number, angle: number): Point =>
  times({ x: Math.cos(angle), y: Math.sin(angle) }, length);

/** The angle of the way from one point to another, in radians. */
export const heading = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
