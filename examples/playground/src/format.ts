// Numbers as text.

import type { Point } from "./geometry.js";

export const grouped = (count: number): string => count.toLocaleString("en");

/** Such as "1 pair" or "1,200 pairs". */
export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Both coordinates, to two places. */
export const coordinates = ({ x, y }: Point, separator = ", "): string => x.toFixed(2) + separator + y.toFixed(2);
