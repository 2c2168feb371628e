// tests/same/main.c and saving.c

import { World } from "../hitmask.js";
import { playBodies } from "./bodies.js";
import { mix, mixBytes, mixEvents, seen, takeHash } from "./hashing.js";
import { playMotion } from "./motion.js";
import { playScene } from "./scene.js";
import { playShapes } from "./shapes.js";

function mixWorld(world) {
  mixBytes(world.save());
  mix("q", world.checksum());
}

function mixCopy(copy) {
  mixWorld(copy);
  const loaded = copy.snapshot();
  mixEvents(copy.events(), {});
  mixWorld(copy);
  loaded.restore();
  loaded.remove();
}

/** Plays the scenes in an empty world. Gives the hashes by the names of their files in tests/same. */
export async function playAll(world) {
  const hashes = { "saving-hash": 0n };
  for (const [name, play] of [["hash", playScene], ["bodies-hash", playBodies], ["motion-hash", playMotion]]) {
    const copy = await World.create();
    copy.load(world.save());
    const before = world.snapshot();
    hashes[name] = play(world);

    mix("q", hashes["saving-hash"]);
    mixWorld(world);
    const changes = world.saveChanges(before);
    mixBytes(changes);
    copy.loadChanges(changes);
    mixCopy(copy);
    copy.load(world.save());
    mixCopy(copy);
    mixBytes(world.textures.at(-1).save());
    hashes["saving-hash"] = takeHash();
  }
  hashes["shapes-hash"] = playShapes(world);
  // The last two scenes count in here too, but do not hash it.
  takeHash(seen);
  return Object.fromEntries(Object.entries(hashes).map(([name, hash]) => [name, hash.toString(16).padStart(16, "0")]));
}
