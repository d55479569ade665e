// The frame of a report, and which page it shows.

import { hrefOf, keepScroll, pageTurned, readAddress, restoreScroll } from "./address.js";
import { changesPage, hasTrend } from "./changes.js";
import { canCompare, comparePage } from "./compare.js";
import { comparisonView, listingOfSide } from "./comparison.js";
import { fill, h, heading } from "./dom.js";
import { HANDFUL, groupAt, keyOf, scopeOf } from "./model.js";
import { productsCard } from "./products.js";
import { listingOf } from "./query.js";
import { listingOfChange, recentView } from "./recent.js";
import { showReviews } from "./reviews.js";
import { summaryPage } from "./summary.js";
import { capitalized, counted, groupName, thousands } from "./words.js";
/** @import {Address} from "./address.js" */
/** @import {Host, Page, Report} from "./model.js" */

/** Takes away the list on show, which may be that of an earlier report. */
let closeReviews = () => {};

export const hideReviews = () => closeReviews();

/**
 * Draws a report into root. It returns the function to call whenever the address changes.
 * @param {HTMLElement} root
 * @param {Report} report
 * @param {Host} [host] is the server's page
 * @returns {() => Promise<void>}
 */
export function showReport(root, report, host) {
  const [tabs, main] = [h("nav", { "aria-label": "Report" }), h("main")];
  const names = tabsOf(report, host);
  fill(root,
    h("header.top", {}, h("div", {}, h("span.brand", {}, "chorus"), tabs, h("div.tools", {}, host?.tools)),
      host?.banner, report.filter && h("p.filter", {}, h("span", {}, report.filter))),
    main, h("footer", {}, footnotes(report)));
  keepScroll(root);
  /** @type {Page | undefined} */
  let page;

  async function follow() {
    const address = readAddress();
    hideReviews();
    if (pageTurned() || !page) {
      const current = address.page === "product" ? "products" : address.page;
      fill(tabs, names.length > 1 && names.map((name) => (
        h("a", { href: hrefOf(name), "aria-current": name === current && "page" }, capitalized(name === "products" ? `${report.noun}s` : name))
      )));
      const drawn = (page = pageAt(report, names.includes(current) ? address : { ...address, page: address.page === "product" ? "product" : "overview" }, host));
      fill(main, drawn.content);
      main.querySelector("h1")?.focus({ preventScroll: true });
      root.ariaBusy = "true";
      await drawn.ready;
      if (drawn !== page) return;
      root.ariaBusy = null;
      restoreScroll();
      if (drawn.anchor && history.state?.scroll === undefined) main.querySelector(drawn.anchor)?.scrollIntoView({ block: "center" });
    }
    const { list } = readAddress(); // which may have changed while the page got ready
    const listing = list && page.list?.(list);
    if (!listing || root.hidden) return;
    hideReviews();
    const close = showReviews(report, listing, list.search, host);
    closeReviews = () => {
      closeReviews = () => {};
      close();
    };
  }
  follow();
  return follow;
}

/** @type {(report: Report, host?: Host) => string[]} */
function tabsOf(report, host) {
  if (report.comparison || report.recent) return [];
  const tabs = { overview: true, products: report.overall, changes: hasTrend(report), compare: canCompare(report, host) };
  return [...Object.entries(tabs).flatMap(([name, there]) => (there ? name : [])), ...Object.keys(host?.pages ?? {})];
}

/** @type {(report: Report, address: Address, host?: Host) => Page} */
function pageAt(report, { page, params }, host) {
  const { groups, overall, title, noun, comparison, recent } = report;
  if (comparison) return { content: [heading(title), comparisonView(comparison)], list: (query) => listingOfSide(report, query) };
  if (recent) return { content: [heading(title), recentView(recent)], list: (query) => listingOfChange(recent, query) };
  if (page === "compare") return comparePage(report, params, host);
  if (page === "changes") return changesPage(report, params, host);
  if (host && Object.hasOwn(host.pages, page)) return host.pages[page](params);
  const many = groups.length > 1;
  const group = many ? page === "product" && groupAt(report, params.name) : groups[0];
  if (group) {
    const scope = scopeOf(report, group);
    const links = [h("a", { href: "#products" }, `← All ${noun}s`),
      canCompare(report, host) && group.documents >= HANDFUL && h("a", { href: hrefOf("compare", { a: keyOf(report, group) }) }, "Compare with others")];
    const content = summaryPage(scope, params, many ? groupName(report, group) : group.group || title, many ? links : group.group && title);
    return { content, list: (query) => listingOf(scope, query) };
  }
  const missing = page === "product" && h("p.notice", {}, `This report has no ${noun} named “${params.name}”.`);
  if (overall && page !== "products") {
    const scope = scopeOf(report);
    const content = [missing, summaryPage(scope, params, `All ${counted(groups.length, noun)}`, title), productsCard(report, params)];
    return { content, list: missing ? undefined : (query) => listingOf(scope, query) };
  }
  return { content: [missing, heading(title), many ? productsCard(report, params) : h("p.notice", {}, "There are no reviews to summarize.")] };
}

/** @type {(report: Report) => string} */
function footnotes({ groups, masked }) {
  const all = groups.reduce((sum, group) => sum + group.facts.length, 0);
  const held = groups.reduce((sum, group) => sum + group.texts.length, 0);
  return [
    "Counts are of reviews, and quotes are their authors’ own words.",
    held < all && `This report holds the text of only ${thousands(held)} of ${counted(all, "row")}. Its counts cover them all, but a search covers only that text.`,
    masked && "Reviewers' names, e-mail addresses, and phone, card and account numbers are masked.",
  ].filter(Boolean).join(" ");
}
