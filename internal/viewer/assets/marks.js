// A review's text, with the clauses that were counted, the words behind a complaint and what was searched for.

import { h } from "./dom.js";
import { SIDES, speaksOf } from "./model.js";
import { hitsIn } from "./search.js";
/** @import {Child} from "./dom.js" */
/** @import {Reading, Review} from "./model.js" */
/** @import {Listing} from "./query.js" */
/** @import {Span} from "./search.js" */

/** @typedef {[from: number, to: number, selector: string]} Styled */

/** @type {(review: Review) => string} */
export const textOf = (review) => review.text?.map(([text]) => text).join("") ?? "";

/**
 * Returns the part of a sentence that a listing marks, if any.
 * @type {(review: Review, reading: Reading, listing: Listing) => Span | undefined}
 */
function markIn({ group }, [text, , marks, ...rest], { about, side, quote }) {
  const lead = text.length - text.trimStart().length;
  if (quote) return quote.text.includes(text.trim()) ? [lead, text.length] : undefined;
  if (about === undefined || !speaksOf(group, marks, about, side)) return undefined;
  const clause = rest.filter((each) => typeof each !== "string").find(([mark]) => speaksOf(group, [mark], about));
  return clause ? [lead + clause[1], lead + clause[2]] : [lead, text.length];
}

/** @type {(review: Review, listing: Listing) => string[]} */
export function markedParts(review, listing) {
  return (review.text ?? []).flatMap((reading) => {
    const span = markIn(review, reading, listing);
    return span ? reading[0].slice(...span) : [];
  });
}

/** @type {(review: Review, listing: Listing) => string[]} */
export const markedSentences = (review, listing) => (review.text ?? []).filter((reading) => markIn(review, reading, listing)).map(([text]) => text.trim());

/** @type {(reading: Reading) => Span[]} */
function causesIn([text, , , ...rest]) {
  const words = rest.filter((each) => typeof each === "string").map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/['’]/g, "['’]"));
  if (words.length === 0) return [];
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${words.join("|")})(?![\\p{L}\\p{N}])`, "giu");
  return [...text.matchAll(pattern)].map(({ 0: word, index }) => [index, index + word.length]);
}

/** @type {(review: Review, listing: Listing, wanted: string) => Child} */
export function markedText(review, listing, wanted) {
  /** @type {Styled[][]} */
  const [marks, causes] = [[], []];
  const marksNothing = !listing.quote && listing.about === undefined;
  let start = 0;
  for (const reading of review.text ?? []) {
    const span = markIn(review, reading, listing);
    if (span) marks.push([start + span[0], start + span[1], `mark.${listing.quote?.polarity ?? listing.side ?? SIDES[reading[1]] ?? "neutral"}`]);
    for (const [from, to] of causesIn(reading)) {
      if (marksNothing || span && span[0] <= from && to <= span[1]) causes.push([start + from, start + to, "strong"]);
    }
    start += reading[0].length;
  }
  const text = textOf(review);
  return styled(text, 0, text.length, [marks, hitsIn(text, wanted).map(([from, to]) => [from, to, "mark.hit"]), causes]);
}

/**
 * Draws part of a text in layers of spans, each in order. A span that crosses one of an outer layer is cut in two.
 * @type {(text: string, from: number, to: number, layers: Styled[][]) => Child}
 */
function styled(text, from, to, [spans, ...inner]) {
  if (!spans) return text.slice(from, to);
  /** @type {Child[]} */
  const parts = [];
  for (const [first, last, selector] of spans) {
    const [start, end] = [Math.max(first, from), Math.min(last, to)];
    if (start >= end) continue;
    parts.push(styled(text, from, start, inner), h(selector, {}, styled(text, start, end, inner)));
    from = end;
  }
  return [parts, styled(text, from, to, inner)];
}
