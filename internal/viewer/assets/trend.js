// Sentiment over time, and the points and themes that rose or fell.

import { card, fill, h } from "./dom.js";
import { HANDFUL, judged, speakForAll } from "./model.js";
import { openReviews, opener } from "./reviews.js";
import { counted, dateName, dayOf, finePercent, percent, rate, subject } from "./words.js";
/** @import {Child} from "./dom.js" */
/** @import {Change, Period, Review, Scope, Trend} from "./model.js" */

/** @type {Record<string, number>} */
const DAYS_IN = { day: 1, week: 7, month: 30.44, quarter: 91.31, year: 365.25 };

/** The most empty columns between two periods, so that one stray date cannot squeeze the rest. */
const LONGEST_GAP = 6;

/** @type {(scope: Scope) => Child} */
export function trendCard(scope) {
  const { trend } = scope.summary;
  if (!trend) return null;
  const changes = [...(trend.point_changes ?? []), ...(trend.changes ?? [])];
  const remarks = [
    `Each column is a ${trend.unit}: its sentiment above, its number of reviews below.`,
    trend.periods.some((period) => period.documents < HANDFUL) && "The paler one is, the fewer reviews it rests on.",
    trend.periods.some((period) => period.partial) && "Stripes mark a partial one.",
    trend.undated && `${counted(trend.undated, "review")} had no date.`,
  ];
  return card("What changed", null,
    changes.length > 0
      ? h("ul.changes", {}, changes.map((change) => changeItem(scope, change, trend.unit)))
      : scope.summary.themes && h("p.steady", {}, `No ${scope.summary.points?.length ? "point or theme" : "theme"} rose or fell by more than chance${scope.groups.length > 1 ? ", with the mix of groups held fixed" : ""}.`),
    trendChart(scope, trend), h("p.hint", {}, remarks.filter(Boolean).join(" ")));
}

/** @type {(scope: Scope, change: Change, unit: string) => HTMLElement} */
function changeItem(scope, { theme = "", point, name, polarity: side, since, until, before, after, later }, unit) {
  const what = name ?? subject(theme, side);
  const rose = rate(after) > rate(before);
  const tone = !side || until ? "neutral" : rose === (side === "positive") ? "positive" : "negative";
  const [first, last] = [since, until].map((date) => date && dateName(dayOf(date), unit));
  const when = !last ? `since ${first}` : first === last ? `(${first})` : `(${first} to ${last})`;
  const [arrow, label] = until ? ["◇", rose ? "Spiked" : "Dipped"] : rose ? ["↑", "Rose"] : ["↓", "Fell"];
  /** @type {(review: Review) => boolean} */
  const keep = ({ day }) => day !== null && day >= dayOf(since) && (!until || day <= dayOf(until));
  return h("li", {}, opener(`.change.${tone}`, scope, { title: `${what} ${when}`, theme: point ?? theme, side, keep },
    h("span.arrow", { role: "img", "aria-label": label }, arrow),
    h("b", { dir: "auto" }, what),
    h("span", {}, `${finePercent(before)} → ${finePercent(after)} of reviews ${when}`, later && `, then back to ${finePercent(later)}`)));
}

/** @type {(period: Period, unit: string) => string} */
function periodName(period, unit) {
  return (unit === "week" ? "Week of " : "") + dateName(dayOf(period.start), unit) + (period.partial ? " (partial)" : "");
}

/** @type {(period: Period) => string} */
function periodFacts(period) {
  const all = judged(period);
  return [
    counted(period.documents, "review"),
    speakForAll(period, period.documents) && `${percent(period.positive, all)} positive, ${percent(period.negative, all)} negative`,
    period.rating !== undefined && `rated ${period.rating.toFixed(2)}`,
  ].filter(Boolean).join(" · ");
}

/** @type {(scope: Scope, trend: Trend) => Child} */
function trendChart(scope, { unit, periods }) {
  const starts = periods.map((period) => dayOf(period.start));
  const busiest = Math.max(...periods.map((period) => period.documents));
  const readout = h("p.readout", { "aria-hidden": "true" });
  /** @type {(period: Period) => void} */
  const read = (period) => void fill(readout, h("b", {}, periodName(period, unit)), " ", periodFacts(period));
  let slot = 0;
  const slots = starts.map((start, i) => (slot += i && Math.min(Math.round((start - starts[i - 1]) / DAYS_IN[unit]), LONGEST_GAP + 1)));
  const columns = periods.map((period, i) => {
    /** @type {(review: Review) => boolean} */
    const keep = ({ day }) => day !== null && day >= starts[i] && day < (starts[i + 1] ?? Infinity);
    return h(`button.period${period.partial ? ".partial" : ""}`, {
      type: "button", tabindex: i === periods.length - 1 ? 0 : -1, "--slot": slots[i] + 1, "--sure": Math.min(period.documents / HANDFUL, 1),
      "aria-label": `${periodName(period, unit)}: ${periodFacts(period)}`,
      click: () => openReviews(scope, { title: periodName(period, unit), keep }),
      pointerenter: () => read(period), focus: () => read(period),
      keydown: (/** @type {KeyboardEvent} */ event) => {
        const next = columns[{ ArrowLeft: i - 1, ArrowRight: i + 1, Home: 0, End: periods.length - 1 }[event.key] ?? -1];
        if (next) event.preventDefault();
        next?.focus();
      },
    }, sentimentStack(period), h("span.volume", { "--share": period.documents / busiest }));
  });
  read(periods[periods.length - 1]);
  const middle = slots.findIndex((each) => each >= slot / 2);
  const ticks = periods.length < 7 || Math.abs(slots[middle] - slot / 2) > 1 ? [0, -1] : [0, middle, -1];
  return [readout, h("div.chart", { role: "group", "aria-label": `Sentiment by ${unit}; use the arrow keys`, "--slots": slot + 1 }, columns),
    h("div.ticks", { "aria-hidden": "true" }, ticks.map((i) => h("span", {}, dateName(starts.at(i) ?? 0, unit))))];
}

/**
 * Draws the three polarities as one bar.
 * @type {(sentiment: import("./model.js").Sentiment) => HTMLElement}
 */
export function sentimentStack(sentiment) {
  const sides = /** @type {const} */ (["positive", "neutral", "negative"]);
  return h("span.stack", {}, sides.map((side) => sentiment[side] > 0 && h(`i.${side}`, { "--grow": sentiment[side] })));
}
