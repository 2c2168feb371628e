// The memory of one instance of the module, and the blocks that a call borrows from it.

import { HitmaskError } from "../errors.js";
import type { Functions } from "./generated.js";

export interface Exports extends Functions {
  memory: WebAssembly.Memory;
  hm_wasm_alloc(size: number): number;
  hm_wasm_free(address: number, size: number): void;
}

interface Layout {
  size: number;
  /** It starts with `struct_size`. */
  sized?: boolean;
}

interface Readable<T> extends Layout {
  read(heap: Heap, at: number): T;
}

interface Writable<T> extends Layout {
  write(heap: Heap, at: number, value: T, name: string): void;
}

/** An array for C: its elements, or their bytes as C lays them out. */
export type Items<T> = readonly T[] | ArrayBufferView;

function lengthOf(layout: Layout, items: Items<unknown>): number {
  return ArrayBuffer.isView(items) ? items.byteLength / layout.size : items.length;
}

/** The one count that C takes for several arrays. Only the first may not be missing. */
export function commonLength(...arrays: [name: string, layout: Layout, items: Items<unknown> | undefined][]): number {
  const [firstName, firstLayout, first] = arrays[0];
  const count = lengthOf(firstLayout, first!);
  for (const [name, layout, items] of arrays) {
    const length = items ? lengthOf(layout, items) : count;
    if (length !== count) throw new RangeError(`there are ${count} of ${firstName}, but ${length} of ${name}`);
  }
  return count;
}

/** An array of results that the library owns. Read it before the function that gave it is called again. */
export class Span<T> {
  constructor(
    readonly heap: Heap,
    private readonly element: Readable<T>,
    readonly address: number,
    readonly length: number,
  ) {}

  all(): T[] {
    return this.heap.readAll(this.element, this.address, this.length);
  }

  map<U>(convert: (item: T) => U): U[] {
    return this.all().map(convert);
  }

  bytes(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.heap.copy(this.address, this.length * this.element.size));
  }
}

/** An address that the module returns is a signed number, so each is made unsigned here: memory may pass 2 GiB. */
export class Heap {
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);
  /** The address and then the size of each borrowed block. */
  readonly #blocks: number[] = [];

  constructor(readonly wasm: Exports) {}

  /** Growing the memory empties every view of it, so keep none across a call. */
  get view(): DataView {
    if (this.#bytes.length === 0) this.#renewViews();
    return this.#view;
  }

  get bytes(): Uint8Array<ArrayBuffer> {
    if (this.#bytes.length === 0) this.#renewViews();
    return this.#bytes;
  }

  #renewViews(): void {
    this.#bytes = new Uint8Array(this.wasm.memory.buffer);
    this.#view = new DataView(this.wasm.memory.buffer);
  }

  /** For `release`. */
  get mark(): number {
    return this.#blocks.length;
  }

  /** Frees the blocks that were borrowed since `mark` was read. */
  release(mark: number): void {
    while (this.#blocks.length > mark) {
      const size = this.#blocks.pop()!;
      this.wasm.hm_wasm_free(this.#blocks.pop()!, size);
    }
  }

  /** A block that is not cleared. */
  borrow(size: number): number {
    const address = size < 2 ** 32 ? this.wasm.hm_wasm_alloc(size) >>> 0 : 0;
    if (address === 0) throw new HitmaskError("outOfMemory", `WebAssembly has no memory for ${size} more bytes`);
    this.#blocks.push(address, size);
    return address;
  }

  #zeroed(size: number): number {
    const address = this.borrow(size);
    this.bytes.fill(0, address, address + size);
    return address;
  }

  /** Room for one value, as `HM_INIT` leaves it. */
  out(layout: Layout): number {
    const address = this.#zeroed(layout.size);
    if (layout.sized) this.view.setUint32(address, layout.size, true);
    return address;
  }

  /** The address of a copy, which for `undefined` is null. */
  put<T>(element: Writable<T>, value: T | undefined, name: string): number {
    if (value === undefined) return 0;
    const address = this.out(element);
    element.write(this, address, value, name);
    return address;
  }

  putAll<T>(element: Writable<T>, items: Items<T> | undefined, name: string): number {
    if (items === undefined) return 0;
    if (ArrayBuffer.isView(items)) {
      const address = this.borrow(items.byteLength);
      this.bytes.set(new Uint8Array(items.buffer, items.byteOffset, items.byteLength), address);
      return address;
    }
    const address = this.#zeroed(element.size * items.length);
    for (let i = 0; i < items.length; i++) element.write(this, address + i * element.size, items[i], name);
    return address;
  }

  readAll<T>(element: Readable<T>, address: number, count: number): T[] {
    const items: T[] = [];
    for (let i = 0; i < count; i++) items.push(element.read(this, address + i * element.size));
    return items;
  }

  /** The array whose address and length a call has written to these two places. */
  span<T>(element: Readable<T>, addressAt: number, lengthAt: number): Span<T> {
    return new Span(this, element, this.view.getUint32(addressAt, true), this.view.getUint32(lengthAt, true));
  }

  copy(address: number, size: number): ArrayBuffer {
    return this.bytes.buffer.slice(address, address + size);
  }

  text(address: number): string {
    const start = address >>> 0;
    return new TextDecoder().decode(this.bytes.subarray(start, this.bytes.indexOf(0, start)));
  }
}
