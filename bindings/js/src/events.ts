// Pairs that begin and end.

import * as abi from "./abi/generated.js";
import type { Span } from "./abi/heap.js";
import { checkOptions, flagsOf } from "./arguments.js";
import type { Moment, Scene } from "./scene.js";
import type { Sprite } from "./sprite.js";

export interface EventOptions {
  /** One begin when the first parts of two bodies meet, and one end when the last part. It has its own history. */
  byBody?: boolean;
}

export interface PairEvent<Data = unknown> {
  /** The sprite added first. In an end event either may have been removed, and still has its `id` and `data`. */
  a: Sprite<Data>;
  b: Sprite<Data>;
  /** True if the two began to collide, and false if they ceased to. */
  began: boolean;
}

/** @internal The index in `Scene.histories`: 1 by body, else 0. */
export function historyOf(options: EventOptions): number {
  checkOptions(options, ["byBody"]);
  return flagsOf(options, { byBody: 1 });
}

/** @internal Names the sprites of events that were found at `moment`, and moves the history on to it. */
export function eventsOf<Data>(
  scene: Scene<Data>, events: Span<abi.HmEvent>, history: number, moment: Moment<Data>,
): PairEvent<Data>[] {
  const named = events.map(({ a, b, userA, userB, began }) => ({
    a: scene.sprite(a, userA),
    b: scene.sprite(b, userB),
    began: began !== 0,
  }));
  scene.setHistory(history, scene.objects.hold(moment));
  return named;
}

/** @internal */
export function takeEvents<Data>(scene: Scene<Data>, options: EventOptions): PairEvent<Data>[] {
  const history = historyOf(options);
  const events = (history ? abi.hm_collide_body_events : abi.hm_collide_events)(scene.context);
  const now = scene.objects.mark();
  const named = eventsOf(scene, events, history, now);
  scene.objects.release(now);
  return named;
}
