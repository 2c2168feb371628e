// Queries for pairs, and their results.

import * as abi from "./abi/generated.js";
import type { Span } from "./abi/heap.js";
import { u53 } from "./abi/scalars.js";
import { checkOptions, flagsOf, optionalBits } from "./arguments.js";
import type { Point, Rect } from "./geometry.js";
import type { Scene } from "./scene.js";
import type { Sprite } from "./sprite.js";

export interface PairOptions {
  /** Count each pair's pixels. Without it a test stops as soon as it has enough, and `pixels` is 0. */
  count?: boolean;
  /** Pairs that share fewer pixels are left out. */
  minPixels?: number;
  /** Name bodies and tile maps in place of their parts, each two once. */
  byBody?: boolean;
  /** Test continuous sprites only where they stand. */
  discrete?: boolean;
}

export interface WorldPairOptions extends PairOptions {
  /** `a` is on one of these layers. By default any, and with 0 none. */
  layersA?: number;
  /** The same for `b`. */
  layersB?: number;
}

export interface SpritePairOptions extends PairOptions {
  /** `b` is on one of these layers. By default any, and with 0 none. */
  layers?: number;
}

export interface Pair<Data = unknown> {
  /** The sprite added first, unless the query decides which is which. */
  a: Sprite<Data>;
  b: Sprite<Data>;
  /** The pixels that both cover, if the query counted them; else 0. */
  pixels: number;
}

/** Pairs as columns, in which each sprite is its `id`. The arrays are yours to keep. */
export interface PairArray {
  length: number;
  a: Float64Array<ArrayBuffer>;
  b: Float64Array<ArrayBuffer>;
  pixels: Float64Array<ArrayBuffer>;
}

/** The pixels that two sprites share. */
export interface Contact {
  pixels: number;
  bounds: Rect;
  center: Point;
  /** Points out of the other sprite. It is (0, 0) if no way is better than its opposite. */
  normal: Point;
}

const PAIR = ["count", "minPixels", "byBody", "discrete"] as const;
const FLAGS = { count: abi.HM_QUERY_COUNT_PIXELS, byBody: abi.HM_QUERY_BY_BODY, discrete: abi.HM_QUERY_DISCRETE };

function queryOf(options: PairOptions, layersA: number | undefined, layersB: number | undefined): abi.HmQuery {
  const nothing = layersA === 0 || layersB === 0 ? abi.HM_QUERY_NOTHING : 0;
  return { flags: flagsOf(options, FLAGS) | nothing, layersA, layersB, minPixels: options.minPixels };
}

/** @internal */
export function worldQuery(options: WorldPairOptions): abi.HmQuery {
  checkOptions(options, [...PAIR, "layersA", "layersB"]);
  return queryOf(options, optionalBits(options.layersA, "layersA"), optionalBits(options.layersB, "layersB"));
}

/** @internal */
export function spriteQuery(options: SpritePairOptions): abi.HmQuery {
  checkOptions(options, [...PAIR, "layers"]);
  return queryOf(options, undefined, optionalBits(options.layers, "layers"));
}

/** @internal */
export function pairsOf<Data>(scene: Scene<Data>, pairs: Span<abi.HmPair>): Pair<Data>[] {
  return pairs.map(({ a, b, pixels }) => ({ a: scene.sprite(a), b: scene.sprite(b), pixels }));
}

/** @internal It makes no object for a pair. */
export function pairArrayOf({ heap, address, length }: Span<abi.HmPair>): PairArray {
  const { size, offsets } = abi.HmPair;
  function column(offset: number): Float64Array<ArrayBuffer> {
    const values = new Float64Array(length);
    for (let i = 0; i < length; i++) values[i] = u53.read(heap, address + i * size + offset);
    return values;
  }
  return { length, a: column(offsets.userA), b: column(offsets.userB), pixels: column(offsets.pixels) };
}
