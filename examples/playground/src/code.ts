// Writes the JavaScript that builds the scene as it stands. Each tool adds its own question.

import type { WorldOptions } from "hitmask";
import type { Actor, Dig, Placement } from "./actor.js";

/** Starts a comment that gives a line of the code's output. */
export const PRINTED = "// → ";

/** Left to itself, the library gives so few sprites cells that are larger than the stage. */
export const SCENE_OPTIONS = { cellSize: 32 } satisfies WorldOptions;

const HELPERS = `async function add(src, ...pose) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  const mask = world.texture(image, { pivot: "center" });
  return place(world.add(mask, { data: src }), ...pose);
}

function place(sprite, x, y, degrees, scale) {
  const angle = degrees * (Math.PI / 180);
  sprite.setPose({ x, y, angle, scale });
  return sprite;
}`;

export const openingCode = (options = ""): string => `import { World } from "hitmask";

const world = await World.create(${options});`;

/** Statements, followed by what they print. Each row has the arguments of one `console.log`. */
export function printing(statements: string, ...rows: (readonly (string | number)[])[]): string {
  return [statements, ...rows.map((row) => PRINTED + row.join(" "))].join("\n");
}

/** Parts of the code, with an empty line between them. */
export const paragraphs = (...parts: string[]): string => parts.filter((part) => part !== "").join("\n\n");

const poseCode = ({ x, y, degrees, scale }: Placement): string => [x, y, degrees, scale].join(", ");

function digCode(variable: string, { circles }: Dig): string {
  const rows = [];
  for (let i = 0; i < circles.length; i += 3) {
    rows.push(`  ${circles.slice(i, i + 3).map((circle) => `[${circle.join(", ")}],`).join(" ")}`);
  }
  return ["for (const [x, y, radius] of [", ...rows, `]) ${variable}.eraseCircle(x, y, radius);`].join("\n");
}

/** Adds the sprite where it was first dug, and takes it through its digs to where it is. */
function actorCode({ names: { url, variable }, digs, placement }: Actor): string {
  let pose = poseCode(digs[0]?.placement ?? placement);
  const lines = [`const ${variable} = await add("${url}", ${pose});`];
  const moveTo = (next: Placement): void => {
    if (poseCode(next) === pose) return;
    pose = poseCode(next);
    lines.push(`place(${variable}, ${pose});`);
  };
  for (const dig of digs) {
    moveTo(dig.placement);
    lines.push(digCode(variable, dig));
  }
  moveTo(placement);
  return lines.join("\n");
}

/** A whole program, which builds the scene and then asks the questions. */
export function sceneCode(actors: readonly Actor[], questions: readonly string[]): string {
  const opening = openingCode(`{ cellSize: ${SCENE_OPTIONS.cellSize} }`);
  return paragraphs([opening, ...actors.map(actorCode)].join("\n"), ...questions, HELPERS);
}
