// Points can be renamed, merged, added and corrected, and the codebook saved and loaded.

import assert from "node:assert/strict";
import { lines } from "./exports.js";
import { SAMPLE, chorusJSON, inBrowsers, writeFile } from "./harness.js";
/** @import {Tab} from "./harness.js" */

const FAULTS = ["The battery runs out far too quickly", "It stopped working after two months", "The delivery was very late", "The zorblax is terrible"];
const reviews = lines("rating,review", 100, (row) => `1,${row === 0 ? "My patience runs out quickly with this battery charger" : FAULTS[row % 4]}. Order ${row}.`);
const BOOK = `version: 1
points:
  - {id: battery, name: The battery runs out quickly, polarity: negative, keywords: [battery]}
  - {id: dies, name: Stops working after a few months, polarity: negative}
  - {id: late, name: Delivery is late, polarity: negative}
`;

/** @type {(tab: Tab, id: string) => Promise<string>} */
async function unfold(tab, id) {
  await tab.click(`[data-id=${id}] summary`);
  return `[data-id=${id}]`;
}

inBrowsers("the points found can be edited", async (tab) => {
  await tab.upload(writeFile("reviews.csv", reviews));
  await tab.click("nav a", "Codebook");
  await tab.click(".coded summary");
  await tab.set({ name: "My own name" }, ".coded");
  await tab.click(".coded .primary");
  await tab.see("[name=drop-book]");
  const [, count] = (await tab.see(".coded", "My own name")).match(/My own name\s+([1-9]\d*) reviews/) ?? [];
  await tab.click("nav a", "Overview");
  assert.match(await tab.see("li.point", "My own name"), new RegExp(`My own name\\s+${count}\\b`));
});

inBrowsers("a codebook is loaded, edited, kept over a reload and saved", async (tab) => {
  const file = writeFile("reviews.csv", reviews);
  await tab.upload(file);
  await tab.click("nav a", "Codebook");
  /** @type {(text: string) => Promise<void>} */
  const load = async (text) => (await tab.page.waitForSelector("input[name=load]"))?.uploadFile(writeFile("book.yaml", text));
  await load(BOOK.replace("polarity: negative}", "polarity: sad}"));
  await tab.see("[role=alert]", "line 4");
  await load(BOOK);
  await tab.see("[data-id=battery] + .link", "25 reviews");

  await tab.click("[data-id=battery] + .link");
  await tab.type("dialog input", "patience");
  await tab.see("dialog .found", "1 of 25");
  await tab.click("dialog [name=not-this]");
  await tab.see("dialog .found", "0 of 24");
  await tab.closeList();

  await tab.set({ name: "Flat too soon" }, await unfold(tab, "battery"));
  await tab.click("[data-id=battery] .primary");
  assert.match(await tab.see(".coded", "Flat too soon"), /Flat too soon\s+24 reviews/);
  await tab.set({ into: "battery" }, await unfold(tab, "dies"));
  await tab.click("[data-id=dies] [name=merge]");
  await tab.see("[data-id=battery] + .link", "49 reviews");
  await tab.click(`${await unfold(tab, "late")} [name=delete]`);
  await tab.gone("[data-id=late]");
  await tab.see("[data-id=battery]");
  await tab.back();
  await tab.see("[data-id=late]");
  await tab.type("[name=add-negative]", "The zorblax is terrible\n");
  await tab.see("[data-id=the-zorblax-is-terrible] + .link", "25 reviews");

  await tab.page.reload();
  await tab.see("[data-id=battery] + .link", "49 reviews");
  const { points } = chorusJSON("summarize", file, "--codebook", (await tab.saveBy("[name=save-book]")).file).groups[0];
  assert.deepEqual(Object.fromEntries(points.map((/** @type {any} */ point) => [point.id, point.documents])), { battery: 49, late: 25, "the-zorblax-is-terrible": 25 });
});

inBrowsers("a review can be taken from a point that was found in one product", async (tab) => {
  await tab.upload(SAMPLE);
  await tab.openProduct("Kettle");
  await tab.click("li.point .name");
  const [title, [first]] = [await tab.see("dialog h2"), await tab.texts("dialog .facts")];
  await tab.click("dialog [name=not-this]");
  await tab.page.waitForFunction((row) => location.search.includes("book=") && document.querySelector("dialog .reviews li")
    && ![...document.querySelectorAll("dialog .facts")].some((each) => /** @type {HTMLElement} */ (each).innerText === row), {}, first);
  assert.equal(await tab.see("dialog h2"), title);
  await tab.see(".unmade", "In 0 reviews");
  await tab.back();
  await tab.see("dialog .facts", first);
});
