import assert from "node:assert/strict";
import { test } from "node:test";
import { HitmaskError, World } from "./hitmask.js";

const world = await World.create(), other = await World.create();
const box = world.rectTexture(8, 8), foreign = other.add(other.rectTexture(8, 8));
const sprite = world.add(box), gone = world.add(box), map = world.addTilemap([box], { cellSize: 8 });
gone.remove();

const alpha = (length, more) => ({ data: new Uint8Array(length), width: 2, height: 2, format: "A", ...more });

// What is called, the error's class or the kind of HitmaskError, and its message.
const REFUSALS = [
  [() => new World(), TypeError, /await World.create/],
  [() => world.add(box, { rotation: 1 }), TypeError, /no option "rotation" here, only x, y, angle/],
  [() => world.collisions({ pixels: true }), TypeError, /no option "pixels"/],
  [() => world.at(0, 0, { layer: 1 }), TypeError, /no option "layer"/],
  [() => sprite.setPose({ rotation: 2 }), TypeError, /no option "rotation"/],
  [() => sprite.moveAndSlide(1, 1, { step_height: 1 }), TypeError, /no option "step_height"/],
  [() => world.addTilemap([{ texture: box, solid: true }], { cellSize: 8 }), TypeError, /no option "solid"/],
  [() => world.add(box, 10, 20), TypeError, /options must be an object, not 10/],
  [() => world.add(box, { x: "10" }), TypeError, /x must be a number, not "10"/],
  [() => world.add(box, { x: null }), TypeError, /x must be a number, not null/],
  [() => world.add(box, { sensor: 1 }), TypeError, /sensor must be true or false, not 1/],
  [() => world.add(box, { id: -1 }), RangeError, /id must be a whole number/],
  [() => world.add(box, { id: 2n ** 64n }), RangeError, /id must be from 0/],
  [() => world.add(box, { layers: 2 ** 32 }), RangeError, /layers must be a whole number/],
  [() => world.add(box, { x: NaN }), "invalidArgument", /finite/],
  [() => world.add(box, { x: 1e300 }), "invalidArgument", /finite/],
  [() => world.add(sprite), TypeError, /texture must be a Texture, not an instance of Sprite/],
  [() => world.add(foreign.texture), "invalidHandle", /texture belongs to another world/],
  [() => sprite.overlap(foreign), "invalidHandle", /other belongs to another world/],
  [() => world.saveChanges(other.snapshot()), "invalidHandle", /base belongs to another world/],
  [() => sprite.overlap(gone), "invalidHandle", /stale/],
  [() => gone.x, "invalidHandle", /stale/],
  [() => world.remove([sprite, gone]), "invalidHandle", /stale/],
  [() => world.remove([sprite, sprite]), "invalidArgument", /twice/],
  [() => world.remove(sprite), TypeError, /sprites must be an array/],
  [() => box.remove(), "inUse", /sprite/],
  [() => sprite.setPosition(1), TypeError, /y must be a number, not undefined/],
  [() => sprite.setMatrix({ a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 }), TypeError, /x must be a number/],
  [() => sprite.setMatrix(), "invalidArgument", /matrix is null; it is required/],
  [() => sprite.probeMatrix(null), TypeError, /matrix must be an object, not null/],
  [() => box.region(), TypeError, /rect must be an object/],
  [() => world.raycast({ x: 0, y: 0 }, { x: 9, y: 9 }), TypeError, /x0 must be a number/],
  [() => world.setPoses([sprite], [1, 2]), RangeError, /2 numbers, but needs 5 for each: x, y, angle/],
  [() => world.setPoses([sprite], new Float32Array(10)), RangeError, /1 of sprites, but 2 of poses/],
  [() => world.setPoses([sprite], [1, 2, 0, 1, "1"]), TypeError, /each of poses must be a number/],
  [() => world.setPoses([sprite, map], [1, 2, 0, 1, 1, 0, 0, NaN, 1, 1]), "invalidArgument", /finite/],
  [() => world.addMany(box, new Float32Array(5), { ids: [1, 2] }), RangeError, /1 of poses, but 2/],
  [() => world.rectTexture(2.5, 1), RangeError, /width must be a whole number/],
  [() => world.rectTexture(-1, 1), RangeError, /width must be a whole number/],
  [() => world.rectTexture(1, 1, { pivot: "middle" }), TypeError, /pivot must be one of "center"/],
  [() => world.rectTexture(1, 1, { pivot: [1, 1] }), TypeError, /pivot must be an object/],
  [() => world.rectTexture(1, 1, { alphaThreshold: 0 }), RangeError, /alphaThreshold cannot be 0/],
  [() => world.texture("ship.png"), TypeError, /an image must be .* not "ship.png"/],
  [() => world.texture(alpha(3)), RangeError, /3 bytes, but 2x2 pixels of A take 4/],
  [() => world.texture(alpha(16)), RangeError, /16 bytes, but 2x2 pixels of A take 4/],
  [() => world.texture(alpha(6, { stride: -5 })), RangeError, /6 bytes, but .* take 7/],
  [() => world.texture(alpha(4, { stride: 1 })), "invalidArgument", /stride/],
  [() => world.texture(alpha(4, { format: "grey" })), TypeError, /format must be one of "RGBA"/],
  [() => world.texture(alpha(4, { data: [0, 0, 0, 0] })), TypeError, /must be a Uint8Array/],
  [() => world.texture(alpha(4, { width: 20000 })), "limit", /16384/],
  [() => box.read({ x: 0, y: 0, w: 1, h: 1 }), TypeError, /width must be a number/],
  [() => world.draw({ x: 0, y: 0, width: 1e6, height: 1e6 }), "limit", /16384/],
  [() => world.inShape({ kind: "circle", x: 0, y: 0 }), TypeError, /radius must be a number/],
  [() => world.inShape({ kind: "rect", x: 0, y: 0 }), TypeError, /kind must be one of "circle", "box"/],
  [() => world.addTilemap([box], {}), TypeError, /needs cellSize or steps/],
  [() => world.addTilemap([box], { cellSize: 8, cells: [[1, 1], [1]] }), RangeError, /row 1 has 1 cells/],
  [() => world.addTilemap([box], { cellSize: 8, cells: [1, 1] }), TypeError, /each row of cells must be an array/],
  [() => map.setCells({ x: 0, y: 0, width: 2, height: 2 }, [1]), "invalidArgument", /4/],
  [() => map.setCell(0, 0, 2), "invalidArgument", /2/],
  [() => map.cellSprite(0, 0).data = 1, "invalidArgument", /its map's data/],
  [() => world.load(world.save().subarray(0, 60)), "decode", /truncated/],
  [() => world.load("saved"), TypeError, /bytes must be a Uint8Array/],
];

for (const [call, kind, message] of REFUSALS) {
  test(`${call.toString().slice("() => ".length)} is refused, and changes nothing`, () => {
    const checksum = world.checksum();
    const expected = typeof kind === "string" ? { name: "HitmaskError", kind } : { name: kind.name };
    assert.throws(call, { ...expected, message });
    assert.equal(world.checksum(), checksum);
    assert.ok(sprite.alive && box.alive);
  });
}

test("a tile map whose cells are refused is not added", () => {
  assert.throws(() => world.addTilemap([box], { cellSize: 8, cells: [[2]] }), HitmaskError);
  assert.equal(world.info.sprites, 2);
});

test("a world's options are checked too", async () => {
  await assert.rejects(World.create({ threads: 4 }), /no option "threads"/);
});
