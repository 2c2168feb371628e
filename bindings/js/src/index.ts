export { type ErrorKind, HitmaskError } from "./errors.js";
export type { EventOptions, PairEvent } from "./events.js";
export type { Filter } from "./filter.js";
export type { Matrix, Point, Pose, PoseOptions, Rect } from "./geometry.js";
export type { ImageSource, PixelFormat, Pixels } from "./images.js";
export type { BatchOptions, BodyOptions, SpriteOptions, TilemapOptions } from "./insertion.js";
export type { DetachOptions, Fragment, Island, IslandOptions, Mass } from "./islands.js";
export type { WasmSource } from "./load.js";
export type {
  Distance, Hit, Impact, Nearest, PushOptions, PushOut, Ray, RayHit, SweepContact, SweepHit, SweepOptions,
} from "./motion.js";
export type { Chunk, Chunks, Outline, OutlineOptions } from "./outlines.js";
export type { Contact, Pair, PairArray, SpritePairOptions, WorldPairOptions } from "./pairs.js";
export type { DrawOptions, Picture } from "./picture.js";
export type { Shape } from "./shapes.js";
export type { Slide, SlideHit, SlideOptions, Surface } from "./slide.js";
export type { Snapshot } from "./snapshot.js";
export { Body, Sprite } from "./sprite.js";
export type { RegionOptions, SheetOptions, TextureOptions } from "./texture-options.js";
export { Texture } from "./texture.js";
export type { Ticket } from "./ticket.js";
export { type Cell, type EditedCell, Tilemap, TileSprite } from "./tilemap.js";
export { FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL, type Tile, type TileSource } from "./tiles.js";
export type { Stats, WorldInfo } from "./world-queries.js";
export { World, type WorldOptions } from "./world.js";
