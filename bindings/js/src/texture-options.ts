// How an image becomes a texture, and where frames lie in one.

import * as abi from "./abi/generated.js";
import { object } from "./abi/scalars.js";
import { checkOptions, choice, nonzero } from "./arguments.js";
import { eachWay, type Point, pointOf, type Rect } from "./geometry.js";

/** The point that a sprite's position names. By default it is the corner of row 0, column 0. Give at most one. */
export interface PivotOptions {
  /** In texels from that corner. */
  pivot?: Point | "center";
  /** In fractions of the size, as Phaser's origin and PixiJS's anchor are. */
  relativePivot?: Point;
}

export interface TextureOptions extends PivotOptions {
  /** A texel is solid where its alpha is at least this, from 1 to 255. By default 128. */
  alphaThreshold?: number;
  /** Texels of this 0xRRGGBB are not solid. */
  colorKey?: number;
}

export interface SheetOptions extends PivotOptions {
  /** By default, all that fit whole. */
  count?: number;
  /** The texels before the first frame. */
  margin?: number | Point;
  /** The texels between two frames. */
  spacing?: number | Point;
}

export interface RegionOptions extends PivotOptions {
  /** What the packer did to the frame. */
  turn?: "none" | "clockwise" | "counterclockwise";
  /** The columns and rows that were trimmed off before the upright frame. */
  offset?: Point;
  /** The frame's size before trimming. */
  untrimmedWidth?: number;
  untrimmedHeight?: number;
}

const PIVOTS = ["pivot", "relativePivot"] as const;
const NAMED_PIVOTS = { center: { x: 0.5, y: 0.5 } };
const TURNS = {
  none: abi.HM_TURN_NONE,
  clockwise: abi.HM_TURN_CLOCKWISE,
  counterclockwise: abi.HM_TURN_COUNTERCLOCKWISE,
};

function pivotDesc({ pivot, relativePivot }: PivotOptions): abi.HmTextureDesc & { flags: number } {
  if (pivot !== undefined && relativePivot !== undefined) throw new TypeError("give pivot or relativePivot, not both");
  if (typeof pivot === "string") return pivotDesc({ relativePivot: choice(NAMED_PIVOTS, pivot, "pivot") });
  const isRelative = relativePivot !== undefined;
  const { x, y } = isRelative ? pointOf(relativePivot, "relativePivot") : pointOf(pivot ?? { x: 0, y: 0 }, "pivot");
  return { pivotX: x, pivotY: y, flags: isRelative ? abi.HM_TEXTURE_RELATIVE_PIVOT : 0 };
}

/** @internal */
export function textureDesc(options: TextureOptions): abi.HmTextureDesc {
  checkOptions(options, [...PIVOTS, "alphaThreshold", "colorKey"]);
  const desc = pivotDesc(options);
  if (options.colorKey !== undefined) desc.flags |= abi.HM_TEXTURE_COLOR_KEY;
  return { ...desc, colorKey: options.colorKey, alphaThreshold: nonzero(options.alphaThreshold, "alphaThreshold") };
}

/** @internal */
export function sheetDescs(width: number, height: number, options: SheetOptions): [abi.HmSheet, abi.HmTextureDesc] {
  checkOptions(options, [...PIVOTS, "count", "margin", "spacing"]);
  const { x: marginX, y: marginY } = eachWay(options.margin, "margin");
  const { x: spacingX, y: spacingY } = eachWay(options.spacing, "spacing");
  const count = nonzero(options.count, "count");
  return [{ frameWidth: width, frameHeight: height, count, marginX, marginY, spacingX, spacingY }, pivotDesc(options)];
}

/** @internal */
export function regionDescs(rect: Rect, options: RegionOptions): [abi.HmRegion, abi.HmTextureDesc] {
  checkOptions(options, [...PIVOTS, "turn", "offset", "untrimmedWidth", "untrimmedHeight"]);
  object(rect, "rect");
  const { turn = "none", untrimmedWidth, untrimmedHeight } = options;
  const { x: offsetX, y: offsetY } = eachWay(options.offset, "offset");
  const region = { rect, turn: choice(TURNS, turn, "turn"), offsetX, offsetY, untrimmedWidth, untrimmedHeight };
  return [region, pivotDesc(options)];
}
