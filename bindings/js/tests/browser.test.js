import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { openBrowser } from "./browser.js";
import { HASHES, ROOT } from "./checkout.js";

let browser;
before(async () => browser = await openBrowser({ "/": ROOT }, ["--enable-unsafe-swiftshader"]));
after(() => browser?.close());

/** Runs `work` in a page whose relative imports are those of this folder. */
function inPage(work, argument, options) {
  return browser.visit("/bindings/js/tests/empty.html", (page) => page.evaluate(work, argument), options);
}

for (const [hasSimd, kernel] of [[true, "simd128"], [false, "portable"]]) {
  test(`a browser ${hasSimd ? "with" : "without"} SIMD fetches one module, and gives the same hashes`, async () => {
    const outcome = await inPage(async (hasSimd) => {
      if (!hasSimd) WebAssembly.validate = () => false;
      const world = await (await import("./hitmask.js")).World.create();
      const hashes = await (await import("./same/main.js")).playAll(world);
      const files = performance.getEntriesByType("resource").map(({ name }) => name.split("/").at(-1));
      return { kernel: world.info.kernel, hashes, modules: files.filter((name) => name.endsWith(".wasm")) };
    }, hasSimd);
    assert.deepEqual(outcome, { kernel, hashes: HASHES, modules: [hasSimd ? "hitmask-simd.wasm" : "hitmask.wasm"] });
  });
}

test("every kind of image gives the same texels", async () => {
  const sources = await inPage(async () => (await import("./pages/images.js")).readSources());
  assert.equal(sources.length, 8);
  assert.deepEqual(sources.filter(([, isRight]) => !isRight), []);
});

test("a canvas's alpha arrives unchanged", async () => {
  const counts = await inPage(async () => (await import("./pages/images.js")).countAtThresholds([1, 127, 128, 255]));
  assert.deepEqual(counts, [255, 129, 128, 1]);
});

test("an image with no picture to give is refused with the reason", async () => {
  const refuse = async () => (await import("./pages/images.js")).refuseSources();
  const errors = await inPage(refuse, null, { expected: /404/ });
  assert.match(errors.loading, /missing.png" has not loaded yet/);
  assert.match(errors.broken, /could not be loaded/);
  assert.match(errors.closed, /is 0x0/);
  assert.match(errors.huge, /20000x20000; the limit is 16384/);
  assert.match(errors.floats, /not an instance of Float16Array/);
  assert.match(errors.blob, /not an instance of Blob; decode a file with createImageBitmap/);
});

test("a module that is missing, or is a page, is named in the error, and a later try works", async () => {
  const [missing, page, kernel] = await inPage(async () => {
    const { World } = await import("./hitmask.js");
    const kernelOf = (wasm) => World.create({ wasm }).then((world) => world.info.kernel, (error) => error.message);
    const { fetch } = window;
    window.fetch = () => fetch("/missing.wasm");
    const first = await kernelOf("/build/js/hitmask.wasm");
    window.fetch = fetch;
    return [first, await kernelOf("empty.html"), await kernelOf("/build/js/hitmask.wasm")];
  }, null, { expected: /404/ });
  assert.match(missing, /from \/build\/js\/hitmask.wasm: the server answered 404.*the option `wasm`/);
  assert.match(page, /from empty.html: .*magic word/);
  assert.equal(kernel, "portable");
});

test("a page holds 100 worlds at once, and makes any number that it lets go of", async () => {
  const counts = await inPage(async () => {
    const { World } = await import("./hitmask.js");
    const worlds = [];
    for (let i = 0; i < 400; i++) {
      worlds.push(await World.create());
      worlds[i].rectTexture(1, 1);
      worlds[i - 100]?.dispose();
    }
    return worlds.slice(-100).map((world) => world.info.textures);
  });
  assert.deepEqual(counts, Array(100).fill(1));
});
