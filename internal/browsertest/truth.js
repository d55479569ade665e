// What the report says is whole and true, and leaks nothing.

import assert from "node:assert/strict";
import { lines, readers } from "./exports.js";
import { SAMPLE, chorus, chorusJSON, inBrowsers, inProject, saved, writeFile } from "./harness.js";

inBrowsers("the worst complaints are shown, and every count opens its rows", async (tab) => {
  await tab.upload(SAMPLE);
  await tab.see("#report h1", "All 3 products");
  const { themes } = chorusJSON("summarize", SAMPLE, "--themes", "30").overall;
  const shown = await tab.texts("li.theme .name b");
  for (const { name } of themes.sort((/** @type {any} */ a, /** @type {any} */ b) => b.negative - a.negative).slice(0, 3)) assert.ok(shown.includes(name), name);
  assert.equal((await tab.texts("main h2"))[0], "Complaints");
  await tab.checkCounts();
  await tab.open(`file://${(await tab.download("html")).file}`);
  await tab.openProduct("Kettle");
  await tab.checkCounts();
  assert.equal(await tab.page.evaluate(() => performance.getEntriesByType("resource").length), 0);
});

inBrowsers("a point opens with its clause marked, and has a chart", async (tab) => {
  const book = writeFile("book.yaml", "version: 1\npoints:\n  - {id: dies, name: It stopped working after a few months, polarity: negative}\n");
  await tab.open(saved("summarize", "--codebook", book, writeFile("lark.csv", lines("rating,date,review", 60, (row) => (
    `2,2024-0${1 + row % 3}-1${row % 9},"Number ${row} looks très chic 🙂 on the shelf${row % 3 ? ", but it stopped working after a few months" : ""}."`)))));
  await tab.click("li.point .name", "after a few months");
  await tab.see("dialog .found", "40 reviews");
  assert.equal((await tab.texts("dialog mark"))[0], "but it stopped working after a few months.");
  await tab.page.keyboard.press("Escape");
  await tab.listGone();
  await tab.click("button.spark.negative");
  await tab.see(".readout", "20 of 20 reviews");
  await tab.open(await tab.address());
  const columns = await tab.page.$$eval(".period", (all) => all.map((column) => column.ariaLabel?.match(/(\d+) of/)?.[1]));
  assert.equal(columns.reduce((sum, count) => sum + Number(count), 0), 40);
  await tab.click(".period:last-child");
  await tab.see("dialog .found", "20 reviews");
});

inBrowsers("a spike, and ratings with no text, open their rows", async (tab) => {
  await tab.open(saved("summarize", inProject("testdata/faults/past-spike.csv")));
  await tab.see(".changes", "in Jun 2025 to Jul 2025, was");
  await tab.see(".changes", "then back to");
  await tab.checkCounts();
  await tab.open(saved("summarize", inProject("testdata/faults/stars-without-text.csv")));
  await tab.see(".ratings figcaption", "4.2 on a scale of 1 to 5, from 100 ratings");
  await tab.checkCounts();
});

inBrowsers("the page compares as the command does", async (tab) => {
  const [, kettle, earbuds] = ["", "Kettle", "Earbuds"].map((word) => chorusJSON("summarize", SAMPLE).groups.find((/** @type {any} */ g) => g.group.includes(word)).group);
  const want = chorusJSON("compare", SAMPLE, "--a", earbuds, "--b", kettle);
  const themes = want.themes.map((/** @type {any} */ theme) => theme.name);
  /** @type {(sides: any) => string[]} */
  const titles = (sides) => ["a", "b"].map((side) => `${side.toUpperCase()}: ${sides[side].documents} of ${want[side].documents} reviews`);
  const pick = async () => {
    await tab.click("nav a", "Compare");
    await tab.set({ a: `=${earbuds}`, b: `=${kettle}` });
    await tab.see(".sides", kettle);
    assert.deepEqual((await tab.texts(".contrast:not(.statements) tbody th")).sort(), themes.toSorted());
    assert.doesNotMatch(await tab.see(".result"), /parking/i);
    await tab.checkCounts();
  };
  await tab.upload(SAMPLE);
  await pick();
  assert.deepEqual(await tab.page.$$eval(".statements .pair", (all) => all.map((each) => each.getAttribute("title"))), want.points.flatMap(titles));
  const download = await tab.download("markdown");
  assert.deepEqual([download.name, download.text], ["reviews-comparison.md", chorus("compare", SAMPLE, "--a", earbuds, "--b", kettle, "--format", "markdown")]);
  await tab.open(`file://${(await tab.download("html")).file}`);
  await tab.checkCounts();
  await tab.open(saved("summarize", SAMPLE));
  await pick();
});

