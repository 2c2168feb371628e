// The picture of what the library sees.

import * as abi from "./abi/generated.js";
import { object } from "./abi/scalars.js";
import { flagsOf, nonzero } from "./arguments.js";
import { type Filter, filterOf } from "./filter.js";
import type { Rect } from "./geometry.js";
import { areaOf } from "./images.js";
import type { Scene } from "./scene.js";

export interface DrawOptions<Data = unknown> extends Filter<Data> {
  /** Of the picture. By default, those of the area. */
  width?: number;
  height?: number;
  /** Outline the sprites' boxes. */
  boxes?: boolean;
  /** Draw the edges of the grid's finest cells. */
  cells?: boolean;
}

/** RGBA pixels, for `new ImageData(data, width, height)`. */
export interface Picture {
  data: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
}

/** @internal */
export function draw<Data>(scene: Scene<Data>, area: Rect, options: DrawOptions<Data>): Picture {
  const filter = filterOf(scene, options, ["width", "height", "boxes", "cells"]);
  object(area, "area");
  const { width = area.width, height = area.height } = options;
  const flags = flagsOf(options, { boxes: abi.HM_VIEW_BOXES, cells: abi.HM_VIEW_CELLS });
  const view = { flags, area, width: nonzero(options.width, "width"), height: nonzero(options.height, "height") };
  const { buffer } = abi.hm_context_draw(scene.context, view, filter, 4 * areaOf({ width, height }));
  return { data: new Uint8ClampedArray(buffer), width, height };
}
