// Loops, chains, convex pieces and hulls, and the chunks that need new ones.

import type { Context } from "./abi/context.js";
import * as abi from "./abi/generated.js";
import type { Span } from "./abi/heap.js";
import { choice, nonzero } from "./arguments.js";
import type { Point, Rect } from "./geometry.js";

export interface OutlineOptions {
  /** Closed loops by default. Chains are open where the solid goes on beyond the region. Pieces are convex. */
  kind?: "loops" | "chains" | "pieces" | "hull";
  /** How far an outline may stray from the edges of the texels, for fewer points. */
  tolerance?: number;
  /** The most corners of a piece, from 3 to 256. By default 8. */
  maxVertices?: number;
  /** By default, all. */
  region?: Rect;
}

export interface Outline {
  /** A closed outline does not repeat its first. */
  points: Point[];
  hole: boolean;
  /** Its last point is not joined to its first. */
  open: boolean;
  /** The index of its island's outer loop, among the loops that the same call would give. */
  outer: number;
}

export interface Chunk {
  column: number;
  row: number;
  /** Its texels, to pass as the region of its outlines. */
  region: Rect;
}

const KINDS = {
  loops: abi.HM_TRACE_LOOPS,
  chains: abi.HM_TRACE_CHAINS,
  pieces: abi.HM_TRACE_PIECES,
  hull: abi.HM_TRACE_HULL,
};

/** @internal */
export const OUTLINE = ["kind", "tolerance", "maxVertices", "region"] as const;

/** @internal */
export function outlineDesc({ kind = "loops", tolerance, maxVertices }: OutlineOptions): abi.HmOutlineDesc {
  return { kind: choice(KINDS, kind, "kind"), tolerance, maxVertices: nonzero(maxVertices, "maxVertices") };
}

/** @internal */
export function outlinesOf(traced: { outlines: Span<abi.HmOutline>; points: Span<Point> }): Outline[] {
  const points = traced.points.all();
  return traced.outlines.map(({ first, count, outer, flags }) => ({
    points: points.slice(first, first + count),
    hole: (flags & abi.HM_OUTLINE_HOLE) !== 0,
    open: (flags & abi.HM_OUTLINE_OPEN) !== 0,
    outer,
  }));
}

/** Remembers what a texture or a tile map held, in squares. */
export class Chunks {
  private readonly context: Context;
  private readonly finalizer: FinalizationRegistry<() => void>;
  private readonly handle: bigint;
  private readonly free: () => void;

  /** @internal */
  constructor(scene: { context: Context; finalizer: FinalizationRegistry<() => void> }, handle: bigint) {
    this.context = scene.context;
    this.finalizer = scene.finalizer;
    this.handle = handle;
    this.free = abi.hm_chunks_remove.bind(undefined, scene.context, handle);
    this.finalizer.register(this, this.free, this);
  }

  /** The chunks whose outlines may differ from those at the last update. The first lists all that are not empty. */
  update(): Chunk[] {
    return abi.hm_chunks_update(this.context, this.handle).all();
  }

  /** Stops tracking now, and not when this object is collected. */
  remove(): void {
    this.free();
    this.finalizer.unregister(this);
  }
}
