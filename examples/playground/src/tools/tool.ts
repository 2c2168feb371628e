import type { Point } from "../geometry.js";
import type { Report } from "../panel.js";
import type { Pen } from "../pen.js";

/** A way to play with the scene. All points are in the world. */
export interface Tool {
  /** How to use it with a pointer. */
  readonly hint: string;
  /** How to use it with the keyboard. */
  readonly keys: string;

  /** It has been chosen. */
  enter?(): void;
  /** A pointer that is not down has moved. Gives the CSS cursor. */
  hover(at: Point): string;
  /** One pointer has gone down. Gives what follows its moves. */
  press(at: Point): ((to: Point) => void) | undefined;
  /** A second has gone down. Gives what follows the moves of both. */
  pinch?(a: Point, b: Point): ((a: Point, b: Point) => void) | undefined;
  /** An arrow key. */
  nudge(by: Point): void;
  /** Any other key, in lower case. Says whether it has a use for it. */
  key?(key: string): boolean;

  /** Asks the library its question, and draws the answer. The report's code is that question alone. */
  show(pen: Pen): Report;
}

/** How near a press must be to a handle or a sprite, in CSS pixels. It suits a finger. */
export const REACH = 20;
