// usage: node benches/web/player.mjs MODULE
// Reads a scene and then each frame's poses, a line of JSON each, and answers a frame with its time and its pairs.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { World } from "../../build/js/index.js";

const world = await World.create({ wasm: readFileSync(process.argv[2]) });

function addSprites([art, members]) {
  const textures = art.map(([width, height, [x, y], alpha]) =>
    world.texture({ data: new Uint8Array(alpha), width, height, format: "A" }, { pivot: { x, y } }));
  return members.map(([index, layers, ignores]) => world.add(textures[index], { layers, ignores }));
}

let sprites;
for await (const line of createInterface({ input: process.stdin })) {
  if (sprites) {
    const poses = new Float32Array(JSON.parse(line));
    const start = performance.now();
    world.setPoses(sprites, poses);
    const pairs = world.collisionArray();
    console.log(`${performance.now() - start} ${pairs.length}`);
  } else {
    sprites = addSprites(JSON.parse(line));
  }
}
