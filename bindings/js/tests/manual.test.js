// Runs the code of docs/javascript.md, and compares the recipes' worlds with what their engines draw.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { openBrowser } from "./browser.js";
import { blocksOf, promisedBy, read, ROOT } from "./checkout.js";
import * as hitmask from "./hitmask.js";

const MANUAL = read("docs/javascript.md");
const IMPORTS = {
  "hitmask": "/checkout/build/js/index.js",
  "phaser": "/checkout/bindings/js/node_modules/phaser/dist/phaser.esm.min.js",
  "pixi.js": "/checkout/bindings/js/node_modules/pixi.js/dist/pixi.min.mjs",
};

const site = mkdtempSync(join(tmpdir(), "hitmask-recipes-"));
let browser;

before(async () => {
  browser = await openBrowser({ "/": site, "/checkout/": ROOT }, ["--enable-unsafe-swiftshader"]);
  writeFileSync(join(site, "index.html"), "");
  const files = await browser.visit("/", (page) => page.evaluate(async () => {
    return (await import("/checkout/bindings/js/tests/pages/art.js")).files();
  }));
  for (const [name, base64] of Object.entries(files)) writeFileSync(join(site, name), base64, "base64");
});

after(async () => {
  await browser?.close();
  rmSync(site, { recursive: true });
});

test("the manual's program prints what it says", () => {
  const code = blocksOf(MANUAL.split("\n## A canvas")[0]).join("\n");
  const input = code.replace(`"hitmask"`, JSON.stringify(import.meta.resolve("./hitmask.js")));
  const printed = execFileSync("node", ["--input-type=module"], { input, encoding: "utf8" });
  assert.ok(promisedBy(code).length > 5);
  assert.deepEqual(printed.trim().split("\n"), promisedBy(code));
});

test("the manual's table has only calls that exist, and every method of a world", async () => {
  const world = await hitmask.World.create();
  const rows = MANUAL.split("## The calls")[1].split("\n- ")[0].split("\n").filter((line) => line.startsWith("| "));
  const namesIn = (column) => rows.map((row) => row.split("|")[column]).join().match(/(?<=`|\.)[a-z]\w*(?=`)/g);
  const objects = [world.addBody(), world.addTilemap([], { cellSize: 1 }), world.rectTexture(1, 1), world.snapshot()];
  assert.deepEqual(namesIn(2).filter((name) => !(name in world)), []);
  assert.deepEqual(namesIn(3).filter((name) => !objects.some((object) => name in object)), ["fill"]);
  const methods = Object.getOwnPropertyNames(hitmask.World.prototype);
  assert.deepEqual(methods.filter((name) => !namesIn(2).includes(name)), ["constructor", "dispose", "attachGl"]);
});

/** Runs the recipe under a heading, and then `check` of pages/recipes.js on the recipe's variables. */
async function runRecipe(heading, check, variables) {
  const [recipe] = blocksOf(MANUAL.split(`\n## ${heading}\n`)[1]);
  writeFileSync(join(site, `${check}.html`), `
    <script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
    <canvas width="320" height="200"></canvas>
    <script type="module">
      ${recipe}
      import { ${check} } from "/checkout/bindings/js/tests/pages/recipes.js";
      window.outcome = await ${check}({ world, ${variables} });
    </script>`);
  const pictures = await browser.visit(`/${check}.html`, async (page) => {
    await page.waitForFunction(() => window.outcome, null, { timeout: 120_000 });
    return page.evaluate(() => window.outcome);
  });
  for (const { drawn, differing, pairs } of pictures) {
    assert.ok(drawn > 1000 && pairs > 0, `${drawn} pixels were drawn, and there are ${pairs} pairs`);
    // A rasteriser rounds a turned sprite's corners, which moves a few pixels of its edge.
    assert.ok(differing <= drawn / 200, `${differing} of ${drawn} pixels differ`);
  }
  return pictures;
}

test("the canvas recipe draws what collides", () => runRecipe("A canvas", "checkCanvas", "canvas"));

test("the Phaser recipe follows what Phaser draws", async () => {
  const [{ tinted }] = await runRecipe("Phaser", "checkPhaser", "game, track");
  assert.ok(tinted);
});

test("the PixiJS recipe follows what PixiJS draws", async () => {
  const [{ tinted }] = await runRecipe("PixiJS", "checkPixi", "app, track");
  assert.ok(tinted);
});
