// Image files, good and bad, in a temporary folder.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";

const folder = mkdtempSync(join(tmpdir(), "hitmask-playground-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Writes a file, and gives its path. */
export function file(name, contents) {
  const path = join(mkdtempSync(join(folder, "file-")), name);
  writeFileSync(path, contents);
  return path;
}

const bigEndian = (number) => Buffer.from(number.toString(16).padStart(8, "0"), "hex");

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([bigEndian(data.length), body, bigEndian(crc32(body))]);
}

/** A grey PNG with the alpha that `alpha(x, y)` gives. Its header may claim another size. */
export function png(width, height, alpha = () => 255, claimed = [width, height]) {
  const stride = 1 + 2 * width;
  const rows = Buffer.alloc(stride * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) rows.writeUInt16BE(200 << 8 | alpha(x, y), y * stride + 1 + 2 * x);
  }
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([...claimed.map(bigEndian), Buffer.from([8, 4, 0, 0, 0])])),
    chunk("IDAT", deflateSync(rows)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

export const svg = (attributes, body) => `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${body}</svg>`;

/** A square of 40 pixels that is solid all over. */
export const SQUARE = file("square.png", png(40, 40));

/** The same with a hole of 20 in its middle. Both are as near to the threshold as they can be. */
export const FRAME = file("frame.png", png(40, 40, (x, y) => Math.min(x, y) >= 10 && Math.max(x, y) < 30 ? 127 : 128));
