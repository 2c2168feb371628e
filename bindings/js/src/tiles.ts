// The tiles of a map's set, and the numbers of its cells.

import * as abi from "./abi/generated.js";
import { bits, checkOptions, flagsOf, nonzero, numbers } from "./arguments.js";
import { type Point, pointOf } from "./geometry.js";
import type { Scene } from "./scene.js";
import { Texture } from "./texture.js";

/** In a cell's number, as Tiled saves it: its tile is mirrored left to right. */
export const FLIP_HORIZONTAL: number = abi.HM_FLIP_HORIZONTAL;
/** Its tile is mirrored top to bottom. */
export const FLIP_VERTICAL: number = abi.HM_FLIP_VERTICAL;
/** Its tile's columns become rows, before the other two flips. */
export const FLIP_DIAGONAL: number = abi.HM_FLIP_DIAGONAL;

export interface Tile {
  /** Its pivot is not used. With null, the tile covers nothing. */
  texture: Texture | null;
  /** By default, its map's. */
  layers?: number;
  /** Besides those that its map ignores. */
  ignores?: number;
  sensor?: boolean;
  /** From a cell's origin to the texture's least corner, in texels. */
  offset?: Point;
}

/** A tile, or only its texture. */
export type TileSource = Tile | Texture | null;

/** @internal */
export function tileDesc<Data>(scene: Scene<Data>, source: TileSource): abi.HmTile {
  const tile = source === null || source instanceof Texture ? { texture: source } : source;
  checkOptions<Tile>(tile, ["texture", "layers", "ignores", "sensor", "offset"]);
  const { texture, layers, ignores = 0, offset = { x: 0, y: 0 } }: Tile = tile;
  const { x: offsetX, y: offsetY } = pointOf(offset, "offset");
  return {
    texture: texture === null ? 0n : scene.textureHandle(texture),
    layers: bits(nonzero(layers, "a tile's layers"), "layers"),
    ignores: bits(ignores, "ignores"),
    flags: flagsOf<Tile>(tile, { sensor: abi.HM_SPRITE_SENSOR }),
    offsetX,
    offsetY,
  };
}

/** @internal */
export function tileOf<Data>(scene: Scene<Data>, tile: abi.HmTile): Tile {
  return {
    texture: tile.texture ? scene.texture(tile.texture) : null,
    layers: tile.layers || undefined,
    ignores: tile.ignores,
    sensor: (tile.flags & abi.HM_SPRITE_SENSOR) !== 0,
    offset: { x: tile.offsetX, y: tile.offsetY },
  };
}

/** @internal */
export function cellNumbers(cells: ArrayLike<number>, name: string): Uint32Array {
  if (cells instanceof Uint32Array) return cells;
  return Uint32Array.from(numbers(cells, name), (number) => bits(number, "a cell's number"));
}
