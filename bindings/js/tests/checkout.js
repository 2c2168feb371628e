// What the tests read from the checkout.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../../..");

export const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** The committed hashes of the fixed scenes, by the names of their files. */
export const HASHES = Object.fromEntries(readdirSync(join(ROOT, "tests/same"))
  .filter((name) => name.endsWith("hash"))
  .map((name) => [name, read(`tests/same/${name}`).trim()]));

/** The fenced blocks of JavaScript in some Markdown. */
export const blocksOf = (markdown) => [...markdown.matchAll(/^```js\n(.*?)^```/gms)].map((found) => found[1]);

/** What the comments of an example say that it prints. */
export const promisedBy = (code) => [...code.matchAll(/\/\/ prints: (.*)/g)].map((found) => found[1]);
