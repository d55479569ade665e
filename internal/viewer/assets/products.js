// The table of all products, to sort and search.

import { noteInAddress } from "./address.js";
import { sentimentStack } from "./chart.js";
import { card, field, fill, h, input, paged } from "./dom.js";
import { HANDFUL, judged, linkTo, meanOf, speakForAll } from "./model.js";
import { nameSearch } from "./search.js";
import { capitalized, counted, groupName, percent, thousands } from "./words.js";
/** @import {Params} from "./address.js" */
/** @import {Child} from "./dom.js" */
/** @import {Group, Report, Sentiment} from "./model.js" */

/**
 * A column sorts by its key, and groups that have none go last.
 * @typedef {{title: string, style: string, key: (group: Group) => string | number | undefined,
 *   cell: (group: Group) => Child}} Column
 */

/** @type {(group: Group) => Sentiment | undefined} */
const sharesOf = ({ sentiment: s, documents }) => (s && documents >= HANDFUL && speakForAll(s, documents) ? s : undefined);

/**
 * Names a group's first point on one side, or the theme that its overview names instead.
 * @type {(group: Group, side: "positive" | "negative") => string | undefined}
 */
function leading(group, side) {
  const point = group.documents >= HANDFUL ? group.points?.find((p) => p.polarity === side && p.documents > 0) : undefined;
  return point?.name ?? (side === "positive" ? group.most_praised : group.most_complained_of)?.[0];
}

/** @type {(report: Report) => Column[]} */
function productColumns(report) {
  /** @type {Column[]} */
  const columns = [
    { title: capitalized(report.noun), style: "product", key: (g) => g.group, cell: (g) => h("a", { href: linkTo(report, g), dir: "auto" }, groupName(report, g)) },
    { title: "Reviews", style: "number", key: (g) => g.documents, cell: (g) => thousands(g.documents) },
    { title: "Rating", style: "number", key: (g) => g.rating?.mean, cell: (g) => g.rating && meanOf(g.rating) },
    {
      title: "Positive", style: "share",
      key: (g, s = sharesOf(g)) => s && s.positive / judged(s),
      cell: (g, s = sharesOf(g)) => s && h("div", {}, h("span", {}, percent(s.positive, judged(s))), sentimentStack(s)),
    },
    { title: "Most praised", style: "wide", key: (g) => leading(g, "positive"), cell: (g) => leading(g, "positive") },
    { title: "Most complained of", style: "wide", key: (g) => leading(g, "negative"), cell: (g) => leading(g, "negative") },
  ];
  return columns.filter((column) => report.groups.some((group) => column.key(group) !== undefined));
}

/** @type {(groups: Group[], column: Column, descending: boolean) => Group[]} */
function sortedBy(groups, column, descending) {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return groups.map((group) => ({ group, key: column.key(group) })).sort((a, b) => {
    if (a.key === undefined || b.key === undefined) return Number(a.key === undefined) - Number(b.key === undefined);
    const order = typeof a.key === "string" ? compare(a.key, String(b.key)) : a.key - Number(b.key);
    return (descending ? -order : order) || b.group.documents - a.group.documents;
  }).map(({ group }) => group);
}

/** @type {(report: Report, params: Params) => HTMLElement} */
export function productsCard(report, params) {
  const columns = productColumns(report);
  const [body, foot] = [h("tbody"), h("div", { role: "status" })];
  let sorted = columns.find((column) => column.title === params.sort) ?? columns[1];
  let descending = params.order !== "ascending";
  const search = input({ type: "search", name: "find", value: params.find, input: redraw });
  const least = input({ type: "number", name: "least", min: 0, value: params.least, placeholder: 1, input: redraw });
  const heads = columns.map((column) => h(`th.${column.style}`, { scope: "col" }, h("button", {
    type: "button",
    click: () => {
      descending = sorted === column ? !descending : ["number", "share"].includes(column.style);
      sorted = column;
      // The best and the worst ratings would otherwise all be of one or two reviews.
      if (column.title === "Rating" && !least.value && report.groups.filter((group) => group.documents >= HANDFUL).length > 1
        && report.groups.some((group) => group.documents < HANDFUL)) least.value = String(HANDFUL);
      redraw();
    },
  }, column.title)));

  function redraw() {
    noteInAddress({ find: search.value || undefined, least: least.value || undefined, sort: sorted.title, order: descending ? undefined : "ascending", shown: undefined });
    draw();
  }
  function draw(first = 25) {
    const has = nameSearch(search.value);
    const named = report.groups.filter((group) => has(group.group));
    const found = named.filter((group) => group.documents >= Number(least.value));
    heads.forEach((head, i) => (head.ariaSort = columns[i] !== sorted ? null : descending ? "descending" : "ascending"));
    /** @type {(group: Group) => HTMLElement} */
    const row = (group) => h("tr", {}, columns.map((column) => h(`td.${column.style}`, {}, column.cell(group))));
    fill(foot, paged(body, sortedBy(found, sorted, descending), row, first, (shown) => noteInAddress({ shown: String(shown) })),
      named.length === 0 && h("p.steady", {}, `No ${report.noun} has that in its name.`),
      found.length < named.length && h("p.steady", {}, `Left out: ${counted(named.length - found.length, report.noun)} with under ${least.value} reviews.`));
  }
  draw(Number(params.shown) || undefined);
  return card(counted(report.groups.length, report.noun), h("div.narrowing", {}, field("Search", search), field("Least reviews", least)),
    h("table.products", {}, h("thead", {}, h("tr", {}, heads)), body), foot);
}
