// Adding sprites, bodies and tile maps.

import * as abi from "./abi/generated.js";
import { object } from "./abi/scalars.js";
import { array, bits, checkOptions, flagsOf, numbers, rows, truth, userDataOf } from "./arguments.js";
import { eachWay, type Point, pointOf, POSE, type Pose, POSE_OPTIONS, type PoseOptions } from "./geometry.js";
import type { Scene } from "./scene.js";
import { Body, Sprite } from "./sprite.js";
import type { Texture } from "./texture.js";
import { Tilemap } from "./tilemap.js";
import { cellNumbers, tileDesc, type TileSource } from "./tiles.js";

/** Each is the first value of the `Sprite`'s property. */
export interface CollisionOptions {
  /** By default 1. With 0 it is on none. */
  layers?: number;
  ignores?: number;
  /** By default 1. */
  minPixels?: number;
  enabled?: boolean;
  sensor?: boolean;
}

export interface Identity<Data = unknown> {
  /** By default, the number of sprites added before it. */
  id?: number | bigint;
  data?: Data;
}

export interface PartOptions<Data = unknown> extends CollisionOptions {
  continuous?: boolean;
  /** The body that it is a part of, in whose frame its pose then is. */
  body?: Body<Data> | null;
}

export interface SpriteOptions<Data = unknown> extends PoseOptions, PartOptions<Data>, Identity<Data> {}

export interface BatchOptions<Data = unknown> extends PartOptions<Data> {
  /** One for each sprite. */
  ids?: ArrayLike<number> | ArrayLike<bigint>;
}

export interface BodyOptions<Data = unknown> extends Partial<Point>, Identity<Data> {
  enabled?: boolean;
}

export interface TilemapOptions<Data = unknown> extends Partial<Point>, CollisionOptions, Identity<Data> {
  /** Of a cell, in texels. Give this or `steps`. */
  cellSize?: number | Point;
  /** To the next column and to the next row. Isometric cells of 64x32 have (32, 16) and (-32, 16). */
  steps?: { column: Point; row: Point };
  /** Rows of numbers, from cell (0, 0) on. A map whose cells are refused still uses up an `order`. */
  cells?: readonly ArrayLike<number>[];
}

const COLLISION = ["layers", "ignores", "minPixels", "enabled", "sensor"] as const;
const PART = [...COLLISION, "continuous", "body"] as const;
const SPRITE = [...POSE_OPTIONS, ...PART, "id", "data"] as const;

function collisionDesc(options: CollisionOptions & { continuous?: boolean }) {
  const { layers = 1, ignores = 0, minPixels = 1, enabled = true } = options;
  const flags = flagsOf(options, { sensor: abi.HM_SPRITE_SENSOR, continuous: abi.HM_SPRITE_CONTINUOUS })
    | (truth(enabled, "enabled") ? 0 : abi.HM_SPRITE_DISABLED);
  return { flags, layers: bits(layers, "layers"), ignores: bits(ignores, "ignores"), minPixels };
}

function givenUserData({ id }: Identity): bigint | undefined {
  return id === undefined ? undefined : userDataOf(id);
}

/** Does for a new sprite what C's description of it cannot say. None of this can be refused. */
function finish<Data, T extends Sprite<Data>>(
  sprite: T, hasId: boolean, options: CollisionOptions & Identity<Data>,
): T {
  sprite.scene.register(sprite);
  sprite.data = options.data;
  if (!hasId) sprite.id = sprite.order;
  if (options.layers === 0) sprite.layers = 0;
  return sprite;
}

function insert<Data>(
  scene: Scene<Data>, texture: Texture, poses: Pose[] | Float32Array, ids: bigint[] | undefined,
  options: PartOptions<Data>,
): Sprite<Data>[] {
  const body = scene.optionalSpriteHandle(options.body, "body");
  const desc = Object.assign(collisionDesc(options), { texture: scene.textureHandle(texture), body });
  return abi.hm_sprites_insert(scene.context, desc, poses, ids)
    .map((handle, i) => finish(new Sprite(scene, handle, ids?.[i] ?? 0n), ids !== undefined, options));
}

/** @internal */
export function addSprite<Data>(scene: Scene<Data>, texture: Texture, options: SpriteOptions<Data>): Sprite<Data> {
  checkOptions(options, SPRITE);
  const { x = 0, y = 0, angle = 0, scale = 1, scaleX = scale, scaleY = scale } = options;
  const id = givenUserData(options);
  return insert(scene, texture, [{ x, y, angle, scaleX, scaleY }], id === undefined ? id : [id], options)[0];
}

/** @internal */
export function addSprites<Data>(
  scene: Scene<Data>, texture: Texture, poses: ArrayLike<number>, options: BatchOptions<Data>,
): Sprite<Data>[] {
  checkOptions(options, [...PART, "ids"]);
  const given = options.ids as ArrayLike<number> | undefined;
  const ids = given === undefined ? given : Array.from(numbers(given, "ids"), userDataOf);
  return insert(scene, texture, rows(poses, "poses", POSE), ids, options);
}

/** @internal */
export function addBody<Data>(scene: Scene<Data>, options: BodyOptions<Data>): Body<Data> {
  checkOptions(options, ["x", "y", "enabled", "id", "data"]);
  const userData = givenUserData(options);
  const desc = { flags: collisionDesc(options).flags, x: options.x, y: options.y, userData };
  const body = new Body(scene, abi.hm_body_insert(scene.context, desc), userData ?? 0n);
  return finish(body, userData !== undefined, options);
}

function lattice({ cellSize, steps }: TilemapOptions): abi.HmTilemapDesc {
  if ((cellSize === undefined) === (steps === undefined)) throw new TypeError("a tile map needs cellSize or steps");
  if (steps === undefined) {
    const { x, y } = eachWay(cellSize, "cellSize");
    return { columnX: x, rowY: y };
  }
  object(steps, "steps");
  const [column, row] = [pointOf(steps.column, "steps.column"), pointOf(steps.row, "steps.row")];
  return { columnX: column.x, columnY: column.y, rowX: row.x, rowY: row.y };
}

function flatten(cells: readonly ArrayLike<number>[]): { width: number; height: number; numbers: Uint32Array } {
  const lines = Array.from(array(cells, "cells"), (line) => cellNumbers(line, "each row of cells"));
  const width = lines[0]?.length ?? 0;
  const numbers = new Uint32Array(width * lines.length);
  lines.forEach((line, row) => {
    if (line.length !== width) throw new RangeError(`row ${row} has ${line.length} cells, but row 0 has ${width}`);
    numbers.set(line, row * width);
  });
  return { width, height: lines.length, numbers };
}

/** @internal */
export function addTilemap<Data>(
  scene: Scene<Data>, tiles: readonly TileSource[], options: TilemapOptions<Data>,
): Tilemap<Data> {
  checkOptions(options, ["cellSize", "steps", "cells", "x", "y", ...COLLISION, "id", "data"]);
  const { width, height, numbers } = flatten(options.cells ?? []);
  const userData = givenUserData(options);
  const desc = { ...collisionDesc(options), ...lattice(options), x: options.x, y: options.y, userData };
  const set = Array.from(array(tiles, "tiles"), (tile) => tileDesc(scene, tile));
  const map = new Tilemap(scene, abi.hm_tilemap_insert(scene.context, desc, set), userData ?? 0n);
  try {
    if (numbers.length > 0) map.setCells({ x: 0, y: 0, width, height }, numbers);
  } catch (error) {
    map.remove();
    throw error;
  }
  return finish(map, userData !== undefined, options);
}
