// The playground in a browser. The expected numbers follow from the sizes of the squares in files.js.

import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { after, test } from "node:test";
import { file, FRAME, png, SQUARE, svg } from "./files.js";
import { DESKTOP, openPlayground, PHONE } from "./visitor.js";

const { visit, close } = await openPlayground();
after(close);

/** Leaves `image1`, the square, over pixels 80 to 119 each way, and `image2`, the frame, 80 to its right. */
async function arrangeSquares(visitor) {
  await visitor.removeAll();
  assert.equal(await visitor.text("#headline"), "Nothing collides");
  await visitor.drop([100, 100], SQUARE);
  await visitor.drop([180, 100], FRAME);
}

/** Compares every pixel of the stage with what the code that is shown gives. Gives how many are shared. */
async function checkPixels(visitor) {
  // Nothing but the brush is drawn over the sprites here, and it is put where it can be left out.
  await visitor.choose("Dig");
  const { area, zoom } = await visitor.view();
  const [corner] = await visitor.locate([[area.x + 2, area.y + 2]]);
  await visitor.page.mouse.move(corner.x, corner.y);
  const { value } = await visitor.runCode(`world.draw(${JSON.stringify(area)}).data.join()`);
  const { wrong, shared } = await visitor.page.$eval("#stage", (canvas, [masks, { width }, zoom]) => {
    const expected = masks.split(",").map(Number);
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const kind = (rgba, i) => rgba[i + 3] + (rgba[i] === 255 && rgba[i + 1] === 48 && rgba[i + 2] === 48);
    const found = { wrong: 0, shared: 0 };
    for (let i = 0; i < data.length / 4; i++) {
      const [x, y] = [Math.floor(i % canvas.width / zoom), Math.floor(i / canvas.width / zoom)];
      if (x < 16 && y < 16) continue;
      found.wrong += kind(data, 4 * i) !== kind(expected, 4 * (y * width + x));
      found.shared += kind(data, 4 * i) === 256;
    }
    return found;
  }, [value, area, zoom]);
  assert.equal(wrong, 0);
  await visitor.choose("Move");
  return shared / zoom ** 2;
}

