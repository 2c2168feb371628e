// The controls under the stage that select, turn, scale and remove a sprite, and the keys that do the same.

import type { Actor } from "./actor.js";
import { byId, element, input, onClick, setText } from "./dom.js";
import type { Scene } from "./scene.js";
import type { Stage } from "./stage.js";

const TURNS: Partial<Record<string, number>> = { q: -5, e: 5 };
const GROWTHS: Partial<Record<string, number>> = { "+": 1.1, "=": 1.1, "-": 1 / 1.1 };

export class SpriteControls {
  /** Those that the list was made for. */
  #listed: readonly Actor[] | undefined;

  constructor(readonly scene: Scene, readonly stage: Stage) {
    const [turn, scale] = [input("turn"), input("scale")];
    turn.addEventListener("input", () => scene.selected?.place({ degrees: turn.valueAsNumber }));
    scale.addEventListener("input", () => {
      scene.selected?.place({ scale: scene.selected.firstScale * 2 ** scale.valueAsNumber });
    });
    onClick("remove", () => scene.removeSelected());
    onClick("repair", () => scene.actors.forEach((actor) => actor.repair()));
  }

  /** Takes a key in lower case, and says whether it has a use for it. */
  key(key: string): boolean {
    const { scene } = this;
    const [turn, growth] = [TURNS[key], GROWTHS[key]];
    if (turn) scene.selected?.place({ degrees: scene.selected.placement.degrees + turn });
    else if (growth) scene.selected?.place({ scale: scene.selected.placement.scale * growth });
    else if (key === "n") scene.selectNext();
    else if (key === "delete" || key === "backspace") scene.removeSelected();
    else return false;
    return true;
  }

  /** Brings the controls up to date with the scene. */
  show(): void {
    const { actors, selected } = this.scene;
    if (actors !== this.#listed) this.#list(actors);
    byId("sprites", HTMLElement).querySelectorAll("input").forEach((radio, i) => {
      radio.checked = actors[i] === selected;
    });
    input("turn").disabled = input("scale").disabled = byId("remove", HTMLButtonElement).disabled = !selected;
    if (!selected) return;
    const { degrees, scale } = selected.placement;
    input("turn").valueAsNumber = degrees;
    input("scale").valueAsNumber = Math.log2(scale / selected.firstScale);
    setText("turn-value", `${degrees}°`);
    setText("scale-value", `${scale}×`);
  }

  /** Also fetches back a sprite that a smaller window has left out of view. */
  #select(actor: Actor): void {
    this.scene.selected = actor;
    actor.place(this.stage.keepInView(actor.placement));
  }

  #list(actors: readonly Actor[]): void {
    this.#listed = actors;
    byId("sprites", HTMLElement).replaceChildren(...actors.map((actor) => element(
      "label",
      { title: actor.names.file },
      element("img", { src: actor.image.src, alt: actor.names.file }),
      element("input", { type: "radio", name: "sprite", oninput: () => this.#select(actor) }),
    )));
    byId("downloads", HTMLElement).replaceChildren(
      "To run it, save its images beside your page:",
      ...actors.flatMap(({ image, names: { file } }) => [" ", element("a", { href: image.src, download: file }, file)]),
    );
  }
}
