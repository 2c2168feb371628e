// What the modules promise a host, beside their answers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";

import { instantiate, PAGE, reserve } from "./module.mjs";

/** Gzipped. This catches growth; the goal is in benches/web. */
const GREATEST_BYTES = 530_000;

const header = readFileSync("include/hitmask.h", "utf8");
const constant = (name) => Number(header.match(`#define ${name} (\\d+)`)[1]);

/** An instance with a context. Each struct is given as its 32-bit words. */
class Host {
  constructor(path, reserved) {
    this.hm = instantiate(path);
    if (reserved) reserve(this.hm.memory, reserved);
    this.out = this.hm.hm_wasm_alloc(16) >>> 0;
    assert.equal(this.hm.hm_context_create(0, this.out), 0);
    this.ctx = this.words[this.out / 4];
  }

  get words() {
    return new Uint32Array(this.hm.memory.buffer);
  }

  get handle() {
    return new BigUint64Array(this.hm.memory.buffer)[this.out / 8];
  }

  get error() {
    const bytes = new Uint8Array(this.hm.memory.buffer, this.hm.hm_last_error(), 1024);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  put(...words) {
    const address = this.hm.hm_wasm_alloc(4 * words.length) >>> 0;
    this.words.set(words, address / 4);
    return address;
  }

  /** An `HmSpriteDesc` with a new texture of 8x8. */
  box() {
    assert.equal(this.hm.hm_texture_from_rect(this.ctx, 8, 8, 0, this.out), 0);
    return this.put(56, 0, ...this.words.slice(this.out / 4, this.out / 4 + 2), ...Array(10).fill(0));
  }

  add(desc, count) {
    return Array.from({ length: count }, () => {
      assert.equal(this.hm.hm_sprite_insert(this.ctx, desc, this.out), 0);
      return this.handle;
    });
  }

  collide() {
    return this.hm.hm_collide_all(this.ctx, 0, this.out, this.out + 4);
  }

  pairs() {
    assert.equal(this.collide(), 0);
    return this.words[this.out / 4 + 1];
  }

  assertRefused(status, name, reason) {
    assert.equal(status, constant(`HM_ERROR_${name}`));
    assert.match(this.error, reason);
  }
}

for (const path of ["build/wasm/hitmask.wasm", "build/wasm/hitmask-simd.wasm"]) {
  describe(path, () => {
    const bytes = readFileSync(path);

    test("imports nothing, and exports the header's functions, its memory and an allocator", () => {
      const module = new WebAssembly.Module(bytes);
      assert.deepEqual(WebAssembly.Module.imports(module), []);
      const declared = [...header.matchAll(/^\w.*\b(hm_\w+)\(/gm)].map((match) => match[1]);
      const exported = WebAssembly.Module.exports(module).filter(({ kind }) => kind !== "global");
      const expected = [...declared, "hm_wasm_alloc", "hm_wasm_free", "memory"];
      assert.deepEqual(exported.map(({ name }) => name).sort(), expected.sort());
    });

    test("has not grown, and names no folder of the machine that built it", () => {
      const size = gzipSync(bytes, { level: 9 }).length;
      assert.ok(size < GREATEST_BYTES, `${size} bytes gzipped`);
      for (const folder of ["/.cargo/", "/.rustup/", "/build/rust-"]) assert.ok(!bytes.includes(folder), folder);
    });

    test("allocates aligned blocks, uses freed ones again, and gives null for too much", () => {
      const hm = instantiate(path);
      for (const size of [0, 1, 17, 100_000]) assert.equal((hm.hm_wasm_alloc(size) || NaN) % 16, 0);
      for (let i = 0; i < 1000; i++) hm.hm_wasm_free(hm.hm_wasm_alloc(1 << 20), 1 << 20);
      assert.ok(hm.memory.buffer.byteLength < 4 << 20);
      for (const size of [2 ** 31, 2 ** 32 - 1]) assert.equal(hm.hm_wasm_alloc(size), 0);
      hm.hm_wasm_free(0, 5);
    });

    test("says why it has no GL, threads or files", () => {
      const host = new Host(path);
      const { hm, ctx, out } = host;
      for (const desc of [0, host.put(16, constant("HM_GL_SYSTEM_LOADER"), 0, 0)]) {
        host.assertRefused(hm.hm_gl_attach(ctx, desc), "UNSUPPORTED", /WebGL 2/);
        host.assertRefused(hm.hm_gl_attach_render_thread(ctx, desc, out), "UNSUPPORTED", /WebGL 2/);
      }
      host.assertRefused(hm.hm_gl_attach_headless(ctx), "UNSUPPORTED", /WebGL 2/);
      host.assertRefused(hm.hm_context_create(host.put(20, 0, 2, 0, 0), out), "UNSUPPORTED", /one thread/);
      host.assertRefused(hm.hm_context_set_scheduler(ctx, host.put(20, 2, 1, 1, 0)), "UNSUPPORTED", /one thread/);
      host.assertRefused(hm.hm_texture_from_file(ctx, host.put(0x61), 0, out), "UNSUPPORTED", /image/);
    });

    test("refuses what the last of its 4 GiB cannot hold, and goes on", () => {
      const host = new Host(path, 2 ** 32 - 64 * PAGE);
      const { hm, ctx, out } = host;
      host.add(host.box(), 3);
      host.assertRefused(hm.hm_texture_from_circle(ctx, 4000, 0, out), "OUT_OF_MEMORY", /out of memory/);
      assert.equal(host.pairs(), 3);
      const crowd = host.add(host.box(), 2000);
      host.assertRefused(host.collide(), "OUT_OF_MEMORY", /out of memory/);
      for (const sprite of crowd.slice(1)) assert.equal(hm.hm_sprite_remove(ctx, sprite), 0);
      assert.equal(host.pairs(), 6);
    });

    test("leaves a panic's message for the host", () => {
      const host = new Host(path);
      const SPRITES = 777;
      host.add(host.box(), SPRITES);
      // Only a fault makes the library panic. This one shortens the context's lists of sprites, one after another.
      assert.throws(() => {
        for (let at = host.out / 4; (at = host.words.indexOf(SPRITES, at)) >= 0;) {
          host.words[at] = 1;
          host.collide();
        }
      }, WebAssembly.RuntimeError);
      assert.match(host.error, /^a fault in hitmask, please report it: panicked at src\/.*\.rs:\d+/);
    });
  });
}
