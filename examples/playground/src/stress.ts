// Thousands of turning sprites in a world of their own, with the time that a frame takes.

import type { Rect, World } from "hitmask";
import { openingCode, paragraphs, printing } from "./code.js";
import { Coverage } from "./coverage.js";
import { counted, grouped } from "./format.js";
import type { Report } from "./panel.js";
import type { Stage } from "./stage.js";
import { populate } from "./swarm.js";

/** The pixels of the world for each sprite, so that any number of them are equally dense. */
const ROOM = 420;
/** The most pixels that are drawn in a frame. A larger world is sampled. */
const MOST_DRAWN = 400_000;

/** With two spaces a level, as the rest of the code has. The compiler writes four. */
const SOURCE = String(populate).replace(/^( +)\1/gm, "$1");

export class Stress {
  readonly hint = "Every sprite moves and turns in every frame, and all pairs are found. Shared pixels are red.";
  readonly #coverage = new Coverage();
  #count = 0;
  #area: Rect = { x: 0, y: 0, width: 0, height: 0 };
  #play: (frame: number) => number = () => 0;
  #frame = 0;
  #pairs = 0;
  /** In milliseconds, summed over the frames since the last report. A browser's clock is too coarse for one. */
  #spent = { frames: 0, colliding: 0, drawing: 0 };

  constructor(readonly world: World, readonly stage: Stage) {}

  /** Draws the next frame, or the same one again. */
  show(count: number, advance: boolean): void {
    const { canvas, context } = this.stage;
    const width = Math.ceil(Math.sqrt(count * ROOM * canvas.width / canvas.height));
    if (count !== this.#count || width !== this.#area.width) this.#fill(count, width, Math.ceil(count * ROOM / width));
    if (advance) this.#frame++;

    const start = performance.now();
    this.#pairs = this.#play(this.#frame);
    const collided = performance.now();

    const area = this.#area;
    const scale = Math.min(1, canvas.width / area.width, Math.sqrt(MOST_DRAWN / (area.width * area.height)));
    const size = { width: Math.ceil(area.width * scale), height: Math.ceil(area.height * scale) };
    this.stage.clear();
    context.imageSmoothingEnabled = true;
    context.drawImage(this.#coverage.masks(this.world, area, size), 0, 0, canvas.width, canvas.height);

    this.#spent.frames++;
    this.#spent.colliding += collided - start;
    this.#spent.drawing += performance.now() - collided;
  }

  /** Of the last frame that was shown, with the mean times since the last report. */
  report(): Report {
    const { frames, colliding, drawing } = this.#spent;
    this.#spent = { frames: 0, colliding: 0, drawing: 0 };
    const { width, height } = this.#area;
    const question = `const play = populate(world, ${this.#count}, ${width}, ${height});
console.log(play(${this.#frame})); // the pairs in this frame`;
    return {
      headline: `${(colliding / frames).toFixed(1)} ms a frame`,
      details: [
        [`${counted(this.#count, "sprite")} moved and tested`, counted(this.#pairs, "pair")],
        ["Boxes that overlap", counted(this.world.stats.candidates, "pair")],
        ["Drawing, which is not included", `${(drawing / frames).toFixed(1)} ms`],
        ["World, and kernel", `${grouped(width)} × ${grouped(height)} px, ${this.world.info.kernel}`],
      ],
      code: paragraphs(openingCode(), printing(question, [this.#pairs]), SOURCE),
    };
  }

  #fill(count: number, width: number, height: number): void {
    this.world.remove(this.world.sprites);
    for (const texture of this.world.textures) texture.remove();
    this.#count = count;
    this.#area = { x: 0, y: 0, width, height };
    this.#play = populate(this.world, count, width, height);
    // The first query also files every sprite in the grid, which no later frame does.
    this.#play(this.#frame);
    this.#spent = { frames: 0, colliding: 0, drawing: 0 };
  }
}
