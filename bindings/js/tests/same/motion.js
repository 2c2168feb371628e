// tests/same/motion.c

import {
  idOf, mix, mixEvents, mixHits, mixPairs, mixPoints, mixSlide, mixSurface, mixSweepHit, paint, pose, random, real,
  roll, seeded, takeHash, times,
} from "./hashing.js";

const ROCKS = 24, WIDTH = 480, SOLID = 1, ONE_WAY = 2, ACTOR = 4, SHOT = 8;
const GROUND = { layers: SOLID | ONE_WAY };
const FROM_THE_SIDE = {
  carry: true, constantSpeed: true, up: { x: 0, y: -1 }, stepHeight: 3, oneWayLayers: ONE_WAY, maxFloorAngle: 0.875,
  snapDistance: 4, corner: 3,
};

const answers = {
  carried: 0, steep: 0, deflected: 0, listed: 0, impact: 0, swung: 0, overlap: 0, crossed: 0, gap: 0, nearest: 0,
};
let world, ring, rocks, planks, walkers, bullets, sword;

function build() {
  let inserted = 0;
  const box = (width, height) => world.rectTexture(width, height, { pivot: "center" });
  const add = (texture, layers, x, y, angle) => (
    world.add(texture, { id: ++inserted, layers, minPixels: 0, x, y, angle })
  );
  world.remove(world.sprites);
  random.seed = 0;
  ring = paint(world, 27, 21);
  const [bar, hero, shot] = [box(70, 10), box(8, 12), box(2, 2)];
  rocks = seeded(ROCKS, (i) => add(i % 2 ? ring : bar, SOLID, real(0, 0, WIDTH), real(1, 0, 180), real(2, -3, 3)));
  add(box(2 * WIDTH, 20), SOLID, WIDTH / 2, 400);
  add(box(160, 20), SOLID, 400, 330, 1.125);
  planks = times(2, (i) => add(box(120, 8), i ? ONE_WAY : SOLID, 80 + 160 * i, 300));
  walkers = [[60, 288], [260, 288], [390, 255], [395, 380], [60, 60], [180, 120], [300, 60], [420, 120]]
    .map((start) => add(hero, ACTOR, ...start));
  bullets = times(12, () => Object.assign(add(shot, SHOT), { continuous: true }));
  sword = add(bar, ACTOR);
}

function slide(walker, dx, dy, options) {
  const result = walker.moveAndSlide(dx, dy, { ...options, ...GROUND, listHits: true });
  answers.carried += result.floorMotion.x !== 0;
  answers[options.up ? "steep" : "deflected"] += Boolean(result.wall?.normal.x && result.wall.normal.y);
  mixSlide(result);
  answers.listed += result.hits.length;
  for (const hit of result.hits) {
    mixSurface(hit);
    mix("qffii", 0, hit.point.x, hit.point.y, ["floor", "wall", "ceiling"].indexOf(hit.kind), 0);
  }
}

function walk(frame) {
  planks.forEach((plank, i) => {
    plank.setPose(pose((240 + 480 * i + frame) / 3, (2100 - 3 * frame) / 7, (i ? frame : 0 - frame) / 150));
  });
  seeded(4, (i) => slide(walkers[i], real(0, -2, 2), real(1, 1, 4), FROM_THE_SIDE));
  seeded(4, (i) => slide(walkers[4 + i], real(0, -20, 20), real(1, -20, 20), { corner: 2 }));
}

function mixImpact(impact, end) {
  const { x, y, angle, scaleX, scaleY } = impact?.pose ?? end;
  answers.impact += impact !== null && !impact.startedInside;
  mix("ifffff", 96, x, y, angle, scaleX, scaleY);
  mixSweepHit(impact, end);
  mix("qq", 0, idOf(impact?.part));
  mixPoints(impact?.point);
}

function swing() {
  const from = pose(real(0, 0, WIDTH), real(1, 0, 200), real(2, -3, 3), 0.5, 0.5);
  const to = pose(from.x + real(3, -30, 30), from.y + real(4, -30, 30), real(5, -3, 3), real(6, 1, 3) / 2, 0.25);
  const [dx, dy, options] = [real(8, -90, 90), real(9, -90, 90), { ...GROUND, leaveOverlap: roll(7, 0, 1) === 1 }];
  world.teleport([sword], Object.values(from));
  mixImpact(sword.sweep(dx, dy, options), { ...from, x: from.x + dx, y: from.y + dy });
  mixImpact(sword.sweepTo(to, options), to);
  for (const { sprite, part, fraction, point, startedInside } of sword.sweepToAll(to, GROUND)) {
    answers.swung++;
    mix("qqqqfffi", 0, sprite.id, 0, part.id, fraction, point.x, point.y, startedInside);
  }
}

function cast(kind) {
  const shape = {
    x: real(0, 0, WIDTH), y: real(1, 0, 200), angle: real(2, -3, 3),
    ...[
      { kind: "circle", radius: real(3, 1, 9) },
      { kind: "box", width: real(4, 1, 30), height: real(5, 1, 12) },
      { kind: "capsule", length: real(4, 1, 30), radius: real(3, 1, 9) },
      { kind: "texture", texture: ring, scaleX: real(6, 1, 2), scaleY: -0.75 },
    ][kind],
  };
  const found = world.inShape(shape, GROUND), [dx, dy] = [real(7, -90, 90), real(8, -90, 90)];
  answers.overlap += found.length;
  mixHits(found);
  const end = pose(shape.x + dx, shape.y + dy, shape.angle, shape.scaleX, shape.scaleY);
  mixImpact(world.shapeCast(shape, dx, dy, GROUND), end);
}

function shoot() {
  seeded(12, (i) => bullets[i][roll(0, 0, 3) ? "setPosition" : "teleport"](real(1, 0, WIDTH), real(2, 0, 400)));
  const pairs = world.collisions({ count: true, layersA: SHOT });
  answers.crossed += pairs.length;
  mixPairs(pairs);
  mixPairs(world.collisions({ discrete: true, layersA: SHOT }));
  mixEvents(world.events());
}

function measure() {
  const gap = sword.distance(rocks[roll(0, 0, ROCKS - 1)], roll(1, 0, 1) ? Infinity : 150);
  answers.gap += gap?.distance > 0;
  mix("ifqqqq", 56, gap?.distance ?? 0, 0, 0, idOf(gap?.a), idOf(gap?.b));
  mixPoints(gap?.pointA, gap?.pointB);
  const nearest = world.nearest(real(2, 0, WIDTH), real(3, 0, 400), 60, GROUND);
  answers.nearest += nearest?.distance > 0;
  mix("ifqq", 32, nearest?.distance ?? 0, 0, idOf(nearest?.sprite));
  mixPoints(nearest?.point);
}

export function playMotion(given) {
  world = given;
  build();
  times(40, (frame) => {
    walk(frame);
    seeded(1, swing);
    seeded(4, cast);
    shoot();
    seeded(1, measure);
  });
  return takeHash(answers);
}
