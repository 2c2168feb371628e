import * as abi from "./abi/generated.js";
import { object, u32 } from "./abi/scalars.js";
import { bits, checkOptions, flagsOf, nonzero } from "./arguments.js";
import { HitmaskError } from "./errors.js";
import { type Filter, filterOf } from "./filter.js";
import type { Point, Rect } from "./geometry.js";
import { areaOf } from "./images.js";
import { Chunks, OUTLINE, type Outline, outlineDesc, type OutlineOptions, outlinesOf } from "./outlines.js";
import { Sprite } from "./sprite.js";
import { cellNumbers, type Tile, tileDesc, tileOf, type TileSource } from "./tiles.js";

export interface Cell {
  column: number;
  row: number;
}

/** A cell that erasing or filling has given its own texels. */
export interface EditedCell extends Cell {
  /** Where they lie among the map's, which count from the corner of cell (0, 0). */
  texels: Rect;
}

// A tile's handle ends in its row and then its column, each counted from the least that there is. They are read from
// there because an end event may name a tile whose map is gone.
const CELL_BITS = 21;

function coordinateOf(handle: bigint, index: number): number {
  return Number(BigInt.asUintN(CELL_BITS, handle >> BigInt(index * CELL_BITS))) - 2 ** (CELL_BITS - 1);
}

/** @internal It is the same for all tiles of a map, and is no handle. */
export function mapKeyOf(tile: bigint): bigint {
  return tile >> BigInt(2 * CELL_BITS);
}

/** A level: a grid of cells, each with the number of a tile. 0 is empty, 1 is the first, and `FLIP_*` may be added. */
export class Tilemap<Data = unknown> extends Sprite<Data> {
  /** @internal */
  readonly key = mapKeyOf(abi.hm_tilemap_get_sprite(this.scene.context, this.handle, 0, 0));
  /** Weakly, since a map may have millions. */
  private readonly cellSprites = new Map<bigint, WeakRef<TileSprite<Data>>>();

  /** @internal */
  tile(handle: bigint): TileSprite<Data> {
    const { cellSprites } = this;
    const known = cellSprites.get(handle)?.deref();
    if (known) return known;
    const tile = new TileSprite(this, handle);
    cellSprites.set(handle, new WeakRef(tile));
    this.scene.finalizer.register(tile, () => cellSprites.get(handle)?.deref() ?? cellSprites.delete(handle));
    return tile;
  }

  /** Its set. */
  get tiles(): Tile[] {
    return abi.hm_tilemap_get_tiles(this.scene.context, this.handle).map((tile) => tileOf(this.scene, tile));
  }

  /** To the next column and to the next row, in texels. */
  get steps(): { column: Point; row: Point } {
    const { columnX, columnY, rowX, rowY } = abi.hm_tilemap_get_info(this.scene.context, this.handle);
    return { column: { x: columnX, y: columnY }, row: { x: rowX, y: rowY } };
  }

  /** The least rectangle around the cells that have ever been set. */
  get extent(): Rect {
    return abi.hm_tilemap_get_info(this.scene.context, this.handle).cells;
  }

  /** Replaces the tile with this number in every cell that has it. The next number adds one to the set. */
  setTile(number: number, tile: TileSource): void {
    abi.hm_tilemap_set_tile(this.scene.context, this.handle, number, tileDesc(this.scene, tile));
  }

  getCell(column: number, row: number): number {
    return this.getCells({ x: column, y: row, width: 1, height: 1 })[0];
  }

  /** It also undoes the cell's edits. */
  setCell(column: number, row: number, number: number): void {
    abi.hm_tilemap_set_cell(this.scene.context, this.handle, column, row, bits(number, "number"));
  }

  /** The numbers of a rectangle of cells, row by row. */
  getCells(area: Rect): Uint32Array<ArrayBuffer> {
    object(area, "area");
    const count = u32.check(area.width, "width") * u32.check(area.height, "height");
    return abi.hm_tilemap_get_cells(this.scene.context, this.handle, area, count);
  }

  /** Sets a rectangle of cells, row by row: all of them, or none. */
  setCells(area: Rect, cells: ArrayLike<number>): void {
    abi.hm_tilemap_set_cells(this.scene.context, this.handle, area, cellNumbers(cells, "cells"));
  }

  /** The cell at a point of the world, whatever it holds. */
  findCell(x: number, y: number): Cell {
    return abi.hm_tilemap_find_cell(this.scene.context, this.handle, x, y);
  }

  /** The object by which results name a cell. */
  cellSprite(column: number, row: number): TileSprite<Data> {
    return this.tile(abi.hm_tilemap_get_sprite(this.scene.context, this.handle, column, row));
  }

  /** Row by row. With `last`, only those that the last erase or fill changed. */
  editedCells(options: { last?: boolean } = {}): EditedCell[] {
    checkOptions(options, ["last"]);
    const flags = flagsOf(options, { last: abi.HM_EDITS_LAST });
    return abi.hm_tilemap_get_edits(this.scene.context, this.handle, flags).all();
  }

  /** `Texture.read` for a cell that `editedCells` gave. */
  readCell(cell: EditedCell): Uint8Array<ArrayBuffer> {
    object(cell?.texels, "cell.texels");
    const { column, row, texels } = cell;
    return abi.hm_tilemap_read_cell(this.scene.context, this.handle, column, row, areaOf(texels));
  }

  /** Outlines the tiles that pass the filter as one picture, in the map's texels whatever its pose. */
  outlines(options: OutlineOptions & Filter<Data> = {}): Outline[] {
    const { scene, handle } = this;
    const filter = filterOf(scene, options, OUTLINE);
    return outlinesOf(abi.hm_tilemap_get_outlines(scene.context, handle, options.region, filter, outlineDesc(options)));
  }

  /** Tracks which squares of `size` texels, 128 by default, need new outlines with this filter. */
  chunks(size?: number, filter: Filter<Data> = {}): Chunks {
    const { scene, handle } = this;
    const chunks = abi.hm_chunks_from_tilemap(scene.context, handle, filterOf(scene, filter), nonzero(size, "size"));
    return new Chunks(scene, chunks);
  }
}

/** A cell of a tile map, as results name it. It cannot be changed, and has its map's `id` and `data`. */
export class TileSprite<Data = unknown> extends Sprite<Data> implements Cell {
  readonly map: Tilemap<Data>;
  readonly column: number;
  readonly row: number;

  /** @internal */
  constructor(map: Tilemap<Data>, handle: bigint) {
    super(map.scene, handle, 0n);
    this.map = map;
    this.column = coordinateOf(handle, 0);
    this.row = coordinateOf(handle, 1);
  }

  override get alive(): boolean {
    return this.map.alive;
  }

  override get data(): Data | undefined {
    return this.map.data;
  }

  override set data(_: Data | undefined) {
    throw new HitmaskError("invalidArgument", "a tile has its map's data; set that");
  }

  override get userData(): bigint {
    return this.map.userData;
  }

  override set userData(_: bigint) {
    throw new HitmaskError("invalidArgument", "a tile has its map's id; set that");
  }
}
