// What the fixed scenes do not use, and what is the binding's own.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { read, ROOT } from "./checkout.js";
import { Body, FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL, Tilemap, World } from "./hitmask.js";

let world, box;
beforeEach(async () => {
  world = await World.create();
  box = world.rectTexture(8, 8);
});

const idsOf = (sprites) => sprites.map((sprite) => sprite?.id);
const texels = (texture) => [...texture.read()].map((alpha) => alpha / 255).join("");

test("a world says what it holds, what it did, and its package's version", () => {
  world.addMany(box, [0, 0, 0, 1, 1, 6, 6, 0, 1, 1]);
  world.collisions();
  const { version } = JSON.parse(read("bindings/js/package.json"));
  assert.deepEqual([world.info.sprites, world.info.textures, world.info.version], [2, 1, version]);
  assert.deepEqual(world.stats, { candidates: 1, pairs: 1 });
});

test("a world's options reach the library", async () => {
  const other = await World.create({ oneSided: true, cellSize: 256, maxCandidates: 1 });
  const art = other.rectTexture(8, 8);
  other.add(art, { ignores: 1 });
  other.add(art);
  assert.deepEqual([other.collisions().length, other.info.cellSize], [1, 256]);
  other.add(art);
  assert.throws(() => other.collisions(), { kind: "limit" });
});

test("the module can be given as a URL, as bytes, or compiled", async () => {
  const url = new URL(`file://${ROOT}/build/js/hitmask.wasm`), bytes = readFileSync(url);
  for (const wasm of [url, url.href, bytes, new WebAssembly.Module(bytes)]) {
    assert.equal((await World.create({ wasm })).info.kernel, "portable");
  }
  await assert.rejects(World.create({ wasm: Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0) }), /not hitmask's/);
});

test("a sprite reads back what it was given, and what was set since", () => {
  const given = {
    x: 1.5, y: -2, angle: 0.25, scaleX: 2, scaleY: -3, layers: 6, ignores: 8, minPixels: 4, enabled: false,
    sensor: true, continuous: true, id: 77, data: { name: "ship" },
  };
  const propertiesOf = (sprite) => Object.fromEntries(Object.keys(given).map((key) => [key, sprite[key]]));
  assert.deepEqual(propertiesOf(world.add(box, given)), given);
  assert.deepEqual(propertiesOf(Object.assign(world.add(box), given)), given);
});

test("what a pose leaves out stays, and a matrix has no angle to keep", () => {
  const sprite = world.add(box, { x: 5, angle: 1, scale: 2 });
  sprite.setPose({ y: 3, scaleY: 0 });
  assert.deepEqual(sprite.pose, { x: 5, y: 3, angle: 1, scaleX: 2, scaleY: 0 });
  sprite.setPose({ scale: 3, scaleX: -3 });
  assert.deepEqual(sprite.pose, { x: 5, y: 3, angle: 1, scaleX: -3, scaleY: 3 });
  sprite.setMatrix({ a: 1, b: 0, c: 0.5, d: 1, x: 0, y: 0 });
  sprite.x += 4;
  assert.deepEqual([sprite.pose, sprite.matrix], [null, { a: 1, b: 0, c: 0.5, d: 1, x: 4, y: 0 }]);
  assert.throws(() => sprite.setPose({ x: 1 }), /placed by a matrix/);
});

test("batches take arrays and typed arrays of any kind, and parts of them", () => {
  const buffer = Float32Array.of(9, 0, 0, 0, 1, 1, 6, 6, 0, 1, 1, 9);
  const sprites = world.addMany(box, buffer.subarray(1, 11), { ids: Uint32Array.of(7, 8) });
  assert.deepEqual(world.collisionArray({ count: true }), {
    length: 1, a: Float64Array.of(7), b: Float64Array.of(8), pixels: Float64Array.of(4),
  });
  world.setPoses(sprites, Float64Array.of(0, 0, 0, 1, 1, 5, 5, 0, 1, 1));
  assert.deepEqual(world.overlaps(sprites, sprites.toReversed()), [9, 9]);
  world.setMatrices(sprites, [1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 4, 4]);
  world.setTextures(sprites, [world.rectTexture(5, 5), box]);
  assert.equal(sprites[0].overlap(sprites[1]), 1);
  assert.deepEqual([world.addMany(box, []), world.overlaps([], []), world.raycastMany([])], [[], [], []]);
});

