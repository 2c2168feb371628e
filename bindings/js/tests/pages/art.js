// The tests' pictures, drawn in the page.

export const [WIDTH, HEIGHT] = [32, 20];

/** A ship with a porthole and a clear border. No mirror or turn leaves it the same. */
export function isSolid(x, y) {
  const isInside = x >= 2 && x < 28 && y >= 1 && y < 17;
  return isInside && y > x / 2 - 2 && Math.hypot(x - 8, y - 11) > 3;
}

/** A canvas on which `draw` is given the context. */
export function canvasOf(width, height, draw) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  draw(canvas.getContext("2d"));
  return canvas;
}

export function ship() {
  return canvasOf(WIDTH, HEIGHT, (context) => {
    context.fillStyle = "#80c0ff";
    for (let y = 0; y < HEIGHT; y++) for (let x = 0; x < WIDTH; x++) if (isSolid(x, y)) context.fillRect(x, y, 1, 1);
  });
}

/** The ship trimmed, and then trimmed and turned, as TexturePacker describes them. */
function atlas() {
  const trim = { x: 2, y: 1, w: 26, h: 16 };
  const frame = (x, rotated) => ({
    frame: { x, y: 3, w: trim.w, h: trim.h }, rotated, trimmed: true, spriteSourceSize: trim,
    sourceSize: { w: WIDTH, h: HEIGHT },
  });
  const image = canvasOf(64, 32, (context) => {
    context.drawImage(ship(), 4 - trim.x, 3 - trim.y);
    context.setTransform(0, 1, -1, 0, 40 + trim.h, 3);
    context.drawImage(ship(), -trim.x, -trim.y);
  });
  const frames = { trimmed: frame(4, false), turned: frame(40, true) };
  frames.pivoted = { ...frames.trimmed, pivot: { x: 0.25, y: 0.75 } };
  return { image, description: { frames, meta: { image: "atlas.png", size: { w: 64, h: 32 }, scale: 1 } } };
}

/** In base 64, by name. */
export function files() {
  const { image, description } = atlas(), png = (canvas) => canvas.toDataURL().split(",")[1];
  return { "ship.png": png(ship()), "atlas.png": png(image), "atlas.json": btoa(JSON.stringify(description)) };
}
