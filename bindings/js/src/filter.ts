import * as abi from "./abi/generated.js";
import { checkOptions, flagsOf, optionalBits } from "./arguments.js";
import type { Scene } from "./scene.js";
import type { Sprite } from "./sprite.js";

/** The sprites that a query may find. */
export interface Filter<Data = unknown> {
  /** Only those on one of these layers. By default any, and with 0 none. */
  layers?: number;
  /** Not this sprite, nor its parts or tiles. */
  exclude?: Sprite<Data> | null;
  /** Sensors too stop rays and sweeps, can be the nearest, and have outlines. */
  sensors?: boolean;
}

const FILTER = ["layers", "exclude", "sensors"] as const;

/** @internal Refuses any option that is neither a filter's nor among `others`. */
export function filterOf<Data, T extends Filter<Data>>(
  scene: Scene<Data>, options: T, others: readonly (keyof T)[] = [],
): abi.HmFilter {
  checkOptions(options, [...others, ...FILTER]);
  const layers = optionalBits(options.layers, "layers");
  const flags = flagsOf<Filter<Data>>(options, { sensors: abi.HM_FILTER_SENSORS });
  const exclude = scene.optionalSpriteHandle(options.exclude, "exclude");
  return { flags: layers === 0 ? flags | abi.HM_FILTER_NOTHING : flags, layers, exclude };
}
