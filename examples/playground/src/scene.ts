// The sprites that a visitor plays with, and which of them is selected.

import type { Sprite, World } from "hitmask";
import { Actor, type Names, type Placement } from "./actor.js";
import { type ArtName, drawArt } from "./art.js";
import type { Point } from "./geometry.js";
import { openImage } from "./images.js";

const OPENING: readonly (readonly [ArtName, Placement])[] = [
  ["island", { x: 144, y: 142, degrees: 0, scale: 1 }],
  ["gear", { x: 142, y: 58, degrees: 0, scale: 1 }],
  ["key", { x: 226, y: 116, degrees: 65, scale: 1 }],
  ["moon", { x: 240, y: 44, degrees: -15, scale: 1 }],
  ["star", { x: 30, y: 86, degrees: 10, scale: 1 }],
  ["ship", { x: 99, y: 52, degrees: 15, scale: 1 }],
];

/** A visitor's image is scaled so that its longer side is about this many pixels, unless it is so already. */
const SHOWN_SIDE = { least: 32, most: 96 };

function fittingScale({ naturalWidth, naturalHeight }: HTMLImageElement): number {
  const side = Math.max(naturalWidth, naturalHeight);
  return side > SHOWN_SIDE.most ? SHOWN_SIDE.most / side : Math.ceil(SHOWN_SIDE.least / side);
}

const namesOf = (file: string, variable: string): Names => ({ file, url: encodeURIComponent(file), variable });

export const actorOf = (sprite: Sprite): Actor => sprite.data as Actor;

export class Scene {
  /** In the order of their insertion, which is also that in which they are drawn. */
  actors: readonly Actor[] = [];
  selected: Actor | undefined;
  #filesAdded = 0;

  constructor(readonly world: World) {}

  async addBuiltInArt(): Promise<void> {
    const images = await Promise.all(OPENING.map(async ([name, placement]) => {
      const file = await drawArt(name);
      return { names: namesOf(file.name, name), image: await openImage(file), placement };
    }));
    for (const { names, image, placement } of images) this.#add(new Actor(this.world, names, image, placement));
  }

  /** Throws if the file cannot be a sprite, and then changes nothing. */
  async addFile(file: File, at: Point): Promise<Actor> {
    const image = await openImage(file);
    const names = namesOf(this.#unusedName(file.name), `image${this.#filesAdded + 1}`);
    const actor = new Actor(this.world, names, image, { ...at, degrees: 0, scale: fittingScale(image) });
    if (actor.wholeTexels === 0) {
      actor.remove();
      throw new Error("nothing in it is solid. A pixel is solid if it is at least half opaque");
    }
    this.#filesAdded++;
    this.#add(actor);
    return actor;
  }

  /** The sprite that is drawn on top at a point, or else one within `reach` of it. */
  pick({ x, y }: Point, reach: number): Actor | undefined {
    const sprite = this.world.at(x, y).at(-1) ?? this.world.inCircle(x, y, reach).at(-1);
    return sprite && actorOf(sprite);
  }

  selectNext(): void {
    const next = this.selected ? this.actors.indexOf(this.selected) + 1 : 0;
    this.selected = this.actors[next] ?? this.actors[0];
  }

  removeSelected(): void {
    this.selected?.remove();
    this.actors = this.actors.filter((actor) => actor !== this.selected);
    this.selected = this.actors.at(-1);
  }

  #add(actor: Actor): void {
    this.actors = [...this.actors, actor];
    this.selected = actor;
  }

  /** The code that is shown loads each sprite by its file's name, so no two may share one. */
  #unusedName(wanted: string): string {
    let name = wanted;
    for (let copy = 2; this.actors.some(({ names }) => names.file === name); copy++) {
      name = wanted.replace(/(?=\.[^.]*$)|$/, `-${copy}`);
    }
    return name;
  }
}
