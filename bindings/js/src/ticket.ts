import type { Context } from "./abi/context.js";
import * as abi from "./abi/generated.js";
import { type EventOptions, eventsOf, historyOf, type PairEvent } from "./events.js";
import { type Pair, pairsOf } from "./pairs.js";
import type { Moment, Scene } from "./scene.js";

/** The answer of a submitted query, as of its submission. Collect or cancel each one. */
export class Ticket<Result> {
  /** @internal */
  constructor(
    private readonly context: Context,
    private readonly handle: bigint,
    private readonly take: () => Result,
    private readonly release: () => void,
  ) {}

  /** Always true in WebAssembly, where a query runs as it is submitted. */
  get ready(): boolean {
    return abi.hm_ticket_poll(this.context, this.handle) !== 0;
  }

  /** Gives the answer, and uses the ticket up. */
  collect(): Result {
    const result = this.take();
    this.release();
    return result;
  }

  /** Uses the ticket up. The next events make up for cancelled ones. */
  cancel(): void {
    abi.hm_ticket_cancel(this.context, this.handle);
    this.release();
  }
}

/** Keeps the sprites of this moment, since the answer may name one that has been removed by then. */
function ticketOf<Data, Result>(
  scene: Scene<Data>, handle: bigint, take: (moment: Moment<Data>) => Result,
): Ticket<Result> {
  const moment = scene.objects.mark();
  return new Ticket(scene.context, handle, () => take(moment), () => scene.objects.release(moment));
}

/** @internal */
export function pairTicket<Data>(scene: Scene<Data>, handle: bigint): Ticket<Pair<Data>[]> {
  return ticketOf(scene, handle, () => pairsOf(scene, abi.hm_collide_collect(scene.context, handle)));
}

/** @internal */
export function submitEvents<Data>(scene: Scene<Data>, options: EventOptions): Ticket<PairEvent<Data>[]> {
  const history = historyOf(options);
  const handle = (history ? abi.hm_collide_body_events_submit : abi.hm_collide_events_submit)(scene.context);
  const collect = () => abi.hm_collide_events_collect(scene.context, handle);
  return ticketOf(scene, handle, (moment) => eventsOf(scene, collect(), history, moment));
}
