// The options and results of rays, sweeps, casts and distances.

import * as abi from "./abi/generated.js";
import { flagsOf } from "./arguments.js";
import { type Filter, filterOf } from "./filter.js";
import { normalOf, type Point, type Pose } from "./geometry.js";
import type { Scene } from "./scene.js";
import type { Sprite } from "./sprite.js";

export interface Ray<Data = unknown> {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
  /** A sprite that this ray leaves out, besides the filter's. */
  exclude?: Sprite<Data> | null;
}

/** What a ray or a sweep meets. */
export interface Hit<Data = unknown> {
  sprite: Sprite<Data>;
  /** The part of the way before it, from 0 to 1. */
  fraction: number;
  startedInside: boolean;
}

export interface RayHit<Data = unknown> extends Hit<Data> {
  /** Where the ray enters the pixel. */
  point: Point;
  /** Points out of the surface. It is (0, 0) if the ray started inside. */
  normal: Point;
  /** The column and the row of the first covered pixel. */
  pixel: Point;
}

export interface SweepHit<Data = unknown> extends Hit<Data> {
  /** The last position that is free, or the start if it started inside. */
  position: Point;
  /** Points out of the surface. It is (0, 0) if the sweep started inside. */
  normal: Point;
  /** The step that was blocked, which is at most a pixel. */
  step: Point;
}

export interface Impact<Data = unknown> extends SweepHit<Data> {
  /** The point of impact, on the edge of a pixel that is in the way. */
  point: Point;
  /** The position, with the angle and the scales there. */
  pose: Pose;
  /** The swept sprite, or its part that is stopped. It is null for a shape. */
  part: Sprite<Data> | null;
}

export interface SweepContact<Data = unknown> extends Hit<Data> {
  point: Point;
  /** The swept sprite, or its part that meets this one. */
  part: Sprite<Data>;
}

export interface SweepOptions<Data = unknown> extends Filter<Data> {
  /** An overlap at the start only keeps it from going deeper. */
  leaveOverlap?: boolean;
}

export interface PushOptions<Data = unknown> extends Filter<Data> {
  /** How far to look, up to 1,024 pixels. By default 64. */
  maxDistance?: number;
}

/** A move by whole pixels that leaves a sprite free. It is (0, 0) if the sprite is free already. */
export interface PushOut<Data = unknown> {
  dx: number;
  dy: number;
  /** After the move. */
  position: Point;
  /** The first sprite that it overlaps now. */
  sprite: Sprite<Data> | null;
  /** Itself, or its first part that overlaps that one. */
  part: Sprite<Data> | null;
}

/** The shortest line between two sprites, or between the parts or tiles `a` and `b`. */
export interface Distance<Data = unknown> {
  distance: number;
  a: Sprite<Data>;
  b: Sprite<Data>;
  pointA: Point;
  pointB: Point;
}

export interface Nearest<Data = unknown> {
  sprite: Sprite<Data>;
  distance: number;
  /** Its closest point. */
  point: Point;
}

/** @internal */
export function sweepDescs<Data>(scene: Scene<Data>, options: SweepOptions<Data>): [abi.HmSweepDesc, abi.HmFilter] {
  const filter = filterOf(scene, options, ["leaveOverlap"]);
  return [{ flags: flagsOf(options, { leaveOverlap: abi.HM_SWEEP_LEAVE_OVERLAP }) }, filter];
}

/** @internal */
export function rayOf<Data>(scene: Scene<Data>, { x0, y0, x1, y1, exclude }: Ray<Data>): abi.HmRay {
  return { x0, y0, x1, y1, exclude: scene.optionalSpriteHandle(exclude, "exclude") };
}

function hitOf<Data>(scene: Scene<Data>, hit: abi.HmRayHit | abi.HmSweepHit | abi.HmSweepContact): Hit<Data> {
  return { sprite: scene.sprite(hit.sprite), fraction: hit.fraction, startedInside: hit.startedInside !== 0 };
}

/** @internal */
export function rayHitOf<Data>(scene: Scene<Data>, hit: abi.HmRayHit): RayHit<Data> | null {
  if (!hit.sprite) return null;
  const { x, y, pixelX, pixelY } = hit;
  return Object.assign(hitOf(scene, hit), { point: { x, y }, normal: normalOf(hit), pixel: { x: pixelX, y: pixelY } });
}

/** @internal */
export function sweepHitOf<Data>(scene: Scene<Data>, hit: abi.HmSweepHit): SweepHit<Data> | null {
  if (!hit.sprite) return null;
  const { x, y, stepX, stepY } = hit;
  return Object.assign(hitOf(scene, hit), { position: { x, y }, normal: normalOf(hit), step: { x: stepX, y: stepY } });
}

/** @internal */
export function impactOf<Data>(scene: Scene<Data>, impact: abi.HmImpact): Impact<Data> | null {
  const hit = sweepHitOf(scene, impact.hit);
  const point = { x: impact.pointX, y: impact.pointY };
  return hit && Object.assign(hit, { point, pose: impact.pose, part: scene.optionalSprite(impact.part) });
}

/** @internal */
export function sweepContactOf<Data>(scene: Scene<Data>, contact: abi.HmSweepContact): SweepContact<Data> {
  const point = { x: contact.pointX, y: contact.pointY };
  return Object.assign(hitOf(scene, contact), { point, part: scene.sprite(contact.part) });
}

/** @internal */
export function pushOutOf<Data>(scene: Scene<Data>, push: abi.HmPushOut): PushOut<Data> | null {
  if (!push.found) return null;
  const { dx, dy, x, y, sprite, part } = push;
  return { dx, dy, position: { x, y }, sprite: scene.optionalSprite(sprite), part: scene.optionalSprite(part) };
}

/** @internal */
export function distanceOf<Data>(scene: Scene<Data>, line: abi.HmDistance): Distance<Data> | null {
  if (!line.a) return null;
  const { distance, a, b, aX, aY, bX, bY } = line;
  return { distance, a: scene.sprite(a), b: scene.sprite(b), pointA: { x: aX, y: aY }, pointB: { x: bX, y: bY } };
}
