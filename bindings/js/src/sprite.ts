import * as abi from "./abi/generated.js";
import { array, nonzero, truth } from "./arguments.js";
import { type Filter, filterOf } from "./filter.js";
import { type Matrix, normalOf, type PoseOptions, type Rect } from "./geometry.js";
import {
  detachDesc, type DetachOptions, type Fragment, fragmentsOf, islandDesc, type IslandOptions,
} from "./islands.js";
import {
  type Distance, distanceOf, type Impact, impactOf, type PushOptions, type PushOut, pushOutOf, type SweepContact,
  sweepContactOf, sweepDescs, type SweepOptions,
} from "./motion.js";
import { type Contact, type Pair, pairsOf, type SpritePairOptions, spriteQuery } from "./pairs.js";
import { moveAndSlide, type Slide, type SlideOptions } from "./slide.js";
import { SpriteState } from "./sprite-state.js";
import type { Texture } from "./texture.js";
import { pairTicket, type Ticket } from "./ticket.js";

/** A texture at a pose. Every result names it by this one object. It stays until it is removed. */
export class Sprite<Data = unknown> extends SpriteState<Data> {
  /** The body that it is a part of, or the map that it is a tile of. Its pose is in that one's frame. */
  get body(): Sprite<Data> | null {
    return this.scene.optionalSprite(this.info.body);
  }

  set body(body: Body<Data> | null) {
    abi.hm_sprite_set_body(this.scene.context, this.handle, this.scene.optionalSpriteHandle(body, "body"));
  }

  /** Keeps the two from pairing or blocking each other, as a shot and its shooter; or with false, lets them again. */
  ignore(other: Sprite<Data>, ignored = true): void {
    abi.hm_sprite_set_ignored(this.scene.context, this.handle, this.handleOf(other), truth(ignored, "ignored"));
  }

  get ignored(): Sprite<Data>[] {
    return abi.hm_sprite_get_ignored(this.scene.context, this.handle).map((handle) => this.scene.sprite(handle));
  }

  /** Removes it, and a body's parts. */
  remove(): void {
    this.scene.removing([this], () => abi.hm_sprite_remove(this.scene.context, this.handle));
  }

  /** Its own pairs, in which it or its part is `a`. */
  collisions(options: SpritePairOptions = {}): Pair<Data>[] {
    return pairsOf(this.scene, abi.hm_collide_sprite(this.scene.context, this.handle, spriteQuery(options)));
  }

  /** `collisions`, to be collected later. */
  submit(options: SpritePairOptions = {}): Ticket<Pair<Data>[]> {
    return pairTicket(this.scene, abi.hm_collide_sprite_submit(this.scene.context, this.handle, spriteQuery(options)));
  }

  /** The pixels that both cover, whatever their layers. */
  overlap(other: Sprite<Data>): number {
    return abi.hm_collide_pair(this.scene.context, this.handle, this.handleOf(other));
  }

  /** Describes those pixels, or is null if there are none. */
  contact(other: Sprite<Data>): Contact | null {
    const contact = abi.hm_collide_contact(this.scene.context, this.handle, this.handleOf(other));
    const { pixels, bounds, x, y } = contact;
    return pixels ? { pixels, bounds, center: { x, y }, normal: normalOf(contact) } : null;
  }

  /** A new texture of those pixels, which fills `bounds` in the world, or null if there are none. */
  overlapTexture(other: Sprite<Data>): { texture: Texture; bounds: Rect } | null {
    const { out, bounds } = abi.hm_texture_from_overlap(this.scene.context, this.handle, this.handleOf(other));
    return out ? { texture: this.scene.texture(out), bounds } : null;
  }

  /** The gap between the two, or null if it is over `maxDistance`. */
  distance(other: Sprite<Data>, maxDistance = Infinity): Distance<Data> | null {
    const { scene, handle } = this;
    return distanceOf(scene, abi.hm_sprite_distance(scene.context, handle, this.handleOf(other), maxDistance));
  }

  /** The pairs that it would be in at a pose, with their pixels counted. What is left out is as it is now. */
  probe(pose: PoseOptions, filter: Filter<Data> = {}): Pair<Data>[] {
    const { scene, handle } = this;
    return pairsOf(scene, abi.hm_sprite_probe(scene.context, handle, this.complete(pose), filterOf(scene, filter)));
  }

  probeMatrix(matrix: Matrix, filter: Filter<Data> = {}): Pair<Data>[] {
    const { scene, handle } = this;
    return pairsOf(scene, abi.hm_sprite_probe_matrix(scene.context, handle, matrix, filterOf(scene, filter)));
  }

  /** What would stop it along (dx, dy), or null. It does not move. */
  sweep(dx: number, dy: number, options: SweepOptions<Data> = {}): Impact<Data> | null {
    const { scene, handle } = this;
    return impactOf(scene, abi.hm_sprite_sweep_by(scene.context, handle, dx, dy, ...sweepDescs(scene, options)));
  }

