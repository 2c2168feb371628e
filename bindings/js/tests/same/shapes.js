// tests/same/shapes.c

import { mix, mixPoints, mixRect, paint, pose, random, real, roll, seeded, takeHash } from "./hashing.js";

const WIDTH = 600, HEIGHT = 160;

const answers = { loops: 0, chains: 0, pieces: 0, hull: 0, hole: 0, open: 0, chunk: 0, island: 0, fragment: 0 };
let world, land, ring, ground, map;

function outline(source, region, kind) {
  random.seed++;
  const tolerance = roll(0, 0, 3) ? real(1, 0, 3) : 0;
  const outlines = source.outlines({ region, kind, tolerance, maxVertices: roll(2, 3, 8) });
  let first = 0;
  for (const { points, outer, hole, open } of outlines) {
    mix("iiii", first, points.length, outer, hole + 2 * open);
    first += points.length;
    answers.hole += hole && !open;
    answers.open += open && !hole;
  }
  for (const { points } of outlines) mixPoints(...points);
  answers[kind] += outlines.length;
}

function rebuild(source, chunks) {
  const changed = chunks.update();
  for (const { column, row, region } of changed) {
    mix("ii", column, row);
    mixRect(region);
  }
  answers.chunk += changed.length;
  for (const { region } of changed) outline(source, region, "chains");
}

function mixIsland({ count, bounds, first, centroid, inertia }) {
  mix("q", count);
  mixRect(bounds);
  mix("ifffq", first.x, centroid.x, centroid.y, inertia, 0);
}

function weigh(texture) {
  random.seed++;
  const mass = texture.mass(), islands = texture.islands({ diagonal: roll(0, 0, 1) === 1 });
  mix("ifq", 40, mass.inertia, mass.count);
  mixRect(mass.bounds);
  mixPoints(mass.centroid);
  islands.forEach(mixIsland);
  answers.island += islands.length;
}

function mixFragments(fragments) {
  for (const { texels, island, texture } of fragments) {
    mixRect(texels);
    mixIsland(island);
    weigh(texture);
  }
  answers.fragment += fragments.length;
}

function detach(sprite, region) {
  const { changed, fragments } = sprite.detach({ region, borders: ["bottom"], minCount: 2 });
  mixRect(changed);
  mixFragments(fragments);
}

function derive() {
  random.seed++;
  const made = [ring.grown(real(2, 0, 9)), ring.shrunk(real(3, 0, 2)), ring.inverted()];
  for (const how of ["union", "intersection", "difference"]) made.push(ring[how](ring, roll(0, -9, 9), roll(1, -9, 9)));
  const sprite = world.add(made[5], { id: 0, ...pose(real(4, 0, WIDTH), 100, real(5, -3, 3), real(6, 1, 2)) });
  const shared = sprite.overlapTexture(ground);
  mixRect(shared?.bounds ?? { x: 0, y: 0, width: 0, height: 0 });
  if (shared) made.push(shared.texture);
  made.forEach(weigh);
  mixFragments(sprite.split({ minCount: 3 }));
}

function build() {
  world.remove(world.sprites);
  random.seed = 0;
  land = paint(world, WIDTH, HEIGHT, true);
  ground = world.add(land, { x: WIDTH / 2, y: 60 });
  ring = paint(world, 27, 21);
  map = world.addTilemap([ring], { cellSize: { x: 20, y: 18 } });
  seeded(40, (i) => map.setCell(i % 10, Math.floor(i / 10), 1 | roll(0, 0, 7) << 29));
  map.setPose(pose(20, -10, 0.125, 1.5, 1.25));
  const poses = seeded(12, () => [real(0, 0, WIDTH), real(1, 0, 60), real(2, -3, 3), real(3, 1, 3), real(4, 1, 3)]);
  world.addMany(ring, poses.flat());
}

export function playShapes(given) {
  world = given;
  build();
  const [ofLand, ofMap] = [land.chunks(64), map.chunks(50)];
  seeded(16, () => {
    const view = { x: roll(0, -20, WIDTH - 150), y: roll(1, -20, 60), width: 170, height: 100 };
    const inLand = ground.eraseCircle(real(2, 0, WIDTH), real(3, 30, HEIGHT), real(4, 5, 40));
    const inMap = map.eraseCircle(real(5, 20, 300), real(6, 0, 100), real(7, 3, 15));
    detach(ground, inLand);
    detach(map, inMap);
    derive();
    rebuild(land, ofLand);
    rebuild(map, ofMap);
    for (const kind of ["loops", "chains", "pieces", "hull"]) {
      outline(land, undefined, kind);
      outline(world, view, kind);
    }
  });
  outline(map, undefined, "pieces");
  ofLand.remove();
  ofMap.remove();
  return takeHash(answers);
}
