import { Context } from "./abi/context.js";
import * as abi from "./abi/generated.js";
import { array, bytesOf, checkOptions, flagsOf, nonzero, rows } from "./arguments.js";
import { describe } from "./errors.js";
import { type EventOptions, type PairEvent, takeEvents } from "./events.js";
import { MATRIX, POSE } from "./geometry.js";
import { type ImageSource, pixelsOf } from "./images.js";
import {
  addBody, addSprite, addSprites, addTilemap, type BatchOptions, type BodyOptions, type SpriteOptions,
  type TilemapOptions,
} from "./insertion.js";
import { instantiate, type WasmSource } from "./load.js";
import { type Pair, type WorldPairOptions, worldQuery } from "./pairs.js";
import { Scene } from "./scene.js";
import { Snapshot } from "./snapshot.js";
import type { Body, Sprite } from "./sprite.js";
import { textureDesc, type TextureOptions } from "./texture-options.js";
import type { Texture } from "./texture.js";
import { pairTicket, submitEvents, type Ticket } from "./ticket.js";
import type { Tilemap } from "./tilemap.js";
import type { TileSource } from "./tiles.js";
import { WorldQueries } from "./world-queries.js";

export interface WorldOptions {
  /** One sprite's interest in the other is enough for a pair. */
  oneSided?: boolean;
  /** The side of the grid's cells in pixels. By default it is chosen from the sprites. */
  cellSize?: number;
  /** A query with more overlapping boxes than this is refused. By default 2^24. */
  maxCandidates?: number;
  /** Do without SIMD even where there is some. The answers are the same. */
  portable?: boolean;
  /** The package's `hitmask.wasm` or `hitmask-simd.wasm`, if it is not beside the package's scripts. */
  wasm?: WasmSource;
}

/** Holds textures and sprites. `Data` is the type of the sprites' `data`. */
export class World<Data = unknown> extends WorldQueries<Data> {
  private constructor(scene: Scene<Data>) {
    if (!(scene instanceof Scene)) throw new TypeError("make a world with `await World.create()`");
    super(scene);
  }

  /** Makes an empty world. The first call loads the WebAssembly module. */
  static async create<Data = unknown>(options: WorldOptions = {}): Promise<World<Data>> {
    checkOptions(options, ["oneSided", "cellSize", "maxCandidates", "portable", "wasm"]);
    const flags = flagsOf(options, { oneSided: abi.HM_CONTEXT_ONE_SIDED, portable: abi.HM_CONTEXT_PORTABLE });
    const desc = {
      flags: flags | abi.HM_CONTEXT_UNIQUE_HANDLES,
      cellSize: options.cellSize,
      maxCandidates: nonzero(options.maxCandidates, "maxCandidates"),
    };
    return new World(new Scene<Data>(new Context(await instantiate(options.wasm, options.portable ?? false), desc)));
  }

  /** Lets go of its memory, even if its sprites are still held. A world that nothing refers to needs no such call. */
  dispose(): void {
    this.scene.context.close();
  }

  /** Makes a texture of a picture as it is now. */
  texture(image: ImageSource, options: TextureOptions = {}): Texture {
    return this.scene.texture(abi.hm_texture_from_pixels(this.scene.context, pixelsOf(image), textureDesc(options)));
  }

  rectTexture(width: number, height: number, options: TextureOptions = {}): Texture {
    return this.scene.texture(abi.hm_texture_from_rect(this.scene.context, width, height, textureDesc(options)));
  }

  /** As with any texture, its pivot is at its corner unless the options move it. */
  circleTexture(radius: number, options: TextureOptions = {}): Texture {
    return this.scene.texture(abi.hm_texture_from_circle(this.scene.context, radius, textureDesc(options)));
  }

  /** Adds what `Texture.save` gave, in any binding. */
  loadTexture(bytes: ArrayBuffer | ArrayBufferView): Texture {
    return this.scene.texture(abi.hm_texture_load(this.scene.context, bytesOf(bytes, "bytes")));
  }

  add(texture: Texture, options: SpriteOptions<Data> = {}): Sprite<Data> {
    return addSprite(this.scene, texture, options);
  }

  /** Adds a sprite at each pose, as `setPoses` takes them: all, or none. */
  addMany(texture: Texture, poses: ArrayLike<number>, options: BatchOptions<Data> = {}): Sprite<Data>[] {
    return addSprites(this.scene, texture, poses, options);
  }

