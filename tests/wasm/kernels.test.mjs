// The SIMD kernel against the portable one, where its lanes of 8 and 16 bits are nearest to their limits.

import assert from "node:assert/strict";
import { test } from "node:test";

import { World } from "../../build/js/index.js";

const SIDES = [1, 7, 24, 65, 255, 256, 257, 600];
/** A window holds a block down to a scale of 0.67, and nothing is covered under 1/1024. */
const SCALES = [1 / 1000, 1 / 100, 1 / 9, 0.47, 0.66, 0.68, 1, 1.5, 2, 11];

function addCrowd(world, seed) {
  const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const textures = Array.from({ length: 12 }, () => {
    const [width, height, noise] = [pick(SIDES), pick(SIDES), pick([0, 0.002, 0.5])];
    const data = Uint8Array.from({ length: width * height }, (_, i) => {
      const radius = Math.hypot((i % width + 0.5) / width - 0.5, (Math.floor(i / width) + 0.5) / height - 0.5);
      return (radius < 0.6) === (random() < noise) ? 0 : 255;
    });
    return world.texture({ data, width, height, format: "A" }, { pivot: "center" });
  });
  const scale = () => pick(SCALES) * pick([1, -1]);
  for (let i = 0; i < 100; i++) {
    const [scaleX, angle] = [scale(), pick([0, Math.PI / 2, Math.PI / 4, random() * 7, random() * 7])];
    const [x, y] = [random() * 300, Math.round(random() * 600) / 2];
    world.add(pick(textures), { x, y, angle, scaleX, scaleY: pick([scaleX, scale()]) });
  }
}

async function answers(seed, portable) {
  const world = await World.create({ portable });
  assert.equal(world.info.kernel, portable ? "portable" : "simd128");
  addCrowd(world, seed);
  return [{ count: true }, {}, { minPixels: 40 }].map((options) => world.collisionArray(options));
}

for (const seed of [11, 2222, 333333, 44444444]) {
  test(`both kernels count the same pixels in crowd ${seed}`, async () => {
    const expected = await answers(seed, true);
    assert.ok(expected[2].length > 100);
    assert.deepEqual(await answers(seed, false), expected);
  });
}
