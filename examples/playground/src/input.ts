// Turns the mouse, fingers and keys on the stage into calls of the tool in use.

import type { Point } from "./geometry.js";
import type { Stage } from "./stage.js";
import type { Tool } from "./tools/tool.js";

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** `tool` gives the tool in use, if there is one, and `changed` is called after each thing that it was told. */
export function listenToPointers(stage: Stage, tool: () => Tool | undefined, changed: () => void): void {
  const { canvas } = stage;
  /** Where each pointer that is down is, by its id. */
  const down = new Map<number, Point>();
  let follow: ((a: Point, b?: Point) => void) | undefined;

  /** Starts the gesture of the pointers that are down. */
  function begin(): void {
    const [a, b] = down.values();
    const pinch = a && b && tool()?.pinch?.(a, b);
    if (pinch) follow = (first, second) => second && pinch(first, second);
    else if (a && !b) follow = tool()?.press(a);
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, stage.toWorld(event));
    begin();
    changed();
  });
  canvas.addEventListener("pointermove", (event) => {
    const at = stage.toWorld(event);
    if (down.has(event.pointerId)) {
      const [a = at, b] = down.set(event.pointerId, at).values();
      follow?.(a, b);
    } else {
      canvas.style.cursor = tool()?.hover(at) ?? "";
    }
    changed();
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      // A finger that stays after a pinch does nothing, or the sprite would jump to it.
      if (down.delete(event.pointerId)) follow = undefined;
    });
  }
}

/** As `listenToPointers`. `otherKey` gets a key that the tool does not use, and says whether it does. */
export function listenToKeys(
  stage: Stage,
  tool: () => Tool | undefined,
  otherKey: (key: string) => boolean,
  changed: () => void,
): void {
  stage.canvas.addEventListener("keydown", (event) => {
    const current = tool();
    if (!current || event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const key = event.key.toLowerCase();
    const step = event.shiftKey ? 10 : 1;
    if (arrow) current.nudge({ x: arrow.x * step, y: arrow.y * step });
    else if (!current.key?.(key) && !otherKey(key)) return;
    event.preventDefault();
    changed();
  });
}
