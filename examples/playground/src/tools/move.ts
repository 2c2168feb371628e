// Drags, turns and scales sprites, and counts the pixels that they share.

import type { Pair } from "hitmask";
import type { Actor, Placement } from "../actor.js";
import { printing } from "../code.js";
import { counted, grouped } from "../format.js";
import { between, DEGREE, distance, heading, minus, plus, type Point, polar } from "../geometry.js";
import type { Report } from "../panel.js";
import { COLORS, type Pen, ring } from "../pen.js";
import { actorOf, type Scene } from "../scene.js";
import type { Stage } from "../stage.js";
import { REACH, type Tool } from "./tool.js";

const QUESTION = `for (const pair of world.collisions({ count: true })) {
  console.log(pair.a.data, pair.b.data, pair.pixels);
}`;

/** Gives what turns and scales a sprite as the line from `a` to `b` does, and moves it with that line's middle. */
function followLine(actor: Actor, a: Point, b: Point): (a: Point, b: Point) => Placement {
  const start = actor.placement;
  const length = Math.max(distance(a, b), 1);
  return (nextA, nextB) => ({
    ...plus(start, minus(between(nextA, nextB, 0.5), between(a, b, 0.5))),
    degrees: start.degrees + (heading(nextA, nextB) - heading(a, b)) / DEGREE,
    scale: start.scale * distance(nextA, nextB) / length,
  });
}

/** It gives no sum, as that would count a pixel under three sprites three times. */
function headline(pairs: readonly Pair[]): string {
  if (pairs.length > 1) return `${grouped(pairs.length)} pairs collide`;
  return pairs[0] ? `${counted(pairs[0].pixels, "pixel")} shared` : "Nothing collides";
}

export class MoveTool implements Tool {
  readonly hint = "Drag a sprite. Turn and scale it by the yellow handle, or with two fingers. Shared pixels are red.";
  readonly keys = "Arrows move, with Shift by 10 · Q and E turn · + and − scale · N selects the next · Delete removes";

  constructor(readonly scene: Scene, readonly stage: Stage) {}

  hover(at: Point): string {
    return this.#isOnHandle(at) ? "grab" : this.#pick(at) ? "move" : "";
  }

  press(at: Point): ((to: Point) => void) | undefined {
    const { selected } = this.scene;
    if (selected && this.#isOnHandle(at)) {
      const centre = selected.placement;
      const follow = followLine(selected, centre, at);
      return (to) => selected.place({ ...follow(centre, to), x: centre.x, y: centre.y });
    }
    const actor = this.#pick(at);
    if (!actor) return undefined;
    this.scene.selected = actor;
    const offset = minus(actor.placement, at);
    return (to) => actor.place(this.stage.keepInView(plus(to, offset)));
  }

  pinch(a: Point, b: Point): ((a: Point, b: Point) => void) | undefined {
    const { selected } = this.scene;
    if (!selected) return undefined;
    const follow = followLine(selected, a, b);
    return (nextA, nextB) => {
      const placement = follow(nextA, nextB);
      selected.place({ ...placement, ...this.stage.keepInView(placement) });
    };
  }

  nudge(by: Point): void {
    const { selected } = this.scene;
    selected?.place(this.stage.keepInView(plus(selected.placement, by)));
  }

  show(pen: Pen): Report {
    const { world, selected } = this.scene;
    const pairs = world.collisions({ count: true });
    for (const { a, b, pixels } of pairs) {
      const box = a.contact(b)?.bounds;
      if (box) pen.label({ x: box.x + box.width / 2, y: box.y - 14 * pen.stage.cssPixel }, grouped(pixels));
    }
    if (selected) {
      const handle = this.#handle(selected);
      pen.stroke(ring(selected.placement, distance(selected.placement, handle)), COLORS.faint, 1, [4, 4]);
      pen.handle(handle);
    }

    const rows = pairs.map(({ a, b, pixels }) => [actorOf(a).names, actorOf(b).names, pixels] as const);
    return {
      headline: headline(pairs),
      details: rows.map(([a, b, pixels]) => [`${a.file} and ${b.file}`, counted(pixels, "pixel")]),
      code: printing(QUESTION, ...rows.map(([a, b, pixels]) => [a.url, b.url, pixels])),
    };
  }

  #pick(at: Point): Actor | undefined {
    return this.scene.pick(at, REACH / 2 * this.stage.cssPixel);
  }

  /** Above the sprite as it is turned, and clear of its picture unless that is out of view. */
  #handle({ placement, picture: { canvas } }: Actor): Point {
    const radius = Math.max(canvas.width, canvas.height) / 2 * placement.scale + REACH * this.stage.cssPixel;
    return this.stage.keepInView(plus(placement, polar(radius, (placement.degrees - 90) * DEGREE)));
  }

  #isOnHandle(at: Point): boolean {
    const { selected } = this.scene;
    return selected !== undefined && distance(at, this.#handle(selected)) < REACH * this.stage.cssPixel;
  }
}