  /** What would stop it as it moves, turns and scales to a pose, or null. What is left out is as it is now. */
  sweepTo(pose: PoseOptions, options: SweepOptions<Data> = {}): Impact<Data> | null {
    const { scene, handle } = this;
    const descs = sweepDescs(scene, options);
    return impactOf(scene, abi.hm_sprite_sweep_to(scene.context, handle, this.complete(pose), ...descs));
  }

  /** Every sprite on the way of `sweepTo`, earliest first. */
  sweepToAll(pose: PoseOptions, filter: Filter<Data> = {}): SweepContact<Data>[] {
    const { scene, handle } = this;
    return abi.hm_sprite_sweep_to_all(scene.context, handle, this.complete(pose), filterOf(scene, filter))
      .map((contact) => sweepContactOf(scene, contact));
  }

  /** The shortest move after which it would overlap nothing, or null if there is none in reach. It does not move. */
  pushOut(options: PushOptions<Data> = {}): PushOut<Data> | null {
    const { scene, handle } = this;
    const filter = filterOf(scene, options, ["maxDistance"]);
    const reach = nonzero(options.maxDistance, "maxDistance");
    return pushOutOf(scene, abi.hm_sprite_push_out(scene.context, handle, reach, filter));
  }

  /** Moves it by (dx, dy), sliding along what it meets. */
  moveAndSlide(dx: number, dy: number, options: SlideOptions<Data> = {}): Slide<Data> {
    return moveAndSlide(this, dx, dy, options);
  }

  /**
   * Empties the texels under a circle in the world, for every sprite with this texture. Like the other edits, it gives
   * the least rectangle around the texels that changed, which is empty if none did.
   */
  eraseCircle(x: number, y: number, radius: number): Rect {
    return abi.hm_sprite_erase_circle(this.scene.context, this.handle, x, y, radius);
  }

  eraseRect(x: number, y: number, width: number, height: number): Rect {
    return abi.hm_sprite_erase_rect(this.scene.context, this.handle, x, y, width, height);
  }

  /** Empties the texels under another sprite, which may be disabled. */
  eraseSprite(brush: Sprite<Data>): Rect {
    return abi.hm_sprite_erase_sprite(this.scene.context, this.handle, this.scene.spriteHandle(brush, "brush"));
  }

  /** Makes solid what `eraseCircle` would empty. A texture never grows. */
  fillCircle(x: number, y: number, radius: number): Rect {
    return abi.hm_sprite_fill_circle(this.scene.context, this.handle, x, y, radius);
  }

  fillRect(x: number, y: number, width: number, height: number): Rect {
    return abi.hm_sprite_fill_rect(this.scene.context, this.handle, x, y, width, height);
  }

  fillSprite(brush: Sprite<Data>): Rect {
    return abi.hm_sprite_fill_sprite(this.scene.context, this.handle, this.scene.spriteHandle(brush, "brush"));
  }

  /** Replaces it by a sprite for each of its islands. A tile map stays, and its islands are erased from it. */
  split(options: IslandOptions = {}): Fragment<Data>[] {
    const { scene, handle, kind } = this;
    const fragments = fragmentsOf(this, abi.hm_sprite_split(scene.context, handle, islandDesc(options)));
    if (kind === "sprite") scene.objects.delete(handle);
    return fragments;
  }

  /** Cuts out the islands that nothing anchors, and makes sprites of them. `changed` is as an erase gives it. */
  detach(options: DetachOptions = {}): { fragments: Fragment<Data>[]; changed: Rect } {
    const desc = detachDesc(options);
    const anchors = array(options.anchors ?? [], "anchors");
    const { fragments, changed } = abi.hm_sprite_detach(this.scene.context, this.handle, options.region, desc, anchors);
    return { fragments: fragmentsOf(this, fragments), changed };
  }

  private handleOf(other: Sprite<Data>): bigint {
    return this.scene.spriteHandle(other, "other");
  }
}

/** A sprite with no texture, which carries parts. They move with it, and never pair with each other. */
export class Body<Data = unknown> extends Sprite<Data> {
  get parts(): Sprite<Data>[] {
    return abi.hm_body_get_parts(this.scene.context, this.handle).map((handle) => this.scene.sprite(handle));
  }

  /** The library sets both on every part, and each part is to keep the one that is not changed. */
  protected override changeLayers(change: { layers: number } | { ignores: number }): void {
    const wanted = this.parts.map((part) => ({ part, layers: part.layers, ignores: part.ignores, ...change }));
    super.changeLayers(change);
    for (const { part, layers, ignores } of wanted) part.setLayers(layers, ignores);
  }
}
