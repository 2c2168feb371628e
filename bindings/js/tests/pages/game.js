// A small game: a hero runs over a level of tiles, takes coins and shoots holes. server.py has the same rules.

import { World } from "../hitmask.js";

const GROUND = 1, ACTORS = 2, SHOTS = 4;
const HERO = 1, LEVEL = 2, LIFT = 3, SHOT = 4;

const runAt = (frame) => frame % 300 < 190 ? 1.7 : -2.3;

function step(world, frame, run, tally) {
  const [hero, level, lift] = [HERO, LEVEL, LIFT].map((id) => world.sprites.find((sprite) => sprite.id === id));
  lift.setPose({ x: 60 + frame * 0.375, angle: frame / 64 });
  hero.moveAndSlide(run, frame % 40 < 8 ? -2.6 : 1.9, { up: { x: 0, y: -1 }, stepHeight: 2, layers: GROUND });
  if (frame % 25 === 0) {
    const shot = { id: SHOT + frame, layers: SHOTS, ignores: ACTORS | SHOTS, continuous: true };
    world.add(world.textures.at(-1), { x: hero.x, y: hero.y, ...shot });
  }
  for (const shot of world.sprites.slice(3)) shot.setPosition(shot.x + 20.5, shot.y + 1.25);
  for (const { a, b, began } of world.events()) {
    if (!began || a.kind !== "tile" || !b.alive) continue;
    if (b === hero && a.sensor) {
      level.setCell(a.column, a.row, 0);
      tally.coins++;
    } else if (b !== hero && !a.sensor) {
      level.eraseCircle(b.x, b.y, 2.5);
      b.remove();
      tally.hits++;
    }
  }
}

/** Joins a saved game. It first guesses each frame and the next few wrongly, and rolls back. */
export async function join(saved, first, end) {
  const world = await World.create(), checksums = {}, tally = { coins: 0, hits: 0 };
  world.load(Uint8Array.from(saved));
  for (let frame = first; frame < end; frame++) {
    const confirmed = world.snapshot();
    for (let ahead = frame; ahead < frame + 4; ahead++) step(world, ahead, -runAt(ahead), {});
    confirmed.restore();
    confirmed.remove();
    step(world, frame, runAt(frame), tally);
    checksums[frame] = String(world.checksum());
  }
  return { checksums, saved: [...world.save()], ...tally };
}