test("the built-in art shows the pixels that it counts, before and after digs in several poses", () =>
  visit(async (visitor, page) => {
    const { printed } = await visitor.runCode();
    assert.deepEqual(printed.map((line) => line.replace(/ \d+$/, "")), ["island.png key.png", "gear.png ship.png"]);
    const counts = async () => Object.values(await visitor.details()).map((text) => parseInt(text));
    const before = await counts();
    assert.deepEqual(before, printed.map((line) => Number(line.split(" ")[2])));
    assert.equal(await visitor.text("#headline"), "2 pairs collide");
    assert.equal(await checkPixels(visitor), before[0] + before[1]);

    for (const y of [45, 60]) {
      await visitor.choose("Dig");
      await visitor.drag([80, y], [150, y + 7]);
      await visitor.choose("Move");
      await page.getByLabel("Turn").fill(`${y - 83}`);
      await page.getByLabel("Scale").fill(`${y / 100}`);
    }
    assert.equal(await visitor.text("#code").then((code) => code.match(/^place\(ship/gm).length), 2);
    const dug = await counts();
    assert.notDeepEqual(dug, before);
    assert.equal(await checkPixels(visitor), dug[0] + dug[1]);
  }));

test("the mouse drags, turns and scales, and the other tools give the answers of plain squares", () =>
  visit(async (visitor, page) => {
    await arrangeSquares(visitor);
    await visitor.drag([165, 100], [110, 100]);
    assert.deepEqual(await visitor.pose("image2"), [125, 100, 0, 1]);
    assert.deepEqual((await visitor.runCode()).printed, [`square.png frame.png ${15 * 40 - 5 * 20}`]);

    const reach = 20 + 20 * (await visitor.view()).cssPixel;
    await visitor.drag([125, 100 - reach], [125 + 2 * reach, 100]);
    assert.deepEqual(await visitor.pose("image2"), [125, 100, 90, 2]);
    assert.equal(await visitor.text("#headline"), `${20 * 40} pixels shared`);
    await visitor.drag([155, 100], [250, 100]);

    await visitor.choose("Ray");
    await visitor.drag([40, 90], [140, 90]);
    assert.equal(await visitor.text("#headline"), "The ray hits square.png");
    assert.deepEqual(Object.values(await visitor.details()), ["80.00, 90.00", "-1.00, 0.00", "40.0%"]);
    assert.deepEqual((await visitor.runCode()).printed, ["square.png", "80.00 90.00", "-1.00 0.00"]);
    await visitor.drag([40, 90], [90, 90]);
    assert.equal(await visitor.text("#headline"), "The ray starts inside square.png");
    await visitor.drag([90, 90], [130, 20]);
    assert.deepEqual((await visitor.runCode()).printed, ["no hit"]);

    await visitor.choose("Sweep");
    await visitor.drag([100, 100], [200, 100]);
    assert.equal(await visitor.text("#headline"), "square.png hits frame.png");
    assert.equal((await visitor.details())["Free part of the way"], "60.0%");
    assert.match((await visitor.runCode()).printed.join(), /^frame.png,180.00 (99|100).50,-1.00 0.00$/);

    await visitor.choose("Dig");
    await page.getByLabel("Radius").fill("2");
    await visitor.drag([100, 70], [100, 130]);
    assert.equal(await visitor.text("#headline"), `${4 * 40} texels dug away`);
    for (const name of ["Outlines", "Convex pieces", "Grid and boxes"]) await page.getByLabel(name).check();
    assert.deepEqual(await visitor.details(), {
      "square.png": "1,440 texels in 2 parts",
      "A cell of the grid": "32 × 32 px",
      "Convex pieces": "6",
      "Outlines": "4",
    });
    assert.deepEqual((await visitor.runCode()).printed, ["1440 2", "6", "4"]);
    await visitor.press("Fill the holes");
    assert.equal(await visitor.text("#headline"), "Nothing is dug yet");
    assert.equal((await visitor.details()).Outlines, "3");
  }));

test("each overlay changes the picture, and leaves none of itself behind", () => visit(async (visitor, page) => {
  const picture = () => visitor.settle().then(() => page.$eval("#stage", (canvas) => canvas.toDataURL()));
  const seen = new Set([await picture()]);
  for (const name of ["Outlines", "Convex pieces", "Grid and boxes", "Masks only"]) {
    await page.getByLabel(name).check();
    seen.add(await picture());
    await page.getByLabel(name).uncheck();
  }
  assert.equal(seen.size, 5);
  assert.ok(await picture() === [...seen][0]);
}));

test("the keyboard alone works every tool", () => visit(async (visitor, page) => {
  await arrangeSquares(visitor);
  await page.getByRole("radio", { name: "Move" }).focus();
  await visitor.type("Tab", "n", "Shift+ArrowRight", "ArrowRight", "e", "e", "q", "+");
  assert.ok(await page.locator("#keys").isVisible());
  assert.deepEqual(await visitor.pose("image1"), [111, 100, 5, 1.1]);
  await visitor.type("q", "-");

  const nextTool = ["Shift+Tab", "ArrowRight", "Tab"];
  await visitor.type(...nextTool, "ArrowUp", "Enter", "Shift+ArrowLeft");
  assert.match(await visitor.text("#code"), /raycast\(194, 20, 120, 167\)/);
  await visitor.type(...nextTool, "Shift+ArrowUp");
  assert.match(await visitor.text("#code"), /image1.sweep\(9, 50\)/);
  await visitor.type(...nextTool, "Shift+ArrowUp", "Shift+ArrowUp", "Shift+ArrowUp", "Space");
  assert.match(await visitor.text("#code"), /\[100, 100, 8\],\n\]\) image1.eraseCircle/);
}));

test("on a phone one finger drags and digs, and two turn and scale", () => visit(async (visitor, page) => {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
  assert.equal(await page.$eval("#stage", (canvas) => canvas.width), 3 * 390);
  await visitor.removeAll();
  await visitor.pick(SQUARE, FRAME);
  assert.equal(await visitor.text("#headline"), `${20 * 30 - 10 * 20} pixels shared`);

  await visitor.touch([[180, 106]], [[170, 110]], [[160, 96]]);
  assert.deepEqual(await visitor.pose("image2"), [144, 96, 0, 1]);
  // The finger that stays after the pinch moves nothing.
  const [left, right, top, bottom] = [[129, 96], [159, 96], [149, 66], [149, 126]];
  await visitor.touch([left], [left, right], [top, bottom], [top], [[100, 30]]);
  assert.deepEqual(await visitor.pose("image2"), [149, 96, 90, 2]);
  assert.equal(await checkPixels(visitor), 5 * 40);
  assert.deepEqual(await page.evaluate(() => [scrollY, visualViewport.scale]), [0, 1]);

  await visitor.choose("Dig");
  await visitor.touch([[150, 60]], [[150, 130]]);
  assert.match((await visitor.details())["frame.png"], /in 2 parts/);
}, PHONE));

