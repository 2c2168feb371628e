// Uses the built playground as a visitor does: by its labels, the mouse, fingers and files.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { openBrowser } from "../../bindings/js/tests/browser.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

const EMPTY_PAGE = `<!doctype html><script type="importmap">{ "imports": { "hitmask": "/hitmask/index.js" } }</script>`;

class Visitor {
  constructor(page) {
    this.page = page;
  }

  /** Waits until what has been done so far is drawn. */
  settle() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async text(selector) {
    await this.settle();
    return this.page.locator(selector).textContent();
  }

  /** The values under the headline, by their names. */
  async details() {
    await this.settle();
    return Object.fromEntries(await this.page.$eval("#details", (list) =>
      [...list.querySelectorAll("dt")].map((name) => [name.textContent, name.nextSibling.textContent])));
  }

  /** `[x, y, degrees, scale]`, as the code has it in the end. */
  async pose(variable) {
    const calls = new RegExp(`(?:const ${variable} = .*"|place\\(${variable}), (.*)\\);`, "g");
    return JSON.parse(`[${[...(await this.text("#code")).matchAll(calls)].at(-1)[1]}]`);
  }

  async choose(name) {
    await this.page.getByRole("radio", { name, exact: true }).check();
  }

  async press(name) {
    await this.page.getByRole("button", { name }).click();
  }

  async type(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async removeAll() {
    await this.page.locator("#stage").focus();
    await this.type(...Array(await this.page.locator("#sprites input").count()).fill("Delete"));
  }

  /** The area of the world in view, the screen's pixels to one of it, and where it lies in the window. */
  view() {
    return this.page.evaluate(async () => {
      const { area, zoom, cssPixel, canvas } = new (await import("/stage.js")).Stage(document.querySelector("#stage"));
      return { area, zoom, cssPixel, corner: canvas.getBoundingClientRect().toJSON() };
    });
  }

  /** From `[x, y]` in the world to the window. */
  async locate(points) {
    await this.page.locator("#stage").scrollIntoViewIfNeeded();
    const { area, cssPixel, corner } = await this.view();
    return points.map(([x, y]) => ({ x: corner.x + (x - area.x) / cssPixel, y: corner.y + (y - area.y) / cssPixel }));
  }

  /** With the mouse, through points of the world. */
  async drag(...points) {
    const { mouse } = this.page;
    const [first, ...rest] = await this.locate(points);
    await mouse.move(first.x, first.y);
    await mouse.down();
    for (const { x, y } of rest) await mouse.move(x, y, { steps: 2 });
    await mouse.up();
  }

  /** Each step lists where the fingers are in the world. All are lifted after the last. */
  async touch(...steps) {
    const session = await this.page.context().newCDPSession(this.page);
    let before = [];
    for (const step of [...steps, []]) {
      const fingers = (await this.locate(step)).map((point, id) => ({ ...point, id }));
      const type = ["touchEnd", "touchMove", "touchStart"][Math.sign(fingers.length - before.length) + 1];
      const touchPoints = type === "touchEnd" ? before.slice(fingers.length) : fingers;
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await this.settle();
      before = fingers;
    }
  }

  /** Drops files from the disk at a point of the world, and gives the messages. */
  async drop(point, ...files) {
    const [at] = await this.locate([point]);
    const session = await this.page.context().newCDPSession(this.page);
    const items = files.length ? [] : [{ mimeType: "text/plain", data: "words" }];
    const drag = { ...at, data: { items, files, dragOperationsMask: 1 } };
    return this.#messagesAfter(async () => {
      for (const type of ["dragEnter", "dragOver", "drop"]) {
        await session.send("Input.dispatchDragEvent", { type, ...drag });
      }
    });
  }

  /** The same through the button. */
  pick(...files) {
    return this.#messagesAfter(async () => {
      const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Add your images")]);
      await chooser.setFiles(files);
    });
  }

  /** The page replaces its messages, if only by none, when it has been through the files. */
  async #messagesAfter(give) {
    await this.page.$eval("#messages", (list) => list.replaceChildren(document.createComment("stale")));
    await give();
    await this.page.waitForFunction(() => !(document.querySelector("#messages").firstChild instanceof Comment));
    await this.settle();
    return this.page.locator("#messages li").allInnerTexts();
  }

  /**
   * Runs the code that is shown, in a page of its own with the images that the playground offers. It must print what
   * its comments say. Gives those lines, and what the expression `last` is after it.
   */
  async runCode(last = "null") {
    const code = await this.text("#code");
    const images = new Map(await this.page.$$eval("#downloads a", (links) => Promise.all(links.map(async (link) => {
      const file = await (await fetch(link.href)).blob();
      return [link.download, { contentType: file.type, bytes: [...new Uint8Array(await file.arrayBuffer())] }];
    }))));
    const module = `${code}\nexport default ${last};`;
    const other = await this.page.context().newPage();
    await other.route("/mine/*", (route) => {
      const name = decodeURIComponent(new URL(route.request().url()).pathname.slice("/mine/".length));
      if (name === "index.html") return route.fulfill({ contentType: "text/html", body: EMPTY_PAGE });
      if (name === "code.js") return route.fulfill({ contentType: "text/javascript", body: module });
      const { contentType, bytes } = images.get(name);
      return route.fulfill({ contentType, body: Buffer.from(bytes) });
    });
    const printed = [];
    other.on("console", (line) => printed.push(line.text()));
    await other.goto("/mine/index.html");
    const value = await other.evaluate(async () => (await import("/mine/code.js")).default);
    await other.close();
    assert.deepEqual(printed, [...code.matchAll(/^\/\/ → (.*)/gm)].map(([, line]) => line));
    return { printed, value };
  }

  /** The name and the bytes that a link under the code saves. */
  async download(name) {
    const link = this.page.getByRole("link", { name });
    const [file] = await Promise.all([this.page.waitForEvent("download"), link.click()]);
    return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
  }
}

/** `visit(use, device)` opens the playground, and hands `use` a visitor. */
export async function openPlayground() {
  const { origin, visit, close } = await openBrowser({ "/": "build/playground" });
  return {
    close,
    visit: (use, device = DESKTOP) => visit("/", async (page) => {
      await page.locator("#headline:not(:empty), #notice:not([hidden])").first().waitFor();
      return use(new Visitor(page), page);
    }, { baseURL: origin, ...device }),
  };
}
