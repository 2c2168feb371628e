import * as abi from "./abi/generated.js";
import type { Moment, Scene } from "./scene.js";

function free<Data>(scene: Scene<Data>, handle: bigint, moments: Moment<Data>[]): void {
  abi.hm_snapshot_remove(scene.context, handle);
  for (const moment of moments) scene.objects.release(moment);
}

/** The sprites, the textures and the history of events at one moment. */
export class Snapshot<Data = unknown> {
  /** @internal */
  readonly scene: Scene<Data>;
  /** @internal */
  readonly handle: bigint;
  /** Its own, and then those of the scene's histories. */
  private readonly moments: Moment<Data>[];

  /** @internal */
  constructor(scene: Scene<Data>) {
    this.scene = scene;
    this.handle = abi.hm_snapshot_take(scene.context);
    this.moments = [scene.objects.mark(), ...scene.histories.map((history) => scene.objects.hold(history))];
    scene.finalizer.register(this, (free<Data>).bind(undefined, scene, this.handle, this.moments), this);
  }

  /**
   * Goes back to that moment, as often as you like. Sprites and textures that were removed since come back as the
   * same objects, and those made since are no longer alive. `data` is not rolled back.
   */
  restore(): void {
    const { scene, moments: [moment, ...histories] } = this;
    abi.hm_snapshot_restore(scene.context, this.handle);
    scene.objects.revert(moment);
    histories.forEach((history, index) => scene.setHistory(index, scene.objects.hold(history)));
    scene.revision++;
  }

  /** Frees it now, and not when this object is collected. */
  remove(): void {
    free(this.scene, this.handle, this.moments);
    this.scene.finalizer.unregister(this);
  }
}