test("JPEG, SVG, large and small images become sprites under any name", () => visit(async (visitor, page) => {
  const jpeg = await page.screenshot({ type: "jpeg", clip: { x: 0, y: 0, width: 60, height: 40 } });
  const markup = `<img src=x onerror=alert(1)> "it's" #1 100%s\n.png`;
  await visitor.removeAll();
  assert.deepEqual(await visitor.drop([100, 100], file("photo.jpg", jpeg)), [
    "“photo.jpg” has no transparent pixels, so it collides as a rectangle.",
  ]);
  const half = `<rect width="20" height="40" fill="teal"/>`;
  assert.deepEqual(await visitor.drop([100, 100], file("half.svg", svg(`width="40" height="40"`, half))), []);
  assert.deepEqual(await visitor.details(), { "photo.jpg and half.svg": "800 pixels" });

  await visitor.drop([160, 60], file("unsized.svg", svg(`viewBox="0 0 40 40"`, half)), file("dot.png", png(1, 1)));
  await visitor.drop([200, 140], file(markup, png(1920, 640, (x) => x < 960 ? 255 : 0)));
  await visitor.drop([184, 140], file("dot.png", png(2, 2)));
  assert.deepEqual(await visitor.pose("image5"), [200, 140, 0, 0.05]);
  assert.equal((await visitor.details())[`${markup} and dot-2.png`], "1,024 pixels");
  assert.equal(await page.locator("img[src=x]").count(), 0);
  await visitor.runCode();
  assert.ok(await checkPixels(visitor) > 800 + 1024);
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([text], "pasted.svg", { type: "image/svg+xml" }));
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, svg(`width="40" height="40"`, half));
  await page.getByRole("radio", { name: "pasted.svg" }).waitFor();
  assert.deepEqual(await visitor.download("photo.jpg"), { name: "photo.jpg", bytes: jpeg });
}));

test("a bad file is named with the cause, and nothing is lost", () => visit(async (visitor, page) => {
  const before = await visitor.text("#code");
  const vast = file("vast.png", "");
  truncateSync(vast, 300e6);
  const noise = png(200, 200, (x, y) => (x * x * 31 + y * y * y) % 251);
  const refusals = [
    [file("<b>notes.txt", "words"), /^“<b>notes.txt” was not added: it is not an image that this browser can read/],
    [file("words.png", "words"), /not an image/],
    [file("empty.png", ""), /not an image/],
    [file("broken.svg", "<svg"), /not an image/],
    [file("cut.png", noise.subarray(0, noise.length / 2)), /damaged/],
    [file("flat.svg", svg(`width="0" height="9"`, "")), /no width or no height/],
    [file("clear.png", png(8, 8, () => 127)), /nothing in it is solid/],
    [file("wide.png", png(16385, 1)), /too large, at 16,385 × 1 pixels. The limit is 16,384 a side/],
    [file("huge.png", png(8, 8, undefined, [9000, 9000])), /too large, at 9,000 × 9,000 pixels/],
    [vast, /too large. The limit is 256 MB/],
  ];
  const messages = await visitor.drop([100, 100], ...refusals.map(([path]) => path));
  assert.equal(messages.length, refusals.length, messages.join("\n"));
  refusals.forEach(([, cause], i) => assert.match(messages[i], cause));
  assert.match((await visitor.drop([100, 100])).join(), /^That is no file/);
  assert.equal(await visitor.text("#code"), before);

  assert.equal((await visitor.pick(refusals[0][0], file("widest.png", png(16384, 200, (x) => x ? 255 : 0)))).length, 1);
  assert.ok(await page.getByRole("radio", { name: "widest.png" }).isChecked());
  await visitor.press("Close the message");
  assert.ok(await page.locator("#notice").isHidden());
}));

test("the stress scene runs, and its code finds the same pairs", () => visit(async (visitor, page) => {
  const scene = await visitor.text("#code");
  await visitor.choose("Stress");
  assert.match(await visitor.text("#code"), /play\(0\)/, "it starts paused for those who ask for less motion");
  await page.getByLabel("Sprites").fill("3000");
  await page.getByLabel("Pause").uncheck();
  await page.waitForFunction(() => /play\([1-9]/.test(document.querySelector("#code").textContent));
  await page.getByLabel("Pause").check();
  assert.match(await visitor.text("#headline"), /^\d+\.\d ms a frame$/);
  const [pairs] = (await visitor.runCode()).printed;
  assert.ok(Number(pairs) > 500);
  assert.equal((await visitor.details())["3,000 sprites moved and tested"].replace(",", ""), `${pairs} pairs`);

  await visitor.choose("Move");
  await visitor.press("Copy");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), scene);
}, { ...DESKTOP, reducedMotion: "reduce", permissions: ["clipboard-read", "clipboard-write"] }));

test("a page whose WebAssembly does not load says so", () => visit(async (visitor, page) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ body: "not a module" }));
  await page.reload();
  assert.match(await page.locator("#messages li").innerText(), /^The playground could not start: cannot load/);
}));
