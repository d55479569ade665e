// Which reviews stand behind a count. A query is part of the address, so it holds only strings.

import { openList } from "./address.js";
import { h } from "./dom.js";
import { allPoints, answerTo, reviewsOf, speaksOf, stepOf, stepsOf } from "./model.js";
import { dateName, dayOf, spanName, subject } from "./words.js";
/** @import {Child} from "./dom.js" */
/** @import {Point, Polarity, Review, Scope, Sentence, Source} from "./model.js" */

/**
 * @typedef {object} Query
 * @property {string} [about] a theme or the id of a point: keeps the reviews that speak of it, and marks where they do
 * @property {string} [side] towards that if there is one, else of the whole review
 * @property {string} [unexplained] drops the reviews that make any complaint shown
 * @property {string} [from] a date
 * @property {string} [until] a date, which is included
 * @property {string} [rating] a step of the scale; it also finds the ratings that have no text
 * @property {string} [upTo] a higher step, which makes that a range
 * @property {string} [question] keeps to the answers to it
 * @property {string} [quote] the number of one of the page's sentences, to mark
 * @property {string} [source] the number of one of the reviews that bear a generated quote out
 * @property {string} [change] the id of a point that changed lately
 * @property {string} [of] a side of a comparison or of that change, or a group
 * @property {string} [search]
 *
 * A listing is the reviews that a query found, and what to mark in them.
 * @typedef {{title: string, reviews: Review[], namesGroups: boolean, about?: string, point?: Point, side?: Polarity, quote?: Sentence}} Listing
 */

/**
 * Makes a button that opens the reviews that a query finds.
 * @param {string} classes as in ".count.positive"
 * @param {string} title
 * @param {Query} query
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function opener(classes, title, query, ...children) {
  return h(`button.opens${classes}`, { type: "button", "aria-haspopup": "dialog", title, click: () => openList(query) }, children);
}

/** @type {(scope: Scope) => Sentence[]} */
function quotesOf({ summary: { summary = [], points = [], not_in_codebook = [], themes = [] } }) {
  return [...summary, ...[...points, ...not_in_codebook, ...themes].flatMap(({ quotes }) => quotes ?? [])];
}

/** @type {(scope: Scope, quote: Sentence) => Query} */
export const quoteQuery = (scope, quote) => ({ quote: String(quotesOf(scope).indexOf(quote)) });

/** @type {(scope: Scope, quote: Sentence) => HTMLElement} */
export function quoteOpener(scope, quote) {
  return opener(".quote", "The review behind this sentence", quoteQuery(scope, quote), h("span", { dir: "auto" }, quote.text));
}

/** @type {(review: Review, source: Source) => boolean} */
const isFrom = (review, source) => review.row === (source.row ?? source.id) && review.file === (source.file ?? "");

/** @type {(scope: Scope, query: Query) => Listing | undefined} */
export function listingOf(scope, query) {
  const { summary } = scope;
  const [all, namesGroups] = [reviewsOf(scope.report, scope.groups), scope.groups.length > 1];
  if (query.quote !== undefined) {
    const quote = quotesOf(scope)[Number(query.quote)];
    const source = quote?.supported_by?.[Number(query.source)] ?? quote;
    return quote && { title: "The review behind this sentence", reviews: all.filter((review) => isFrom(review, source)), namesGroups, quote };
  }
  const about = query.question === undefined ? query.about : answerTo(query.question, query.about);
  const side = /** @type {Polarity | undefined} */ (query.side);
  const [from, until] = [query.from ? dayOf(query.from) : -Infinity, query.until ? dayOf(query.until) : Infinity];
  const complaints = query.unexplained ? (summary.points ?? []).filter((point) => point.polarity === "negative") : [];
  const { rating } = summary;
  const [lowest, highest] = [query.rating, query.upTo ?? query.rating].map((step = "") => (rating ? stepsOf(rating).indexOf(step) : -1));
  /** @type {(step: number) => boolean} */
  const isAsked = (step) => lowest <= step && step <= highest;
  const reviews = all.filter((review) => (
    (query.rating && rating ? review.rating !== null && isAsked(stepOf(rating, review.rating)) : !review.ratingAlone)
    && (!query.from && !query.until || review.day !== null && from <= review.day && review.day <= until)
    && (about === undefined ? !side || review.side === side : speaksOf(review.group, review.marks, about, side))
    && !complaints.some(({ id }) => speaksOf(review.group, review.marks, id))
  ));
  const point = allPoints(scope).find(({ id }) => id === query.about);
  return { title: titleOf(query, point), reviews, namesGroups, about, point, side };
}

/** @type {(query: Query, point?: Point) => string} */
function titleOf({ about, side, unexplained, rating, upTo, question, from, until }, point) {
  if (unexplained) return "Negative reviews that make none of the complaints shown";
  if (rating) return `Reviews rated ${rating}${upTo ? ` to ${upTo}` : ""}`;
  if (question !== undefined) return `${point ? `${point.name}, in answers` : "Answers"} to “${question}”`;
  const what = about === undefined ? `All ${side ? `${side} ` : ""}reviews` : point?.name ?? subject(about, /** @type {Polarity | undefined} */ (side));
  if (from && until) return `${what}, ${spanName(dayOf(from), dayOf(until))}`;
  return what + (from ? `, since ${dateName(dayOf(from))}` : until ? `, until ${dateName(dayOf(until))}` : "");
}
