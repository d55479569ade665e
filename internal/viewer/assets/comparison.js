// Draws a comparison.

import { sentimentStack } from "./chart.js";
import { card, h } from "./dom.js";
import { HANDFUL, judged, speakForAll } from "./model.js";
import { listingOf, opener } from "./query.js";
import { recountNote, whyRecounted } from "./recount.js";
import { counted, finePercent, percent, rate, shareInFull, subject, thousands } from "./words.js";
/** @import {Child} from "./dom.js" */
/** @import {Comparison, Polarity, Report, Share, SideTotals} from "./model.js" */
/** @import {Listing, Query} from "./query.js" */

const MEASURES = /** @type {const} */ ([["Mentions", undefined], ["Praise", "positive"], ["Complaints", "negative"]]);
const BOTH = /** @type {const} */ (["a", "b"]);

/** @type {(which: "a" | "b") => HTMLElement} */
const sideBadge = (which) => h(`span.badge.${which}`, {}, which.toUpperCase());

/**
 * Lists the reviews behind a share, in the report of a comparison.
 * @type {(report: Report, query: Query) => Listing | undefined}
 */
export function listingOfSide(report, query) {
  const which = query.of === "b" ? "b" : "a";
  const side = report.groups[BOTH.indexOf(which)];
  const listing = listingOf({ report, summary: { ...side, points: report.comparison?.points }, groups: [side] }, query);
  return listing && { ...listing, title: `${listing.title}: ${report.comparison?.[which].name}` };
}

/** @type {(comparison: Comparison, inSummary?: (name: string, side: number) => number | undefined) => Child} */
export function comparisonView(comparison, inSummary) {
  const { points = [], themes, differences } = comparison;
  const notes = points.map((point) => recountNote(BOTH.map((which, i) => [`in ${which.toUpperCase()}`, point[which].documents, inSummary?.(point.name, i)])));
  const longest = Math.max(1e-9, ...BOTH.flatMap((which) => [
    ...points.map((point) => rate(point[which])), ...themes.map((t) => rate({ documents: t[which].documents, of: comparison[which].documents }))]));
  /** @type {(shares: Share[], worded: (share: Share) => string, differs: boolean, about: string, side?: Polarity) => HTMLElement} */
  const pair = (shares, worded, differs, about, side) => h(differs ? "td.differs" : "td", {}, BOTH.map((which, i) => {
    const title = `${which.toUpperCase()}: ${thousands(shares[i].documents)} of ${counted(shares[i].of, "review")}`;
    return opener(`.pair.${which}`, title, { of: which, about, side },
      h("span.unseen", {}, title), h("span", {}, worded(shares[i])), h("span.track", {}, shares[i].documents > 0 && h("i", { "--share": rate(shares[i]) / longest })));
  }), differs && h("span.unseen", {}, "More than chance"));
  const rows = themes.map((theme) => h("tr", {}, h("th", { scope: "row", dir: "auto" }, theme.name), MEASURES.map(([, side]) => pair(
    BOTH.map((which) => ({ documents: theme[which][side ?? "documents"], of: comparison[which].documents })), finePercent,
    differences.some((d) => d.theme === theme.name && d.polarity === side), theme.name, side))));
  const findings = [...points.filter((point) => point.p !== undefined), ...differences.filter((d) => d.main).map((d) => ({ ...d, name: subject(d.theme, d.polarity) }))];
  return [
    h("div.sides", {}, BOTH.map((which) => sideCard(which, comparison[which]))),
    card("What differs", findings.length > 0 && h("p.hint", {}, "The letter marks the side that has more"), findings.length === 0
      ? h("p.steady", {}, comparison.too_few ? `There are too few reviews to compare: each side needs ${HANDFUL}.`
        : `No ${points.length > 0 ? "point or theme" : "theme"} differs by more than chance.`)
      : h("ul.changes", {}, findings.map((d) => h("li.change", {}, sideBadge(rate(d.a) > rate(d.b) ? "a" : "b"),
        h("b", { dir: "auto" }, d.name), h("span", {}, BOTH.map((which) => `${finePercent(d[which])} of ${thousands(d[which].of)} in ${which.toUpperCase()}`).join(", ")))))),
    points.length > 0 && card("Point by point", h("p.hint", {}, "Complaints, then praise"),
      h("table.contrast.statements", {}, h("tbody", {}, points.map((point, i) => h(`tr.${point.polarity}`, {},
        h("th", { scope: "row", dir: "auto" }, point.name, notes[i]), pair([point.a, point.b], shareInFull, point.p !== undefined, point.id, point.polarity))))),
      whyRecounted(notes)),
    themes.length > 0 && card("Theme by theme", h("p.hint", {},
      `Shares of ${counted(comparison.a.documents, "review")} in A and ${thousands(comparison.b.documents)} in B. Shaded pairs differ by more than chance.`),
      h("table.contrast", {}, h("thead", {}, h("tr", {}, ["Theme", ...MEASURES.map(([title]) => title)].map((title) => h("th", { scope: "col" }, title)))),
        h("tbody", {}, rows))),
  ];
}

/** @type {(which: "a" | "b", totals: SideTotals) => HTMLElement} */
function sideCard(which, { name, documents, rating, sentiment }) {
  const all = judged(sentiment);
  return h("section.card.totals", {}, h("h2", {}, sideBadge(which), h("bdi", {}, name)),
    h("p", {}, [counted(documents, "review"), rating !== undefined && `rated ${rating.toFixed(2)}`,
      speakForAll(sentiment, documents) && `${percent(sentiment.positive, all)} positive, ${percent(sentiment.negative, all)} negative`].filter(Boolean).join(" · ")),
    speakForAll(sentiment, documents) && sentimentStack(sentiment));
}
