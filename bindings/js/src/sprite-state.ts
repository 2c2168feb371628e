import * as abi from "./abi/generated.js";
import { bits, checkOptions, nameOf, truth, userDataOf } from "./arguments.js";
import { HitmaskError } from "./errors.js";
import { type Matrix, type Pose, POSE_OPTIONS, type PoseOptions, type Rect } from "./geometry.js";
import type { Scene } from "./scene.js";
import type { Texture } from "./texture.js";

const KINDS = {
  sprite: abi.HM_KIND_SPRITE,
  body: abi.HM_KIND_BODY,
  tilemap: abi.HM_KIND_TILEMAP,
  tile: abi.HM_KIND_TILE,
};

/** The properties of a `Sprite`. All but `data`, `id`, `userData` and `alive` are calls of the library. */
export abstract class SpriteState<Data = unknown> {
  /** @internal */
  readonly scene: Scene<Data>;
  /** @internal */
  readonly handle: bigint;
  private ownData: Data | undefined = undefined;
  /** The library's user data as of the scene's `revision`. It is kept for when the sprite is gone. */
  private knownUserData: bigint;
  private revision: number;

  /** @internal */
  constructor(scene: Scene<Data>, handle: bigint, userData: bigint) {
    this.scene = scene;
    this.handle = handle;
    this.knownUserData = userData;
    this.revision = scene.revision;
  }

  /** @internal */
  get info(): abi.HmSpriteInfo {
    return abi.hm_sprite_get_info(this.scene.context, this.handle);
  }

  /** False once it is removed, or is undone by a restore or a load. */
  get alive(): boolean {
    return this.scene.isAlive(this.handle);
  }

  /** Anything of yours. It is neither saved nor rolled back. */
  get data(): Data | undefined {
    return this.ownData;
  }

  set data(data: Data | undefined) {
    this.ownData = data;
  }

  /** The number that names it in `collisionArray` and in saved bytes. By default, its `order`. */
  get id(): number {
    return Number(this.userData);
  }

  set id(id: number) {
    this.userData = userDataOf(id);
  }

  /** `id` with all its 64 bits, of which a number holds 53. */
  get userData(): bigint {
    if (this.revision !== this.scene.revision && this.alive) {
      this.knownUserData = this.info.userData;
      this.revision = this.scene.revision;
    }
    return this.knownUserData;
  }

  set userData(userData: bigint) {
    abi.hm_sprite_set_user_data(this.scene.context, this.handle, userData);
    this.knownUserData = userData;
  }

  /** The number of sprites added before it, which is the same in every copy of the world. */
  get order(): number {
    return abi.hm_sprite_get_order(this.scene.context, this.handle);
  }

  get kind(): "sprite" | "body" | "tilemap" | "tile" {
    return nameOf(KINDS, this.info.kind);
  }

  get x(): number {
    return this.info.pose.x;
  }

  set x(x: number) {
    this.setPosition(x, this.y);
  }

  get y(): number {
    return this.info.pose.y;
  }

  set y(y: number) {
    this.setPosition(this.x, y);
  }

  /** In radians. A positive one turns +x toward +y, which is clockwise on a canvas. */
  get angle(): number {
    return this.requirePose().angle;
  }

  set angle(angle: number) {
    this.place({ ...this.requirePose(), angle });
  }

  get scaleX(): number {
    return this.requirePose().scaleX;
  }

  set scaleX(scaleX: number) {
    this.place({ ...this.requirePose(), scaleX });
  }

  get scaleY(): number {
    return this.requirePose().scaleY;
  }

  set scaleY(scaleY: number) {
    this.place({ ...this.requirePose(), scaleY });
  }

  /** A copy, in its body's frame. It is null for a tile, and after `setMatrix`. */
  get pose(): Readonly<Pose> | null {
    const { hasPose, pose } = this.info;
    return hasPose ? pose : null;
  }

  /** A copy of its matrix, or of that of its pose. */
  get matrix(): Readonly<Matrix> {
    return this.info.matrix;
  }

  /** Its matrix composed with its body's. */
  get worldMatrix(): Readonly<Matrix> {
    return this.info.worldMatrix;
  }

