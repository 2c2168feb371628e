// Mass, islands, and the sprites that they become.

import * as abi from "./abi/generated.js";
import type { Span } from "./abi/heap.js";
import { array, bits, checkOptions, choice, flagsOf, nonzero } from "./arguments.js";
import type { Point, Rect } from "./geometry.js";
import type { Sprite } from "./sprite.js";
import type { Texture } from "./texture.js";

/** The figures of solid texels, each a square of side 1 and mass 1. */
export interface Mass {
  count: number;
  bounds: Rect;
  /** In texels from the corner of the texture, or of a map's cell (0, 0). */
  centroid: Point;
  /** About the centroid. */
  inertia: number;
}

export interface Island extends Mass {
  /** The first of its texels in its first row. */
  first: Point;
}

export interface IslandOptions {
  /** Texels that touch only at a corner hang together too. */
  diagonal?: boolean;
  /** An island of fewer texels is a crumb, which is not listed and does not become a sprite. */
  minCount?: number;
  /** Of a tile map, only the tiles on one of these layers count. By default all do. */
  layers?: number;
}

export interface DetachOptions extends IslandOptions {
  /** What an erase gave. Only islands in or beside it are looked at; by default all are. */
  region?: Rect;
  /** The borders that hold the ground in place. */
  borders?: readonly ("left" | "top" | "right" | "bottom")[];
  /** Rectangles of texels that do so too. */
  anchors?: readonly Rect[];
  /** Nothing was loose before the region was erased, so the search need not go as far as an anchor. */
  wasAnchored?: boolean;
}

/** An island that has become a sprite, with the `id` and the `data` of its original. */
export interface Fragment<Data = unknown> {
  sprite: Sprite<Data>;
  /** It is new, and stays until you remove it. */
  texture: Texture;
  /** Where that texture lay among the original's texels. */
  texels: Rect;
  island: Island;
}

const ISLAND = ["diagonal", "minCount", "layers"] as const;
const BORDERS = {
  left: abi.HM_DETACH_ANCHOR_LEFT,
  top: abi.HM_DETACH_ANCHOR_TOP,
  right: abi.HM_DETACH_ANCHOR_RIGHT,
  bottom: abi.HM_DETACH_ANCHOR_BOTTOM,
};

function sharedFields({ minCount, layers }: IslandOptions): abi.HmIslandDesc {
  return { minCount, layers: bits(nonzero(layers, "layers"), "layers") };
}

/** @internal */
export function islandDesc(options: IslandOptions): abi.HmIslandDesc {
  checkOptions(options, ISLAND);
  return { ...sharedFields(options), flags: flagsOf(options, { diagonal: abi.HM_ISLAND_DIAGONAL }) };
}

/** @internal */
export function detachDesc(options: DetachOptions): abi.HmDetachDesc {
  checkOptions(options, [...ISLAND, "region", "borders", "anchors", "wasAnchored"]);
  let flags = flagsOf(options, { diagonal: abi.HM_DETACH_DIAGONAL, wasAnchored: abi.HM_DETACH_WAS_ANCHORED });
  for (const border of array(options.borders ?? [], "borders")) flags |= choice(BORDERS, border, "each of borders");
  return { ...sharedFields(options), flags };
}

/** @internal */
export function massOf({ count, bounds, centroidX, centroidY, inertia }: abi.HmMass): Mass {
  return { count, bounds, centroid: { x: centroidX, y: centroidY }, inertia };
}

/** @internal */
export function islandOf(island: abi.HmIsland): Island {
  return { ...massOf(island), first: { x: island.firstX, y: island.bounds.y } };
}

/** @internal */
export function fragmentsOf<Data>(original: Sprite<Data>, fragments: Span<abi.HmFragment>): Fragment<Data>[] {
  const { scene, data } = original;
  return fragments.map(({ sprite, texture, texels, island }) => ({
    sprite: Object.assign(scene.adopt(sprite), { data }),
    texture: scene.texture(texture),
    texels,
    island: islandOf(island),
  }));
}
