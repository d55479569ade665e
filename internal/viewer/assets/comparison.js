// Draws a comparison.

import { card, h } from "./dom.js";
import { judged, speakForAll } from "./model.js";
import { sentimentStack } from "./trend.js";
import { counted, finePercent, percent, rate, subject, thousands } from "./words.js";
/** @import {Child} from "./dom.js" */
/** @import {Comparison, Polarity, SideTotals} from "./model.js" */

/** @typedef {(which: "a" | "b", theme: string, side?: Polarity) => void} OpenSide */

const MEASURES = /** @type {const} */ ([["Mentions", undefined], ["Praise", "positive"], ["Complaints", "negative"]]);
const BOTH = /** @type {const} */ (["a", "b"]);

/** @type {(which: "a" | "b") => HTMLElement} */
export const sideBadge = (which) => h(`span.badge.${which}`, {}, which.toUpperCase());

/**
 * @param {Comparison} comparison
 * @param {OpenSide} [open] lists the reviews behind a share, where the report has them
 * @returns {Child}
 */
export function comparisonView(comparison, open) {
  const { themes, differences } = comparison;
  const longest = Math.max(1e-9, ...themes.flatMap((t) => BOTH.map((which) => rate({ documents: t[which].documents, of: comparison[which].documents }))));
  const rows = themes.map((theme) => h("tr", {}, h("th", { scope: "row", dir: "auto" }, theme.name), MEASURES.map(([, side]) => {
    const differs = differences.some((d) => d.theme === theme.name && d.polarity === side);
    return h(differs ? "td.differs" : "td", {}, BOTH.map((which) => {
      const share = { documents: theme[which][side ?? "documents"], of: comparison[which].documents };
      const title = `${which.toUpperCase()}: ${thousands(share.documents)} of ${counted(share.of, "review")}`;
      return h(`button.opens.pair.${which}`, { type: "button", title, disabled: !open, click: () => open?.(which, theme.name, side) },
        h("span.unseen", {}, title), h("span", {}, finePercent(share)), h("span.track", {}, share.documents > 0 && h("i", { "--share": rate(share) / longest })));
    }), differs && h("span.unseen", {}, "More than chance"));
  })));
  return [
    h("div.sides", {}, BOTH.map((which) => sideCard(which, comparison[which]))),
    card("What differs", differences.length > 0 && h("p.hint", {}, "The letter marks the side that has more"), differences.length === 0
      ? h("p.steady", {}, "No theme differs by more than chance.")
      : h("ul.changes", {}, differences.filter((d) => d.main).map((d) => h("li.change", {}, sideBadge(rate(d.a) > rate(d.b) ? "a" : "b"),
        h("b", {}, subject(d.theme, d.polarity)), h("span", {}, `${finePercent(d.a)} of reviews in A, ${finePercent(d.b)} in B`))))),
    themes.length > 0 && card("Theme by theme", h("p.hint", {}, "Shares of each side’s reviews. Shaded pairs differ by more than chance."),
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
