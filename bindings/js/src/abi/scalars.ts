// How each of C's plain types is checked, read and written. WebAssembly would turn anything into a number unasked.

import { describe } from "../errors.js";
import type { Heap } from "./heap.js";

/** Bytes that a struct points into, at `start`. */
export interface Bytes {
  array: Uint8Array;
  start: number;
}

function number(value: unknown, name: string): number {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number, not ${describe(value)}`);
  return value;
}

export function integer(value: unknown, name: string, least: number, most: number): number {
  const given = number(value, name);
  if (Number.isInteger(given) && given >= least && given <= most) return given;
  throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${given}`);
}

export function object(value: unknown, name: string): void {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return;
  throw new TypeError(`${name} must be an object, not ${describe(value)}`);
}

export const f32 = {
  size: 4,
  check: number,
  read: (heap: Heap, at: number): number => heap.view.getFloat32(at, true),
  write(heap: Heap, at: number, value: number, name: string): void {
    heap.view.setFloat32(at, number(value, name), true);
  },
};

export const i32 = {
  size: 4,
  check: (value: unknown, name: string): number => integer(value, name, -(2 ** 31), 2 ** 31 - 1),
  read: (heap: Heap, at: number): number => heap.view.getInt32(at, true),
  write(heap: Heap, at: number, value: number, name: string): void {
    heap.view.setInt32(at, i32.check(value, name), true);
  },
};

export const u8 = {
  size: 1,
  read: (heap: Heap, at: number): number => heap.view.getUint8(at),
  write(heap: Heap, at: number, value: number, name: string): void {
    heap.view.setUint8(at, integer(value, name, 0, 255));
  },
};

export const u32 = {
  size: 4,
  check: (value: unknown, name: string): number => integer(value, name, 0, 2 ** 32 - 1),
  read: (heap: Heap, at: number): number => heap.view.getUint32(at, true),
  write(heap: Heap, at: number, value: number, name: string): void {
    heap.view.setUint32(at, u32.check(value, name), true);
  },
};

/** A `uint64_t` that counts something, and so fits a number. */
export const u53 = {
  size: 8,
  check: (value: unknown, name: string): number => integer(value, name, 0, Number.MAX_SAFE_INTEGER),
  read: (heap: Heap, at: number): number => u32.read(heap, at) + u32.read(heap, at + 4) * 2 ** 32,
  write(heap: Heap, at: number, value: number, name: string): void {
    heap.view.setBigUint64(at, BigInt(u53.check(value, name)), true);
  },
};

export const u64 = {
  size: 8,
  check(value: bigint, name: string): bigint {
    if (typeof value !== "bigint") throw new TypeError(`${name} must be a bigint, not ${describe(value)}`);
    if (BigInt.asUintN(64, value) === value) return value;
    throw new RangeError(`${name} must be from 0 to 2^64 - 1, not ${value}`);
  },
  read: (heap: Heap, at: number): bigint => heap.view.getBigUint64(at, true),
  write(heap: Heap, at: number, value: bigint, name: string): void {
    heap.view.setBigUint64(at, u64.check(value, name), true);
  },
};

export const text = {
  read: (heap: Heap, at: number): string => heap.text(u32.read(heap, at)),
};

export const bytes = {
  write(heap: Heap, at: number, value: Bytes, name: string): void {
    u32.write(heap, at, heap.putAll(u8, value.array, name) + value.start, name);
  },
};
