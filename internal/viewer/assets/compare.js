// The page on which two products, periods, files or segments are picked and compared.

import { comparisonView } from "./comparison.js";
import { contrast } from "./contrast.js";
import { field, fill, h, input, select } from "./dom.js";
import { largestFirst, reviewsOf } from "./model.js";
import { openReviews } from "./reviews.js";
import { capitalized, dateName, dayOf, groupName, isoDate, thousands } from "./words.js";
/** @import {Child} from "./dom.js" */
/** @import {Group, Report, Review} from "./model.js" */

/**
 * @typedef {{name: string, keep: (review: Review) => boolean}} Pick
 * @typedef {{controls: Child, picks: () => Pick[], within?: () => Group | undefined}} Picker
 *
 * A report holds no column that was not asked for, so to compare by one the host must summarize again.
 * @typedef {{groupedBy: string, segments: string[], regroup: (column: string) => void}} Host
 */

/** @type {(report: Report, host?: Host) => Map<string, (report: Report, first?: Group) => Picker>} */
export function pickersFor(report, host) {
  const pickers = new Map();
  if (report.groups.length > 1) pickers.set(host?.groupedBy ?? capitalized(report.noun), productPicker);
  if (report.groups.some((group) => group.facts.some(([, , day]) => day !== null))) pickers.set("Period", periodPicker);
  if (report.files.length > 1) pickers.set("File", filePicker);
  return pickers;
}

/** @type {(report: Report, first: Group | undefined, host?: Host) => Child} */
export function comparePage(report, first, host) {
  const pickers = pickersFor(report, host);
  const kinds = [...pickers.keys(), ...(host?.segments ?? []).filter((name) => !pickers.has(name))];
  const kind = select(kinds.map((name) => [name, name]), kinds[0], { name: "kind", change: choose });
  const [controls, result] = [h("div.pickers", { change: draw }), h("div.result")];
  /** @type {Picker | undefined} */
  let picker;

  function choose() {
    picker = pickers.get(kind.value)?.(report, first);
    if (!picker) return host?.regroup(kind.value);
    fill(controls, picker.controls);
    draw();
  }
  function draw() {
    if (!picker) return;
    const within = picker.within?.();
    const scope = { report, summary: within ?? report.overall ?? report.groups[0], groups: within ? [within] : report.groups };
    const [picks, reviews] = [picker.picks(), reviewsOf(report, scope.groups)];
    const sides = picks.map(({ name, keep }) => ({ name, reviews: reviews.filter(keep) }));
    if (sides[0].reviews.some(picks[1].keep)) return void fill(result, h("p.notice", {}, "A and B have reviews in common. Pick two that do not overlap."));
    const tested = (scope.summary === report.overall ? report.all_points : scope.groups[0].all_points) ?? scope.summary.points ?? [];
    fill(result, comparisonView(contrast(sides, scope.summary, tested), (which, title, theme, side) => {
      const { name, keep } = picks[which === "a" ? 0 : 1];
      openReviews(scope, { title: `${title}: ${name}`, theme, side, keep });
    }));
  }
  if (pickers.size === 0) kind.selectedIndex = -1;
  else choose();
  return [h("header.hero", {}, h("h1", { tabindex: -1 }, "Compare")), h("section.card.pickers", {}, field("Compare by", kind), controls), result];
}

/** @type {(report: Report) => [string, string][]} */
function productChoices(report) {
  const numbers = new Map(report.groups.map((group, i) => [group, String(i)]));
  return largestFirst(report).map((group) => [numbers.get(group) ?? "", `${groupName(report, group)} (${thousands(group.documents)})`]);
}

/** @type {(report: Report, first?: Group) => Picker} */
function productPicker(report, first) {
  const choices = productChoices(report);
  const a = select(choices, first ? String(report.groups.indexOf(first)) : choices[0][0], { name: "a" });
  const b = select([["rest", "All the others"], ...choices], first ? "rest" : choices[1][0], { name: "b" });
  return {
    controls: [field("A", a), field("B", b)],
    picks: () => [a, b].map(({ value }) => {
      const group = report.groups[Number(value === "rest" ? a.value : value)];
      return value === "rest"
        ? { name: "All the others", keep: (review) => review.group !== group }
        : { name: groupName(report, group), keep: (review) => review.group === group };
    }),
  };
}

/** @type {(report: Report) => Picker} */
function periodPicker(report) {
  const days = reviewsOf(report, report.groups).flatMap((review) => review.day ?? []).sort((x, y) => x - y);
  const middle = Math.max(days[days.length >> 1], days[0] + 1);
  const names = ["A from", "A until", "B from", "B until"];
  const dates = [days[0], middle - 1, middle, days[days.length - 1]].map((day, i) => input({ type: "date", name: names[i], value: isoDate(day) }));
  const product = select([["all", `All ${report.noun}s`], ...productChoices(report)], "all", { name: "within" });
  return {
    controls: [dates.map((date, i) => field(names[i], date)), report.groups.length > 1 && field("Of", product)],
    within: () => report.groups[Number(product.value)],
    picks: () => [0, 2].map((i) => {
      const from = dates[i].value ? dayOf(dates[i].value) : days[0];
      const until = dates[i + 1].value ? dayOf(dates[i + 1].value) : days[days.length - 1];
      return { name: `${dateName(from)} to ${dateName(until)}`, keep: ({ day }) => day !== null && from <= day && day <= until };
    }),
  };
}

/** @type {(report: Report) => Picker} */
function filePicker({ files }) {
  const [a, b] = ["a", "b"].map((name, i) => select(files.map((file) => [file, file]), files[i], { name }));
  return { controls: [field("A", a), field("B", b)], picks: () => [a, b].map(({ value }) => ({ name: value, keep: (review) => review.file === value })) };
}
