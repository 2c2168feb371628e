// The sprites of the stress scene. The page shows this function as the compiler leaves it, so it stands alone.

import type { World } from "hitmask";

/** Fills a world. Gives the function that puts all sprites where they are in a frame, and counts the pairs. */
export function populate(world: World, count: number, width: number, height: number): (frame: number) => number {
  const bar = world.rectTexture(20, 4, { pivot: "center" });
  const disc = world.circleTexture(8, { pivot: "center" });
  const cross = bar.union(world.rectTexture(4, 20), 8, -8);
  const moon = disc.difference(disc, 6, 0);

  let seed = 1;
  const random = (): number => {
    seed = seed * 48271 % 2147483647;
    return seed / 2147483647;
  };
  const movers = Array.from({ length: count }, (_, i) => ({
    sprite: world.add(i % 2 ? moon : i % 4 ? cross : bar),
    x: random() * width, dx: random() - 0.5,
    y: random() * height, dy: random() - 0.5,
    angle: random() * 7, spin: (random() - 0.5) / 10,
  }));
  const sprites = movers.map((mover) => mover.sprite);
  const poses = new Float32Array(5 * count).fill(1);
  const wrap = (at: number, end: number): number => at - end * Math.floor(at / end);

  return (frame) => {
    movers.forEach(({ x, y, dx, dy, angle, spin }, i) => {
      poses[5 * i] = wrap(x + dx * frame, width);
      poses[5 * i + 1] = wrap(y + dy * frame, height);
      poses[5 * i + 2] = angle + spin * frame;
    });
    world.setPoses(sprites, poses);
    return world.collisionArray().length;
  };
}
