// The module's memory: as it grows, past 2 GiB, when it is full, and after a trap.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HASHES } from "./checkout.js";
import { World } from "./hitmask.js";
import { playAll } from "./same/main.js";

const exportsOf = (world) => world.scene.context.call((heap) => heap.wasm);
const sizeOf = (world) => exportsOf(world).memory.buffer.byteLength;

test("what a program holds outlasts growth, and a call may grow the memory between two arguments", async () => {
  const world = await World.create(), box = world.rectTexture(8, 8);
  world.addMany(box, [0, 0, 0, 1, 1, 6, 6, 0, 1, 1]);
  const held = () => [world.collisionArray({ count: true }), box.read(), world.save()];
  const before = held(), copies = structuredClone(before), size = sizeOf(world);

  const poses = new Float32Array(5 * 50_000).map((_, i) => [20 * (i / 5), 100, 0, 1, 1][i % 5]);
  const sprites = world.addMany(box, poses);
  assert.ok(sizeOf(world) > 4 * size);
  assert.deepEqual(before, copies);
  assert.equal(sprites.at(-1).x, 20 * 49_999);
  assert.deepEqual(held()[0], before[0]);
});

test("calls leave no memory behind, nor do refused ones", async () => {
  const world = await World.create(), sprite = world.add(world.rectTexture(8, 8)), poses = new Float32Array(50_000);
  const sprites = Array(10_000).fill(sprite);
  function frame() {
    world.draw({ x: 0, y: 0, width: 100, height: 100 });
    assert.throws(() => world.setPoses(sprites, poses.fill(NaN)), { kind: "invalidArgument" });
  }
  frame();
  const size = sizeOf(world);
  for (let i = 0; i < 50; i++) frame();
  assert.equal(sizeOf(world), size);
});

test("the fixed scenes give the committed hashes at addresses above 2 GiB", async () => {
  const world = await World.create(), { hm_wasm_alloc } = exportsOf(world);
  // These pages are never touched. The small blocks fill the gaps that are left below them.
  for (const size of [2 ** 29, 2 ** 12, 16]) while (hm_wasm_alloc(size) > 0);
  assert.ok(hm_wasm_alloc(16) < 0, "an address above 2 GiB is negative");
  assert.deepEqual(await playAll(world), HASHES);
  assert.throws(() => world.rectTexture(0, 0), /at least 1 texel/);
});

test("a full memory is an error, after which the world works", async () => {
  const world = await World.create(), sprite = world.add(world.rectTexture(8, 8));
  while (exportsOf(world).hm_wasm_alloc(2 ** 26));
  assert.throws(() => world.draw({ x: 0, y: 0, width: 8192, height: 8192 }), { kind: "outOfMemory" });
  assert.equal(sprite.overlap(sprite), 64);
});

test("a trap ends its own world and no other", async () => {
  const [world, other] = [await World.create(), await World.create()], { address } = world.scene.context;
  world.scene.context.address = 2 ** 31;
  assert.throws(() => world.collisions(), { kind: "panic", message: /out of bounds/ });
  world.scene.context.address = address;
  assert.throws(() => world.collisions(), { kind: "panic", message: /can no longer be used/ });
  assert.deepEqual(other.collisions(), []);
});
