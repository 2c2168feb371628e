import * as abi from "./abi/generated.js";
import { object } from "./abi/scalars.js";
import { checkOptions, nonzero } from "./arguments.js";
import type { Point, Rect } from "./geometry.js";
import { areaOf, type ImageSource, pixelsOf } from "./images.js";
import { type Island, islandOf, type IslandOptions, islandDesc, type Mass, massOf } from "./islands.js";
import { Chunks, OUTLINE, type Outline, outlineDesc, type OutlineOptions, outlinesOf } from "./outlines.js";
import type { Scene } from "./scene.js";
import { regionDescs, type RegionOptions, sheetDescs, type SheetOptions } from "./texture-options.js";

/** Says which texels are solid. It stays until it is removed, whether or not you hold it. */
export class Texture {
  /** @internal */
  readonly scene: Pick<Scene<unknown>, "context" | "finalizer" | "isAlive" | "texture" | "textureHandle">
    & { objects: { delete(handle: bigint): void } };

  /** @internal */
  readonly handle: bigint;

  /** @internal */
  constructor(scene: Texture["scene"], handle: bigint) {
    this.scene = scene;
    this.handle = handle;
  }

  private get info(): abi.HmTextureInfo {
    return abi.hm_texture_get_info(this.scene.context, this.handle);
  }

  /** False once it is removed, or is undone by a restore or a load. */
  get alive(): boolean {
    return this.scene.isAlive(this.handle);
  }

  get width(): number {
    return this.info.width;
  }

  get height(): number {
    return this.info.height;
  }

  /** In texels from the corner of row 0, column 0. */
  get pivot(): Point {
    const { pivotX, pivotY } = this.info;
    return { x: pivotX, y: pivotY };
  }

  get alphaThreshold(): number {
    return this.info.alphaThreshold;
  }

  /** A rectangle that holds every solid texel: the least such, until the texture is edited. */
  get solid(): Rect {
    return this.info.solid;
  }

  /** How many sprites use it. */
  get spriteCount(): number {
    return this.info.sprites;
  }

  /** The number of textures made before it, which is the same in every copy of the world. */
  get order(): number {
    return abi.hm_texture_get_order(this.scene.context, this.handle);
  }

  /** Refused while a sprite uses it. */
  remove(): void {
    abi.hm_texture_remove(this.scene.context, this.handle);
    this.scene.objects.delete(this.handle);
  }

  /** A copy, to edit apart from this one. */
  clone(): Texture {
    return this.scene.texture(abi.hm_texture_clone(this.scene.context, this.handle));
  }

  /** Cuts a sheet into frames of one size, row by row. */
  frames(width: number, height: number, options: SheetOptions = {}): Texture[] {
    return abi.hm_textures_from_sheet(this.scene.context, this.handle, ...sheetDescs(width, height, options))
      .map((handle) => this.scene.texture(handle));
  }

  /** Cuts one frame out of an atlas, upright and untrimmed. `rect` is as the frame lies in the atlas. */
  region(rect: Rect, options: RegionOptions = {}): Texture {
    const { context } = this.scene;
    return this.scene.texture(abi.hm_texture_from_region(context, this.handle, ...regionDescs(rect, options)));
  }

  /** A byte for each texel, row by row: 255 if it is solid, else 0. */
  read(region?: Rect): Uint8Array<ArrayBuffer> {
    if (region !== undefined) object(region, "region");
    return abi.hm_texture_read(this.scene.context, this.handle, region, areaOf(region ?? this.info));
  }

  /** Replaces the texels from column `x` and row `y` on. Gives the least rectangle around those that changed. */
  replace(image: ImageSource, x = 0, y = 0): Rect {
    return abi.hm_texture_replace(this.scene.context, this.handle, x, y, pixelsOf(image));
  }

  /** Bytes for `World.loadTexture`, or for any other binding. */
  save(): Uint8Array<ArrayBuffer> {
    return abi.hm_texture_save(this.scene.context, this.handle).bytes();
  }

  /** In texels from its corner. */
  outlines(options: OutlineOptions = {}): Outline[] {
    checkOptions(options, OUTLINE);
    const { context } = this.scene;
    return outlinesOf(abi.hm_texture_get_outlines(context, this.handle, options.region, outlineDesc(options)));
  }

  /** Tracks which squares of `size` texels, 128 by default, need new outlines. */
  chunks(size?: number): Chunks {
    return new Chunks(this.scene, abi.hm_chunks_from_texture(this.scene.context, this.handle, nonzero(size, "size")));
  }

  mass(): Mass {
    return massOf(abi.hm_texture_get_mass(this.scene.context, this.handle));
  }

  /** The groups of solid texels that hang together, in the order of their first texels. */
  islands(options: IslandOptions = {}): Island[] {
    return abi.hm_texture_get_islands(this.scene.context, this.handle, islandDesc(options)).map(islandOf);
  }

  /** A larger texture that is solid within `radius` of this one's solid texels. */
  grown(radius: number): Texture {
    return this.scene.texture(abi.hm_texture_from_grown(this.scene.context, this.handle, radius));
  }

  /** A texture that is solid where this one is solid all over within `radius`. */
  shrunk(radius: number): Texture {
    return this.scene.texture(abi.hm_texture_from_shrunk(this.scene.context, this.handle, radius));
  }

  inverted(): Texture {
    return this.scene.texture(abi.hm_texture_from_inverse(this.scene.context, this.handle));
  }

  /** A texture that is solid where either is, with the corner of `other` at texel (x, y) of this one. */
  union(other: Texture, x = 0, y = 0): Texture {
    return this.combine(abi.hm_texture_from_union, other, x, y);
  }

  /** A texture of this size that is solid where both are. */
  intersection(other: Texture, x = 0, y = 0): Texture {
    return this.combine(abi.hm_texture_from_intersection, other, x, y);
  }

  /** A texture of this size that is solid where this one is and `other` is not. */
  difference(other: Texture, x = 0, y = 0): Texture {
    return this.combine(abi.hm_texture_from_difference, other, x, y);
  }

  private combine(make: typeof abi.hm_texture_from_union, other: Texture, x: number, y: number): Texture {
    return this.scene.texture(make(this.scene.context, this.handle, this.scene.textureHandle(other, "other"), x, y));
  }
}
