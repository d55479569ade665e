// Runs the real program and real browsers. $CHORUS names the program, and $CHORUS_BROWSERS keeps to "chromium" or "firefox".
// A browser is found on PATH, or named by $CHORUS_CHROMIUM or $CHORUS_FIREFOX. $CHORUS_PATIENCE is the seconds to wait for a step.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";
/** @import {Browser, Page} from "puppeteer-core" */

/** @type {(name: string) => string} */
export const inProject = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

export const SAMPLE = inProject("examples/reviews.csv");
const PROGRAM = process.env.CHORUS ?? inProject("bin/chorus");
const PATIENCE = Number(process.env.CHORUS_PATIENCE ?? 60) * 1000;

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "chorus-browser-"));
/** @type {(() => unknown)[]} */
const cleanups = [() => fs.rmSync(scratch, { recursive: true, force: true })];

export async function cleanUp() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

export const newFolder = () => fs.mkdtempSync(path.join(scratch, "files-"));

/** @type {(name: string, content: string | Uint8Array, folder?: string) => string} */
export function writeFile(name, content, folder = newFolder()) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

/** @type {(...args: string[]) => string} */
export const chorus = (...args) => execFileSync(PROGRAM, [...args, "--quiet"], { encoding: "utf8", maxBuffer: 1 << 28 });

/** @type {(...args: string[]) => any} */
export const chorusJSON = (...args) => JSON.parse(chorus(...args, "--format", "json"));

/**
 * Saves a report with the command line, and returns its address.
 * @type {(...args: string[]) => string}
 */
export function saved(...args) {
  const report = path.join(newFolder(), "report.html");
  chorus(...args, "--out", report);
  return `file://${report}`;
}

/**
 * Starts a server on a free port of loopback, and returns its address.
 * @type {(...flags: string[]) => Promise<string>}
 */
export function serve(...flags) {
  const server = spawn(PROGRAM, ["serve", "--addr", "127.0.0.1:0", ...flags], { stdio: ["ignore", "ignore", "pipe"] });
  cleanups.push(() => server.kill());
  return new Promise((resolve, reject) => {
    let said = "";
    server.on("error", reject).on("exit", () => reject(new Error(`the server stopped: ${said}`)));
    createInterface(server.stderr).on("line", (line) => (line.includes('"listening"') ? resolve(`${JSON.parse(line).url}/`) : (said = line)));
  });
}

/** @type {(...names: string[]) => string | undefined} */
const onPath = (...names) => names.flatMap((name) => (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name))).find(fs.existsSync);

/** @type {Record<string, import("puppeteer-core").LaunchOptions>} */
const BROWSERS = {
  chromium: {
    executablePath: process.env.CHORUS_CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-gpu", "--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
  },
  firefox: { browser: "firefox", executablePath: process.env.CHORUS_FIREFOX ?? onPath("firefox-esr", "firefox") },
};

/** @type {Record<string, Promise<Browser>>} */
const running = {};
/** @type {Promise<string> | undefined} */
let site;

/**
 * Opens a window that shares no storage with any other.
 * @type {(browser: string) => Promise<Tab>}
 */
export async function newTab(browser) {
  const launched = await (running[browser] ??= puppeteer.launch({ ...BROWSERS[browser], defaultViewport: { width: 1280, height: 900 } }).then((each) => {
    cleanups.push(() => each.close());
    return each;
  }));
  const downloads = newFolder();
  const context = await launched.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: downloads } });
  return new Tab(browser, await context.newPage(), downloads, await (site ??= serve()));
}

/**
 * Defines a test for each browser. An error in the page's scripts fails it.
 * @type {(name: string, run: (tab: Tab, t: import("node:test").TestContext) => Promise<void>) => void}
 */
export function inBrowsers(name, run) {
  for (const browser of process.env.CHORUS_BROWSERS?.split(",") ?? Object.keys(BROWSERS)) {
    test(`${name} [${browser}]`, { skip: browser === "firefox" && !BROWSERS.firefox.executablePath && "there is no Firefox" }, async (t) => {
      const tab = await newTab(browser);
      t.after(() => tab.page.browserContext().close());
      await run(tab, t);
      assert.deepEqual(tab.errors, []);
    });
  }
}

export const cleanUpAfterTests = () => after(cleanUp);

