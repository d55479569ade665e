// The page on which two products, periods, files or segments are picked and compared.

import { noteInAddress } from "./address.js";
import { comparisonView, listingOfSide } from "./comparison.js";
import { contrast } from "./contrast.js";
import { field, fill, h, heading, pending, select } from "./dom.js";
import { allPoints, countInSummary, reviewsOf, scopeOf } from "./model.js";
import { filePicker, groupPicker, periodPicker } from "./pickers.js";
import { listingOf } from "./query.js";
import { capitalized } from "./words.js";
/** @import {Params} from "./address.js" */
/** @import {Host, Page, Report} from "./model.js" */
/** @import {Choice, Picker} from "./pickers.js" */

/** @type {(report: Report, host?: Host) => {by: string, label: string, picker: (report: Report, params: Params) => Picker}[]} */
function kindsOfSide(report, host) {
  return [
    report.groups.length > 1 && { by: "group", label: host?.groupedBy ?? capitalized(report.noun), picker: groupPicker },
    report.groups.some((group) => group.facts.some(([, , day]) => day !== null)) && { by: "period", label: "Period", picker: periodPicker },
    report.files.length > 1 && { by: "file", label: "File", picker: filePicker },
  ].filter((kind) => kind !== false);
}

/** @type {(report: Report, host?: Host) => boolean} */
export function canCompare(report, host) {
  return Boolean((report.overall ?? report.groups[0])?.themes) && kindsOfSide(report, host).length + (host ? host.segments.length + host.otherColumns.length : 0) > 0;
}

/** @type {(report: Report, params: Params, host?: Host) => Page} */
export function comparePage(report, params, host) {
  const kinds = kindsOfSide(report, host);
  const kind = select(kinds.map(({ by, label }) => [by, label]), params.by ?? "", { name: "kind", change: () => choose({}) });
  const [segments, others] = [host?.segments, host?.otherColumns].map((columns = []) => columns.map((column) => h("option", { value: `column:${column}` }, column)));
  kind.append(...segments);
  if (others.length > 0) kind.append(h("optgroup", { label: "Other columns" }, others));
  const [controls, result] = [h("div.pickers", { change: () => draw() }), pending("Comparing…")];
  /** @type {Picker | undefined} */
  let picker;
  /** @type {Page["list"]} */
  let list;

  /** @param {Params} given */
  function choose(given) {
    picker = kinds.find(({ by }) => by === kind.value)?.picker(report, given);
    if (!picker) return host?.regroup(kind.value.slice("column:".length));
    fill(controls, picker.controls);
    return draw();
  }
  function draw() {
    const choice = picker?.choice();
    if (!choice) return;
    noteInAddress({ by: kind.value, a: choice.params.a, b: choice.params.b, within: choice.params.within });
    return result.show(async (signal) => {
      const shown = await comparisonOf(report, choice, signal, host);
      list = shown.list;
      return shown.content;
    });
  }
  if (kinds.length === 0) {
    kind.prepend(h("option", { value: "", disabled: true }, "Choose a column"));
    kind.value = "";
    fill(result.element, h("p.steady", {}, "These reviews have no products or dates to compare. Choose a column to sort them by."));
  }
  return {
    content: [heading("Compare"), h("section.card.pickers", {}, field("Compare by", kind), controls), result.element],
    ready: kinds.length > 0 ? choose(params) ?? undefined : undefined,
    list: (query) => list?.(query),
  };
}

/**
 * A server finds the points and themes of the two sides, as chorus compare does. A saved report can only choose among its own.
 * @type {(report: Report, choice: Choice, signal: AbortSignal, host?: Host) => Promise<Page>}
 */
async function comparisonOf(report, { picks, within }, signal, host) {
  const scope = scopeOf(report, within);
  const reviews = reviewsOf(report, scope.groups);
  const sides = picks.map(({ name, keep }) => ({ name, reviews: reviews.filter(keep) }));
  if (sides[0].reviews.some(picks[1].keep)) return { content: h("p.notice", {}, "A and B have reviews in common. Pick two that do not overlap.") };
  /** @type {(name: string, side: number) => number | undefined} */
  const inSummary = (name, side) => countInSummary(scopeOf(report, picks[side].group ?? within), name, picks[side].keep);
  const [a, b] = picks.map(({ terms }) => terms);
  if (host && a && b && sides.every((side) => side.reviews.length > 0)) {
    const compared = await host.compare(a, b, signal);
    const comparison = /** @type {NonNullable<Report["comparison"]>} */ (compared.comparison);
    [comparison.a.name, comparison.b.name] = picks.map(({ name }) => name);
    return { content: comparisonView(comparison, inSummary), list: (query) => listingOfSide(compared, query) };
  }
  const shown = (scope.summary.themes ?? []).map(({ name }) => name);
  const themes = scope.summary === report.overall ? report.shared_themes ?? shown : shown;
  return {
    content: comparisonView(contrast(sides, { themes, points: allPoints(scope) }, { themes: shown.length, points: scope.summary.points ?? [] }), inSummary),
    list: (query) => {
      const [listing, { name, keep }] = [listingOf(scope, query), picks[query.of === "b" ? 1 : 0]];
      return listing && { ...listing, title: `${listing.title}: ${name}`, reviews: listing.reviews.filter(keep) };
    },
  };
}
