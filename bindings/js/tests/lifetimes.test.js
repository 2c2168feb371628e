// Each sprite has one object for as long as anything can name it, and the collector has it after that.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { World } from "./hitmask.js";
import { random, roll } from "./same/hashing.js";

let world, box;
beforeEach(async () => {
  world = await World.create();
  box = world.rectTexture(8, 8);
});

/** How many of these weak references the collector leaves. A finalizer's work needs a further round. */
async function survivors(references) {
  for (let i = 0; i < 3; i++) await setTimeout().then(globalThis.gc);
  return references.filter((reference) => reference.deref()).length;
}

const dataOf = (pairs) => pairs.map(({ a, b }) => [a.data, b.data]);

test("an end event and a ticket name removed sprites, parts and tiles that nothing else holds", async () => {
  world.addTilemap([box], { cellSize: 8, cells: [[0, 1]], data: "map" });
  world.add(box, { x: 4, body: world.addBody({ data: "body" }), data: "part" });
  world.events();
  world.events({ byBody: true });
  const ticket = world.submit();
  world.remove(world.sprites.slice(0, 2));
  await survivors([]);

  assert.ok(ticket.ready);
  assert.deepEqual(dataOf(ticket.collect()), [["map", "part"]]);
  const [{ a, b, began }] = world.events();
  assert.deepEqual([a.data, a.column, b.data, b.id], ["map", 1, "part", 2]);
  assert.ok(!a.alive && !b.alive && !began);
  assert.deepEqual(dataOf(world.events({ byBody: true })), [["map", "body"]]);
  assert.throws(() => ticket.collect(), { kind: "invalidHandle" });
});

test("a snapshot's history names a sprite that was removed before it was taken", async () => {
  world.add(box, { data: "hero" });
  world.add(box, { data: "coin" });
  world.events();
  world.sprites[1].remove();
  const snapshot = world.snapshot();
  world.events();
  await survivors([]);
  snapshot.restore();
  assert.deepEqual(dataOf(world.events()), [["hero", "coin"]]);
});

test("removed sprites are let go of, beside an old snapshot and a ring of recent ones", async () => {
  const level = world.snapshot(), ring = [], shots = [];
  world.add(box);
  world.events({ byBody: true });
  for (let frame = 0; frame < 200; frame++) {
    shots.push(new WeakRef(world.add(box)));
    shots[frame - 3]?.deref().remove();
    world.events();
    world.submit().cancel();
    ring.push(world.snapshot());
    if (ring.length > 8) ring.shift().remove();
  }
  assert.equal(await survivors(shots), 10);
  level.restore();
  ring.length = 0;
  assert.equal(await survivors(shots), 0);
});

test("tiles, and a world that is dropped with all that it has, are collected", async () => {
  const map = world.addTilemap([box], { cellSize: 8 });
  assert.equal(await survivors([new WeakRef(map.cellSprite(0, 0))]), 0);
  assert.equal(map.cellSprites.size, 0);

  const dropped = await World.create().then((other) => {
    const art = other.rectTexture(8, 8);
    other.add(art).data = [other.snapshot(), art.chunks(), other.addTilemap([], { cellSize: 8 }).cellSprite(0, 0)];
    return new WeakRef(other.scene.context.call((heap) => heap.wasm.memory));
  });
  assert.equal(await survivors([dropped]), 0);
});

test("a disposed world refuses calls, and its sprites keep their data", async () => {
  const sprite = world.add(box, { data: "hero" });
  const memory = new WeakRef(world.scene.context.call((heap) => heap.wasm.memory));
  world.snapshot();
  world.dispose();
  world.dispose();
  assert.throws(() => sprite.x, { kind: "disposed" });
  assert.deepEqual([sprite.alive, box.alive, sprite.data, sprite.id], [false, false, "hero", 0]);
  assert.equal(await survivors([memory]), 0);
});

test("loaded changes keep the objects of what stays, and an end event has the id of what went", async () => {
  const [hero, coin] = [world.add(box), world.add(box)], copy = await World.create();
  world.events();
  copy.load(world.save());
  const twins = copy.sprites, base = world.snapshot();
  twins[0].data = "hero";
  coin.remove();
  hero.id = 9;
  copy.loadChanges(world.saveChanges(base));
  assert.deepEqual(twins.map(({ alive, id }) => [alive, id]), [[true, 9], [false, 1]]);
  assert.deepEqual(copy.events().map(({ a, b }) => [a.data, b.id, b.alive]), [["hero", 1, false]]);
});

test("under random changes, the objects that are alive are those that the library has", () => {
  const made = [], snapshots = [], tickets = [];
  const any = (items) => items[roll(1, 0, items.length - 1)];
  const takeAny = (items) => items.splice(items.indexOf(any(items)), 1)[0];
  const ends = (pairs) => pairs.flatMap(({ a, b }) => [a.map ?? a, b.map ?? b]);
  const checkNamed = (pairs) => assert.ok(ends(pairs).every((sprite) => made.includes(sprite)));
  const changes = [
    () => made.push(world.add(box, { x: roll(2, 0, 30) })),
    () => made.push(world.add(box, { x: roll(2, 0, 30), body: any(world.sprites.filter((it) => it.kind === "body")) })),
    () => made.push(world.addBody()),
    () => made.push(world.addTilemap([box], { cellSize: 8, cells: [[1, 1]] })),
    () => any(world.sprites)?.remove(),
    () => any(world.sprites)?.remove(),
    () => any(world.sprites.filter((it) => it.kind !== "body"))?.split().forEach(({ sprite }) => made.push(sprite)),
    () => snapshots.push(world.snapshot()),
    () => any(snapshots)?.restore(),
    () => takeAny(snapshots)?.remove(),
    () => checkNamed(world.events({ byBody: roll(2, 0, 1) === 1 })),
    () => tickets.push(world.submit()),
    () => checkNamed(takeAny(tickets)?.collect() ?? []),
  ];
  for (random.seed = 0; random.seed < 3000; random.seed++) {
    changes[roll(0, 0, changes.length - 1)]();
    const alive = made.filter((sprite) => sprite.alive), listed = world.sprites;
    assert.ok(alive.length === listed.length && listed.every((sprite) => alive.includes(sprite)), `at ${random.seed}`);
  }
  assert.ok(made.length > 500);
});
