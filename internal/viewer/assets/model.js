// The report's data, and the reviews unpacked from it. The objects are those of the JSON output.

import { hrefOf } from "./address.js";
import { fixed } from "./words.js";
/** @import {Params} from "./address.js" */
/** @import {Child} from "./dom.js" */
/** @import {Listing, Query} from "./query.js" */

/**
 * @typedef {"positive" | "neutral" | "negative"} Polarity
 * @typedef {{documents: number, of: number}} Share
 * @typedef {{positive: number, neutral: number, negative: number, from_rating?: number}} Sentiment
 * @typedef {{documents: number, positive: number, negative: number}} ThemeCounts
 * @typedef {{id?: string, file?: string, row?: number}} Source
 * @typedef {Source & {text: string, theme?: string, polarity?: Polarity, sentiment?: number, support?: number, generated?: boolean,
 *   supported_by?: Source[]}} Sentence
 * @typedef {ThemeCounts & {name: string, rating_impact?: number, quotes?: Sentence[]}} Theme
 * @typedef {{id: string, name: string, polarity: Polarity, documents: number, rating_impact?: number, cost?: Cost, quotes?: Sentence[]}} Point
 * @typedef {{estimate: number, low: number, high: number, unit: string}} Cost
 * @typedef {{score: number, low: number, high: number, promoters: number, passives: number, detractors: number}} NPS
 * @typedef {{question: string, answers: number, sentiment: Sentiment, points?: Point[]}} Question
 * @typedef {Sentiment & {start: string, partial?: boolean, documents: number, rating?: number}} Period
 * @typedef {{theme?: string, point?: string, name?: string, polarity?: Polarity, since: string, before: Share, after: Share, until?: string,
 *   later?: Share}} Change
 * @typedef {{unit: string, periods: Period[], point_changes?: Change[], changes?: Change[], undated?: number}} Trend
 * @typedef {{mean: number, count: number, scale: string, distribution: number[], nps?: NPS}} Rating
 * @typedef {{group: string, documents: number, duplicates: number, empty: number, set_aside?: Record<string, number>, overview?: string,
 *   summary?: Sentence[], rating?: Rating, sentiment?: Sentiment, points?: Point[], unexplained?: number, themes?: Theme[],
 *   not_in_codebook?: Point[], questions?: Question[], trend?: Trend, notes?: string[]}} Summary
 *
 * @typedef {{name: string, documents: number, rating?: number, sentiment: Sentiment}} SideTotals
 * @typedef {{theme: string, polarity?: Polarity, a: Share, b: Share, p: number, main: boolean}} Difference
 * @typedef {Point & {a: Share, b: Share, p?: number}} PointContrast
 * @typedef {{a: SideTotals, b: SideTotals, points?: PointContrast[], themes: {name: string, a: ThemeCounts, b: ThemeCounts}[],
 *   differences: Difference[], too_few?: boolean}} Comparison
 *
 * @typedef {{since: string, until: string, documents: number, rating?: number}} Span
 * @typedef {{kind: string, point: string, name: string, polarity: Polarity, before: Share, after: Share, before_since?: string,
 *   where?: {field: string, value: string, inside: Share, outside: Share}[], quotes: Sentence[],
 *   rows?: (Source & {text: string, group?: string, date: string, recent: boolean})[]}} RecentChange
 * @typedef {{changes: RecentChange[], before: Span, after: Span, tested: number, undated?: number, unmatched?: number}} Recent
 */

/**
 * A group has the facts of every review, and the text of the first so many. A side is an index into SIDES, and a
 * mark is 4 × an index into theme_names + a side. The ids of points stand among those names, and so does answerTo of each
 * question and of each point made in an answer to it. A rating with no text has the side RATING_ALONE.
 * A sentence has a clause for each point that only part of it makes, and then its cause words.
 * @typedef {[row: number | string, file: number, day: number | null, rating: number | null, side: number,
 *   ...marks: number[]]} Facts
 * @typedef {[mark: number, from: number, to: number]} Clause
 * @typedef {[text: string, side: number, marks: number[], ...rest: (Clause | string)[]]} Reading
 * @typedef {Summary & {all_points?: Point[], most_praised?: string[], most_complained_of?: string[], theme_names: string[],
 *   coded?: boolean, renamed?: boolean, facts: Facts[], texts: Reading[][], reviews?: Review[]}} Group
 * @typedef {{group: string, share: string}} Standing
 *
 * The report of a comparison has its two sides for groups, and that of recent changes has none.
 * @typedef {{title: string, noun: string, filter: string, masked: boolean, files: string[], groups: Group[], overall?: Summary,
 *   all_points?: Point[] | null, shared_themes?: string[] | null, leaders?: (Standing[] | null)[],
 *   comparison?: Comparison, recent?: Recent, keys?: Map<Group, string>}} Report
 *
 * @typedef {{group: Pick<Group, "group" | "theme_names">, row: number | string, file: string, day: number | null, rating: number | null,
 *   side?: Polarity, marks: number[], text?: Reading[], folded?: string, ratingAlone: boolean}} Review
 * @typedef {{report: Report, summary: Summary & {all_points?: Point[]}, groups: Group[]}} Scope A summary, and the groups that it counts.
 */

