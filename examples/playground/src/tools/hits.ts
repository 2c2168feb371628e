// What the reports of a ray and of a sweep have in common.

import type { Impact, RayHit } from "hitmask";
import { printing } from "../code.js";
import { coordinates } from "../format.js";
import type { Report } from "../panel.js";
import { actorOf } from "../scene.js";

const ANSWER = `if (hit) {
  const { sprite, point, normal } = hit;
  console.log(sprite.data);
  console.log(point.x.toFixed(2), point.y.toFixed(2));
  console.log(normal.x.toFixed(2), normal.y.toFixed(2));
} else console.log("no hit");`;

/** `subject` is what was cast, as a sentence would start with it, and `call` is the code that gave `hit`. */
export function reportHit(subject: string, call: string, hit: RayHit | Impact | null): Report {
  const question = `const hit = ${call};\n${ANSWER}`;
  if (!hit) return { headline: `${subject} hits nothing`, details: [], code: printing(question, ["no hit"]) };

  const { file, url } = actorOf(hit.sprite).names;
  return {
    headline: `${subject} ${hit.startedInside ? "starts inside" : "hits"} ${file}`,
    details: [
      ["At", coordinates(hit.point)],
      ["Normal (the blue arrow)", hit.startedInside ? "none" : coordinates(hit.normal)],
      ["Free part of the way", `${(100 * hit.fraction).toFixed(1)}%`],
    ],
    code: printing(question, [url], [coordinates(hit.point, " ")], [coordinates(hit.normal, " ")]),
  };
}
