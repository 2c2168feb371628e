// Makes textures of all that holds a picture in a page.

import { World } from "../hitmask.js";
import { canvasOf, HEIGHT, isSolid, ship, WIDTH } from "./art.js";

const imageAt = (src) => Object.assign(new Image(), { src });

async function decoded(image) {
  await image.decode();
  return image;
}

function offscreen(kind, draw) {
  const canvas = new OffscreenCanvas(WIDTH, HEIGHT);
  draw(canvas.getContext(kind));
  return canvas;
}

function drawWithGl(gl) {
  gl.enable(gl.SCISSOR_TEST);
  gl.clearColor(1, 1, 1, 1);
  for (let i = 0; i < WIDTH * HEIGHT; i++) {
    gl.scissor(i % WIDTH, HEIGHT - 1 - Math.floor(i / WIDTH), 1, 1);
    if (isSolid(i % WIDTH, Math.floor(i / WIDTH))) gl.clear(gl.COLOR_BUFFER_BIT);
  }
}

/** Whether each kind of source gives the ship's texels. */
export async function readSources() {
  const world = await World.create();
  const frame = document.body.appendChild(document.createElement("iframe")).contentWindow;
  const blob = await new Promise((resolve) => ship().toBlob(resolve));
  const sources = {
    canvas: ship(),
    imageData: ship().getContext("2d").getImageData(0, 0, WIDTH, HEIGHT),
    image: await decoded(imageAt(ship().toDataURL())),
    resizedImage: await decoded(Object.assign(imageAt(ship().toDataURL()), { width: 100, height: 7 })),
    imageOfAnotherFrame: await decoded(Object.assign(new frame.Image(), { src: ship().toDataURL() })),
    bitmap: await createImageBitmap(blob),
    offscreen: offscreen("2d", (context) => context.drawImage(ship(), 0, 0)),
    webgl: offscreen("webgl2", drawWithGl),
  };
  return Object.entries(sources).map(([name, source]) => {
    const texture = world.texture(source);
    const isRight = (alpha, i) => alpha === 255 * isSolid(i % WIDTH, Math.floor(i / WIDTH));
    return [name, texture.width === WIDTH && texture.height === HEIGHT && texture.read().every(isRight)];
  });
}

/** The solid texels of a canvas with every alpha, at each of these thresholds. */
export async function countAtThresholds(thresholds) {
  const world = await World.create();
  const ramp = new ImageData(Uint8ClampedArray.from({ length: 256 * 4 }, (_, i) => i >> 2), 256);
  const canvas = canvasOf(256, 1, (context) => context.putImageData(ramp, 0, 0));
  return thresholds.map((alphaThreshold) => world.texture(canvas, { alphaThreshold }).mass().count);
}

/** The error of each source that has no picture to give. */
export async function refuseSources() {
  const world = await World.create();
  const broken = imageAt("data:image/png;base64,AAAA"), closed = await createImageBitmap(ship());
  await broken.decode().catch(() => {});
  closed.close();
  const sources = {
    loading: imageAt("/missing.png"),
    broken,
    closed,
    huge: new OffscreenCanvas(20000, 20000),
    floats: new ImageData(2, 2, { pixelFormat: "rgba-float16" }),
    blob: new Blob(),
  };
  return Object.fromEntries(Object.entries(sources).map(([name, source]) => {
    try {
      return [name, `a texture of width ${world.texture(source).width}`];
    } catch (error) {
      return [name, error.message];
    }
  }));
}