inBrowsers("a point's figures can be reconciled from page to page", async (tab) => {
  const { groups, overall } = chorusJSON("summarize", SAMPLE);
  const [{ name, documents }, [change]] = [overall.points[0], overall.trend.point_changes];
  await tab.upload(SAMPLE);
  await tab.see(".point.legend", `Of ${overall.documents} reviews`);
  assert.match(await tab.see("li.point", name), new RegExp(`${documents}\\s+reviews\\s+[\\d.]+%`));
  await tab.see(".change", `${change.after.documents} of ${change.after.of} (`);
  await tab.see(".change", `was ${change.before.documents} of ${change.before.of} (`);

  // The further points open their rows too.
  const shown = (await tab.texts("li.point")).length;
  await tab.click(".further summary");
  await tab.see(".further li.point");
  assert.equal((await tab.texts("li.point")).length, shown + Number.parseInt(await tab.see(".further summary")));
  await tab.checkCounts();

  const sides = groups.slice(-2);
  const { points } = chorusJSON("compare", SAMPLE, "--a", sides[0].group, "--b", sides[1].group);
  await tab.click("nav a", "Compare");
  await tab.set({ a: `=${sides[0].group}`, b: `=${sides[1].group}` });
  await tab.see(".sides", sides[0].group);
  const rows = await tab.texts(".statements tr");
  for (const [row, point] of points.entries()) {
    for (const [side, which] of ["a", "b"].entries()) {
      assert.ok(rows[row].includes(`${point[which].documents} of ${point[which].of} (`), rows[row]);
      const own = sides[side].points.find((/** @type {any} */ each) => each.name === point.name);
      if (own) assert.equal(rows[row].includes(` ${own.documents} in ${which.toUpperCase()}`), own.documents !== point[which].documents, rows[row]);
    }
  }
  await tab.page.setViewport({ width: 360, height: 740 });
  assert.ok(await tab.page.$eval(".statements th", (each) => each.clientWidth > 240), "a point's name has no room on a phone");
});

inBrowsers("too few reviews are not said to be alike", async (tab) => {
  const file = writeFile("few.csv", readers(36));
  for (const open of [() => tab.upload(file), () => tab.open(saved("summarize", file))]) {
    await open();
    await tab.click("nav a", "Compare");
    await tab.set({ b: "=Wren" });
    await tab.see(".sides", "9 reviews");
    await tab.see(".result", "too few reviews to compare");
    await tab.set({ kind: "period", "A from": "2020-01-01", "A until": "2020-02-01" });
    await tab.see(".sides", "0 reviews");
    await tab.see(".result", "too few reviews to compare");
  }
  // A download is never of the comparison before.
  await tab.upload(file);
  await tab.click("nav a", "Compare");
  await tab.see(".sides");
  await tab.set({ b: "=Lark" });
  await tab.see(".result", "in common");
  await tab.click(".menu summary");
  await tab.click(".menu [name=csv]");
  await tab.see(".status", "pick two sides");
});

inBrowsers("a filter is named on the report and in every download", async (tab) => {
  await tab.upload(SAMPLE);
  await tab.applySettings({ where: "rating", "where-test": "<=", "where-value": "3" });
  const { rows, of } = chorusJSON("summarize", SAMPLE, "--where", "rating<=3").filter;
  await tab.see(".filter", `Filtered to rating<=3: ${rows} of ${of} rows.`);
  for (const format of ["markdown", "csv"]) assert.match((await tab.download(format)).text, new RegExp(`=3: ${rows} of ${of} rows`));
  assert.deepEqual(JSON.parse((await tab.download("json")).text).filter, { where: ["rating<=3"], rows, of });
  await tab.open(`file://${(await tab.download("html")).file}`);
  await tab.see(".filter", `${rows} of ${of} rows`);
});

inBrowsers("every download is masked until the user says otherwise", async (tab) => {
  await tab.upload(writeFile("mail.csv", lines("customer,review", 12, (row) => `customer-${row},Write to jo@example.com as hinge number ${row} broke.`)));
  for (const format of ["html", "markdown", "csv", "json"]) assert.doesNotMatch((await tab.download(format)).text, /example\.com|customer-1/, format);
  await tab.click(".size .link");
  assert.doesNotMatch((await tab.saveBy("dialog [name=save]")).text, /example\.com/);
  await tab.closeList();
  await tab.click("[name=settings]");
  await tab.click(".actions .check");
  await tab.click(".settings .primary");
  await tab.see(".sentences", "jo@example.com");
  assert.match((await tab.download("csv")).text, /jo@example\.com/);
});