  /** Adds a body with no parts. */
  addBody(options: BodyOptions<Data> = {}): Body<Data> {
    return addBody(this.scene, options);
  }

  /** Adds a tile map whose set is `tiles`, of which the first has the number 1. */
  addTilemap(tiles: readonly TileSource[], options: TilemapOptions<Data>): Tilemap<Data> {
    return addTilemap(this.scene, tiles, options);
  }

  /** Removes all of them, or none. */
  remove(sprites: readonly Sprite<Data>[]): void {
    const handles = this.scene.spriteHandles(sprites);
    this.scene.removing(sprites, () => abi.hm_sprites_remove(this.scene.context, handles));
  }

  /** Places all of them, or none. `poses` has x, y, angle, scaleX and scaleY for each. A Float32Array is quickest. */
  setPoses(sprites: readonly Sprite<Data>[], poses: ArrayLike<number>): void {
    abi.hm_sprites_set_poses(this.scene.context, this.scene.spriteHandles(sprites), rows(poses, "poses", POSE));
  }

  /** `setPoses`, but no continuous sprite meets them on the way, nor they anything. */
  teleport(sprites: readonly Sprite<Data>[], poses: ArrayLike<number>): void {
    abi.hm_sprites_teleport(this.scene.context, this.scene.spriteHandles(sprites), rows(poses, "poses", POSE));
  }

  /** `matrices` has a, b, c, d, x and y for each sprite. */
  setMatrices(sprites: readonly Sprite<Data>[], matrices: ArrayLike<number>): void {
    const { scene } = this;
    abi.hm_sprites_set_matrices(scene.context, scene.spriteHandles(sprites), rows(matrices, "matrices", MATRIX));
  }

  setTextures(sprites: readonly Sprite<Data>[], textures: readonly Texture[]): void {
    const { scene } = this;
    const handles = Array.from(array(textures, "textures"), (it) => scene.textureHandle(it, "each of textures"));
    abi.hm_sprites_set_textures(scene.context, scene.spriteHandles(sprites), handles);
  }

  /** The pairs that began and that ended since the last call. Every begin gets exactly one end. */
  events(options: EventOptions = {}): PairEvent<Data>[] {
    return takeEvents(this.scene, options);
  }

  /** `collisions`, to be collected later. */
  submit(options: WorldPairOptions = {}): Ticket<Pair<Data>[]> {
    return pairTicket(this.scene, abi.hm_collide_all_submit(this.scene.context, worldQuery(options)));
  }

  /** `events`, to be collected later, in the order of submission. */
  submitEvents(options: EventOptions = {}): Ticket<PairEvent<Data>[]> {
    return submitEvents(this.scene, options);
  }

  /** Remembers this moment, at a cost in proportion to what has changed since the last snapshot. */
  snapshot(): Snapshot<Data> {
    return new Snapshot(this.scene);
  }

  /** Bytes that every binding on every platform can load. They hold each sprite's `id`, and not its `data`. */
  save(): Uint8Array<ArrayBuffer> {
    return abi.hm_context_save(this.scene.context).bytes();
  }

  /** Replaces all that it holds by a saved world. Find the new objects in `sprites`, by their `id` or `order`. */
  load(bytes: ArrayBuffer | ArrayBufferView): void {
    abi.hm_context_load(this.scene.context, bytesOf(bytes, "bytes"));
    this.scene.catchUp();
  }

  /** What differs from a snapshot, as bytes for `loadChanges`. */
  saveChanges(base: Snapshot<Data>): Uint8Array<ArrayBuffer> {
    if (!(base instanceof Snapshot)) throw new TypeError(`base must be a Snapshot, not ${describe(base)}`);
    this.scene.checkOwner(base, "base");
    return abi.hm_context_save_changes(this.scene.context, base.handle).bytes();
  }

  /** Refused unless this world has the checksum of the changes' base. What stays keeps its object and its `data`. */
  loadChanges(bytes: ArrayBuffer | ArrayBufferView): void {
    abi.hm_context_load_changes(this.scene.context, bytesOf(bytes, "bytes"));
    this.scene.catchUp();
  }

  /** 64 bits of all that `save` holds, which are the same on every platform. It is cheap enough for every frame. */
  checksum(): bigint {
    return abi.hm_context_checksum(this.scene.context);
  }

  /** Always throws, since WebGL 2 cannot wait for a query or map a buffer. The CPU gives the same answers. */
  attachGl(): void {
    abi.hm_gl_attach_headless(this.scene.context);
  }
}