/**
 * A page can list the reviews behind its counts, once it is ready. Its anchor selects where a first visit starts.
 * @typedef {{content: Child, ready?: Promise<void>, anchor?: string, list?: (query: Query) => Listing | undefined}} Page
 *
 * A host is the server's page, which has the files and so can do what a saved report cannot.
 * @typedef {object} Host
 * @property {Child} tools stand in the top bar
 * @property {Child} banner stands under it
 * @property {Record<string, (params: Params) => Page>} pages are further tabs
 * @property {(listing: Listing) => Child} listTools stand over a list
 * @property {(listing: Listing, review: Review) => Child} reviewTools stand under a review
 * @property {string} groupedBy
 * @property {string[]} segments are the likeliest columns for regroup; a report holds none that was not asked for
 * @property {string[]} otherColumns are the rest that it takes
 * @property {(column: string) => void} regroup
 * @property {(a: string[], b: string[], signal: AbortSignal) => Promise<Report>} compare
 * @property {(since: string, signal: AbortSignal) => Promise<Recent>} changes
 */

/** @type {(Polarity | undefined)[]} */
export const SIDES = [undefined, "positive", "neutral", "negative"];

const RATING_ALONE = 4;

/** Below this many reviews, shares and themes would be noise. */
export const HANDFUL = 10;

/** @type {(report: Report, groups: Group[]) => Review[]} */
export function reviewsOf(report, groups) {
  return groups.flatMap((group) => {
    group.reviews ??= group.facts.map(([row, file, day, rating, side, ...marks], i) => (
      { group, row, file: report.files[file], day, rating, side: SIDES[side], marks, text: group.texts[i], ratingAlone: side === RATING_ALONE }
    ));
    return group.reviews;
  });
}

/**
 * Tells whether marks hold a theme or a point, on the given side or on any.
 * @type {(group: Review["group"], marks: number[], theme: string, side?: Polarity) => boolean}
 */
export function speaksOf(group, marks, theme, side) {
  return marks.some((mark) => group.theme_names[mark >> 2] === theme && (!side || SIDES[mark & 3] === side));
}

/** @type {(question: string, point?: string) => string} */
export const answerTo = (question, point = "") => `question:${question}\n${point}`;

/** @type {(sentiment: Sentiment) => number} */
export const judged = (sentiment) => sentiment.positive + sentiment.neutral + sentiment.negative;

/**
 * Tells whether enough of some reviews were judged for their shares to be shown.
 * @type {(sentiment: Sentiment, documents: number) => boolean}
 */
export const speakForAll = (sentiment, documents) => judged(sentiment) > 0 && 2 * judged(sentiment) >= documents;

/** @type {(rating: Rating) => number[]} */
export const scaleOf = (rating) => rating.scale.split(/(?<=\d)-/).map(Number);

/** @type {(rating: Rating) => string} */
export function meanOf(rating) {
  const [low, high] = scaleOf(rating);
  return fixed(rating.mean, high - low <= 2 ? 2 : 1);
}

/**
 * Names the steps of a rating's distribution, from the lowest.
 * @type {(rating: Rating) => string[]}
 */
export function stepsOf(rating) {
  const [low, high] = scaleOf(rating);
  return rating.distribution.map((_, step, { length }) => String(Number((low + (step * (high - low)) / (length - 1)).toFixed(1))));
}

/** @type {(rating: Rating, value: number) => number} */
export function stepOf(rating, value) {
  const [low, high] = scaleOf(rating);
  return Math.round(((value - low) / (high - low)) * (rating.distribution.length - 1));
}

/**
 * Returns every point that a summary counts, those that it shows first.
 * @type {(scope: Scope) => Point[]}
 */
export function allPoints({ report, summary }) {
  const shown = [...(summary.points ?? []), ...(summary.not_in_codebook ?? [])];
  const counted = (summary === report.overall ? report.all_points : summary.all_points) ?? [];
  return [...shown, ...counted.filter(({ id }) => !shown.some((point) => point.id === id)).sort((a, b) => b.documents - a.documents)];
}

/**
 * Counts a point in some of a summary's reviews as the summary does, if it has one of that name.
 * @type {(scope: Scope, name: string, keep: (review: Review) => boolean) => number | undefined}
 */
export function countInSummary(scope, name, keep) {
  const point = allPoints(scope).find((each) => each.name === name);
  return point && reviewsOf(scope.report, scope.groups).filter((review) => keep(review) && speaksOf(review.group, review.marks, point.id)).length;
}

/** @type {(report: Report, group?: Group) => Scope} */
export const scopeOf = (report, group) => ({ report, summary: group ?? report.overall ?? report.groups[0], groups: group ? [group] : report.groups });

/**
 * A group is known in the address by its name, which outlasts a change of settings. Masked names can recur, and are numbered.
 * @type {(report: Report, group: Group) => string}
 */
export function keyOf(report, group) {
  if (!report.keys) {
    const uses = new Map();
    report.keys = new Map(report.groups.map((each) => {
      const use = (uses.get(each.group) ?? 0) + 1;
      uses.set(each.group, use);
      return [each, use > 1 ? `${each.group} #${use}` : each.group];
    }));
  }
  return report.keys.get(group) ?? "";
}

/** @type {(report: Report, key?: string) => Group | undefined} */
export const groupAt = (report, key) => report.groups.find((group) => keyOf(report, group) === key);

/** @type {(report: Report, group: Group) => string} */
export const linkTo = (report, group) => hrefOf("product", { name: keyOf(report, group) });

/** @type {(report: Report) => Group[]} */
export const largestFirst = (report) => report.groups.toSorted((a, b) => b.documents - a.documents);
