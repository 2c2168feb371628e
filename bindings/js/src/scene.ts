// What a world and its objects share: the context, and the way between handles and objects.

import type { Context } from "./abi/context.js";
import * as abi from "./abi/generated.js";
import { array } from "./arguments.js";
import { describe, HitmaskError } from "./errors.js";
import { type Mark, Registry } from "./registry.js";
import { Body, Sprite } from "./sprite.js";
import { Texture } from "./texture.js";
import { mapKeyOf, Tilemap } from "./tilemap.js";

export type Moment<Data> = Mark<Sprite<Data> | Texture>;

export class Scene<Data> {
  /** By handle. A tile map is also under the key that its tiles share. */
  readonly objects = new Registry<Sprite<Data> | Texture>();
  /** When events were last taken, by part and by body. An end event names sprites of that moment. */
  readonly histories = [this.objects.mark(), this.objects.mark()];
  /** Rises whenever the library may have changed the user data of a sprite that stays. */
  revision = 0;
  /** Runs the function that an object was registered with, once that object has been collected. */
  readonly finalizer = new FinalizationRegistry<() => void>((free) => this.context.isOpen && free());

  constructor(readonly context: Context) {}

  isAlive(handle: bigint): boolean {
    return this.context.isOpen && this.objects.has(handle);
  }

  /** Each world has its own instance, in which another world's handle could be a valid one. */
  checkOwner(object: { scene: unknown }, name: string): void {
    if (object.scene !== this) throw new HitmaskError("invalidHandle", `${name} belongs to another world`);
  }

  spriteHandle(sprite: unknown, name: string): bigint {
    if (!(sprite instanceof Sprite)) throw new TypeError(`${name} must be a Sprite, not ${describe(sprite)}`);
    this.checkOwner(sprite, name);
    return sprite.handle;
  }

  /** 0 for none. */
  optionalSpriteHandle(sprite: unknown, name: string): bigint {
    return sprite === undefined || sprite === null ? 0n : this.spriteHandle(sprite, name);
  }

  spriteHandles(sprites: readonly unknown[], name = "sprites"): BigUint64Array {
    const handles = new BigUint64Array(array(sprites, name).length);
    const each = `each of ${name}`;
    for (let i = 0; i < handles.length; i++) handles[i] = this.spriteHandle(sprites[i], each);
    return handles;
  }

  textureHandle(texture: unknown, name = "texture"): bigint {
    if (!(texture instanceof Texture)) throw new TypeError(`${name} must be a Texture, not ${describe(texture)}`);
    this.checkOwner(texture, name);
    return texture.handle;
  }

  /** The object of a texture that exists, which is made if the texture is new. */
  texture(handle: bigint): Texture {
    const texture = this.objects.get(handle) as Texture | undefined ?? new Texture(this, handle);
    this.objects.add(handle, texture);
    return texture;
  }

  /** The object of a sprite that a result names. A loaded end event may name one that this world never had. */
  sprite(handle: bigint, userData = 0n): Sprite<Data> {
    return this.objects.get(handle) as Sprite<Data> | undefined
      ?? (this.objects.find(mapKeyOf(handle)) as Tilemap<Data> | undefined)?.tile(handle)
      ?? this.objects.find(handle) as Sprite<Data> | undefined
      ?? new Sprite(this, handle, userData);
  }

  optionalSprite(handle: bigint): Sprite<Data> | null {
    return handle ? this.sprite(handle) : null;
  }

  /** Takes in the object of a new sprite. */
  register<T extends Sprite<Data>>(sprite: T): T {
    this.objects.add(sprite.handle, sprite);
    if (sprite instanceof Tilemap) this.objects.add(sprite.key, sprite);
    return sprite;
  }

  /** Makes the object of a sprite that the library made. */
  adopt(handle: bigint): Sprite<Data> {
    const { kind, userData } = abi.hm_sprite_get_info(this.context, handle);
    if (kind === abi.HM_KIND_TILEMAP) return this.register(new Tilemap(this, handle, userData));
    return this.register(new (kind === abi.HM_KIND_BODY ? Body<Data> : Sprite<Data>)(this, handle, userData));
  }

  /** Lets go of the objects of these sprites and of their parts, if `remove` succeeds. */
  removing(sprites: readonly Sprite<Data>[], remove: () => void): void {
    const gone = sprites.flatMap((it) => it instanceof Body ? [it, ...(it as Body<Data>).parts] : it);
    remove();
    for (const sprite of gone) {
      this.objects.delete(sprite.handle);
      if (sprite instanceof Tilemap) this.objects.delete(sprite.key);
    }
  }

  /** Takes over the caller's hold of `moment`. */
  setHistory(index: number, moment: Moment<Data>): void {
    this.objects.release(this.histories[index]);
    this.histories[index] = moment;
  }

  /** After a load: makes the objects those of the sprites and textures that the library has. */
  catchUp(): void {
    const sprites = abi.hm_context_get_sprites(this.context).all();
    const textures = abi.hm_context_get_textures(this.context).all();
    const keys = new Set([...sprites, ...textures]);
    for (const handle of textures) this.texture(handle);
    for (const handle of sprites) {
      const sprite = this.objects.get(handle) ?? this.adopt(handle);
      if (sprite instanceof Tilemap) keys.add(sprite.key);
    }
    for (const key of this.objects.keys()) if (!keys.has(key)) this.objects.delete(key);
    this.histories.forEach((_, index) => this.setHistory(index, this.objects.mark()));
    this.revision++;
  }
}
