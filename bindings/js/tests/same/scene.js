// tests/same/scene.c

import {
  mixBytes, mixContact, mixEdit, mixEvents, mixHits, mixMatrix, mixPairs, mixPush, mixRay, mixSlide, mixSweep, paint,
  pose, random, real, roll, seeded, seen, takeHash, times,
} from "./hashing.js";

const SPRITES = 400, WIDTH = 640, HEIGHT = 480, LAND = 4, FEW = 8;

let world, arts, sprites, land, walker;

const add = (texture, id, layers, at) => world.add(texture, { id, layers, minPixels: 0, ...at });

function build() {
  arts = [[1, 1], [7, 5], [16, 16], [33, 21], [48, 40], [70, 9]].map((sides) => paint(world, ...sides));
  arts.push(
    world.circleTexture(9.3),
    world.rectTexture(6, 12),
    arts[4].region({ x: 3, y: 2, width: 30, height: 17 }, { turn: "clockwise", offset: { x: 2, y: 0 } }),
    arts[4].frames(24, 20).at(-1),
  );
  sprites = times(SPRITES, (i) => add(arts[i % arts.length], i + 1, (1 + i % 3) | (i % 7 ? 0 : FEW)));
  land = add(paint(world, 900, 300, true), 1000, LAND, pose(320, 480));
  walker = add(arts[7], 1001, 1, pose(200.25, 370));
  add(paint(world, 500, 400), 1002, 2, pose(900, -700, 0.7, 4.5, -5.25));
  add(arts[2], 1003, 1, pose(-450, 100, -2.1, 70, 70));
  add(arts[4], 1004, 1, pose(-3000000.25, 8000000, 1.1));
  add(arts[3], 1005, 1, pose(-3000011.5, 8000007, 1000.5, 1.5));
}

function anyPose() {
  const [x, y, angle, kind] = [real(1, 0, WIDTH), real(2, 0, HEIGHT), real(3, -7, 7), roll(4, 0, 5)];
  if (kind === 0) return pose(roll(1, 0, WIDTH), roll(2, 0, HEIGHT));
  if (kind === 1) return pose(x, y, roll(5, -4, 4) * Math.fround(Math.PI / 2), roll(6, -2, 2));
  return kind > 3 ? pose(x, y, angle, real(5, -2, 2), real(6, -2, 2)) : pose(x, y, angle);
}

function anySkew() {
  const [x, y] = [real(11, 0, WIDTH), real(12, 0, HEIGHT)];
  return { a: real(7, 0, 2), b: real(8, -1, 1), c: real(9, -1, 1), d: real(10, -2, 0), x, y };
}

function scatter(i) {
  const change = roll(0, 0, 19);
  if (change === 0) sprites[i].enabled = roll(20, 0, 1) === 1;
  if (change === 1) sprites[i].texture = arts[roll(20, 0, arts.length - 1)];
  if (change === 2) sprites[i].setLayers(3, roll(20, 0, 2));
  if (change === 3) sprites[i].minPixels = roll(20, 0, 40);
  if (change === 4) {
    sprites[i].remove();
    sprites[i] = add(arts[i % arts.length], 2000 + random.seed, 1, anyPose());
  }
  if (roll(21, 0, 4) === 0) sprites[i].setMatrix(anySkew());
  else sprites[i].setPose(anyPose());
  mixMatrix(sprites[i].matrix);
}

function askForPairs(frame) {
  const ticket = world.submit({ layersA: 2, layersB: 1, minPixels: 5 });
  const pairs = world.collisions({ count: true });
  mixPairs(pairs);
  pairs.filter((_, i) => i % 16 === 0).forEach(mixContact);
  mixPairs(ticket.collect());
  mixPairs(land.collisions());
  world.submitEvents().cancel();
  mixEvents(frame % 2 ? world.submitEvents().collect() : world.events());
}

function askAboutShapes() {
  const [x, y, filter] = [real(1, 0, WIDTH), real(2, 0, HEIGHT), { layers: roll(3, 0, 2) || undefined }];
  mixHits(world.at(x, y, filter));
  mixHits(world.inRect(x, y, real(4, 0, 60), real(5, 0, 60), filter));
  mixHits(world.inCircle(x, y, real(6, 0, 40), filter));
  const end = { x: real(7, -100, WIDTH), y: real(8, -100, HEIGHT) };
  mixRay(world.raycast(x, y, end.x, end.y, filter), end);
  for (const hit of world.raycastAll(x, y, end.x, end.y, filter)) mixRay(hit);
}

function askAboutMotion() {
  const sprite = sprites[roll(0, 0, SPRITES - 1)];
  mixPairs(sprite.probe(anyPose()));
  mixPairs(sprite.probeMatrix(anySkew()));
  mixSweep(sprite, real(20, -90, 90), real(21, -90, 90), { layers: FEW | LAND });
  mixPush(sprite.pushOut({ maxDistance: 12, layers: FEW | LAND }), 24);
  const walking = { up: { x: 0, y: -1 }, stepHeight: 2, layers: LAND };
  const slide = walker.moveAndSlide(real(22, -6, 9), real(23, 0, 8), walking);
  seen.floor += slide.floor !== null;
  mixSlide(slide, true);
}

function dig() {
  const brush = sprites[4];
  random.seed++;
  land.angle = real(0, -1, 1) / 16;
  mixEdit(land.eraseCircle(real(1, 0, WIDTH), 420, real(2, 5, 40)));
  mixEdit(land.eraseRect(real(3, 0, WIDTH), 410.5, 30.25, 50));
  mixEdit(land.fillCircle(real(4, 0, WIDTH), 390, real(5, 5, 20)));
  mixEdit(land.fillRect(real(6, 0, WIDTH), 380, 12, real(7, 5, 30)));
  brush.setPose(pose(real(8, 0, WIDTH), 450, real(9, 0, 6), 1.25));
  mixEdit(land.eraseSprite(brush));
  brush.setPosition(real(10, 0, WIDTH), 385);
  mixEdit(land.fillSprite(brush));
  const patch = { data: Uint8Array.of(0, 255, 255, 0, 255, 0), width: 3, height: 2, format: "A" };
  mixEdit(arts[3].replace(patch, roll(11, 0, 30), roll(12, 0, 19)));
}

function playFrame(frame) {
  seeded(SPRITES, scatter);
  dig();
  askForPairs(frame);
  seeded(96, (i) => i % 2 ? askAboutMotion() : askAboutShapes());
  mixBytes(world.draw({ x: 0, y: 0, width: WIDTH, height: HEIGHT }).data);
}

export function playScene(given) {
  world = given;
  random.seed = 0;
  build();
  times(2, playFrame);
  const snapshot = world.snapshot(), saved = [...sprites];
  playFrame(2);
  snapshot.restore();
  sprites = saved;
  playFrame(3);
  return takeHash(seen);
}
