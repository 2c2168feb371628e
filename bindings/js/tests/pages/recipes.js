// Each check compares a recipe's world with its picture. Those of the engines then add harder sprites, and do it again.

import { Assets, Container, Sprite } from "pixi.js";
import { canvasOf } from "./art.js";

function compare(world, picture) {
  const { width, height } = picture;
  const copy = canvasOf(width, height, (context) => context.drawImage(picture, 0, 0));
  const shown = copy.getContext("2d").getImageData(0, 0, width, height).data;
  const covered = world.draw({ x: 0, y: 0, width, height }).data;
  let drawn = 0, differing = 0;
  for (let alpha = 3; alpha < shown.length; alpha += 4) {
    drawn += shown[alpha] >= 128;
    differing += (shown[alpha] >= 128) !== (covered[alpha] > 0);
  }
  return { drawn, differing, pairs: world.collisions().length, tinted: world.sprites[0].data.tint === 0xff8080 };
}

export function checkCanvas({ world, canvas }) {
  return [compare(world, canvas.canvas)];
}

export async function checkPhaser({ world, game, track }) {
  const nextPicture = () => new Promise((resolve) => {
    game.events.once("postrender", () => resolve(world.sprites.length > 0 && compare(world, game.canvas)));
  });
  while (!await nextPicture());
  const first = await nextPicture();

  if (!game.renderer.gl) throw new Error("Phaser has no WebGL");
  const [scene] = game.scene.scenes;
  scene.load.atlas("atlas", "atlas.png", "atlas.json");
  await new Promise((resolve) => scene.load.once("complete", resolve).start());
  const images = ["trimmed", "pivoted"].flatMap((frame, i) => [
    scene.add.sprite(150 + 60 * i, 30.3, "atlas", frame).setRotation(i),
    scene.add.image(150.3 + 60 * i, 80, "atlas", frame).setOrigin(0.2, 0.9).setFlip(true, i > 0).setScale(1.5, 1),
  ]);
  const nested = [
    scene.add.image(0, 0, "ship").setFlipY(true),
    scene.add.image(40, 5, "atlas", "trimmed").setAngle(30),
  ];
  scene.add.container(80, 140, nested).setRotation(0.3).setScale(2, 1.25);
  [...images, ...nested].forEach(track);
  await nextPicture();
  images[0].setTexture("ship");
  world.sprites[1].data.destroy();
  nested[0].x += 25;
  return [first, await nextPicture()];
}

export async function checkPixi({ world, app, track }) {
  const AFTER_RENDERING = -50;
  const nextPicture = () => new Promise((resolve) => {
    app.ticker.addOnce(() => resolve(compare(world, app.canvas)), undefined, AFTER_RENDERING);
  });
  const first = await nextPicture();

  if (!app.renderer.gl) throw new Error("PixiJS has no WebGL");
  const { textures } = await Assets.load({ src: "atlas.json", data: { textureOptions: { scaleMode: "nearest" } } });
  const nest = app.stage.addChild(new Container({ x: 80, y: 140, rotation: 0.3, scale: { x: 2, y: 1.25 } }));
  const views = [textures.trimmed, textures.turned].flatMap((texture, i) => [
    app.stage.addChild(new Sprite({ texture, x: 170 + 60 * i, y: 20.3, rotation: i, skew: { x: 0.3, y: 0 } })),
    app.stage.addChild(new Sprite({ texture, x: 190.3 + 60 * i, y: 90.2, anchor: { x: 0.2, y: 0.9 }, scale: -1.5 })),
    nest.addChild(new Sprite({ texture, x: 40 * i, anchor: 0.5, pivot: { x: 3, y: 1 }, angle: 30 * i })),
  ]);
  views.forEach(track);
  await nextPicture();
  views[0].texture = textures.turned;
  world.sprites[1].data.destroy();
  views[2].x += 25;
  return [first, await nextPicture()];
}
