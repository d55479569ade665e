// The report's data, and the reviews unpacked from it. The objects are those of the JSON output.

/**
 * @typedef {"positive" | "neutral" | "negative"} Polarity
 * @typedef {{documents: number, of: number}} Share
 * @typedef {{positive: number, neutral: number, negative: number, from_rating?: number}} Sentiment
 * @typedef {{documents: number, positive: number, negative: number}} ThemeCounts
 * @typedef {{text: string, file?: string, row?: number, id?: string, theme?: string, polarity?: Polarity,
 *   sentiment?: number, support?: number, generated?: boolean,
 *   supported_by?: {id?: string, file?: string, row?: number}[]}} Sentence
 * @typedef {ThemeCounts & {name: string, rating_impact?: number, quotes?: Sentence[]}} Theme
 * @typedef {{id: string, name: string, polarity: Polarity, documents: number, rating_impact?: number, quotes?: Sentence[]}} Point
 * @typedef {Sentiment & {start: string, partial?: boolean, documents: number, rating?: number}} Period
 * @typedef {{theme?: string, point?: string, name?: string, polarity?: Polarity, since: string, before: Share, after: Share, until?: string,
 *   later?: Share}} Change
 * @typedef {{unit: string, periods: Period[], point_changes?: Change[], changes?: Change[], undated?: number}} Trend
 * @typedef {{mean: number, count: number, scale: string, distribution: number[]}} Rating
 * @typedef {{group: string, documents: number, duplicates: number, empty: number, set_aside?: Record<string, number>, overview?: string,
 *   summary?: Sentence[], rating?: Rating, sentiment?: Sentiment, points?: Point[], unexplained?: number, themes?: Theme[],
 *   trend?: Trend, notes?: string[]}} Summary
 *
 * @typedef {{name: string, documents: number, rating?: number, sentiment: Sentiment}} SideTotals
 * @typedef {{theme: string, polarity?: Polarity, a: Share, b: Share, p: number, main: boolean}} Difference
 * @typedef {Point & {a: Share, b: Share, p?: number}} PointContrast
 * @typedef {{a: SideTotals, b: SideTotals, points?: PointContrast[], themes: {name: string, a: ThemeCounts, b: ThemeCounts}[],
 *   differences: Difference[]}} Comparison
 */

/**
 * A group has the facts of every review, and the text of the first so many. A side is an index into SIDES, and a
 * mark is 4 × an index into theme_names + a side. The ids of points stand among those names. A rating with no text has
 * the side RATING_ALONE. A sentence has a clause for each point that only part of it makes, and then its cause words.
 * @typedef {[row: number | string, file: number, day: number | null, rating: number | null, side: number,
 *   ...marks: number[]]} Facts
 * @typedef {[mark: number, from: number, to: number]} Clause
 * @typedef {[text: string, side: number, marks: number[], ...rest: (Clause | string)[]]} Reading
 * @typedef {Summary & {all_points?: Point[], most_praised?: string[], most_complained_of?: string[], theme_names: string[],
 *   facts: Facts[], texts: Reading[][], reviews?: Review[]}} Group
 * @typedef {{group: string, share: string}} Standing
 * @typedef {{title: string, noun: string, masked: boolean, files: string[], overall: Summary | null,
 *   all_points: Point[] | null, leaders: (Standing[] | null)[] | null, groups: Group[]}} Report
 *
 * @typedef {{group: Group, row: number | string, file: string, day: number | null, rating: number | null,
 *   side?: Polarity, marks: number[], text?: Reading[], ratingAlone: boolean}} Review
 * @typedef {{report: Report, summary: Summary, groups: Group[]}} Scope A summary, and the groups that it counts.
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
 * @type {(group: Group, marks: number[], theme: string, side?: Polarity) => boolean}
 */
export function speaksOf(group, marks, theme, side) {
  return marks.some((mark) => group.theme_names[mark >> 2] === theme && (!side || SIDES[mark & 3] === side));
}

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
  return rating.mean.toFixed(high - low <= 2 ? 2 : 1);
}

/** @type {(report: Report, group: Group) => string} */
export const linkTo = (report, group) => `#product/${report.groups.indexOf(group)}`;

/** @type {(report: Report) => Group[]} */
export const largestFirst = (report) => report.groups.toSorted((a, b) => b.documents - a.documents);
