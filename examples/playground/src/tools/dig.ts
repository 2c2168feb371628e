// Erases circles from whatever is under the brush.

import { printing } from "../code.js";
import { counted } from "../format.js";
import { between, distance, plus, type Point, rounded } from "../geometry.js";
import type { Report } from "../panel.js";
import { COLORS, type Pen, ring } from "../pen.js";
import type { Scene } from "../scene.js";
import type { Stage } from "../stage.js";
import type { Tool } from "./tool.js";

export class DigTool implements Tool {
  readonly hint = "Drag over any sprite to dig into it. The holes then let rays and other sprites through.";
  readonly keys = "Arrows move the brush, with Shift by 10 · Enter or Space digs";
  #brush: Point = { x: 100, y: 130 };

  constructor(readonly scene: Scene, readonly stage: Stage, readonly radius: () => number) {}

  hover(at: Point): string {
    this.#brush = at;
    return "crosshair";
  }

  press(at: Point): (to: Point) => void {
    let last = this.#brush = at;
    this.#dig(at);
    return (to) => {
      this.#brush = to;
      // Circles this close make a smooth tunnel, however fast the pointer is, and a short list in the code.
      const spacing = this.radius() / 2;
      while (distance(last, to) >= spacing) {
        last = between(last, to, spacing / distance(last, to));
        this.#dig(last);
      }
    };
  }

  nudge(by: Point): void {
    this.#brush = this.stage.keepInView(plus(this.#brush, by));
  }

  key(key: string): boolean {
    const digs = key === "enter" || key === " ";
    if (digs) this.#dig(this.#brush);
    return digs;
  }

  show(pen: Pen): Report {
    pen.stroke(ring(rounded(this.#brush), this.radius()), COLORS.accent, 2);
    const dug = this.scene.actors.filter(({ digs }) => digs.length > 0).map(({ names, texture, wholeTexels }) => {
      const islands = texture.islands();
      return { names, wholeTexels, parts: islands.length, left: islands.reduce((sum, { count }) => sum + count, 0) };
    });
    const gone = dug.reduce((sum, { wholeTexels, left }) => sum + wholeTexels - left, 0);
    return {
      headline: gone > 0 ? `${counted(gone, "texel")} dug away` : "Nothing is dug yet",
      details: dug.map(({ names, left, parts }) =>
        [names.file, `${counted(left, "texel")} in ${counted(parts, "part")}`]),
      code: dug.map(({ names: { variable }, left, parts }) => printing(
        `console.log(${variable}.texture.mass().count,\n  ${variable}.texture.islands().length);`,
        [left, parts],
      )).join("\n"),
    };
  }

  #dig(at: Point): void {
    for (const actor of this.scene.actors) actor.dig(rounded(at), this.radius());
  }
}
