// From a file to an image, or to an error that says why it is none.

import { grouped } from "./format.js";

/** The library's limit for a texture's side. */
const MOST_SIDE = 16_384;
/** The page's own limit. It keeps a few copies of an image, at four bytes a pixel. */
const MOST_PIXELS = 64_000_000;
const MOST_BYTES = 4 * MOST_PIXELS;

const SVG = "image/svg+xml";

const NO_IMAGE = "it is not an image that this browser can read. Try a PNG, JPEG, GIF, WebP or SVG file";

/** Gives a loaded image. Its `src` is an object URL, which the caller revokes. */
export async function openImage(file: File): Promise<HTMLImageElement> {
  if (file.size > MOST_BYTES) throw new Error(`it is too large. The limit is ${MOST_BYTES / 1e6} MB`);
  const image = new Image();
  try {
    // Loading reads the size alone, so that an image which is too large is never decoded.
    await new Promise((resolve, reject) => {
      image.onload = resolve;
      image.onerror = () => reject(new Error(NO_IMAGE));
      image.src = URL.createObjectURL(file);
    });
    checkSize(image.naturalWidth, image.naturalHeight);
    if (file.type !== SVG) await checkWhole(file);
    return image;
  } catch (error) {
    URL.revokeObjectURL(image.src);
    throw error;
  }
}

function checkSize(width: number, height: number): void {
  if (width * height === 0) throw new Error("the image has no width or no height");
  if (Math.max(width, height) > MOST_SIDE || width * height > MOST_PIXELS) {
    throw new Error(`it is too large, at ${grouped(width)} × ${grouped(height)} pixels. `
      + `The limit is ${grouped(MOST_SIDE)} a side, and ${MOST_PIXELS / 1e6} million in all`);
  }
}

/** An image element shows what there is of a file that is cut short. A bitmap refuses that, but takes no SVG. */
async function checkWhole(file: File): Promise<void> {
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) throw new Error("the image is damaged or cut short");
  bitmap.close();
}
