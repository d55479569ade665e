// No work is lost: Back, a reload and a link keep the reader's place, and a list can be taken away whole.

import assert from "node:assert/strict";
import { lamps, lines, readers } from "./exports.js";
import { SAMPLE, inBrowsers, newTab, saved, writeFile } from "./harness.js";

inBrowsers("a reload and Back come to the same report, until the user clears it", async (tab) => {
  await tab.upload(SAMPLE);
  await tab.see("#report h1", "All 3 products");
  await tab.back();
  await tab.see("#kept", "reviews.csv");
  await tab.forward();
  await tab.openProduct("Kettle");
  await tab.applySettings({ sentences: "2" });
  const report = await tab.see("#report main", "Kettle");
  assert.equal((await tab.texts(".sentences li")).length, 2);
  await tab.page.reload();
  assert.equal(await tab.see("#report main", "Kettle"), report);

  await tab.click("[name=settings]");
  await tab.see(".preview");
  await tab.page.reload();
  await tab.see(".preview");
  assert.equal(await tab.page.$eval("input[name=sentences]", (box) => box.value), "2");
  await tab.back();
  assert.equal(await tab.see("#report main", "Kettle"), report);

  const address = await tab.address();
  await tab.click("[name=new]");
  await tab.click("#kept button");
  await tab.gone("#kept");
  await tab.open(address);
  await tab.see("#problem", "does not have the files");
});

inBrowsers("an upload is forgotten after a day", async (tab) => {
  await tab.upload(SAMPLE);
  await tab.see("#report h1");
  await tab.page.evaluateOnNewDocument(() => {
    const tomorrow = Date.now() + 25 * 60 * 60 * 1000;
    Date.now = () => tomorrow;
  });
  await tab.page.reload();
  await tab.see("#problem", "does not have the files");
});

inBrowsers("an address opens the same comparison and the same list", async (tab) => {
  const file = writeFile("readers.csv", readers(400));
  const setUp = async () => {
    await tab.click("nav a", "Compare");
    await tab.set({ kind: "period", within: "=Lark", "A until": "2024-08-31", "B from": "2024-09-01" });
    await tab.see(".sides", "1 Sep 2024");
    await tab.click(".pair.b");
    await tab.see("dialog .found");
    await tab.type("dialog input", "screen");
    return [await tab.see("dialog", "with “screen”"), await tab.see("main")];
  };
  await tab.open(saved("summarize", file));
  let want = await setUp();
  await tab.open(await tab.address());
  assert.deepEqual([await tab.see("dialog"), await tab.see("main")], want);
  await tab.closeList();
  assert.doesNotMatch(await tab.address(), /reviews\?/);

  await tab.upload(file);
  await tab.applySettings({ where: "country", "where-test": "!=", "where-value": "US" });
  want = await setUp();
  const colleague = await newTab(tab.browser);
  await colleague.open(await tab.address());
  await colleague.see("#problem", "Drop them here");
  await colleague.choose(file);
  assert.deepEqual([await colleague.see("dialog"), await colleague.see("main")], want);
  await colleague.page.browserContext().close();
});

inBrowsers("Back closes a list, and returns to the same place among many products", async (tab) => {
  await tab.open(saved("summarize", writeFile("lamps.csv", lamps)));
  await tab.click("nav a", "Products");
  await tab.click("th button", "Product");
  await tab.click(".more");
  await tab.page.evaluate(() => document.querySelectorAll(".products a")[100].scrollIntoView({ block: "center" }));
  const place = await tab.page.evaluate(() => scrollY);
  await tab.openProduct("Lamp 100");
  await tab.click(".size .link");
  await tab.see("dialog .found", "12 reviews");
  await tab.back();
  await tab.listGone();
  await tab.click(".size .link");
  // Until the address has left the list, the page behind takes no click, and a second click on Close goes back no further.
  assert.ok(await tab.page.$eval("dialog button[name=close]", (close) => {
    close.click();
    close.click();
    return close.closest("dialog")?.open;
  }));
  await tab.listGone();
  await tab.see("h1", "Lamp 100");
  await tab.back();
  await tab.see(".products", "Lamp 124");
  await tab.page.waitForFunction((y) => y > 1000 && Math.abs(scrollY - y) < 2, {}, place);
});

inBrowsers("a list is copied, saved and printed whole", async (tab) => {
  await tab.open(saved("summarize", writeFile("lids.csv", lines("rating,review", 130, (row) => `1,"=The lid, no. ${row}, is ""très"" terrible."`))));
  await tab.click(".size .link");
  const { name, text } = await tab.saveBy("dialog [name=save]");
  const rows = text.trimEnd().split("\r\n");
  assert.deepEqual([name, rows.length, rows[0]], ["All reviews.csv", 131, "\ufeffproduct,file,row,date,rating,sentiment,marked,text"]);
  assert.equal(rows[130], `,,131,,1,negative,,"'=The lid, no. 129, is ""très"" terrible."`);

  await tab.click("dialog [name=copy]");
  await tab.see("dialog .found", "Copied 130 reviews");
  await tab.page.evaluate(() => addEventListener("paste", (event) => {
    document.title = `${event.clipboardData?.getData("text").trimEnd().split("\n").filter((row) => row.split("\t").length === 8).length} rows`;
    event.preventDefault();
  }));
  await tab.page.focus("dialog input");
  await tab.page.keyboard.down("Control");
  await tab.page.keyboard.press("v");
  await tab.page.keyboard.up("Control");
  await tab.page.waitForFunction(() => document.title.endsWith(" rows"));
  assert.equal(await tab.page.title(), "131 rows");

  const pages = Buffer.from(await tab.page.pdf()).toString("latin1").match(/\/Type\s*\/Page\b/g)?.length;
  assert.equal((await tab.texts(".reviews li")).length, 130);
  assert.ok(pages === undefined || pages >= 8, `${pages} pages`); // Some writers of PDF compress the list of pages.
});

inBrowsers("a printed report keeps its shading and its bars", async (tab, t) => {
  if (tab.browser !== "chromium") return t.skip("only Chromium can be asked to lay a page out as for print");
  await tab.open(saved("summarize", SAMPLE));
  await tab.page.emulateMediaType("print");
  /** @type {(selector: string) => Promise<string>} */
  const inked = (selector) => tab.page.$eval(selector, (each) => getComputedStyle(each).getPropertyValue("print-color-adjust"));
  assert.equal(await inked(".volume"), "exact");
  await tab.page.evaluate(() => (location.hash = "#compare"));
  await tab.see(".differs");
  assert.equal(await inked(".differs"), "exact");
});