inBrowsers("a search passes over accents and the shape of quotes, and marks what it finds", async (tab) => {
  const texts = ["I can’t open the lid.", "You can't fault it.", "La SÉCURITÉ est mauvaise.", "Aucune se\u0301curite\u0301 du tout.", "It is fine. Really fine."];
  await tab.open(saved("summarize", writeFile("a.txt", texts.join("\n"))));
  await tab.click(".size .link");
  for (const [typed, ...hits] of [["can't", "can’t", "can't"], ["securite", "SÉCURITÉ", "sécurité"], ["fine. really", "fine. Really"]]) {
    await tab.page.$eval("dialog input", (box) => box.select());
    await tab.page.keyboard.type(typed);
    await tab.see("dialog .found", `${hits.length} of 5 reviews with “${typed}”`);
    assert.deepEqual((await tab.texts("mark.hit")).map((hit) => hit.normalize()), hits);
  }
});

inBrowsers("a report too large to hold all the text says what a search covers", async (tab) => {
  const file = writeFile("long.csv", lines("review", 1300, (row) => `Number ${row} has a bad ${"abcdefghijklmnopqrstuvwxyz ".repeat(330)}lid.`));
  await tab.open(saved("summarize", file, "--themes", "0", "--method", "lead"));
  await tab.see("footer", "a search covers only that text");
  await tab.open(`${await tab.address()}#overview/reviews?search=bad`);
  assert.match(await tab.see("dialog .found"), /^(1,\d+) of the \1 reviews with text here/);
  await tab.upload(file);
  await tab.see("#report footer", "Counts are");
  await tab.page.evaluate(() => (location.hash = "#overview/reviews?search=bad"));
  await tab.see("dialog .found", "1,300 of 1,300 reviews");
});

inBrowsers("what changed is what the command finds, and opens its rows", async (tab) => {
  const file = writeFile("readers.csv", readers(600));
  const [change] = chorusJSON("changes", file, "--since", "2024-09-01").changes;
  await tab.upload(file);
  await tab.click("nav a", "Changes");
  await tab.see(".changed", "Lark");
  await tab.set({ since: "2024-09-01" });
  await tab.see(".result", "Since 1 Sep 2024");
  await tab.see(".recent li", `${change.name}\n\n${change.after.documents} of ${change.after.of}`);
  const summarized = chorusJSON("summarize", file, "--points", "30").overall.points.find((/** @type {any} */ point) => point.name === change.name);
  const recounted = Boolean(summarized) && summarized.documents !== change.before.documents + change.after.documents;
  assert.equal((await tab.see(".recent li:first-child")).includes("The summary counts"), recounted);
  await tab.checkCounts();
  const { name, file: report } = await tab.download("html");
  assert.equal(name, "readers-changes.html");
  await tab.open(`file://${report}`);
  await tab.checkCounts();
});

inBrowsers("a survey shows its NPS, its costs and each question", async (tab) => {
  const file = writeFile("survey.csv", lines("How likely are you to recommend us?,What did you like most?,What could we improve?", 120, (row) => (
    `${row % 3 ? 8 + row % 5 % 3 : row % 7},The staff were friendly on visit ${row}.,${row % 3 ? "" : `The delivery was very late for order ${row}.`}`)));
  const [{ rating: { nps }, points, questions }] = chorusJSON("summarize", file).groups;
  await tab.open(saved("summarize", file));
  await tab.see(".nps", `${nps.promoters} promoters`);
  await tab.see(".point.legend", "NPS cost");
  const cost = Number((await tab.see("li.point .impact")).match(/([\d.]+) ±/)?.[1]);
  assert.ok(Math.abs(cost - points[0].cost.estimate) < 0.06, `it costs ${cost}`);
  assert.deepEqual(await tab.texts(".question h3"), questions.map((/** @type {any} */ each) => each.question));
  await tab.checkCounts();
});

inBrowsers("a missing NPS cost is explained, and a cost in rating is a tooltip", async (tab) => {
  /** @type {(row: number) => string} */
  const said = (row) => `${row % 3 ? "The staff were friendly" : "The delivery was very late"} for order ${row}.${row % 30 ? "" : " The app keeps crashing."}`;
  await tab.open(saved("summarize", writeFile("rare.csv", lines("nps,text", 120, (row) => `${row % 3 ? 9 + row % 2 : row % 7},${said(row)}`))));
  await tab.see("li.point .impact", "too few");
  await tab.open(saved("summarize", writeFile("stars.csv", lines("stars,text", 120, (row) => `${(row % 3 ? 4 : 1) + row % 2},${said(row)}`))));
  await tab.see(".point.legend", "Rating impact");
  await tab.see("li.point .impact[title*='±']", "Rating impact");
});
