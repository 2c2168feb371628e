// Joins the scene, the tools and the page, and draws again whenever something has changed.

import { sceneCode } from "./code.js";
import { SpriteControls } from "./controls.js";
import { Coverage } from "./coverage.js";
import { byId, input, setText } from "./dom.js";
import { listenForFiles } from "./files.js";
import { grouped } from "./format.js";
import { plus, type Point } from "./geometry.js";
import { listenToKeys, listenToPointers } from "./input.js";
import { drawGrid, drawPolygons } from "./overlays.js";
import { failure, type Message, showMessages, showReport } from "./panel.js";
import { Pen } from "./pen.js";
import type { Scene } from "./scene.js";
import type { Stage } from "./stage.js";
import type { Stress } from "./stress.js";
import { DigTool } from "./tools/dig.js";
import { MoveTool } from "./tools/move.js";
import { RayTool } from "./tools/ray.js";
import { SweepTool } from "./tools/sweep.js";
import type { Tool } from "./tools/tool.js";

/** How often the numbers of the stress scene change, in milliseconds. Any quicker, and they could not be read. */
const REPORT_INTERVAL = 500;

export class App {
  readonly #tools: Partial<Record<string, Tool>>;
  readonly #controls: SpriteControls;
  readonly #coverage = new Coverage();
  readonly #pen: Pen;
  /** None while the stress scene is shown. */
  #tool: Tool | undefined;
  #isDue = false;
  #reportedAt = -Infinity;

  constructor(readonly scene: Scene, readonly stress: Stress, readonly stage: Stage) {
    this.#tools = {
      move: new MoveTool(scene, stage),
      ray: new RayTool(scene, stage),
      sweep: new SweepTool(scene, stage),
      dig: new DigTool(scene, stage, () => input("radius").valueAsNumber),
    };
    this.#controls = new SpriteControls(scene, stage);
    this.#pen = new Pen(stage);
  }

  start(): void {
    const { stage } = this;
    const changed = (): void => this.#drawSoon();
    listenToPointers(stage, () => this.#tool, changed);
    listenToKeys(stage, () => this.#tool, (key) => this.#controls.key(key), changed);
    listenForFiles((files, drop) => {
      const at = drop?.target === stage.canvas ? stage.toWorld(drop) : stage.centre;
      void this.#addFiles(files, at);
    });
    for (const type of ["input", "click"]) byId("controls", HTMLElement).addEventListener(type, changed);
    byId("modes", HTMLElement).addEventListener("input", ({ target }) => {
      this.#choose((target as HTMLInputElement).value);
    });
    new ResizeObserver(changed).observe(stage.canvas);
    // This also comes when the window goes to a screen of another density.
    addEventListener("resize", changed);
    input("paused").checked = matchMedia("(prefers-reduced-motion)").matches;
    this.#choose("move");
  }

  #choose(mode: string): void {
    this.#tool = this.#tools[mode];
    this.#tool?.enter?.();
    for (const radio of byId("modes", HTMLElement).querySelectorAll("input")) radio.checked = radio.value === mode;
    for (const part of document.querySelectorAll<HTMLElement>("[data-modes]")) {
      part.hidden = !part.dataset.modes?.includes(mode);
    }
    setText("hint", (this.#tool ?? this.stress).hint);
    setText("keys", this.#tool?.keys ?? "");
    byId("headline", HTMLElement).ariaLive = this.#tool ? "polite" : "off";
    // Where fingers have nothing to do, they scroll the page.
    this.stage.canvas.style.touchAction = this.#tool ? "" : "auto";
    this.#reportedAt = -Infinity;
    this.#drawSoon();
  }

  async #addFiles(files: readonly File[], first: Point): Promise<void> {
    const messages: Message[] = [];
    if (files.length === 0) messages.push(failure("That is no file", "save the image, and drop its file here"));
    const reading = byId("reading", HTMLElement);
    reading.hidden = false;
    let at = first;
    for (const file of files) {
      try {
        const { wholeTexels, image } = await this.scene.addFile(file, this.stage.keepInView(at));
        if (wholeTexels === image.naturalWidth * image.naturalHeight) {
          const text = `“${file.name}” has no transparent pixels, so it collides as a rectangle.`;
          messages.push({ text, isError: false });
        }
        at = plus(at, { x: 20, y: 10 });
        this.#choose("move");
      } catch (error) {
        messages.push(failure(`“${file.name}” was not added`, error));
      }
    }
    reading.hidden = true;
    showMessages(messages);
  }

  #drawSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame((now) => {
      this.#isDue = false;
      this.stage.fit();
      setText("radius-value", `${input("radius").value} px`);
      setText("count-value", grouped(input("count").valueAsNumber));
      if (this.#tool) this.#drawScene(this.#tool);
      else this.#drawStress(now);
    });
  }

  #drawScene(tool: Tool): void {
    const { world, actors } = this.scene;
    const { area, context } = this.stage;
    this.stage.beginWorld();
    const pixels = input("masks").checked
      ? this.#coverage.masks(world, area)
      : this.#coverage.pictures(world, area, actors);
    context.drawImage(pixels, area.x, area.y);
    const additions = [
      ...this.#overlay("grid", () => drawGrid(this.#pen, this.scene)),
      ...this.#overlay("pieces", () => drawPolygons(this.#pen, actors, "pieces")),
      ...this.#overlay("outlines", () => drawPolygons(this.#pen, actors, "loops")),
    ];
    const { headline, details, code } = tool.show(this.#pen);
    showReport({
      headline,
      details: [...details, ...additions.map(({ detail }) => detail)],
      code: sceneCode(actors, [code, ...additions.map((addition) => addition.code)]),
    });
    this.#controls.show();
  }

  /** Draws an overlay if its box is ticked. The library refuses to trace an image with millions of corners. */
  #overlay<T>(id: string, draw: () => T): T[] {
    try {
      return input(id).checked ? [draw()] : [];
    } catch (error) {
      input(id).checked = false;
      showMessages([failure(`The ${id} cannot be shown`, error)]);
      return [];
    }
  }

  #drawStress(now: number): void {
    const running = !input("paused").checked;
    this.stress.show(input("count").valueAsNumber, running);
    if (!running || now - this.#reportedAt >= REPORT_INTERVAL) {
      this.#reportedAt = now;
      showReport(this.stress.report());
    }
    if (running) this.#drawSoon();
  }
}
