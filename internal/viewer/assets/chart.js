// A column for each period: its sentiment, or the share of its reviews that make one point or complain of one theme.

import { noteInAddress, openList } from "./address.js";
import { field, fill, h, select } from "./dom.js";
import { HANDFUL, allPoints, judged, reviewsOf, speakForAll, speaksOf } from "./model.js";
import { counted, dateName, dayOf, finePercent, isoDate, percent, rate, subject, thousands } from "./words.js";
/** @import {Child} from "./dom.js" */
/** @import {Period, Point, Polarity, Scope, Sentiment, Share, Trend} from "./model.js" */

/** @typedef {{id: string, name: string, polarity: Polarity}} Charted A point, or the complaints about a theme. */

/** @type {Record<string, number>} */
const DAYS_IN = { day: 1, week: 7, month: 30.44, quarter: 91.31, year: 365.25 };

/** The most empty columns between two periods, so that one stray date cannot squeeze the rest. */
const LONGEST_GAP = 6;

/** More columns than this have no room for a figure each. */
const MOST_LABELLED = 12;

/** @type {(scope: Scope, trend: Trend, charted: Charted) => Share[]} */
function sharesOverTime(scope, { periods }, { id, polarity }) {
  const starts = periods.map((period) => dayOf(period.start));
  const shares = periods.map((period) => ({ documents: 0, of: period.documents }));
  for (const { day, group, marks } of reviewsOf(scope.report, scope.groups)) {
    const share = day !== null && speaksOf(group, marks, id, polarity) && shares[starts.findLastIndex((start) => start <= day)];
    if (share) share.documents++;
  }
  return shares;
}

/**
 * Returns the share that a full column stands for. A period of a few reviews may pass it, so as not to flatten the rest.
 * @type {(shares: Share[]) => Share}
 */
function peakOf(shares) {
  const sure = shares.filter((share) => share.of >= HANDFUL && share.documents > 0);
  return (sure.length > 0 ? sure : shares).reduce((peak, share) => (rate(share) > rate(peak) ? share : peak));
}

/** @type {(share: Share, peak: Share) => Record<string, number>} */
const columnOf = (share, peak) => ({ "--share": Math.min(rate(share) / (rate(peak) || 1), 1), "--sure": Math.min(share.of / HANDFUL, 1) });

/**
 * Draws a point's latest periods small, as a way to its chart.
 * @type {(scope: Scope, point: Point) => Child}
 */
export function sparkline(scope, point) {
  const { trend } = scope.summary;
  if (!trend) return null;
  const shares = sharesOverTime(scope, trend, point).slice(-24);
  const peak = peakOf(shares);
  const click = () => {
    const choice = /** @type {HTMLSelectElement} */ (document.querySelector("[name=chart]"));
    choice.value = point.id;
    choice.dispatchEvent(new Event("change"));
    choice.focus({ preventScroll: true });
    choice.scrollIntoView({ block: "center" });
  };
  return h(`button.spark.${point.polarity}`, { type: "button", title: `Chart over time: ${point.name}`, click }, shares.map((share) => h("i", columnOf(share, peak))));
}

/** @type {(scope: Scope, trend: Trend, chosen?: string) => Child} */
export function chartOfChoice(scope, trend, chosen = "") {
  /** @type {Charted[]} */
  const all = [...allPoints(scope), ...(scope.summary.themes ?? []).map(({ name }) => (
    { id: name, name: subject(name, "negative"), polarity: /** @type {const} */ ("negative") }))];
  const figure = h("div");
  const draw = () => fill(figure, chart(scope, trend, all.find(({ id }) => id === choice.value)));
  const choice = select([["", "Sentiment of all reviews"], ...all.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]))], chosen, {
    name: "chart",
    change: () => {
      noteInAddress({ chart: choice.value || undefined });
      draw();
    },
  });
  return [all.length > 0 && h("div.charted", {}, field("Chart", choice)), draw()];
}

/** @type {(period: Period, unit: string) => string} */
function periodName(period, unit) {
  return (unit === "week" ? "Week of " : "") + dateName(dayOf(period.start), unit) + (period.partial ? " (partial)" : "");
}

