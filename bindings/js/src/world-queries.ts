import * as abi from "./abi/generated.js";
import type { Span } from "./abi/heap.js";
import { array, checkOptions, rows } from "./arguments.js";
import { type Filter, filterOf } from "./filter.js";
import type { Rect } from "./geometry.js";
import {
  type Impact, impactOf, type Nearest, type Ray, type RayHit, rayHitOf, rayOf, sweepDescs, type SweepHit, sweepHitOf,
  type SweepOptions,
} from "./motion.js";
import { OUTLINE, type Outline, outlineDesc, type OutlineOptions, outlinesOf } from "./outlines.js";
import { type Pair, type PairArray, pairArrayOf, pairsOf, type WorldPairOptions, worldQuery } from "./pairs.js";
import { draw, type DrawOptions, type Picture } from "./picture.js";
import type { Scene } from "./scene.js";
import { type Shape, shapeOf } from "./shapes.js";
import type { Sprite } from "./sprite.js";
import type { Texture } from "./texture.js";

export interface WorldInfo {
  /** How many there are, disabled ones too. */
  sprites: number;
  textures: number;
  /** The side of the grid's finest cells in the last query, in pixels. */
  cellSize: number;
  /** The instructions that test pixels. */
  kernel: string;
  /** The library's. */
  version: string;
}

/** The work of the last query for pairs or events. */
export interface Stats {
  /** Pairs whose boxes overlap and whose layers allow them. */
  candidates: number;
  pairs: number;
}

/** The questions that a `World` answers. Every result is a copy, so you may change the world while you walk it. */
export abstract class WorldQueries<Data = unknown> {
  /** @internal */
  readonly scene: Scene<Data>;

  /** @internal */
  constructor(scene: Scene<Data>) {
    this.scene = scene;
  }

  get info(): WorldInfo {
    const { sprites, textures, cellSize, kernel } = abi.hm_context_get_info(this.scene.context);
    return { sprites, textures, cellSize, kernel, version: this.scene.context.version };
  }

  get stats(): Stats {
    const { candidates, pairs } = abi.hm_context_get_stats(this.scene.context);
    return { candidates, pairs };
  }

  /** A new list of all sprites, bodies and tile maps, oldest first. */
  get sprites(): Sprite<Data>[] {
    return abi.hm_context_get_sprites(this.scene.context).map((handle) => this.scene.sprite(handle));
  }

  /** A new list of all textures, oldest first. */
  get textures(): Texture[] {
    return abi.hm_context_get_textures(this.scene.context).map((handle) => this.scene.texture(handle));
  }

  /** Each pair that collides, once, in the order in which `a` and then `b` were added. */
  collisions(options: WorldPairOptions = {}): Pair<Data>[] {
    return pairsOf(this.scene, abi.hm_collide_all(this.scene.context, worldQuery(options)));
  }

  /** `collisions` as typed arrays. */
  collisionArray(options: WorldPairOptions = {}): PairArray {
    return pairArrayOf(abi.hm_collide_all(this.scene.context, worldQuery(options)));
  }

  /** `a[i].overlap(b[i])` for each i, in one call. */
  overlaps(a: readonly Sprite<Data>[], b: readonly Sprite<Data>[]): number[] {
    const { scene } = this;
    return abi.hm_collide_pairs(scene.context, scene.spriteHandles(a, "a"), scene.spriteHandles(b, "b"));
  }

  /** The sprites that cover the pixel that holds a point, oldest first. */
  at(x: number, y: number, filter: Filter<Data> = {}): Sprite<Data>[] {
    return this.found(abi.hm_collide_point(this.scene.context, x, y, filterOf(this.scene, filter)));
  }

  /** The sprites that cover a pixel whose centre is in a rectangle. */
  inRect(x: number, y: number, width: number, height: number, filter: Filter<Data> = {}): Sprite<Data>[] {
    return this.found(abi.hm_collide_rect(this.scene.context, x, y, width, height, filterOf(this.scene, filter)));
  }

