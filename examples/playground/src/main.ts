// hitmask's playground. `make playground` builds and serves it.

import { World } from "hitmask";
import { App } from "./app.js";
import { SCENE_OPTIONS } from "./code.js";
import { byId } from "./dom.js";
import { failure, listenToPanel, showMessages } from "./panel.js";
import { Scene } from "./scene.js";
import { Stage } from "./stage.js";
import { Stress } from "./stress.js";

listenToPanel();
try {
  const stage = new Stage(byId("stage", HTMLCanvasElement));
  const scene = new Scene(await World.create(SCENE_OPTIONS));
  await scene.addBuiltInArt();
  new App(scene, new Stress(await World.create(), stage), stage).start();
} catch (error) {
  showMessages([failure("The playground could not start", error)]);
}
