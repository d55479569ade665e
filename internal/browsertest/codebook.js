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
  await tab.click("li.point + li.point .name");
  const name = await tab.see("dialog h2");
  await tab.click("dialog .edit-point");
  assert.equal(await tab.see("details[open] summary"), name);
  await tab.set({ name: "My own name" }, "details[open]");
  await tab.click("details[open] .primary");
  await tab.see("[name=drop-book]");
  await tab.see("details[open] summary", "My own name");
  const count = Number.parseInt(await tab.see("details[open] + .link"));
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
  await tab.see("[data-id=battery] + .link", "was 24");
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

inBrowsers("a point that the codebook lacks is added as it is drafted, and not by its name alone", async (tab) => {
  await tab.upload(writeFile("reviews.csv", reviews));
  await tab.click("nav a", "Codebook");
  await (await tab.page.waitForSelector("input[name=load]"))?.uploadFile(writeFile("book.yaml", BOOK.replace(/.*id: dies.*\n/, "")));
  await tab.see("[name=drop-book]");
  await tab.click(".coded span .button", "Add");
  await tab.click(".coded:nth-child(3) summary");
  assert.ok(FAULTS.includes((await tab.page.$eval("details[open] textarea[name=examples]", (box) => box.value)).split(".")[0]));
});

inBrowsers("a merged point keeps nearest to the reviews of its parts", async (tab) => {
  const parts = [{ id: "sound", name: "The sound is poor", match: "loosest" }, { id: "battery", name: "The battery runs out quickly", match: "strictest" }];
  const matches = ["strictest", "stricter", "strict", "normal", "loose", "looser", "loosest"];
  const wholes = matches.map((match) => ({ id: match, name: match, means: parts.map(({ name }) => name), match }));
  /** @type {(points: object[]) => string} */
  const bookOf = (points) => writeFile("book.json", JSON.stringify({ version: 1, points: points.map((point) => ({ ...point, polarity: "negative" })) }));
  /** @type {{sentences: {row: number, points?: string[]}[]}} */
  const { sentences } = chorusJSON("sentences", SAMPLE, "--codebook", bookOf([...parts, ...wholes]));
  /** @type {(...ids: string[]) => number[]} */
  const rowsOf = (...ids) => [...new Set(sentences.filter(({ points }) => points?.some((id) => ids.includes(id))).map(({ row }) => row))];
  const either = rowsOf("sound", "battery");
  const astray = matches.map((match) => 2 * new Set([...rowsOf(match), ...either]).size - rowsOf(match).length - either.length);

  await tab.upload(SAMPLE);
  await tab.click("nav a", "Codebook");
  await (await tab.page.waitForSelector("input[name=load]"))?.uploadFile(bookOf(parts));
  await tab.see("[name=drop-book]");
  await tab.set({ into: "sound" }, await unfold(tab, "battery"));
  await tab.click("[data-id=battery] [name=merge]");
  await tab.gone("[data-id=battery]");
  await unfold(tab, "sound");
  const match = await tab.page.$eval("select[name=match]", (choice) => choice.value || "normal");
  assert.equal(astray[matches.indexOf(match)], Math.min(...astray), `${match}, of ${astray}`);
});

inBrowsers("a review can be taken from a point that was found in one product", async (tab) => {
  await tab.upload(SAMPLE);
  await tab.openProduct("Kettle");
  await tab.click("li.point .name");
  const [title, [, , , fourth]] = [await tab.see("dialog h2"), await tab.texts("dialog .facts")];
  await tab.page.setViewport({ width: 1280, height: 400 });
  await tab.click("dialog li:nth-child(4) [name=not-this]");
  await tab.page.waitForFunction((row) => location.search.includes("book=") && document.querySelector("dialog .reviews li")
    && ![...document.querySelectorAll("dialog .facts")].some((each) => /** @type {HTMLElement} */ (each).innerText === row), {}, fourth);
  assert.equal(await tab.see("dialog h2"), title);
  assert.ok(await tab.page.$eval("dialog .scroll", (list) => list.scrollTop > 0), "the list has gone back to its top");
  await tab.see(".unmade", "In 0 reviews");
  await tab.back();
  await tab.see("dialog .facts", fourth);
});
