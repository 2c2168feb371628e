// What an overlap or a cast asks with, in place of a sprite.

import * as abi from "./abi/generated.js";
import { f32, object } from "./abi/scalars.js";
import { checkOptions, choice, nonzero } from "./arguments.js";
import type { Scene } from "./scene.js";
import type { Texture } from "./texture.js";

/** `x` and `y` are its centre, or a texture's pivot. A capsule's `length` is between the centres of its ends. */
export type Shape = { x: number; y: number; angle?: number } & (
  | { kind: "circle"; radius: number }
  | { kind: "box"; width: number; height: number }
  | { kind: "capsule"; length: number; radius: number }
  | { kind: "texture"; texture: Texture; scaleX?: number; scaleY?: number }
);

const FIELDS = {
  circle: ["radius"],
  box: ["width", "height"],
  capsule: ["length", "radius"],
  texture: ["texture", "scaleX", "scaleY"],
};

/** @internal */
export function shapeOf<Data>(scene: Scene<Data>, shape: Shape): abi.HmShape {
  object(shape, "shape");
  checkOptions<Record<string, unknown>>(shape, ["kind", "x", "y", "angle", ...choice(FIELDS, shape.kind, "kind")]);
  const required = (name: string) => f32.check((shape as Record<string, unknown>)[name], name);
  const place = { x: required("x"), y: required("y"), angle: shape.angle };
  switch (shape.kind) {
    case "circle":
      return { ...place, kind: abi.HM_SHAPE_CIRCLE, radius: required("radius") };
    case "box":
      return { ...place, kind: abi.HM_SHAPE_RECT, width: required("width"), height: required("height") };
    case "capsule":
      return { ...place, kind: abi.HM_SHAPE_CAPSULE, width: required("length"), radius: required("radius") };
    case "texture": {
      const scales = { scaleX: nonzero(shape.scaleX, "scaleX"), scaleY: nonzero(shape.scaleY, "scaleY") };
      return { ...place, ...scales, kind: abi.HM_SHAPE_TEXTURE, texture: scene.textureHandle(shape.texture) };
    }
  }
}
