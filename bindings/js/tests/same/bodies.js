// tests/same/bodies.c

import {
  idOf, mix, mixBytes, mixContact, mixEdit, mixEvents, mixHits, mixMatrix, mixPairs, mixPush, mixRay, mixRect, mixSlide,
  mixSweep, paint, pose, random, real, roll, seeded, seen, takeHash, times,
} from "./hashing.js";

const BODIES = 40, COLUMNS = 24, ROWS = 9, WIDTH = 480, HEIGHT = 360, LAND = 4, ICE = 8;

let world, arts, block, bodies, parts, maps, walker;

function mixSprite(sprite) {
  if (!sprite) return mixBytes(new Uint8Array(48));
  const kind = ["sprite", "body", "tilemap", "tile"].indexOf(sprite.kind);
  mix("qiiii", sprite.id, kind, sprite.sensor, sprite.column ?? 0, sprite.row ?? 0);
  mixMatrix(sprite.worldMatrix);
}

function mixNamedPairs(pairs) {
  mixPairs(pairs);
  pairs.flatMap(({ a, b }) => [a, b]).forEach(mixSprite);
}

const anyCell = (nth) => roll(nth, 0, 4) | roll(nth + 1000, 0, 7) << 29;

function addMap(options) {
  const tiles = [
    block,
    { texture: arts[1], layers: ICE },
    { texture: arts[2], offset: { x: -3, y: -5 } },
    { texture: arts[0], sensor: true },
  ];
  random.seed++;
  const map = world.addTilemap(tiles, { layers: LAND, minPixels: 0, ...options });
  map.setCells({ x: -COLUMNS / 2, y: -2, width: COLUMNS, height: ROWS }, times(COLUMNS * ROWS, anyCell));
  return map;
}

function build() {
  world.remove(world.sprites);
  random.seed = 0;
  arts = [[9, 7], [16, 16], [27, 21], [30, 8]].map((sides) => paint(world, ...sides));
  block = world.rectTexture(16, 16);
  [maps, parts] = [[], []];
  bodies = times(BODIES, (i) => {
    if (i === BODIES / 2) maps.push(addMap({ id: 5000, cellSize: 16 }));
    const body = world.addBody({ id: 100 * (i + 1) });
    parts.push(seeded(4, (j) => {
      const at = pose(real(0, -12, 12), real(1, -12, 12), j % 2 ? real(2, -4, 4) : 0);
      return world.add(arts[j], { body, id: body.id + j + 1, sensor: j === 0, minPixels: 0, ...at });
    }));
    return body;
  });
  maps.push(addMap({ id: 6000, steps: { column: { x: 16, y: 8 }, row: { x: -16, y: 8 } } }));
  walker = world.addBody({ id: 7000 });
  world.add(block, { body: walker, id: 7001, minPixels: 0, scale: 0.5 });
  world.add(arts[0], { body: walker, id: 7002, minPixels: 0, x: 9, y: -2 });
}

function moveBody(i) {
  const [body, part, other] = [bodies[i], parts[i][roll(1, 0, 3)], bodies[(i + 1) % BODIES]];
  const [on, change] = [roll(2, 0, 1) === 1, roll(0, 0, 9)];
  if (change === 0) part.enabled = on;
  if (change === 1) part.sensor = on;
  if (change === 2) part.body = on ? other : null;
  if (change === 3) body.ignore(on ? other : maps[0]);
  const scales = i % 3 ? [] : [real(6, -2, 2), real(7, 1, 2)];
  body.setPose(pose(real(3, 0, WIDTH), real(4, 0, HEIGHT), real(5, -7, 7), ...scales));
  [...body.parts, ...body.ignored].forEach(mixSprite);
}

function mixEditedCells(map, last) {
  for (const cell of map.editedCells({ last })) {
    mix("ii", cell.column, cell.row);
    mixRect(cell.texels);
    mixBytes(map.readCell(cell));
  }
}

