// Turns whatever holds a picture into pixels for the library.

import * as abi from "./abi/generated.js";
import { i32, u32 } from "./abi/scalars.js";
import { choice } from "./arguments.js";
import { describe } from "./errors.js";

/** The bytes of a pixel, as they lie in memory. X is an unused byte. */
export type PixelFormat = "RGBA" | "BGRA" | "ARGB" | "ABGR" | "RGB" | "BGR" | "RGBX" | "BGRX" | "A";

/** A picture in a typed array. An `ImageData` is one. */
export interface Pixels {
  data: ArrayBufferView;
  width: number;
  height: number;
  /** RGBA by default. */
  format?: PixelFormat;
  /** The bytes from one row to the next; by default there is no gap. If it is negative, row 0 is the last. */
  stride?: number;
}

/** The instances of a class of the browser's, which a program for node has no types for. */
type Browser<Name extends string> = typeof globalThis extends Record<Name, { prototype: infer T }> ? T : never;

export type ImageSource = Pixels | Browser<"HTMLImageElement"> | Browser<"HTMLCanvasElement">
  | Browser<"OffscreenCanvas"> | Browser<"ImageBitmap">;

const FORMATS: Record<PixelFormat, number> = {
  RGBA: abi.HM_FORMAT_RGBA8,
  BGRA: abi.HM_FORMAT_BGRA8,
  ARGB: abi.HM_FORMAT_ARGB8,
  ABGR: abi.HM_FORMAT_ABGR8,
  RGB: abi.HM_FORMAT_RGB8,
  BGR: abi.HM_FORMAT_BGR8,
  RGBX: abi.HM_FORMAT_RGBX8,
  BGRX: abi.HM_FORMAT_BGRX8,
  A: abi.HM_FORMAT_A8,
};

/** @internal The pixels to find room for. It is 0 for a size that the library will refuse, with its own message. */
export function areaOf({ width, height }: { width: number; height: number }): number {
  return Math.max(u32.check(width, "width"), u32.check(height, "height")) > 16384 ? 0 : width * height;
}

/** By tag and not by class, since most of the classes are missing in a worker and each frame has its own. */
function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function fromBytes(pixels: Pixels): abi.HmPixels {
  const { data, width, height, format = "RGBA", stride = 0 } = pixels;
  if (!["Uint8Array", "Uint8ClampedArray", "Uint32Array", "DataView"].includes(tagOf(data))) {
    throw new TypeError(`an image's data must be a Uint8Array or a Uint8ClampedArray, not ${describe(data)}`);
  }
  const known = { width, height, stride: i32.check(stride, "stride"), format: choice(FORMATS, format, "format") };
  if (areaOf(pixels) === 0) return { ...known, data: { array: new Uint8Array(), start: 0 } };

  const row = width * format.length;
  const lastRow = (height - 1) * (Math.abs(stride) || row);
  // With no stride, bytes to spare mean that the format or the size is wrong.
  if (stride === 0 ? data.byteLength !== lastRow + row : data.byteLength < lastRow + row) {
    const needed = `${width}x${height} pixels of ${format} take ${lastRow + row}`;
    throw new RangeError(`the image's data has ${data.byteLength} bytes, but ${needed}; check its size and format`);
  }
  const array = new Uint8Array(data.buffer, data.byteOffset, lastRow + row);
  return { ...known, data: { array, start: stride < 0 ? lastRow : 0 } };
}

/** Through a canvas of our own, since the source may be one whose context is WebGL's. */
function fromDrawable(source: CanvasImageSource, width: number, height: number): abi.HmPixels {
  if (areaOf({ width, height }) === 0) return fromBytes({ data: new Uint8Array(), width, height });
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  canvas.drawImage(source, 0, 0, width, height);
  return fromBytes(canvas.getImageData(0, 0, width, height));
}

function fromElement(image: HTMLImageElement): abi.HmPixels {
  if (image.complete && image.naturalWidth > 0) return fromDrawable(image, image.naturalWidth, image.naturalHeight);
  const state = image.complete ? "could not be loaded" : "has not loaded yet: first `await image.decode()`";
  throw new Error(`the image ${describe(image.src)} ${state}`);
}

/** @internal */
export function pixelsOf(source: ImageSource): abi.HmPixels {
  const tag = tagOf(source);
  if (tag === "HTMLImageElement") return fromElement(source as HTMLImageElement);
  if (["HTMLCanvasElement", "OffscreenCanvas", "ImageBitmap"].includes(tag)) {
    return fromDrawable(source as CanvasImageSource, source.width, source.height);
  }
  if (typeof source === "object" && source !== null && "data" in source) return fromBytes(source);
  const kinds = "an ImageData, a canvas, an image element, an ImageBitmap or { data, width, height }";
  throw new TypeError(`an image must be ${kinds}, not ${describe(source)}; decode a file with createImageBitmap`);
}
