// An HmContext in an instance of its own, and the one way in which it is called.

import { type ErrorKind, HitmaskError } from "../errors.js";
import * as abi from "./generated.js";
import { type Exports, Heap } from "./heap.js";
import { u32 } from "./scalars.js";

const KINDS: Record<number, ErrorKind | undefined> = {
  [abi.HM_ERROR_INVALID_ARGUMENT]: "invalidArgument",
  [abi.HM_ERROR_INVALID_HANDLE]: "invalidHandle",
  [abi.HM_ERROR_LIMIT]: "limit",
  [abi.HM_ERROR_OUT_OF_MEMORY]: "outOfMemory",
  [abi.HM_ERROR_IN_USE]: "inUse",
  [abi.HM_ERROR_DECODE]: "decode",
  [abi.HM_ERROR_INVALID_STATE]: "invalidState",
  [abi.HM_ERROR_UNSUPPORTED]: "unsupported",
  [abi.HM_ERROR_PANIC]: "panic",
};

const VERSION = abi.HM_VERSION_MAJOR << 16 | abi.HM_VERSION_MINOR << 8 | abi.HM_VERSION_PATCH;

export class Context {
  readonly address: number;
  readonly version: string;
  #heap: Heap | undefined;
  /** Why there is no heap. */
  #refusal: [ErrorKind, string] = ["disposed", "this world has been disposed of"];

  constructor(wasm: Exports, desc: abi.HmContextDesc) {
    this.#heap = new Heap(wasm);
    this.version = this.#heap.text(wasm.hm_version_string());
    if (wasm.hm_version() < VERSION) {
      throw new HitmaskError("unsupported", `the WebAssembly module is of hitmask ${this.version}, which is too old`);
    }
    this.address = this.call((heap) => {
      const out = heap.out(u32);
      this.check(wasm.hm_context_create(heap.put(abi.HmContextDesc, desc, "options"), out));
      return u32.read(heap, out);
    });
  }

  get isOpen(): boolean {
    return this.#heap !== undefined;
  }

  /** Lets go of the instance, and so of all its memory. */
  close(): void {
    this.#heap = undefined;
  }

  /** What `work` borrows from the heap is freed when it returns. */
  call<T>(work: (heap: Heap) => T): T {
    const heap = this.#heap;
    if (!heap) throw new HitmaskError(...this.#refusal);
    const mark = heap.mark;
    try {
      return work(heap);
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      // Nothing is unwound after a trap, so the instance may be half changed. Only a panic leaves a message.
      const last = heap.text(heap.wasm.hm_last_error());
      const cause = last.startsWith("a fault in hitmask") ? last : error.message;
      this.#refusal = ["panic", `the library stopped, and this world can no longer be used: ${cause}`];
      this.close();
      throw new HitmaskError(...this.#refusal, { cause: error });
    } finally {
      if (this.#heap) heap.release(mark);
    }
  }

  check(status: number): void {
    if (status === abi.HM_OK) return;
    const message = this.call((heap) => heap.text(heap.wasm.hm_last_error()));
    throw new HitmaskError(KINDS[status] ?? "other", message);
  }
}