test("batches of rays and sweeps give what single ones do", () => {
  const [wall, mover, idler] = world.addMany(box, [20, 0, 0, 1, 1, 0, 0, 0, 1, 1, 0, 50, 0, 1, 1]);
  const ray = { x0: 4, y0: 4, x1: 40, y1: 4 };
  const hits = world.raycastMany([ray, { ...ray, exclude: mover }, { ...ray, y0: 30, y1: 30 }]);
  assert.deepEqual(idsOf(hits.map((hit) => hit?.sprite)), [mover.id, wall.id, undefined]);
  const [stopped, free] = world.sweepMany([mover, idler], [30.5, 0, 30.5, 0]);
  assert.deepEqual([stopped.sprite === wall, stopped.position, free], [true, mover.sweep(30.5, 0).position, null]);
});

test("layers of 0 are none, and the top layer works though it is negative", () => {
  const [nowhere, top, other] = [0, 1 << 31, ~0].map((layers) => world.add(box, { layers }));
  const map = world.addTilemap([box], { cellSize: 8, cells: [[1]], layers: 0 });
  assert.deepEqual([nowhere.layers, map.layers, top.layers], [0, 0, 2 ** 31]);
  assert.deepEqual(idsOf(world.at(1, 1, { layers: 1 << 31 })), [top.id, other.id]);
  assert.equal(world.collisions().length, 1);
  const nothing = [world.at(1, 1, { layers: 0 }), world.collisions({ layersB: 0 }), top.collisions({ layers: 0 })];
  assert.deepEqual(nothing, [[], [], []]);
});

test("a body's parts keep their layers when its ignores are set, and the reverse", () => {
  const body = world.addBody(), parts = [2, 4].map((layers) => world.add(box, { body, layers }));
  body.ignores = 8;
  assert.deepEqual(parts.map(({ layers, ignores }) => [layers, ignores]), [[2, 8], [4, 8]]);
  parts[0].ignores = 16;
  body.layers = 1;
  assert.deepEqual(parts.map(({ layers, ignores }) => [layers, ignores]), [[1, 16], [1, 8]]);
});

test("an id is the number of sprites added before, on a replay too, or any 64 bits", () => {
  const first = [world.add(box), world.addBody(), world.addTilemap([], { cellSize: 1 })];
  const snapshot = world.snapshot();
  assert.deepEqual(idsOf([...first, world.add(box)]), [0, 1, 2, 3]);
  first[0].id = 50;
  snapshot.restore();
  assert.deepEqual(idsOf([first[0], world.add(box)]), [0, 3]);

  world.add(box, { id: 2n ** 64n - 1n });
  world.add(box, { id: 2 ** 53 - 1 });
  world.load(world.save().buffer);
  assert.deepEqual(world.sprites.slice(-2).map((it) => it.userData), [2n ** 64n - 1n, 2n ** 53n - 1n]);
  assert.equal(world.collisionArray().b.at(-1), 2 ** 53 - 1);
  assert.ok(world.sprites[1] instanceof Body && world.sprites[2] instanceof Tilemap);
});

test("pixels come in every format, with a stride either way and a colour key", () => {
  for (const format of ["RGBA", "BGRA", "ARGB", "ABGR", "RGB", "BGR", "RGBX", "BGRX"]) {
    const pixel = (bytes) => [...format].map((channel) => bytes[channel] ?? 0);
    const data = Uint8Array.of(...pixel({ R: 1, G: 2, B: 3, A: 255 }), ...pixel({ R: 3, G: 2, B: 1, A: 255 }));
    assert.equal(texels(world.texture({ data, width: 2, height: 1, format }, { colorKey: 0x010203 })), "01", format);
  }
  const image = { data: Uint8Array.of(9, 255, 0, 9, 0, 0).subarray(1), width: 2, height: 2, format: "A" };
  assert.deepEqual([3, -3].map((stride) => texels(world.texture({ ...image, stride }))), ["1000", "0010"]);
});