  inCircle(x: number, y: number, radius: number, filter: Filter<Data> = {}): Sprite<Data>[] {
    return this.found(abi.hm_collide_circle(this.scene.context, x, y, radius, filterOf(this.scene, filter)));
  }

  inShape(shape: Shape, filter: Filter<Data> = {}): Sprite<Data>[] {
    const { scene } = this;
    return this.found(abi.hm_collide_shape(scene.context, shapeOf(scene, shape), filterOf(scene, filter)));
  }

  private found(hits: Span<abi.HmHit>): Sprite<Data>[] {
    return hits.map((hit) => this.scene.sprite(hit.sprite));
  }

  /** The sprite nearest to a point, or null if none is within `maxDistance`. */
  nearest(x: number, y: number, maxDistance = Infinity, filter: Filter<Data> = {}): Nearest<Data> | null {
    const { scene } = this;
    const { sprite, distance, ...at } = abi.hm_point_nearest(scene.context, x, y, maxDistance, filterOf(scene, filter));
    return sprite ? { sprite: scene.sprite(sprite), distance, point: { x: at.x, y: at.y } } : null;
  }

  /** The first covered pixel on the way from (x0, y0) to (x1, y1), or null. */
  raycast(x0: number, y0: number, x1: number, y1: number, filter: Filter<Data> = {}): RayHit<Data> | null {
    const { scene } = this;
    return rayHitOf(scene, abi.hm_ray_cast(scene.context, rayOf(scene, { x0, y0, x1, y1 }), filterOf(scene, filter)));
  }

  /** The first pixel of every sprite on that way, nearest first. */
  raycastAll(x0: number, y0: number, x1: number, y1: number, filter: Filter<Data> = {}): RayHit<Data>[] {
    const { scene } = this;
    return abi.hm_ray_cast_all(scene.context, rayOf(scene, { x0, y0, x1, y1 }), filterOf(scene, filter))
      .map((hit) => rayHitOf(scene, hit)!);
  }

  /** `raycast` for each ray, in one call. */
  raycastMany(rays: readonly Ray<Data>[], filter: Filter<Data> = {}): (RayHit<Data> | null)[] {
    const { scene } = this;
    const checked = Array.from(array(rays, "rays"), (ray) => {
      checkOptions(ray, ["x0", "y0", "x1", "y1", "exclude"]);
      return rayOf(scene, ray);
    });
    return abi.hm_rays_cast(scene.context, checked, filterOf(scene, filter)).map((hit) => rayHitOf(scene, hit));
  }

  /** Sweeps each sprite among the others as they stand. `moves` has dx and dy for each. */
  sweepMany(
    sprites: readonly Sprite<Data>[], moves: ArrayLike<number>, filter: Filter<Data> = {},
  ): (SweepHit<Data> | null)[] {
    const { scene } = this;
    const handles = scene.spriteHandles(sprites);
    return abi.hm_sprites_sweep(scene.context, handles, rows(moves, "moves", ["dx", "dy"]), filterOf(scene, filter))
      .map((hit) => sweepHitOf(scene, hit));
  }

  /** What would stop a shape along (dx, dy), or null. */
  shapeCast(shape: Shape, dx: number, dy: number, options: SweepOptions<Data> = {}): Impact<Data> | null {
    const { scene } = this;
    const descs = sweepDescs(scene, options);
    return impactOf(scene, abi.hm_shape_cast(scene.context, shapeOf(scene, shape), dx, dy, ...descs));
  }

  /** Outlines all that passes the filter as one picture, in pixels. */
  outlines(options: OutlineOptions & Filter<Data> = {}): Outline[] {
    const filter = filterOf(this.scene, options, OUTLINE);
    return outlinesOf(abi.hm_context_get_outlines(this.scene.context, options.region, filter, outlineDesc(options)));
  }

  /** An area as the library sees it: covered pixels are blue-grey, those covered twice red, and the rest clear. */
  draw(area: Rect, options: DrawOptions<Data> = {}): Picture {
    return draw(this.scene, area, options);
  }
}
