// Move and slide.

import * as abi from "./abi/generated.js";
import { flagsOf, nameOf, nonzero, optionalBits } from "./arguments.js";
import { type Filter, filterOf } from "./filter.js";
import { normalOf, type Point, pointOf } from "./geometry.js";
import type { Scene } from "./scene.js";
import type { Sprite } from "./sprite.js";

/** The default suits a game seen from above. */
export interface SlideOptions<Data = unknown> extends Filter<Data> {
  /** The direction away from floors, along x or y: `{ x: 0, y: -1 }` on a canvas. Without it, all is wall. */
  up?: Point;
  /** The pixels that it climbs or descends for each pixel that it walks, up to 256. */
  stepHeight?: number;
  /** The steepest slope that is a floor, in radians. By default what `stepHeight` climbs, and at least 45 degrees. */
  maxFloorAngle?: number;
  /** The farthest that it goes down to stay on a floor, up to 256 pixels. */
  snapDistance?: number;
  /** It goes round a corner that it clips by at most this many pixels, unless it is walking or landing. */
  corner?: number;
  /** The farthest that it is pushed out of an overlap before it counts as crushed. By default 64. */
  pushDistance?: number;
  /** It first moves as its floor has since its last slide. */
  carry?: boolean;
  /** Its speed along a slope is that on level ground. */
  constantSpeed?: boolean;
  /** List all that it meets, in `hits`. */
  listHits?: boolean;
  /** Sprites on one of these layers stop it only from above. */
  oneWayLayers?: number;
  /** Sprites on one of these layers stop it only when it comes from the lesser x. */
  oneWayLeft?: number;
  oneWayRight?: number;
  oneWayTop?: number;
  oneWayBottom?: number;
}

export interface Surface<Data = unknown> {
  sprite: Sprite<Data>;
  /** Points out of it. */
  normal: Point;
  /** The sliding sprite, or its part that met this. */
  part: Sprite<Data>;
}

export interface SlideHit<Data = unknown> extends Surface<Data> {
  kind: "floor" | "wall" | "ceiling";
  point: Point;
}

export interface Slide<Data = unknown> {
  position: Point;
  /** What it now stands on, unless the move went up. */
  floor: Surface<Data> | null;
  /** What last stopped or deflected it, of all that is neither floor nor ceiling. */
  wall: Surface<Data> | null;
  /** What last stopped a step up. */
  ceiling: Surface<Data> | null;
  /** It began in an overlap, and was pushed out before it moved. */
  pushed: boolean;
  /** It began in an overlap with no way out, and has not moved. */
  crushed: boolean;
  /** With `carry`, how far its floor has moved since its last slide. */
  floorMotion: Point;
  /** With `listHits`, all that it met, in that order. */
  hits: SlideHit<Data>[];
}

const FLAGS = {
  carry: abi.HM_SLIDE_CARRY,
  constantSpeed: abi.HM_SLIDE_CONSTANT_SPEED,
  listHits: abi.HM_SLIDE_LIST_HITS,
};
const ONE_WAY = ["oneWayLayers", "oneWayLeft", "oneWayRight", "oneWayTop", "oneWayBottom"] as const;
const SLIDE = [
  "up", "stepHeight", "maxFloorAngle", "snapDistance", "corner", "pushDistance", "carry", "constantSpeed", "listHits",
  ...ONE_WAY,
] as const;
const KINDS = { floor: abi.HM_SURFACE_FLOOR, wall: abi.HM_SURFACE_WALL, ceiling: abi.HM_SURFACE_CEILING };

function slideDesc<Data>(options: SlideOptions<Data>): abi.HmSlideDesc {
  const { stepHeight, snapDistance, corner, up = { x: 0, y: 0 } } = options;
  const { x: upX, y: upY } = pointOf(up, "up");
  const desc: abi.HmSlideDesc = {
    flags: flagsOf(options, FLAGS),
    upX, upY, stepHeight, snapDistance, corner,
    maxFloorAngle: nonzero(options.maxFloorAngle, "maxFloorAngle"),
    pushDistance: nonzero(options.pushDistance, "pushDistance"),
  };
  for (const side of ONE_WAY) desc[side] = optionalBits(options[side], side);
  return desc;
}

function surfaceOf<Data>(scene: Scene<Data>, surface: abi.HmSurface, part: bigint): Surface<Data> | null {
  if (!surface.sprite) return null;
  return { sprite: scene.sprite(surface.sprite), normal: normalOf(surface), part: scene.sprite(part) };
}

function hitsOf<Data>(scene: Scene<Data>): SlideHit<Data>[] {
  return abi.hm_slide_get_hits(scene.context).map(({ surface, part, kind, x, y }) => (
    { ...surfaceOf(scene, surface, part)!, kind: nameOf(KINDS, kind), point: { x, y } }
  ));
}

/** @internal */
export function moveAndSlide<Data>(
  { scene, handle }: Sprite<Data>, dx: number, dy: number, options: SlideOptions<Data>,
): Slide<Data> {
  const filter = filterOf(scene, options, SLIDE);
  const slide = abi.hm_sprite_move_and_slide(scene.context, handle, dx, dy, slideDesc(options), filter);
  return {
    position: { x: slide.x, y: slide.y },
    floor: surfaceOf(scene, slide.floor, slide.floorPart),
    wall: surfaceOf(scene, slide.wall, slide.wallPart),
    ceiling: surfaceOf(scene, slide.ceiling, slide.ceilingPart),
    pushed: slide.pushed !== 0,
    crushed: slide.crushed !== 0,
    floorMotion: { x: slide.floorDx, y: slide.floorDy },
    hits: options.listHits ? hitsOf(scene) : [],
  };
}