/** @type {(period: Period, share?: Share) => string} */
function periodFacts(period, share) {
  if (share) return `${thousands(share.documents)} of ${counted(share.of, "review")} · ${finePercent(share)}`;
  const all = judged(period);
  return [
    counted(period.documents, "review"),
    speakForAll(period, period.documents) && `${percent(period.positive, all)} positive, ${percent(period.negative, all)} negative`,
    period.rating !== undefined && `rated ${period.rating.toFixed(2)}`,
  ].filter(Boolean).join(" · ");
}

/** @type {(scope: Scope, trend: Trend, charted?: Charted) => Child} */
function chart(scope, trend, charted) {
  const { unit, periods } = trend;
  const starts = periods.map((period) => dayOf(period.start));
  const busiest = Math.max(...periods.map((period) => period.documents));
  const shares = charted && sharesOverTime(scope, trend, charted);
  const peak = shares && peakOf(shares);
  const readout = h("p.readout", { "aria-hidden": "true" });
  /** @type {(i: number) => void} */
  const read = (i) => void fill(readout, h("b", {}, periodName(periods[i], unit)), " ", periodFacts(periods[i], shares?.[i]));
  let slot = 0;
  const slots = starts.map((start, i) => (slot += i && Math.min(Math.round((start - starts[i - 1]) / DAYS_IN[unit]), LONGEST_GAP + 1)));
  const columns = periods.map((period, i) => h(`button.period${period.partial ? ".partial" : ""}`, {
    type: "button", tabindex: i === periods.length - 1 ? 0 : -1, "--slot": slots[i] + 1, "--sure": Math.min(period.documents / HANDFUL, 1),
    "aria-label": `${periodName(period, unit)}: ${periodFacts(period, shares?.[i])}`,
    click: () => openList({ about: charted?.id, side: charted?.polarity, from: period.start, until: i + 1 < starts.length ? isoDate(starts[i + 1] - 1) : undefined }),
    pointerenter: () => read(i), focus: () => read(i),
    keydown: (/** @type {KeyboardEvent} */ event) => {
      const next = columns[{ ArrowLeft: i - 1, ArrowRight: i + 1, Home: 0, End: periods.length - 1 }[event.key] ?? -1];
      if (next) event.preventDefault();
      next?.focus();
    },
  }, shares && peak ? h(`span.column.${charted.polarity}`, {},
    slot < MOST_LABELLED && h("b", {}, percent(shares[i].documents, shares[i].of)), h("i", columnOf(shares[i], peak))) : sentimentStack(period),
  h("span.volume", { "--share": period.documents / busiest })));
  read(periods.length - 1);
  const middle = slots.findIndex((each) => each >= slot / 2);
  const ticks = periods.length < 7 || Math.abs(slots[middle] - slot / 2) > 1 ? [0, -1] : [0, middle, -1];
  const remarks = [
    `Each column is a ${unit}: ${peak ? `its share above, where the full height is ${finePercent(peak)}, and` : "its sentiment above,"} its number of reviews below.`,
    periods.some((period) => period.documents < HANDFUL) && "The paler one is, the fewer reviews it rests on.",
    periods.some((period) => period.partial) && "Stripes mark a partial one.",
    trend.undated && `${counted(trend.undated, "review")} had no date.`,
  ];
  return [readout, h("div.chart", { role: "group", "aria-label": `${charted?.name ?? "Sentiment"} by ${unit}; use the arrow keys`, "--slots": slot + 1 }, columns),
    h("div.ticks", { "aria-hidden": "true" }, ticks.map((i) => h("span", {}, dateName(starts.at(i) ?? 0, unit)))),
    h("p.hint", {}, remarks.filter(Boolean).join(" "))];
}

/**
 * Draws the three polarities as one bar.
 * @type {(sentiment: Sentiment) => HTMLElement}
 */
export function sentimentStack(sentiment) {
  const sides = /** @type {const} */ (["positive", "neutral", "negative"]);
  return h("span.stack", {}, sides.map((side) => sentiment[side] > 0 && h(`i.${side}`, { "--grow": sentiment[side] })));
}
