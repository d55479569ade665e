// Complaints and praises, each with its count and a quote.

import { card, h } from "./dom.js";
import { opener, quoteOpener } from "./reviews.js";
import { ratingImpact } from "./themes.js";
import { counted, percent, thousands } from "./words.js";
/** @import {Child} from "./dom.js" */
/** @import {Point, Scope, Sentence} from "./model.js" */

/** @typedef {(quotes?: Sentence[]) => Sentence | undefined} Unquoted Takes the first sentence that is not yet on the page. */

/** @type {(scope: Scope, unquoted: Unquoted) => Child} */
export function pointsCards(scope, unquoted) {
  const { points = [], rating } = scope.summary;
  const longest = Math.max(1, ...points.map((point) => point.documents));
  return /** @type {const} */ ([["Complaints", "negative"], ["Praise", "positive"]]).map(([title, side]) => {
    const shown = points.filter((point) => point.polarity === side);
    return shown.length > 0 && card(title, side === "negative" && explained(scope, shown),
      h("div.point.legend", { "aria-hidden": "true" }, h("span.bar", {}, "Reviews"),
        rating && h("span.impact", { title: "The mean rating, less what it would be without these reviews" }, "Rating impact")),
      h("ul", {}, shown.map((point) => {
        const [query, quote] = [{ title: point.name, theme: point.id, side }, unquoted(point.quotes)];
        return h("li.point", {},
          opener(".name", scope, query, h("b", { dir: "auto" }, point.name)),
          opener(`.bar.${side}`, scope, query, h("i", { "--share": point.documents / longest }), h("span.count", {}, thousands(point.documents)), h("span.unseen", {}, " reviews")),
          ratingImpact(point.rating_impact),
          quote && h(`div.detail.${side}`, {}, quoteOpener(scope, quote)));
      })));
  });
}

/** @type {(scope: Scope, complaints: Point[]) => Child} */
function explained(scope, complaints) {
  const { sentiment, unexplained } = scope.summary;
  if (!sentiment?.negative || unexplained === undefined) return null;
  const query = { title: "Negative reviews that make none of these complaints", side: /** @type {const} */ ("negative"), without: complaints.map((point) => point.id) };
  return h("p.hint", {}, `${complaints.length > 1 ? "These explain" : "This explains"} ${percent(sentiment.negative - unexplained, sentiment.negative)} of ${counted(sentiment.negative, "negative review")}. `,
    unexplained > 0 && opener(".link.unexplained", scope, query, `Read the other ${thousands(unexplained)}`));
}
