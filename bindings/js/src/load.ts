// Finds the WebAssembly module, compiles it once, and makes an instance for each world.

import type { Exports } from "./abi/heap.js";

/** A URL or its text, the module's bytes, or a `WebAssembly.Module`. */
export type WasmSource = string | object;

/** Bundlers take any `import` of node's modules for one that they must resolve, and leave this alone. */
declare const process: { getBuiltinModule(name: "fs/promises"): { readFile(path: URL): Promise<BufferSource> } };

/** A module with nothing but the type of a function that gives a vector. */
const SIMD_PROBE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

const modules = new Map<string, Promise<WebAssembly.Module>>();

/** Bundlers find the files by these very expressions. */
function ownModule(portable: boolean): URL {
  if (portable || !WebAssembly.validate(SIMD_PROBE)) return new URL("./hitmask.wasm", import.meta.url);
  return new URL("./hitmask-simd.wasm", import.meta.url);
}

async function read(url: string): Promise<BufferSource> {
  if (url.startsWith("file:") && typeof process === "object") {
    return process.getBuiltinModule("fs/promises").readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

function compileOnce(url: string): Promise<WebAssembly.Module> {
  const module = modules.get(url) ?? read(url).then((bytes) => WebAssembly.compile(bytes)).catch((cause: Error) => {
    modules.delete(url);
    const cure = "Serve that file, or say where it is with the option `wasm` of World.create.";
    throw new Error(`cannot load hitmask's WebAssembly from ${url}: ${cause.message}. ${cure}`, { cause });
  });
  modules.set(url, module);
  return module;
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (typeof source === "string" || source instanceof URL) return compileOnce(String(source));
  return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source as BufferSource);
}

/** @internal */
export async function instantiate(source: WasmSource | undefined, portable: boolean): Promise<Exports> {
  const { exports } = await WebAssembly.instantiate(await compile(source ?? ownModule(portable)));
  if (!("hm_wasm_alloc" in exports)) throw new TypeError("wasm is a WebAssembly module, but not hitmask's");
  return exports as unknown as Exports;
}