function changeMap(map, at) {
  const [x, y] = [Math.fround(at.x + real(10, -60, 60)), at.y + real(11, 0, 30)];
  map.setPose(at);
  map.setTile(2, { texture: arts[roll(12, 0, 3)], layers: ICE });
  const { column, row } = map.findCell(x, y);
  map.setCell(column, row, anyCell(13));
  mixEdit(map.eraseCircle(x, y, real(14, 9, 25)));
  mixEditedCells(map, true);
  mixEdit(map.fillRect(x - 40, y, 30.25, real(15, 5, 30)));
  mixEditedCells(map, false);

  const { tiles, steps } = map;
  mix("iiiiii", 40, tiles.length, steps.column.x, steps.column.y, steps.row.x, steps.row.y);
  mixRect(map.extent);
  mix("i".repeat(9), ...map.getCells({ x: column - 1, y: row - 1, width: 3, height: 3 }));
  mixSprite(map.cellSprite(column, row));
  for (const tile of tiles) mix("iii", tile.layers ?? 0, tile.offset.y, tile.sensor * 2);
}

function askForPairs(frame) {
  const byBody = true, ticket = world.submit({ count: true, byBody });
  mixNamedPairs(world.collisions({ count: true }));
  const pairs = ticket.collect();
  mixPairs(pairs);
  pairs.filter((_, i) => i % 4 === 0).forEach(mixContact);
  mixEvents(world.events());
  mixEvents(frame % 2 ? world.submitEvents({ byBody }).collect() : world.events({ byBody }));
}

function askAboutShapes(body) {
  const [x, y, filter] = [real(1, 0, WIDTH), real(2, 0, HEIGHT), { sensors: roll(3, 0, 1) === 1, exclude: body }];
  const found = world.inCircle(x, y, real(4, 0, 20), filter);
  mixHits(found);
  found.forEach(mixSprite);
  const hits = world.raycastAll(x, y, real(5, 0, WIDTH), real(6, 0, HEIGHT), filter);
  for (const hit of hits) mixRay(hit);
  for (const hit of hits) mixSprite(hit.sprite);
}

function askAboutMotion(body) {
  mixNamedPairs(body.probe(pose(real(10, 0, WIDTH), real(11, 0, HEIGHT), real(12, -4, 4), -1)));
  const impact = mixSweep(body, real(13, -90, 90), real(14, -90, 90));
  mixSprite(impact?.sprite);
  mix("q", idOf(impact?.part));
  const push = body.pushOut({ maxDistance: 12 });
  [push?.sprite, push?.part].forEach(mixSprite);
  mixPush(push, 40);
  mix("qq", 0, 0);

  walker.setPosition(real(15, 120, 360), 180);
  const slide = walker.moveAndSlide(real(16, -30, 30), 90, { up: { x: 0, y: -1 }, stepHeight: 2, layers: LAND | ICE });
  seen.floor += slide.floor !== null;
  for (const key of ["sprite", "part"]) [slide.floor, slide.wall, slide.ceiling].forEach((it) => mixSprite(it?.[key]));
  mixSlide(slide);
}

function playFrame(frame) {
  seeded(BODIES, moveBody);
  random.seed++;
  changeMap(maps[0], pose(240, 270, frame ? real(0, -1, 1) / 8 : 0, frame % 2 ? -1.25 : 1));
  random.seed++;
  changeMap(maps[1], pose(real(0, 200, 280), 60, real(1, -1, 1) / 4, 0.75, real(2, 1, 2) / 2));
  seeded(BODIES, (i) => [askAboutShapes, askAboutMotion].forEach((ask) => ask(bodies[i])));
  askForPairs(frame);
  mixBytes(world.draw({ x: 0, y: 0, width: WIDTH, height: HEIGHT }).data);
}

export function playBodies(given) {
  world = given;
  build();
  times(2, playFrame);
  const snapshot = world.snapshot();
  playFrame(2);
  snapshot.restore();
  playFrame(3);
  return takeHash(seen);
}
