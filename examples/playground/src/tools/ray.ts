// Casts a ray between two handles.

import { distance, plus, type Point, rounded } from "../geometry.js";
import type { Report } from "../panel.js";
import { COLORS, type Pen } from "../pen.js";
import type { Scene } from "../scene.js";
import type { Stage } from "../stage.js";
import { reportHit } from "./hits.js";
import { REACH, type Tool } from "./tool.js";

type End = "from" | "to";

export class RayTool implements Tool {
  readonly hint = "Drag either end of the ray, or drag anywhere else to draw a new one.";
  readonly keys = "Arrows move one end, with Shift by 10 · Enter changes to the other end";
  readonly #ends: Record<End, Point> = { from: { x: 204, y: 20 }, to: { x: 120, y: 168 } };
  /** The one that the keys move. */
  #current: End = "to";

  constructor(readonly scene: Scene, readonly stage: Stage) {}

  hover(at: Point): string {
    return this.#endNear(at) ? "grab" : "crosshair";
  }

  press(at: Point): (to: Point) => void {
    const grabbed = this.#endNear(at);
    let start = grabbed ? undefined : at;
    this.#current = grabbed ?? "to";
    return (to) => {
      // Not before the first move, so that a tap leaves the ray as it is.
      if (start) this.#put("from", start);
      start = undefined;
      this.#put(this.#current, to);
    };
  }

  nudge(by: Point): void {
    this.#put(this.#current, plus(this.#ends[this.#current], by));
  }

  key(key: string): boolean {
    if (key === "enter") this.#current = this.#current === "to" ? "from" : "to";
    return key === "enter";
  }

  show(pen: Pen): Report {
    const { from, to } = this.#ends;
    const hit = this.scene.world.raycast(from.x, from.y, to.x, to.y);
    pen.dashes(from, to);
    pen.line(from, hit?.point ?? to, COLORS.accent);
    pen.handle(from);
    pen.handle(to);
    if (hit) pen.impact(hit.point, hit.normal);
    return reportHit("The ray", `world.raycast(${from.x}, ${from.y}, ${to.x}, ${to.y})`, hit);
  }

  #put(end: End, at: Point): void {
    this.#ends[end] = rounded(this.stage.keepInView(at));
  }

  #endNear(at: Point): End | undefined {
    return (["to", "from"] as const).find((end) => distance(at, this.#ends[end]) < REACH * this.stage.cssPixel);
  }
}