test("sheets, atlases and clones keep their options", () => {
  const sheet = world.texture({ data: Uint8Array.of(0, 0, 0, 0, 0, 200, 0, 0), width: 4, height: 2, format: "A" });
  const frames = sheet.frames(1, 1, { margin: 1, spacing: { x: 1, y: 0 }, pivot: { x: 3, y: 4 } });
  assert.deepEqual([frames.map(texels), frames[0].pivot], [["1", "0"], { x: 3, y: 4 }]);
  const options = { turn: "counterclockwise", untrimmedWidth: 2, untrimmedHeight: 2, pivot: "center" };
  const frame = sheet.region({ x: 1, y: 1, width: 2, height: 1 }, options);
  const copy = world.loadTexture(frame.clone().save());
  assert.deepEqual([texels(copy), copy.pivot, copy.alphaThreshold], ["1000", { x: 1, y: 1 }, 128]);
  assert.deepEqual([copy.solid, copy.order, copy.spriteCount], [{ x: 0, y: 0, width: 1, height: 1 }, 6, 0]);
  assert.deepEqual([...sheet.read({ x: 1, y: 0, width: 1, height: 2 })], [0, 255]);
});

test("cells take flips, signed or not, and name one object each", () => {
  const flipped = 2 | FLIP_HORIZONTAL | FLIP_VERTICAL | FLIP_DIAGONAL;
  const map = world.addTilemap([null, box], { cellSize: 8, cells: [[1, flipped], Int32Array.of(0, flipped)], data: 5 });
  map.setCell(-3, -4, 2);
  assert.deepEqual([map.getCell(1, 0), map.getCell(1, 1), map.tiles[0].texture], [0xe0000002, 0xe0000002, null]);
  const [tile] = world.at(-20, -30);
  assert.deepEqual([tile.column, tile.row, tile.data, tile.id], [-3, -4, 5, map.id]);
  assert.ok(tile === map.cellSprite(-3, -4) && tile.body === map && tile.texture === box);
});

test("anchors and each border hold the ground", () => {
  const loose = (options) => {
    const ground = world.add(world.rectTexture(9, 9), { data: "ground" });
    ground.eraseRect(4, 0, 1, 9);
    ground.eraseRect(0, 4, 9, 1);
    const { fragments } = ground.detach(options);
    assert.ok(fragments.every(({ sprite, texture }) => sprite.data === "ground" && sprite.texture === texture));
    return fragments.map(({ island: { first } }) => `${first.x},${first.y}`).join(" ");
  };
  const byBorder = ["left", "top", "right", "bottom"].map((border) => loose({ borders: [border] }));
  assert.deepEqual(byBorder, ["5,0 5,5", "0,5 5,5", "0,0 0,5", "0,0 5,0"]);
  assert.equal(loose({ anchors: [0, 8].map((at) => ({ x: at, y: at, width: 1, height: 1 })) }), "5,0 0,5");
});

test("each one-way side stops a slide from that side only", () => {
  world.add(box, { layers: 2 });
  const mover = world.add(box);
  const sides = { oneWayLeft: [-20, 0], oneWayRight: [20, 0], oneWayTop: [0, -20], oneWayBottom: [0, 20] };
  for (const option in sides) {
    const stopped = Object.keys(sides).filter((side) => {
      mover.teleport(...sides[side]);
      return mover.moveAndSlide(-2 * mover.x, -2 * mover.y, { [option]: 2 }).wall;
    });
    assert.deepEqual(stopped, [option]);
  }
});

test("a picture has the size and the lines asked for", () => {
  world.add(world.circleTexture(8));
  const area = { x: 0, y: 0, width: 16, height: 16 };
  const alphaOfCorner = (options) => world.draw(area, options).data[3];
  assert.deepEqual([{}, { boxes: true }, { cells: true }].map((it) => alphaOfCorner(it) > 0), [false, true, true]);
  const { data, width, height } = world.draw(area, { width: 4, height: 2 });
  assert.deepEqual([data.constructor, data.length, width, height], [Uint8ClampedArray, 32, 4, 2]);
});

test("attaching GL says why there is none", () => {
  assert.throws(() => world.attachGl(), { name: "HitmaskError", kind: "unsupported", message: /WebGL 2/ });
});
