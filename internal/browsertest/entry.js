// Getting in: files, pastes, settings, errors and downloads.

import assert from "node:assert/strict";
import fs from "node:fs";
import { lamps, lines, readers } from "./exports.js";
import { SAMPLE, chorusJSON, inBrowsers, inProject, newFolder, serve, writeFile } from "./harness.js";

const twoQuestions = lines("Alpha,Beta", 30, (row) => `I like that the app opens in ${row} seconds on my phone.,I would add a dark mode to the ${row} pages that I read.`);

inBrowsers("a doubt or an error names its field, and no flag", async (tab) => {
  await tab.upload(writeFile("survey.csv", twoQuestions));
  assert.doesNotMatch(await tab.see("#problem", "“Review text”"), /--/);
  await tab.see(".preview", "dark mode");
  await tab.click(".check", "Beta");
  await tab.set({ since: "2024-01-01" });
  await tab.click(".settings .primary");
  assert.doesNotMatch(await tab.see("#problem", "need dates"), /--/);
  await tab.see("[name=date][aria-invalid=true]");
  await tab.set({ since: "" });
  await tab.click(".settings .primary");
  assert.doesNotMatch(await tab.see(".sentences", "dark mode"), /seconds/);
});

inBrowsers("one question of a survey gets its report", async (tab) => {
  const question = "What, if anything, keeps you from using the app more?";
  const survey = writeFile("survey.csv", lines(`What do you like most?,"${question}",What would you add?`, 60, (row) => (
    `I like that it opens in ${row} seconds.,${row % 3 ? `It crashed on me ${row} times last month.` : ""},I would add a dark mode to ${row} pages.`)));
  await tab.upload(survey);
  await tab.click("[name=settings]");
  await tab.click("[name=untick]");
  await tab.click(".check", question);
  await tab.click(".settings .primary");
  await tab.see(".read-as", `Text: ${question}`);
  await tab.see(".size", `${chorusJSON("summarize", survey, "--text", question).groups[0].documents} reviews`);
  assert.equal(await tab.see("#report h1"), "survey.csv");
});

inBrowsers("pasted reviews are one a line, unless the setting says otherwise", async (tab) => {
  const twenty = Array.from({ length: 20 }, (_, i) => `The kettle that I bought in week ${10 + i} boils fast${i === 19 ? "." : ""}`);
  for (const text of [twenty.join("\n"), twenty.map((line, i) => (i % 2 ? `${line}\n` : line)).join("\n")]) {
    await tab.open();
    await tab.set({ text }, "#paste");
    await tab.click("#paste button");
    await tab.see(".size", "20 reviews");
    await tab.see(".read-as", "Each review is a line");
  }
  await tab.applySettings({ input_format: "paragraphs" });
  await tab.see(".size", "10 reviews");
});

inBrowsers("files with different columns are all shown, and an error leaves a way on and a way back", async (tab) => {
  await tab.upload(writeFile("readers.csv", readers(60)), writeFile("survey.csv", twoQuestions));
  await tab.see("#problem", "survey.csv");
  assert.deepEqual(await tab.texts(".settings h3"), ["readers.csv", "survey.csv"]);
  await tab.click(".check", "review");
  await tab.click(".check", "Beta");
  await tab.click(".settings .primary");
  await tab.see(".read-as", "Text: review, Beta");
  await tab.openProduct("Lark");

  await tab.choose(writeFile("broken.csv", 'product,review\nLark,"It never ends\n'));
  await tab.see("#problem", "broken.csv");
  await tab.see("#another");
  await tab.click("#to-report");
  await tab.see("#report h1", "Lark");
});

inBrowsers("a workbook's other sheets stay on offer", async (tab) => {
  await tab.upload(inProject("internal/browsertest/two-sheets.xlsx"));
  await tab.see("#problem", "“Sheet”");
  await tab.set({ sheet: "Kettles" });
  await tab.click(".settings .primary");
  await tab.see(".sentences", "boils");
  await tab.applySettings({ sheet: "Lamps" });
  await tab.see(".sentences", "switch");
});

inBrowsers("a folder is read as on the command line", async (tab, t) => {
  if (tab.browser !== "chromium") return t.skip("only Chromium lets a test drop a folder");
  const folder = `${newFolder()}/exports`;
  for (let week = 0; week < 20; week++) writeFile(`semaine n° ${week} ${"long ".repeat(25)}/reviews.csv`, readers(10 + week), folder);
  writeFile("logo.png", "not reviews", folder);
  await tab.open();
  await tab.see("#welcome");
  const session = await tab.page.createCDPSession();
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data: { items: [], files: [folder], dragOperationsMask: 1 } });
  }
  const { documents } = chorusJSON("summarize", folder).overall;
  await tab.see(".size", `${documents} reviews`);
  await tab.click(".size .link");
  await tab.see("dialog .facts", "semaine n° ");
  await tab.open();
  await (await tab.page.$("input#folder"))?.uploadFile(folder);
  await tab.see(".size", `${documents} reviews`);
});

