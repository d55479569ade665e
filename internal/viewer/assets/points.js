// Complaints and praises, each with its count, its course and a quote.

import { sparkline } from "./chart.js";
import { card, fill, h } from "./dom.js";
import { allPoints } from "./model.js";
import { opener, quoteOpener } from "./query.js";
import { ratingColumn } from "./survey.js";
import { counted, finePercent, percent, thousands } from "./words.js";
/** @import {Child} from "./dom.js" */
/** @import {Point, Polarity, Scope, Sentence} from "./model.js" */

/** @typedef {(quotes?: Sentence[]) => Sentence | undefined} Unquoted Takes the first sentence that is not yet on the page. */

const FEWEST_FOR_A_POINT = 3;

/** @type {(scope: Scope, unquoted: Unquoted) => Child} */
export function pointsCards(scope, unquoted) {
  const { points = [], not_in_codebook: others = [], documents, rating, trend } = scope.summary;
  const further = allPoints(scope).slice(points.length + others.length).filter((point) => point.documents >= FEWEST_FOR_A_POINT);
  const longest = Math.max(1, ...[...points, ...others, ...further].map((point) => point.documents));
  /** @type {(title: string, aside: Child, all: Point[], side?: Polarity) => Child} */
  const pointsCard = (title, aside, all, side) => {
    // A codebook's points are all counted, and one product may have nothing to do with most.
    const [shown, unmade] = [all.filter((point) => point.documents > 0), all.filter((point) => point.documents === 0)];
    const column = ratingColumn(shown);
    return all.length > 0 && card(title, aside,
      shown.length > 0 && h("div.point.legend", { "aria-hidden": "true" }, trend && h("span.spark", {}, "Over time"), h("span.bar", {}, `Of ${counted(documents, "review")}`),
        rating && h("span.impact", { title: column.help }, column.title)),
      h("ul", {}, shown.map((point) => pointItem(scope, point, longest, column.cell(point), unquoted(point.quotes)))),
      fold(further.filter((point) => point.polarity === side), (point) => pointItem(scope, point, longest, column.cell(point))),
      unmade.length > 0 && h("p.hint.unmade", {}, "In 0 reviews: ", unmade.map(({ name }, i) => [i > 0 && " · ", h("bdi", {}, name)])));
  };
  const [complaints, praise] = ["negative", "positive"].map((side) => points.filter((point) => point.polarity === side));
  return [
    pointsCard("Complaints", explained(scope, complaints), complaints, "negative"),
    pointsCard("Praise", null, praise, "positive"),
    pointsCard("Not in the codebook", h("p.hint", {}, "Other points that many reviews make"), others),
  ];
}

/**
 * Draws its points only once it is opened, since each one's chart reads every review.
 * @type {(points: Point[], draw: (point: Point) => HTMLElement) => Child}
 */
function fold(points, draw) {
  const list = h("ul");
  return points.length > 0 && h("details.further", { toggle: () => list.hasChildNodes() || fill(list, points.map(draw)) },
    h("summary.link", {}, `${thousands(points.length)} more`), list);
}

/** @type {(scope: Scope, point: Point, longest: number, onRatings: Child, quote?: Sentence) => HTMLElement} */
function pointItem(scope, point, longest, onRatings, quote) {
  const query = { about: point.id, side: point.polarity };
  return h("li.point", {},
    opener(".name", point.name, query, h("b", { dir: "auto" }, point.name)),
    sparkline(scope, point),
    opener(`.bar.${point.polarity}`, point.name, query, h("i", { "--share": point.documents / longest }),
      h("span.count", {}, thousands(point.documents)), h("span.unseen", {}, " reviews"),
      h("span.hint", {}, finePercent({ documents: point.documents, of: scope.summary.documents }))),
    onRatings,
    quote && h(`div.detail.${point.polarity}`, {}, quoteOpener(scope, quote)));
}

/** @type {(scope: Scope, complaints: Point[]) => Child} */
function explained(scope, complaints) {
  const { sentiment, unexplained } = scope.summary;
  if (!sentiment?.negative || unexplained === undefined) return null;
  const share = percent(sentiment.negative - unexplained, sentiment.negative);
  return h("p.hint", {}, `${complaints.length > 1 ? "These explain" : "This explains"} ${share} of ${counted(sentiment.negative, "negative review")}. `,
    unexplained > 0 && opener(".link.unexplained", "The negative reviews that make none of these", { side: "negative", unexplained: "yes" },
      "Read the other ", h("span.count", {}, thousands(unexplained))));
}
