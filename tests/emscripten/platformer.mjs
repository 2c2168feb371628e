// Plays the platformer's page in the folder PAGE by its keys, and knows of the game only what the canvas shows.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openBrowser } from "../../bindings/js/tests/browser.js";

const [SKY, HERO, LIFT, GOLD] = [0x1d2b53, 0xffccaa, 0xc2c3c7, 0xffa300];
const browser = await openBrowser({ "/": process.env.PAGE });
after(browser.close);

/** The box around the pixels of a colour within an area, or null. */
function find(page, color, area = [0, 0, 640, 360]) {
  return page.evaluate(([color, [left, top, width, height]]) => {
    const { data } = document.getElementById("picture").getContext("2d").getImageData(left, top, width, height);
    const [xs, ys] = [[], []];
    for (let i = 0; i < width * height; i++) {
      if ((data[4 * i] << 16 | data[4 * i + 1] << 8 | data[4 * i + 2]) !== color) continue;
      xs.push(left + i % width);
      ys.push(top + Math.floor(i / width));
    }
    return xs.length ? { left: Math.min(...xs), right: Math.max(...xs) + 1, bottom: Math.max(...ys) + 1 } : null;
  }, [color, area]);
}

/** Opens the page with a clock that only `wait` and `hold` advance, and gives the game to `use`. */
function play(use) {
  return browser.visit("/", async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.reload();
    const wait = (milliseconds) => page.clock.runFor(milliseconds);
    const hero = () => find(page, HERO);
    for (let tries = 0; !await hero(); tries++) {
      assert.ok(tries < 1000, "the game starts");
      await wait(16);
    }
    await wait(700);

    async function hold(keys, milliseconds) {
      for (const key of keys) await page.keyboard.down(key);
      await wait(milliseconds);
      for (const key of keys) await page.keyboard.up(key);
    }
    async function until(keys, isDone) {
      for (let tries = 0; !await isDone(); tries++) {
        assert.ok(tries < 200, `${isDone} holds in the end`);
        await hold(keys, 32);
      }
    }
    const coins = async () => ((await find(page, GOLD, [0, 4, 200, 1]))?.right - 2 || 0) / 8;
    const isSky = async (x, y) => await find(page, SKY, [x, y, 1, 1]) !== null;
    await use({ page, wait, hold, until, hero, coins, isSky });
  });
}

test("the hero gets through the level", () => play(async ({ page, wait, hold, until, hero, coins, isSky }) => {
  assert.deepEqual(await hero(), { left: 30, right: 40, bottom: 280 });

  // It walks 96 pixels a second, though this clock gives 62.5 frames.
  await hold(["ArrowRight"], 1000);
  assert.ok(Math.abs((await hero()).left - 126) <= 2);
  await until(["ArrowLeft"], async () => (await hero()).left <= 111);

  // A tap between two frames jumps onto the ledge and its coin.
  await page.keyboard.press("ArrowUp");
  await wait(900);
  assert.deepEqual([(await hero()).bottom, await coins()], [240, 1]);
  await hold(["ArrowDown"], 60);
  await wait(500);
  assert.equal((await hero()).bottom, 280);

  // Both slopes of the hill are one tile, flipped.
  await until(["ArrowRight"], async () => (await hero()).bottom === 230);
  await until(["ArrowRight"], async () => (await hero()).left >= 384);
  assert.deepEqual([(await hero()).bottom, await coins()], [280, 4]);

  await until([], async () => (await find(page, LIFT)).left <= 402);
  await hold(["ArrowRight"], 370);
  const boarded = await hero();
  await until([], async () => (await find(page, LIFT)).left >= 498);
  assert.ok((await hero()).left > boarded.left + 60 && (await hero()).bottom <= 261, "the lift carries it");
  await until(["ArrowRight"], async () => (await hero()).left >= 555);
  await wait(500);
  assert.equal((await hero()).bottom, 280);

  // The wall is one pixel thick, and is drawn with a diagonal flip.
  const wall = async () => [await isSky(599, 271), await isSky(600, 271), await isSky(600, 250)];
  assert.deepEqual(await wall(), [true, false, false]);
  await page.keyboard.press("x");
  await wait(50);
  assert.deepEqual(await wall(), [true, true, false]);

  assert.equal(await isSky(600, 290), false);
  await hold(["ArrowRight", "z"], 2000);
  assert.ok(await isSky(600, 290) && (await hero()).bottom > 300, "it digs its way down");
}));

test("keys are let go when the window loses the focus", () => play(async ({ page, wait, hero }) => {
  await page.keyboard.down("ArrowRight");
  await wait(100);
  await page.evaluate(() => window.dispatchEvent(new FocusEvent("blur")));
  const before = await hero();
  await wait(200);
  assert.ok(before.left > 30);
  assert.deepEqual(await hero(), before);
}));

test("it runs on the browser's own clock", () => browser.visit("/", async (page) => {
  await page.waitForFunction(() => document.getElementById("picture").width === 640);
  await page.keyboard.down("ArrowLeft");
  await page.waitForFunction((hero) => {
    const [red, green, blue] = document.getElementById("picture").getContext("2d").getImageData(0, 279, 1, 1).data;
    return (red << 16 | green << 8 | blue) === hero;
  }, HERO);
}));
