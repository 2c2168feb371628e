// The tarball in dist/, installed in a project outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import * as vite from "vite";
import { openBrowser } from "./browser.js";
import { blocksOf, promisedBy, read, ROOT } from "./checkout.js";

const FIRST_PROGRAM = `
import { World } from "hitmask";
const world = await World.create();
const box = world.rectTexture(8, 8);
world.add(box, { x: 0, y: 0 }); world.add(box, { x: 6, y: 6 });
console.log(world.collisions({ count: true })[0].pixels); // prints: 4`;

const FROM_A_CANVAS = `
import { World } from "hitmask";
const canvas = new OffscreenCanvas(8, 8), world = await World.create({ portable: true });
canvas.getContext("2d").fillRect(0, 0, 3, 2);
console.log(world.texture(canvas).mass().count, world.info.kernel); // prints: 6 portable`;

const withEnd = (program) => `${program}\nconsole.log("end"); // prints: end`;
const PROGRAMS = [FIRST_PROGRAM, ...blocksOf(read("bindings/js/README.md") + read("README.md"))].map(withEnd);
const IN_BROWSERS = [...PROGRAMS, withEnd(FROM_A_CANVAS)];

const project = realpathSync(mkdtempSync(join(tmpdir(), "hitmask-project-")));
const write = (name, text) => writeFileSync(join(project, name), text);
const run = (...command) => execFileSync(command[0], command.slice(1), { cwd: project, encoding: "utf8" });
const script = (code) => `<link rel="icon" href="data:,"><script type="module">${code}</script>`;
const inWorker = (path) => script(`new Worker(new URL("${path}", import.meta.url), { type: "module" });`);
let browser;

before(async () => {
  const { version } = JSON.parse(read("bindings/js/package.json"));
  write("package.json", JSON.stringify({ name: "game", private: true, type: "module" }));
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `${ROOT}/dist/hitmask-${version}.tgz`);
  IN_BROWSERS.forEach((program, i) => {
    write(`${i}.js`, program);
    write(`page-${i}.html`, script(`import "./${i}.js";`));
    write(`worker-${i}.html`, inWorker(`./${i}.js`));
  });
  browser = await openBrowser({ "/": project });
});

after(async () => {
  await browser?.close();
  rmSync(project, { recursive: true });
});

/** Each program prints what it promises, on the pages that start with these. */
function checkPages(...starts) {
  return browser.visit("about:blank", async (page) => {
    for (const [i, program] of IN_BROWSERS.entries()) {
      for (const start of starts) {
        const printed = [], { href } = new URL(`${start}-${i}.html`, browser.origin);
        const isLast = (line) => line.type() === "log" && printed.push(line.text()) && line.text() === "end";
        await Promise.all([page.waitForEvent("console", isLast), page.goto(href)]);
        assert.deepEqual(printed, promisedBy(program), href);
      }
    }
  });
}

test("it has its README and the licences, and needs no other package", () => {
  const folder = join(project, "node_modules/hitmask");
  const notices = readdirSync(folder).filter((name) => /^[A-Z]/.test(name));
  assert.deepEqual(notices.sort(), [
    "LICENSE-APACHE", "LICENSE-MIT", "README.md", "RUST-LIBRARY-LICENSES.html", "THIRD-PARTY-LICENSES.txt",
  ]);
  assert.doesNotMatch(readFileSync(join(folder, "package.json"), "utf8"), /dependencies/i);
});

test("it runs in node, imported from a module or from CommonJS, and in a worker thread", () => {
  PROGRAMS.forEach((program, i) => assert.deepEqual(run("node", `${i}.js`).trim().split("\n"), promisedBy(program)));
  assert.equal(run("node", "-e", "import('./0.js')"), "4\nend\n");
  assert.equal(run("node", "-e", "new (require('worker_threads').Worker)('./0.js')"), "4\nend\n");
});

test("it runs as a plain module, in a page and in a worker", () => {
  const imports = { hitmask: "/node_modules/hitmask/index.js" };
  IN_BROWSERS.forEach((program, i) => {
    write(`mapped-${i}.html`, `<script type="importmap">${JSON.stringify({ imports })}</script>${script(program)}`);
    write(`by-path-${i}.js`, program.replace(`"hitmask"`, `"${imports.hitmask}"`));
    write(`by-path-${i}.html`, inWorker(`./by-path-${i}.js`));
  });
  return checkPages("/mapped", "/by-path");
});

test("Vite bundles it with no warning, for a page and for a worker", async () => {
  const input = readdirSync(project).filter((name) => /^(page|worker)-/.test(name)).map((name) => join(project, name));
  const warnings = [], customLogger = { ...vite.createLogger("silent"), warn: (text) => warnings.push(text) };
  const build = { rolldownOptions: { input } };
  await vite.build({ root: project, base: "./", logLevel: "warn", customLogger, worker: { format: "es" }, build });
  assert.deepEqual(warnings, []);
  await checkPages("/dist/page", "/dist/worker");
});

test("it runs from Vite's development server", async (t) => {
  const server = await vite.createServer({ root: project, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  await checkPages(`${server.resolvedUrls.local[0]}page`);
});

test("its types check strictly, with the browser's types and without, and refuse mistakes", () => {
  write("game.ts", `${FIRST_PROGRAM.replace("console.log", "void ")}
    import { type Sprite, TileSprite } from "hitmask";
    const named = await World.create<{ name: string }>();
    const hit = named.raycast(0, 0, 9, 9), first: Sprite<{ name: string }> | undefined = named.at(0, 0)[0];
    export const name: string | undefined = first?.data?.name;
    export const column = hit?.sprite instanceof TileSprite && hit.sprite.column;
    // @ts-expect-error
    named.add(box, { data: 1 });
    // @ts-expect-error
    named.add(box, { rotation: 1 });
    // @ts-expect-error
    named.texture("ship.png");
    // @ts-expect-error
    void hit.point;`);
  write("page.ts", `import { World } from "hitmask";
    const world = await World.create(), { data, width } = world.draw({ x: 0, y: 0, width: 1, height: 1 });
    for (const image of [new Image(), new ImageData(data, width), new OffscreenCanvas(1, 1)]) world.texture(image);`);
  const tsc = [`${ROOT}/bindings/js/node_modules/.bin/tsc`, "--noEmit", "--strict", "--skipDefaultLibCheck"];
  run(...tsc, "--module", "nodenext", "--lib", "es2022", "game.ts");
  run(...tsc, "--module", "preserve", "--lib", "es2022,dom", "game.ts", "page.ts");
});
