// Serves folders on localhost, and opens their pages in the chromium on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

async function answer(folders, request, response) {
  const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
  if (path === "/favicon.ico") return response.writeHead(204).end();
  const prefix = Object.keys(folders).sort((a, b) => b.length - a.length).find((start) => path.startsWith(start));
  const body = prefix && await readFile(join(folders[prefix], path.slice(prefix.length))).catch(() => null);
  if (!body) return response.writeHead(404).end();
  return response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
}

/** Serves `folders`, such as `{ "/": "build/page", "/hitmask/": "build/js" }`, at `origin` until `close()`. */
export async function serve(folders) {
  const server = createServer((request, response) => answer(folders, request, response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}

/**
 * Serves `folders`, and starts a browser with the further command line arguments `args`.
 *
 * `visit(path, use, options)` opens a page, and gives what `use(page)` gives. It fails if the page threw or logged an
 * error, unless `options.expected` is a regular expression that matches it. The other options are those of
 * Playwright's `newContext`, such as `hasTouch`. `close()` ends the browser and the server.
 */
export async function openBrowser(folders, args = []) {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic", ...args] });
  const server = await serve(folders);

  async function visit(path, use, { expected, ...options } = {}) {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const errors = [];
    const note = (text) => expected?.test(text) || errors.push(text);
    page.on("pageerror", (error) => note(error.stack ?? error.message));
    page.on("console", (line) => line.type() === "error" && note(`${line.text()} (${line.location().url})`));
    try {
      await page.goto(new URL(path, server.origin).href);
      return await use(page);
    } finally {
      await context.close();
      // Also after `use` failed, as the page's error is then the likely cause.
      assert.deepEqual(errors, [], `${path} reported:\n${errors.join("\n")}`);
    }
  }

  async function close() {
    await browser.close();
    server.close();
  }

  return { origin: server.origin, visit, close };
}
