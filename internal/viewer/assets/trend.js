// The points and themes that rose or fell at some time in a summary's trend.

import { chartOfChoice } from "./chart.js";
import { card, h } from "./dom.js";
import { opener } from "./query.js";
import { dateName, dayOf, outOf, rate, shareInFull, spanName, subject, thousands } from "./words.js";
/** @import {Child} from "./dom.js" */
/** @import {Change, Scope, Summary} from "./model.js" */

/** @type {(summary: Summary) => Change[]} */
export const changesIn = ({ trend }) => [...(trend?.point_changes ?? []), ...(trend?.changes ?? [])];

/** @type {(scope: Scope, charted?: string) => Child} */
export function trendCard(scope, charted) {
  const { trend } = scope.summary;
  return trend && card("Over time", null, changeList(scope), chartOfChoice(scope, trend, charted));
}

/**
 * @param {Scope} scope
 * @param {string} [of] says whose changes they are, on a page that has several groups'
 * @returns {Child}
 */
export function changeList({ summary, groups }, of) {
  const changes = changesIn(summary);
  if (changes.length > 0) return h("ul.changes", {}, changes.map((change) => changeItem(change, summary.trend?.unit, of)));
  const tested = summary.points?.length ? "point or theme" : "theme";
  return summary.themes && h("p.steady", {}, `No ${tested} rose or fell by more than chance${groups.length > 1 ? ", with the mix of groups held fixed" : ""}.`);
}

/** @type {(change: Change, unit?: string, of?: string) => HTMLElement} */
function changeItem({ theme = "", point, name, polarity: side, since, until, before, after, later }, unit, of) {
  const what = name ?? subject(theme, side);
  const rose = rate(after) > rate(before);
  const tone = !side || until ? "neutral" : rose === (side === "positive") ? "positive" : "negative";
  const when = until ? `in ${spanName(dayOf(since), dayOf(until), unit)}` : `since ${dateName(dayOf(since), unit)}`;
  const [arrow, label] = until ? ["◇", rose ? "Spiked" : "Dipped"] : rose ? ["↑", "Rose"] : ["↓", "Fell"];
  return h("li", {}, opener(`.change.${tone}`, `${what} ${when}`, { about: point ?? theme, side, from: since, until, of },
    h("span.arrow", { role: "img", "aria-label": label }, arrow),
    h("b", { dir: "auto" }, what),
    h("span", {}, h("span.count", {}, thousands(after.documents)), `${outOf(after)} ${when}, was ${shareInFull(before)}`, later && `, then back to ${shareInFull(later)}`)));
}