  /** A rectangle that holds every pixel that it covers. */
  get bounds(): Rect {
    return this.info.bounds;
  }

  /** Moves its pivot, and leaves its angle and scale, or the rest of its matrix. */
  setPosition(x: number, y: number): void {
    abi.hm_sprite_set_position(this.scene.context, this.handle, x, y);
  }

  /** `setPosition`, but no continuous sprite meets it on the way, nor it anything. */
  teleport(x: number, y: number): void {
    abi.hm_sprite_teleport(this.scene.context, this.handle, x, y);
  }

  /** What is left out stays as it is. */
  setPose(pose: PoseOptions): void {
    this.place(this.complete(pose));
  }

  /** Places it by a matrix in place of a pose, as for skew. */
  setMatrix(matrix: Matrix): void {
    abi.hm_sprite_set_matrix(this.scene.context, this.handle, matrix);
  }

  private place(pose: Pose): void {
    abi.hm_sprite_set_pose(this.scene.context, this.handle, pose);
  }

  private requirePose(): Pose {
    const { pose } = this;
    if (pose) return pose;
    const cure = "read its matrix, or give it a whole pose";
    throw new HitmaskError("invalidState", `this sprite is placed by a matrix, and has no angle or scale: ${cure}`);
  }

  /** @internal Fills in what is left out from the sprite's own pose. */
  complete(pose: PoseOptions): Pose {
    checkOptions(pose, POSE_OPTIONS);
    let own: Pose | undefined;
    const kept = () => own ??= this.requirePose();
    const { x = kept().x, y = kept().y, angle = kept().angle, scale } = pose;
    const { scaleX = scale ?? kept().scaleX, scaleY = scale ?? kept().scaleY } = pose;
    return { x, y, angle, scaleX, scaleY };
  }

  /** It is null for a body, a tile map or an empty cell. */
  get texture(): Texture | null {
    const { texture } = this.info;
    return texture ? this.scene.texture(texture) : null;
  }

  set texture(texture: Texture) {
    abi.hm_sprite_set_texture(this.scene.context, this.handle, this.scene.textureHandle(texture));
  }

  /** The layers that it is on, as bits. */
  get layers(): number {
    return this.info.layers;
  }

  set layers(layers: number) {
    this.changeLayers({ layers });
  }

  /** The layers that it has no interest in, as bits. */
  get ignores(): number {
    return this.info.ignores;
  }

  set ignores(ignores: number) {
    this.changeLayers({ ignores });
  }

  protected changeLayers(change: { layers: number } | { ignores: number }): void {
    const { layers, ignores } = { ...this.info, ...change };
    this.setLayers(layers, ignores);
  }

  /** For a body, sets those of the parts that it has now. */
  setLayers(layers: number, ignores: number): void {
    abi.hm_sprite_set_layers(this.scene.context, this.handle, bits(layers, "layers"), bits(ignores, "ignores"));
  }

  /** No query finds a sprite that is not. */
  get enabled(): boolean {
    return this.info.enabled !== 0;
  }

  set enabled(enabled: boolean) {
    abi.hm_sprite_set_enabled(this.scene.context, this.handle, truth(enabled, "enabled"));
  }

  /** A sensor gives pairs and events, but blocks nothing. */
  get sensor(): boolean {
    return this.info.sensor !== 0;
  }

  set sensor(sensor: boolean) {
    abi.hm_sprite_set_sensor(this.scene.context, this.handle, truth(sensor, "sensor"));
  }

  /** A continuous sprite gives pairs and events for all that it met on its way. */
  get continuous(): boolean {
    return this.info.continuous !== 0;
  }

  set continuous(continuous: boolean) {
    abi.hm_sprite_set_continuous(this.scene.context, this.handle, truth(continuous, "continuous"));
  }

  /** The least pixels that make a pair with it. */
  get minPixels(): number {
    return this.info.minPixels;
  }

  set minPixels(minPixels: number) {
    abi.hm_sprite_set_min_pixels(this.scene.context, this.handle, minPixels);
  }

  /** Whether it is in a pair that has begun and not ended, as of the last events. */
  get touching(): boolean {
    return abi.hm_sprite_is_touching(this.scene.context, this.handle) !== 0;
  }
}
