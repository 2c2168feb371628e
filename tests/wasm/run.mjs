// usage: node tests/wasm/run.mjs MODULE MEGABYTES PROGRAM [ARGUMENT...]
// Runs a C program for WASI against a module. The program shares the module's memory and lives in its first MEGABYTES,
// so all that the library allocates lies above them.

import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

import { instantiate, reserve } from "./module.mjs";

const [module, megabytes, ...args] = process.argv.slice(2);
const hitmask = instantiate(module);
reserve(hitmask.memory, megabytes * 2 ** 20);
const wasi = new WASI({ version: "preview1", args });
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), { ...wasi.getImportObject(), env: hitmask });
process.exitCode = wasi.start({ exports: { ...instance.exports, memory: hitmask.memory } });
