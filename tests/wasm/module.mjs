// A module, with as little around it as lets a test call the C ABI.

import { readFileSync } from "node:fs";

export const PAGE = 1 << 16;

export function instantiate(path) {
  return new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path))).exports;
}

/** Makes the memory this large. The module's allocator never uses pages that it did not add itself. */
export function reserve(memory, bytes) {
  memory.grow((bytes - memory.buffer.byteLength) / PAGE);
}
