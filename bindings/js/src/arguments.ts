// Checks of what only JavaScript can get wrong. The library checks the values.

import { f32, integer, object, u53, u64 } from "./abi/scalars.js";
import { describe } from "./errors.js";

/** Refuses a misspelt option, which would otherwise be ignored. */
export function checkOptions<T extends object>(options: T, known: readonly (keyof T)[]): void {
  object(options, "options");
  for (const key of Object.keys(options)) {
    if (!known.includes(key as keyof T)) {
      throw new TypeError(`there is no option ${JSON.stringify(key)} here, only ${known.join(", ")}`);
    }
  }
}

/** A boolean as C has it. */
export function truth(value: boolean, name: string): number {
  if (typeof value !== "boolean") throw new TypeError(`${name} must be true or false, not ${describe(value)}`);
  return Number(value);
}

/** The flags whose options are true. */
export function flagsOf<T>(options: T, flags: { [K in keyof T]?: number }): number {
  let all = 0;
  for (const key in flags) {
    if (options[key] !== undefined && truth(options[key] as boolean, key)) all |= flags[key]!;
  }
  return all;
}

/** 32 bits, signed or not: `1 << 31` and `~0` are negative in JavaScript. */
export function bits(value: number, name: string): number {
  return integer(value, name, -(2 ** 31), 2 ** 32 - 1) >>> 0;
}

export function optionalBits(value: number | undefined, name: string): number | undefined {
  return value === undefined ? undefined : bits(value, name);
}

/** For a number that C would read as its default if it were 0. */
export function nonzero(value: number | undefined, name: string): number {
  if (value === 0) throw new RangeError(`${name} cannot be 0; leave it out for the default`);
  return value === undefined ? 0 : value;
}

export function choice<T>(choices: Record<string, T>, value: string, name: string): T {
  if (Object.hasOwn(choices, value)) return choices[value];
  const names = Object.keys(choices).map(describe).join(", ");
  throw new TypeError(`${name} must be one of ${names}, not ${describe(value)}`);
}

/** The name under which `choices` has a value. */
export function nameOf<K extends string>(choices: Record<K, number>, value: number): K {
  return (Object.keys(choices) as K[]).find((name) => choices[name] === value)!;
}

export function array<T>(items: readonly T[], name: string): readonly T[] {
  if (!Array.isArray(items)) throw new TypeError(`${name} must be an array, not ${describe(items)}`);
  return items as readonly T[];
}

/** An array or a typed array, whose elements are yet to be checked. */
export function numbers(values: ArrayLike<number>, name: string): ArrayLike<number> {
  if (Array.isArray(values) || (ArrayBuffer.isView(values) && "length" in values)) return values;
  throw new TypeError(`${name} must be an array of numbers or a typed array, not ${describe(values)}`);
}

/** Rows of floats, one after another, each with these columns. */
export function rows(values: ArrayLike<number>, name: string, columns: readonly string[]): Float32Array {
  if (numbers(values, name).length % columns.length !== 0) {
    const row = `${columns.length} for each: ${columns.join(", ")}`;
    throw new RangeError(`${name} has ${values.length} numbers, but needs ${row}`);
  }
  return values instanceof Float32Array ? values : Float32Array.from(values, (it) => f32.check(it, `each of ${name}`));
}

export function bytesOf(data: ArrayBuffer | ArrayBufferView, name: string): ArrayBufferView {
  if (ArrayBuffer.isView(data)) return data;
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new TypeError(`${name} must be a Uint8Array or an ArrayBuffer, not ${describe(data)}`);
}

export function userDataOf(id: number | bigint): bigint {
  return typeof id === "bigint" ? u64.check(id, "id") : BigInt(u53.check(id, "id"));
}
