// The built-in art. It is drawn into PNG files, which then take the same way as a visitor's own.

import { offscreen } from "./dom.js";
import { polar } from "./geometry.js";

/** An SVG path, and the colour that it is filled with by the even-odd rule. */
type Layer = readonly [path: string, color: string];

interface Drawing {
  readonly width: number;
  readonly height: number;
  /** The first is the silhouette, and the others show only inside it. */
  readonly layers: readonly [Layer, ...Layer[]];
}

const circle = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** A polygon around (centre, centre), whose corners go through `radii` again and again. */
function radial(centre: number, corners: number, radii: readonly number[]): string {
  const points = Array.from({ length: corners }, (_, i) => {
    const { x, y } = polar(radii[i % radii.length] ?? 0, (i / corners - 0.25) * 2 * Math.PI);
    return `${centre + x} ${centre + y}`;
  });
  return `M${points.join("L")}z`;
}

const HILLS = "M2 30Q20 16 44 22T92 24Q116 22 134 9T176 10Q196 24 216 22T246 30";

const DRAWINGS = {
  island: { width: 248, height: 76, layers: [
    [`${HILLS}L236 42 214 47 200 60 176 58 158 74 136 64 112 71 92 59 66 64 46 49 18 45z
      M138 38q10-14 28-9t14 14-24 8-18-13z`, "#8a6647"],
    ["M0 38Q40 32 80 44T160 42 248 36V76H0z", "#6f5039"],
    ["M0 50Q50 46 90 56T170 54 248 48V76H0z", "#553e30"],
    [circle(52, 36, 3) + circle(104, 40, 4) + circle(118, 58, 3) + circle(206, 35, 3) + circle(76, 52, 2), "#a8937e"],
    ["M0 0V36Q20 23 44 29T92 31Q116 29 134 16T176 17Q196 31 216 29T248 36V0z", "#3f9b55"],
    ["M0 0V34Q20 19 44 25T92 27Q116 25 134 12T176 13Q196 27 216 25T248 34V0z", "#74d06b"],
  ] },
  gear: { width: 64, height: 64, layers: [
    [radial(32, 40, [31, 31, 23, 23]) + circle(32, 32, 10), "#a9b8d0"],
    [circle(32, 32, 19), "#6c7e9f"],
    [circle(32, 32, 13), "#d5deed"],
  ] },
  ship: { width: 64, height: 44, layers: [
    ["M63 22Q52 12 32 13L14 1H4l9 14-7 2v10l7 2-9 14h10l18-12q20 1 31-9z", "#e9f0fa"],
    ["M0 23H64V44H0z", "#bac8de"],
    ["M0 0H32V13L13 15H0zM0 44H32V31L13 29H0zM56 0h8v44h-8z", "#3e8ef0"],
    ["M0 16H11V28H0z", "#ffb13d"],
    [circle(40, 22, 5.5), "#1f3a68"],
    [circle(41, 21, 3), "#7fe3ff"],
  ] },
  moon: { width: 44, height: 48, layers: [
    ["M28 1A23 23 0 1 0 43 38 21 21 0 0 1 28 1z", "#cdbcff"],
    [circle(9, 22, 3) + circle(17, 37, 3.5) + circle(13, 11, 2) + circle(28, 43, 1.5), "#9d88e0"],
  ] },
  key: { width: 58, height: 24, layers: [
    [`M22.6 9A11 11 0 1 0 22.6 15H40v7h5v-7h4v7h5v-7h3V9z${circle(12, 12, 5)}`, "#ffd257"],
    ["M0 13H58V24H0z", "#e0a52e"],
  ] },
  star: { width: 36, height: 36, layers: [
    [radial(18, 10, [17, 9.5]), "#43d9c0"],
    [radial(18, 10, [9, 5]), "#c5fff3"],
  ] },
} as const satisfies Record<string, Drawing>;

export type ArtName = keyof typeof DRAWINGS;

export async function drawArt(name: ArtName): Promise<File> {
  const { width, height, layers }: Drawing = DRAWINGS[name];
  const context = offscreen(width, height);
  for (const [path, color] of layers) {
    context.fillStyle = color;
    context.fill(new Path2D(path), "evenodd");
    context.globalCompositeOperation = "source-atop";
  }
  const png = await new Promise<Blob | null>((resolve) => context.canvas.toBlob(resolve));
  if (!png) throw new Error(`this browser could not draw the ${name}`);
  return new File([png], `${name}.png`, { type: png.type });
}
