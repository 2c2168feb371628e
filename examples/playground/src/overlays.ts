// What can be shown over the sprites: outlines, convex pieces, and the grid with its boxes.

import type { Actor, Polygons } from "./actor.js";
import { printing } from "./code.js";
import { grouped } from "./format.js";
import type { Detail } from "./panel.js";
import { COLORS, type Pen, polygons } from "./pen.js";
import type { Scene } from "./scene.js";

/** What an overlay adds to the report. */
export interface Addition {
  readonly detail: Detail;
  readonly code: string;
}

const STYLES = {
  loops: { title: "Outlines", color: COLORS.white, width: 2, tint: "transparent" },
  pieces: { title: "Convex pieces", color: COLORS.piece, width: 1, tint: "#0c111c60" },
};

export function drawPolygons(pen: Pen, actors: readonly Actor[], kind: Polygons): Addition {
  const { title, color, width, tint } = STYLES[kind];
  const path = new Path2D();
  for (const actor of actors) path.addPath(polygons(actor.trace(kind).map(({ points }) => points)), actor.matrix);
  pen.fill(path, tint);
  pen.stroke(path, color, width);

  const total = actors.reduce((sum, actor) => sum + actor.trace(kind).length, 0);
  const calls = actors.map(({ names, tolerance }) =>
    `  ${names.variable}.texture.outlines({ kind: "${kind}", tolerance: ${tolerance} }),`);
  const lines = [`const ${kind} = [`, ...calls, "].flat();", `console.log(${kind}.length);`];
  return { detail: [title, grouped(total)], code: printing(lines.join("\n"), [total]) };
}

/** The finest cells, and each sprite's box. Only sprites whose boxes overlap have their pixels tested. */
export function drawGrid(pen: Pen, { world, actors }: Scene): Addition {
  const { x, y, width, height } = pen.stage.area;
  const { cellSize } = world.info;
  const cells = new Path2D();
  const firstEdge = (start: number): number => Math.floor(start / cellSize) * cellSize;
  for (let left = firstEdge(x); left < x + width; left += cellSize) {
    for (let top = firstEdge(y); top < y + height; top += cellSize) cells.rect(left, top, cellSize, cellSize);
  }
  pen.stroke(cells, COLORS.grid, 1);

  const boxes = new Path2D();
  for (const { sprite: { bounds } } of actors) boxes.rect(bounds.x, bounds.y, bounds.width, bounds.height);
  pen.stroke(boxes, COLORS.box, 1);
  return { detail: ["A cell of the grid", `${cellSize} × ${cellSize} px`], code: "" };
}