/** A Tab is a page, and what a user does with it. */
export class Tab {
  /**
   * @param {string} browser
   * @param {Page} page
   * @param {string} downloads is a folder
   * @param {string} site is the address of a server
   */
  constructor(browser, page, downloads, site) {
    this.browser = browser;
    this.page = page;
    this.downloads = downloads;
    this.site = site;
    /** @type {string[]} */
    this.errors = [];
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && !message.text().includes("Failed to load resource") && this.errors.push(message.text()));
  }

  /** Loads an address afresh, as when it comes in a message. */
  async open(address = this.site) {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.page.goto(address);
    await this.see("body", "chorus");
  }

  /** @param {...string} files */
  async choose(...files) {
    await (await this.page.$("input#files"))?.uploadFile(...files);
  }

  /** @param {...string} files */
  async upload(...files) {
    await this.open();
    await this.see("#welcome", "Drop");
    await this.choose(...files);
  }

  /**
   * Waits until what a selector finds on show has some text, and returns all its text.
   * @param {string} selector
   */
  async see(selector, text = "") {
    let shown = "";
    for (const end = Date.now() + PATIENCE / 2; Date.now() < end; await pause(25)) {
      const texts = await this.texts(selector).catch(() => []); // The page may be loading.
      if (texts.length > 0 && (shown = texts.join("\n")).includes(text)) return shown;
    }
    return assert.fail(`${selector}: want “${text}”, got ${shown.slice(0, 600) || `nothing, in: ${(await this.texts("body")).join().slice(0, 600)}`}`);
  }

  /** @param {string} selector */
  texts(selector) {
    return this.page.evaluate((wanted) => [...document.querySelectorAll(wanted)].filter((each) => each.checkVisibility())
      .map((each) => /** @type {HTMLElement} */ (each).innerText), selector);
  }

  /** @param {string} selector */
  async gone(selector) {
    await this.page.waitForSelector(selector, { hidden: true });
  }

  /**
   * Clicks the first element on show that has some text.
   * @param {string} selector
   */
  async click(selector, text = "") {
    await this.see(selector, text);
    const found = await this.page.evaluateHandle((wanted, words) => [...document.querySelectorAll(wanted)]
      .find((each) => each.checkVisibility() && /** @type {HTMLElement} */ (each).innerText.includes(words)), selector, text);
    await /** @type {import("puppeteer-core").ElementHandle} */ (found).click();
  }

  /**
   * @param {string} selector
   * @param {string} keys
   */
  async type(selector, keys) {
    await this.see(selector);
    await this.page.type(selector, keys);
  }

  /** @param {string} name is part of a product's */
  async openProduct(name) {
    await this.click(".products a", name);
    await this.see("h1", name);
  }

  /** Waits until the address has left the list. A browser may hide it before that. */
  async listGone() {
    await this.page.waitForFunction(() => !document.querySelector("dialog"));
  }

  async closeList() {
    await this.click("dialog [name=close]");
    await this.listGone();
  }

  /** @param {Record<string, string>} values by the names of the controls */
  async set(values, within = "") {
    for (const [name, value] of Object.entries(values)) {
      await this.see(`${within} [name="${name}"]`);
      await this.page.$eval(`${within} [name="${name}"]`, (control, given) => {
        /** @type {HTMLInputElement} */ (control).value = given;
        for (const event of ["input", "change"]) control.dispatchEvent(new Event(event, { bubbles: true }));
      }, value);
    }
  }

  /** @param {Record<string, string>} values */
  async applySettings(values) {
    await this.click("[name=settings]");
    await this.set(values, ".settings");
    await this.click(".settings .primary");
    await this.gone(".settings");
  }

  back = () => this.page.evaluate(() => history.back());
  forward = () => this.page.evaluate(() => history.forward());
  address = () => this.page.evaluate(() => location.href);

  /**
   * Returns the name and the text of the file that a click saves.
   * @param {string} selector
   */
  async saveBy(selector) {
    await this.click(selector);
    for (const end = Date.now() + PATIENCE; Date.now() < end; await pause(25)) {
      const names = fs.readdirSync(this.downloads);
      if (names.length !== 1 || /\.(crdownload|part)$|^\./.test(names[0]) || fs.statSync(path.join(this.downloads, names[0])).size === 0) continue;
      const file = path.join(newFolder(), names[0]);
      fs.renameSync(path.join(this.downloads, names[0]), file);
      return { name: names[0], file, text: fs.readFileSync(file, "utf8") };
    }
    return assert.fail(`${selector} saved nothing`);
  }

  /** @param {string} format */
  async download(format) {
    await this.click(".menu summary");
    return this.saveBy(`.menu [name=${format}]`);
  }

  /** Checks that every count on the page finds as many reviews, and that the first lists them all. */
  async checkCounts() {
    const { checked, wrong } = await this.page.evaluate(async () => {
      const counts = [...document.querySelectorAll("main .opens .count, main .pair .unseen")];
      const page = location.hash || "#overview";
      const number = (/** @type {Element | null} */ element) => Number(element?.textContent?.match(/\d[\d,]*/)?.[0].replaceAll(",", ""));
      const mistakes = [];
      // Browsers limit how fast a page may write its history, so the addresses that the clicks ask for stay here.
      const { pushState, replaceState } = history;
      history.replaceState = () => {};
      history.pushState = (_state, _title, address) => replaceState.call(history, null, "", address);
      for (const count of counts) {
        /** @type {HTMLElement} */ (count).click();
        await new Promise((next) => setTimeout(next));
        const more = /** @type {HTMLElement} */ (document.querySelector("dialog .more"));
        while (count === counts[0] && !more.hidden) more.click();
        const found = count === counts[0] ? document.querySelectorAll("dialog .reviews li").length : number(document.querySelector("dialog .found"));
        if (found !== number(count)) mistakes.push(`${count.parentElement?.title}: ${count.textContent} opens ${found}`);
      }
      Object.assign(history, { pushState, replaceState });
      location.replace(page);
      return { checked: counts.length, wrong: mistakes };
    });
    assert.deepEqual(wrong, []);
    assert.ok(checked > 1, "the page has no counts");
    await this.listGone();
  }
}
