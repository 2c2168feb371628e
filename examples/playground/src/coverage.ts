// Draws the sprites. The library says which pixels are covered and shared, and the pictures only lend their colours.

import type { Rect, World } from "hitmask";
import type { Actor } from "./actor.js";
import { offscreen } from "./dom.js";

/** The red channel of a shared pixel in the library's drawing. That of a covered one is less. */
const SHARED_RED = 255;

export class Coverage {
  readonly #context = offscreen(1, 1);

  /** The library's own drawing of an area. The canvas is used again by the next call. */
  masks(world: World, area: Rect, size: Pick<Rect, "width" | "height"> = area): HTMLCanvasElement {
    this.#put(world, area, size.width, size.height);
    return this.#context.canvas;
  }

  /** The same with a pixel for each of the world, and with the pictures' colours where only one sprite is. */
  pictures(world: World, area: Rect, actors: readonly Actor[]): HTMLCanvasElement {
    const context = this.#context;
    const masks = this.#put(world, area, area.width, area.height);
    Object.assign(context, { globalCompositeOperation: "source-atop", imageSmoothingEnabled: false });
    for (const actor of actors) {
      context.setTransform(new DOMMatrix().translate(-area.x, -area.y).multiply(actor.matrix));
      context.drawImage(actor.picture.canvas, 0, 0);
    }
    const colored = context.getImageData(0, 0, area.width, area.height);
    for (let i = 0; i < masks.length; i += 4) {
      if (masks[i] === SHARED_RED) colored.data.set(masks.subarray(i, i + 4), i);
    }
    context.putImageData(colored, 0, 0);
    return context.canvas;
  }

  #put(world: World, area: Rect, width: number, height: number): Uint8ClampedArray {
    const { canvas } = this.#context;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const { data } = world.draw(area, { width, height });
    this.#context.putImageData(new ImageData(data, width, height), 0, 0);
    return data;
  }
}