inBrowsers("a download has the figures on screen, and the file's whole name", async (tab) => {
  await tab.upload(writeFile("reviews.2025.03.csv", fs.readFileSync(SAMPLE)));
  await tab.openProduct("Earbuds");
  const [steps, themes] = await Promise.all([".step", "li.theme .name"].map(async (selector) => (await tab.texts(selector)).map((text) => text.split("\n").filter(Boolean))));
  const [markdown, table] = [await tab.download("markdown"), await tab.download("csv")];
  assert.deepEqual([markdown.name, steps.length, themes.length], ["reviews.2025.03-summary.md", 5, 8]);
  const section = markdown.text.split("\n## ").find((part) => /^.*Earbuds/.test(part)) ?? "";
  for (const [rating, count] of steps) {
    assert.ok(section.includes(`${count} rated ${rating}`), rating);
    assert.match(table.text, new RegExp(`Earbuds,rating,+${count},+${rating},`));
  }
  for (const [name, reviews] of themes) assert.ok(section.includes(`| ${name} | ${Number.parseInt(reviews)} |`), name);
  assert.equal(section.match(/^\| \w{3} 20\d\d/gm)?.length ?? section.match(/^\| Q\d/gm)?.length, (await tab.texts(".period")).length);
});

inBrowsers("many products can be searched, and ranked among those with enough reviews", async (tab) => {
  await tab.upload(writeFile("lamps.csv", lamps));
  await tab.click("th button", "Rating");
  await tab.see("main", "Left out: 180 products with under 10 reviews.");
  await tab.set({ least: "1" });
  assert.match((await tab.texts("tbody tr"))[0], /\t1\t5\.0/);
  await tab.click("nav a", "Compare");
  await tab.see("[name=find-b]");
  await tab.type("[name=find-b]", "170 lamp");
  await tab.see(".sides", "Lamp 170");
});

inBrowsers("a token, segments and files", async (tab) => {
  await tab.open(await serve("--token", "sesame"));
  await tab.see("#token");
  await tab.choose(writeFile("old.csv", readers(300)), writeFile("new.csv", readers(200)));
  await tab.see("#problem", "token");
  await tab.type("#token input", "sesame\n");
  await tab.click("nav a", "Compare");
  await tab.set({ kind: "file" });
  await tab.see(".sides", "new.csv");
  await tab.set({ kind: "column:country" });
  await tab.see(".sides", "DE");
  await tab.page.reload();
  await tab.see(".sides", "DE");
});

inBrowsers("columns that sort the reviews are offered to compare by, and people's names are not", async (tab) => {
  await tab.upload(writeFile("app.csv", lines("user name,ref,version,review", 40, (row) => `Jo Roe ${row},x${row},v${row % 2},The app crashed on day ${row}.`)));
  await tab.click("nav a", "Compare");
  await tab.see(".result", "Choose a column");
  assert.deepEqual(await tab.page.$$eval("[name=kind] > option", (all) => all.map((each) => each.text)), ["Choose a column", "version"]);
  assert.doesNotMatch(await tab.see("[name=kind]"), /user name/);
  await tab.set({ kind: "column:version" });
  await tab.see(".sides", "v1");
});

inBrowsers("work can be cancelled", async (tab) => {
  await tab.open();
  await tab.page.evaluate(() => {
    const { fetch: real } = window; // The first upload gets no answer, so there is time to cancel it.
    window.fetch = (_url, { signal } = {}) => new Promise((_, reject) => {
      window.fetch = real;
      signal?.addEventListener("abort", reject);
    });
  });
  await tab.choose(SAMPLE);
  await tab.click("#working button");
  await tab.click(".settings .primary");
  await tab.see("#report h1", "All 3 products");
});

inBrowsers("a server with a model offers the methods that write", async (tab) => {
  await tab.open(await serve("--model", inProject("neural/testdata/formats/2")));
  await tab.choose(writeFile("readers.csv", readers(12)));
  await tab.openProduct("Lark");
  await tab.applySettings({ method: "unilm" });
  await tab.see("main h2", "Written by a model");
});

inBrowsers("real exports", async (tab, t) => {
  const folder = inProject("../shared/data/reviews");
  if (!fs.existsSync(folder)) return t.skip("there is no ../shared/data");
  for (const [name, title] of [["amazon-devices.csv.gz", "All 39 products"], ["hotels.csv.gz", "All 1,853 products"]]) {
    await tab.open();
    const start = performance.now();
    await tab.choose(`${folder}/${name}`);
    await tab.see("#report h1", title);
    t.diagnostic(`${name}: ${((performance.now() - start) / 1000).toFixed(2)} s from upload to report`); // for the docs, and not judged
  }
  await tab.click(".products a");
  await tab.see(".sentences");
  await tab.checkCounts();
});
