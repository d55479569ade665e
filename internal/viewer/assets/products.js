// The table of all products, to sort and search.

import { card, fill, h, input, paged } from "./dom.js";
import { HANDFUL, judged, linkTo, meanOf, speakForAll } from "./model.js";
import { sentimentStack } from "./trend.js";
import { capitalized, counted, groupName, percent, thousands } from "./words.js";
/** @import {Child} from "./dom.js" */
/** @import {Group, Report, Sentiment} from "./model.js" */

/**
 * A column sorts by its key, and groups that have none go last.
 * @typedef {{title: string, style: string, key: (group: Group) => string | number | undefined,
 *   cell: (group: Group) => Child}} Column
 * @typedef {{search: string, column: string, descending: boolean}} TableState
 */

/** @type {(group: Group) => Sentiment | undefined} */
const sharesOf = ({ sentiment: s, documents }) => (s && documents >= HANDFUL && speakForAll(s, documents) ? s : undefined);

/**
 * Names a group's first point on one side, or the theme that its overview names instead.
 * @type {(group: Group, side: "positive" | "negative") => string | undefined}
 */
function leading(group, side) {
  const point = group.documents >= HANDFUL ? group.points?.find((p) => p.polarity === side) : undefined;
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

/**
 * @param {Report} report
 * @param {TableState} state outlives the table, so that coming back finds it as it was left
 * @returns {HTMLElement}
 */
export function productsCard(report, state) {
  const columns = productColumns(report);
  const [body, foot] = [h("tbody"), h("div", { role: "status" })];
  const search = input({ type: "search", value: state.search, placeholder: `Search ${report.noun}s`, "aria-label": `Search ${report.noun}s`, input: draw });
  const heads = columns.map((column) => h(`th.${column.style}`, { scope: "col" }, h("button", {
    type: "button",
    click: () => {
      state.descending = state.column === column.title ? !state.descending : ["number", "share"].includes(column.style);
      state.column = column.title;
      draw();
    },
  }, column.title)));

  function draw() {
    state.search = search.value;
    const words = state.search.toLowerCase().split(/\s+/);
    const found = report.groups.filter((group) => words.every((word) => group.group.toLowerCase().includes(word)));
    const sorted = columns.findIndex((column) => column.title === state.column);
    heads.forEach((head, i) => (head.ariaSort = i !== sorted ? null : state.descending ? "descending" : "ascending"));
    /** @type {(group: Group) => HTMLElement} */
    const row = (group) => h("tr", {}, columns.map((column) => h(`td.${column.style}`, {}, column.cell(group))));
    fill(foot, paged(body, sortedBy(found, columns[sorted], state.descending), row, 25),
      found.length === 0 && h("p.steady", {}, `No ${report.noun} has that in its name.`));
  }
  draw();
  return card(counted(report.groups.length, report.noun), search, h("table.products", {}, h("thead", {}, h("tr", {}, heads)), body), foot);
}
