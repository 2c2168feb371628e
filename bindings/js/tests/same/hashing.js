// tests/same/hashing.c. The scenes beside it use the package's public API, and hash its results as C lays them out.

const scratch = new DataView(new ArrayBuffer(8));
let high = 0xcbf29ce4, low = 0x84222325;

export const random = { seed: 0 };
export const seen = { pair: 0, begin: 0, end: 0, shape: 0, ray: 0, sweep: 0, push: 0, contact: 0, floor: 0, edit: 0 };
export const ORIGIN = { x: 0, y: 0 };

/** FNV-1a of 64 bits, in two halves. */
export function mixBytes(bytes) {
  for (const byte of bytes) {
    const mixed = (low ^ byte) >>> 0, product = mixed * 0x1b3;
    high = (Math.imul(high, 0x1b3) + Math.floor(product / 2 ** 32) + (mixed << 8)) >>> 0;
    low = product >>> 0;
  }
}

/** Each letter says what its value is in C: f a float, i 32 bits, q 64 bits. */
export function mix(format, ...values) {
  if (format.length !== values.length || values.includes(undefined)) throw new Error(`${values} is not ${format}`);
  values.forEach((value, i) => {
    if (format[i] === "f") scratch.setFloat32(0, value, true);
    else scratch.setBigUint64(0, BigInt(value), true);
    mixBytes(new Uint8Array(scratch.buffer, 0, format[i] === "q" ? 8 : 4));
  });
}

export function roll(nth, least, most) {
  let bits = Math.imul(random.seed, 0x9e3779b1) + Math.imul(nth, 0x7f4a7c15);
  for (let i = 0; i < 3; i++) bits = Math.imul(bits ^ bits >>> 15, 0x2c1b3c6d);
  return least + (bits >>> 4) % (most - least + 1);
}

export const real = (nth, least, most) => Math.fround(roll(nth, least * 1000, most * 1000) / 1000);
export const pose = (x, y, angle = 0, scaleX = 1, scaleY = 1) => ({ x, y, angle, scaleX, scaleY });
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
/** Like `times`, with a new seed for each. */
export const seeded = (count, make) => times(count, (i) => (random.seed++, make(i)));

export const idOf = (sprite) => sprite?.userData ?? 0;
export const mixPoints = (...points) => points.forEach(({ x, y } = ORIGIN) => mix("ff", x, y));
export const mixRect = ({ x, y, width, height }) => mix("iiii", x, y, width, height);
export const mixMatrix = ({ a, b, c, d, x, y }) => mix("ffffff", a, b, c, d, x, y);

export function mixPairs(pairs) {
  for (const { a, b, pixels } of pairs) mix("qqq", a.id, b.id, pixels);
  seen.pair += pairs.length;
}

export function mixEvents(events, counts = seen) {
  for (const { a, b, began } of events) {
    mix("qqi", a.id, b.id, began);
    counts[began ? "begin" : "end"]++;
  }
}

export function mixHits(sprites) {
  for (const sprite of sprites) mix("q", sprite.id);
  seen.shape += sprites.length;
}

export function mixContact({ a, b }) {
  const contact = a.contact(b);
  seen.contact += contact.normal.x !== 0;
  mix("iiq", 48, 0, contact.pixels);
  mixRect(contact.bounds);
  mixPoints(contact.center, contact.normal);
  mix("q", b.overlap(a));
}

/** `end` is where a way with no hit ends. */
export function mixRay(hit, end) {
  const { sprite, point = end, fraction = 1, normal = ORIGIN, pixel = ORIGIN, startedInside = false } = hit ?? {};
  seen.ray += hit !== null && !startedInside;
  mix("qqfffffiii", 0, idOf(sprite), point.x, point.y, fraction, normal.x, normal.y, pixel.x, pixel.y, startedInside);
}

export function mixSweepHit(hit, end) {
  const { sprite, position = end, fraction = 1, normal, step, startedInside = false } = hit ?? {};
  mix("qqfff", 0, idOf(sprite), position.x, position.y, fraction);
  mixPoints(normal, step);
  mix("i", startedInside);
}

export function mixSweep(sprite, dx, dy, filter) {
  const hit = sprite.sweep(dx, dy, filter);
  const { x, y } = sprite.body ?? sprite;
  seen.sweep += hit !== null && !hit.startedInside;
  mixSweepHit(hit, { x: x + dx, y: y + dy });
  return hit;
}

/** As far as the first release's struct went. `size` is what C gave as its size. */
export function mixPush(push, size) {
  seen.push += (push?.dx ?? 0) !== 0;
  mix("iiii", size, push !== null, push?.dx ?? 0, push?.dy ?? 0);
  mixPoints(push?.position);
}

export function mixSurface(surface) {
  mix("qq", 0, idOf(surface?.sprite));
  mixPoints(surface?.normal);
}

export function mixSlide(slide, isFirstRelease = false) {
  mix("iiii", isFirstRelease ? 96 : 128, slide.pushed, slide.crushed, 0);
  mixPoints(slide.position);
  [slide.floor, slide.wall, slide.ceiling].forEach(mixSurface);
  if (!isFirstRelease) mix("qqqff", 0, 0, 0, slide.floorMotion.x, slide.floorMotion.y);
}

export function mixEdit(changed) {
  seen.edit += changed.width !== 0;
  mixRect(changed);
}

export function paint(world, width, height, hills = false) {
  random.seed++;
  const data = new Uint8Array(width * height).map((_, i) => {
    const x = i % width, y = Math.floor(i / width);
    if (hills) return (y > (Math.abs(x % 200 - 100) >> 1) + 20) * 255;
    const u = Math.trunc((2 * x + 1 - width) * 100 / width), v = Math.trunc((2 * y + 1 - height) * 100 / height);
    const noise = roll(i, 0, 255), far = u * u + v * v;
    if (far > 1500 && far < 7000) return (noise > 3) * 255;
    return far < 10000 && far > 900 ? noise : 0;
  });
  const options = { alphaThreshold: roll(0, 60, 200), relativePivot: { x: 0.5, y: 0.375 } };
  return world.texture({ data, width, height, format: "A" }, options);
}

/** Gives the hash so far, and starts another. */
export function takeHash(counts = {}) {
  for (const kind in counts) {
    mix("q", counts[kind]);
    counts[kind] = 0;
  }
  const hash = BigInt(high) << 32n | BigInt(low);
  [high, low] = [0xcbf29ce4, 0x84222325];
  return hash;
}
