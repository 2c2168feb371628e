// A client with rollback joins a game that the native library plays, through its Python binding.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { openBrowser } from "./browser.js";
import { ROOT } from "./checkout.js";
import { join } from "./pages/game.js";

function serve(frames, saved) {
  const script = `${import.meta.dirname}/server.py`;
  const input = Buffer.from(saved ?? []);
  return JSON.parse(execFileSync("python3", ["-B", script, frames], { input }));
}

const server = serve("0:500"), joined = [...Buffer.from(server.saved, "hex")];
const between = (first, end) => Object.fromEntries(Object.entries(server.checksums).slice(first, end));

function checkClient({ checksums, saved, coins, hits }) {
  assert.deepEqual(checksums, between(50, 400));
  assert.ok(coins >= 3 && hits >= 5, `${coins} coins and ${hits} hits`);
  assert.deepEqual(serve("400:500", saved).checksums, between(400, 500));
}

test("node agrees with the server on every frame, and the server plays on from node's save", async () => {
  checkClient(await join(joined, 50, 400));
});

test("so does a browser", async (t) => {
  const browser = await openBrowser({ "/": ROOT });
  t.after(browser.close);
  const play = async (saved) => (await import("./pages/game.js")).join(saved, 50, 400);
  checkClient(await browser.visit("/bindings/js/tests/empty.html", (page) => page.evaluate(play, joined)));
});
