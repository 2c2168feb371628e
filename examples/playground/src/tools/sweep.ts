// Sweeps the selected sprite toward a handle, and shows where it would stop.

import type { Actor } from "../actor.js";
import { distance, minus, plus, type Point, rounded } from "../geometry.js";
import type { Report } from "../panel.js";
import { COLORS, type Pen, polygons } from "../pen.js";
import type { Scene } from "../scene.js";
import type { Stage } from "../stage.js";
import { reportHit } from "./hits.js";
import { REACH, type Tool } from "./tool.js";

export class SweepTool implements Tool {
  readonly hint = "Drag from any sprite, or drag the handle, to see how far that sprite could go.";
  readonly keys = "Arrows move the goal, with Shift by 10 · Q and E turn · + and − scale · N selects the next";
  #goal: Point = { x: 120, y: 160 };

  constructor(readonly scene: Scene, readonly stage: Stage) {}

  /** Prefers a sprite that overlaps nothing, as no other can go anywhere. */
  enter(): void {
    const { actors, selected } = this.scene;
    const isFree = (actor?: Actor): boolean => actor?.sprite.collisions().length === 0;
    if (!isFree(selected)) this.scene.selected = actors.findLast(isFree) ?? selected;
  }

  hover(at: Point): string {
    return this.#isOnHandle(at) ? "grab" : "crosshair";
  }

  press(at: Point): (to: Point) => void {
    if (!this.#isOnHandle(at)) {
      const picked = this.scene.pick(at, 0);
      if (picked) this.scene.selected = picked;
      else this.#aim(at);
    }
    return (to) => this.#aim(to);
  }

  nudge(by: Point): void {
    this.#aim(plus(this.#goal, by));
  }

  show(pen: Pen): Report {
    const { selected } = this.scene;
    if (!selected) return { headline: "There is no sprite to sweep", details: [], code: "" };
    const start = selected.placement;
    const way = minus(this.#goal, start);
    const hit = selected.sprite.sweep(way.x, way.y);
    const stop = hit?.position ?? this.#goal;

    // The move is by whole pixels, which shifts what a sprite covers and changes nothing else.
    const ghost = polygons(selected.silhouette().map((loop) => loop.map((point) => plus(point, minus(stop, start)))));
    pen.fill(ghost, COLORS.ghost);
    pen.stroke(ghost, COLORS.accent, 1);
    pen.dashes(start, this.#goal);
    pen.line(start, stop, COLORS.accent);
    pen.handle(this.#goal);
    if (hit) pen.impact(hit.point, hit.normal);
    return reportHit(selected.names.file, `${selected.names.variable}.sweep(${way.x}, ${way.y})`, hit);
  }

  #aim(at: Point): void {
    this.#goal = rounded(this.stage.keepInView(at));
  }

  #isOnHandle(at: Point): boolean {
    return distance(at, this.#goal) < REACH * this.stage.cssPixel;
  }
}
