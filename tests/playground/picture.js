// Takes the README's picture of the playground, and writes it to the path that is given.

import { openPlayground } from "./visitor.js";

const playground = await openPlayground();
try {
  await playground.visit(async (visitor, page) => {
    await visitor.choose("Dig");
    await visitor.drag([70, 122], [84, 140], [110, 146]);
    await visitor.choose("Move");
    await visitor.settle();
    await page.screenshot({ path: process.argv[2] });
  }, { viewport: { width: 1380, height: 810 } });
} finally {
  await playground.close();
}
