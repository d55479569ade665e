// The page serves any reader: by keyboard, on a phone, in any script, and whatever the reviews hold.

import assert from "node:assert/strict";
import axe from "axe-core";
import { lines, readers } from "./exports.js";
import { SAMPLE, inBrowsers, saved, writeFile } from "./harness.js";
/** @import {Tab} from "./harness.js" */

/** @type {(tab: Tab) => Promise<boolean>} */
const tooWide = (tab) => tab.page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

inBrowsers("axe finds nothing serious in any view, and each fits a phone", async (tab) => {
  /** @type {(selector: string) => Promise<void>} */
  const check = async (selector) => {
    await tab.see(selector);
    for (const [width, scheme] of /** @type {const} */ ([[360, "dark"], [1280, "light"]])) {
      await tab.page.setViewport({ width, height: 900 });
      await tab.page.evaluate((wanted) => document.documentElement.style.setProperty("color-scheme", wanted), scheme);
      await tab.page.evaluate(`window.axe || ${axe.source}; 0`);
      const { violations } = /** @type {axe.AxeResults} */ (await tab.page.evaluate(`axe.run({ resultTypes: ["violations"], preload: false })`));
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), [], `${selector}, ${scheme}`);
      assert.equal(await tooWide(tab), false, `${selector} is too wide`);
    }
  };
  await tab.open();
  await check("#welcome");
  await tab.choose(SAMPLE);
  await check(".products");
  await tab.click("li.point .name");
  await check("dialog .reviews");
  await tab.back();
  await tab.listGone();
  await tab.click("nav a", "Compare");
  await check(".sides");
  await tab.click("nav a", "Codebook");
  await tab.click(".coded summary");
  await check(".coded form");
  await tab.click("[name=settings]");
  await check(".preview");
  await tab.upload(writeFile("readers.csv", readers(600)));
  await tab.click("nav a", "Changes");
  await tab.set({ since: "2024-09-01" });
  await check(".recent");
});

inBrowsers("markup shows as text, and the keyboard reaches the reviews", async (tab) => {
  const markup = "<img src=x onerror=console.error(1)></script><b>";
  await tab.page.setViewport({ width: 360, height: 740 });
  await tab.open();
  await tab.set({ text: lines("product\trating\treview", 24, (row) => (
    `${markup}${row % 2}\t4\tThe ${"wide".repeat(12)} is fine, &lt;script&gt;console.error(${row})&lt;/script&gt; says jo@example.com.`)) }, "#paste");
  await tab.click("#paste button");
  await tab.see(".products a", markup);
  await tab.page.focus(".products a");
  await tab.page.keyboard.press("Enter");
  await tab.see("#report h1", markup);
  await tab.page.keyboard.press("Tab");
  await tab.page.keyboard.press("Enter");
  await tab.see("dialog .text", "<script>console.error(0)</script> says [e-mail].");
  await tab.page.keyboard.press("Escape");
  await tab.listGone();
  assert.equal(await tab.page.evaluate(() => document.activeElement?.getAttribute("title")), "All reviews");
  for (const [page, shows] of [["Overview", ".products"], ["Compare", ".sides"]]) {
    await tab.click("nav a", page);
    await tab.see(shows, markup);
    assert.deepEqual([await tooWide(tab), await tab.page.$$eval("body img, body script", (all) => all.length)], [false, 0], page);
  }
});

inBrowsers("right-to-left text runs from the right", async (tab) => {
  await tab.open(saved("summarize", writeFile("kettles.csv", readers(12) + lines("", 12, (row) => (
    `غلاية الماء,1,2024-05-01,EG,c${row},البَطارية سيئة جدا ولا تعمل بعد ${row} أيام.`)).slice(1))));
  await tab.openProduct("غلاية");
  await tab.click(".size .link");
  await tab.see("dialog .text");
  await tab.type("dialog input", "البطارية");
  await tab.see("dialog .found", "12 of 12");
  for (const selector of ["h1", ".sentences .quote span", "dialog .text"]) assert.equal(await tab.page.$eval(selector, (each) => getComputedStyle(each).direction), "rtl", selector);
  const gap = await tab.page.$eval("dialog .text", (text) => text.getBoundingClientRect().right - (text.querySelector(".hit")?.getBoundingClientRect().right ?? 0));
  assert.ok(gap < 2, `the first word is ${gap} px from the right`);
});
