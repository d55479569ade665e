// The frame of a report, and which page it shows.

import { comparePage, pickersFor } from "./compare.js";
import { comparisonView } from "./comparison.js";
import { fill, h } from "./dom.js";
import { HANDFUL } from "./model.js";
import { productsCard } from "./products.js";
import { summaryPage } from "./summary.js";
import { capitalized, counted, groupName, thousands } from "./words.js";
/** @import {Host} from "./compare.js" */
/** @import {Child} from "./dom.js" */
/** @import {Comparison, Report} from "./model.js" */

/**
 * Draws a report into root, and follows the address's fragment from page to page.
 * @param {HTMLElement} root
 * @param {Report | {title: string, comparison: Comparison}} report
 * @param {Host & {tools: Child}} [host] is the server's page; its tools stand in the top bar
 */
export function showReport(root, report, host) {
  const [tabs, main] = [h("nav", { "aria-label": "Report" }), h("main")];
  const top = h("header.top", {}, h("div", {}, h("span.brand", {}, "chorus"), tabs, h("div.tools", {}, host?.tools)));
  if ("comparison" in report) {
    fill(root, top, fill(main, h("header.hero", {}, h("h1", {}, report.title)), comparisonView(report.comparison)));
    return;
  }
  const { groups, overall, title, noun } = report;
  const many = groups.length > 1;
  const comparable = Boolean((overall ?? groups[0])?.themes) && pickersFor(report, host).size + (host?.segments.length ?? 0) > 0;
  const table = { search: "", column: "Reviews", descending: true };

  /** @type {(name: string, number: string) => Child} */
  const page = (name, number) => {
    const group = groups[many ? Number.parseInt(number) : 0];
    if (name === "compare" && comparable) return comparePage(report, group, host);
    if (group) {
      const links = [h("a", { href: "#products" }, `← All ${noun}s`),
        comparable && group.documents >= HANDFUL && h("a", { href: `#compare/${number}` }, "Compare with others")];
      return summaryPage({ report, summary: group, groups: [group] }, many ? groupName(report, group) : group.group || title, many ? links : group.group && title);
    }
    if (overall && name !== "products") {
      return [summaryPage({ report, summary: overall, groups }, `All ${counted(groups.length, noun)}`, title), productsCard(report, table)];
    }
    return [h("header.hero", {}, h("h1", { tabindex: -1 }, title)), many ? productsCard(report, table) : h("p.notice", {}, "There are no reviews to summarize.")];
  };
  const draw = () => {
    const [name, number = ""] = location.hash.slice(1).split("/");
    const current = name === "product" ? "products" : name || "overview";
    const names = ["overview", ...(many && overall ? ["products"] : []), ...(comparable ? ["compare"] : [])];
    fill(tabs, names.length > 1 && names.map((each) => (
      h("a", { href: `#${each}`, "aria-current": each === current && "page" }, capitalized(each === "products" ? `${noun}s` : each))
    )));
    fill(main, page(name, number));
  };
  window.onhashchange = () => {
    document.querySelector("dialog")?.close();
    draw();
    scrollTo(0, 0);
    main.querySelector("h1")?.focus({ preventScroll: true });
  };
  draw();
  fill(root, top, main, h("footer", {}, footnotes(report)));
}

/** @type {(report: Report) => string} */
function footnotes({ groups, masked }) {
  const all = groups.reduce((sum, group) => sum + group.documents, 0);
  const held = groups.reduce((sum, group) => sum + group.texts.length, 0);
  return [
    "Counts are of reviews, and quotes are their authors’ own words.",
    held < all && `This report holds only a sample of the text, ${thousands(held)} of ${counted(all, "review")}; every count covers them all.`,
    masked && "Reviewers' names, e-mail addresses, and phone, card and account numbers are masked.",
  ].filter(Boolean).join(" ");
}
