// Saves a picture of the sample's report, at its largest product, to the file that is named.

import { SAMPLE, cleanUp, newTab, saved } from "./harness.js";

try {
  const tab = await newTab("chromium");
  await tab.page.setViewport({ width: 1120, height: 900 });
  await tab.open(saved("summarize", SAMPLE));
  await tab.click(".products a");
  await tab.see(".kicker", "All products");
  await tab.page.mouse.move(0, 0);
  // It ends under the praise.
  const height = await tab.page.$$eval("main .card", (cards) => Math.round(cards[1].getBoundingClientRect().bottom + scrollY + 16));
  await tab.page.screenshot({ path: process.argv[2], clip: { x: 0, y: 0, width: 1120, height } });
} finally {
  await cleanUp();
}
