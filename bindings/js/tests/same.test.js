// The scenes give C's hashes only if each struct has wasm32's layout, and each option and result its meaning in C.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HASHES } from "./checkout.js";
import { World } from "./hitmask.js";
import { playAll } from "./same/main.js";

for (const [portable, kernel] of [[undefined, "simd128"], [true, "portable"]]) {
  test(`the fixed scenes give the committed hashes with the ${kernel} kernel`, async () => {
    const world = await World.create({ portable });
    assert.equal(world.info.kernel, kernel);
    assert.deepEqual(await playAll(world), HASHES);
  });
}
