// Counts two sets of reviews on points and themes. A saved report has no server to ask, so this repeats the test of
// internal/trend for one split; a test holds the two to the same answers.

import { HANDFUL, speaksOf } from "./model.js";
import { rate } from "./words.js";
/** @import {Comparison, Difference, Point, Polarity, Review, Share, SideTotals, ThemeCounts} from "./model.js" */

const ALPHA = 0.05;
const MIN_RATIO = 1.2;

/**
 * Returns the corrected p-value of a difference that is more than chance, where so many are tried.
 * @type {(a: Share, b: Share, tried: number) => number | undefined}
 */
export function beyondChance(a, b, tried) {
  const p = tried * fisher(a, b);
  return Math.min(a.of, b.of) >= HANDFUL && p <= ALPHA && Math.max(rate(a), rate(b)) >= MIN_RATIO * Math.min(rate(a), rate(b)) ? p : undefined;
}

/**
 * Returns the so many that measure most, in that order, and none that measures nothing.
 * @type {<T>(items: T[], count: number, measure: (item: T) => number) => T[]}
 */
const largest = (items, count, measure) => items.filter((item) => measure(item) > 0).sort((x, y) => measure(y) - measure(x)).slice(0, count);

/**
 * @param {{name: string, reviews: Review[]}[]} sides the two of them
 * @param {{themes: string[], points: Point[]}} counted are those that every review was counted on
 * @param {{themes: number, points: Point[]}} usual says how many of each to show, though they do not differ
 * @returns {Comparison}
 */
export function contrast(sides, counted, usual) {
  const [a, b] = sides.map(({ name, reviews }) => sideTotals(name, reviews));
  const candidates = [...new Set(counted.themes)].map((name) => ({ name, a: themeCounts(sides[0].reviews, name), b: themeCounts(sides[1].reviews, name) }));
  /** @type {(each: {a: {documents: number}, b: {documents: number}}) => number} */
  const inBoth = (each) => each.a.documents + each.b.documents;
  // As in a summary, three places in eight go to the largest complaints.
  const worst = largest(candidates, Math.floor((usual.themes * 3) / 8), (theme) => theme.a.negative + theme.b.negative);
  const themes = largest([...new Set([...worst, ...largest(candidates, usual.themes, inBoth)])].slice(0, usual.themes), usual.themes, inBoth);
  const made = counted.points.map((point) => ({
    ...point,
    a: { documents: themeCounts(sides[0].reviews, point.id).documents, of: a.documents },
    b: { documents: themeCounts(sides[1].reviews, point.id).documents, of: b.documents },
  })).filter((point) => inBoth(point) > 1);
  const tried = made.length + 3 * themes.length;
  const points = ["negative", "positive"].flatMap((side) => {
    const shown = usual.points.filter((point) => point.polarity === side).length;
    return largest(made.filter((point) => point.polarity === side), Infinity, inBoth)
      .map((point) => ({ ...point, p: beyondChance(point.a, point.b, tried) })).filter(({ p }, place) => p !== undefined || place < shown);
  });
  const differences = themes.flatMap((theme) => {
    /** @type {(polarity?: "positive" | "negative") => Difference[]} */
    const test = (polarity) => {
      const key = polarity ?? "documents";
      const shares = { a: { documents: theme.a[key], of: a.documents }, b: { documents: theme.b[key], of: b.documents } };
      const p = beyondChance(shares.a, shares.b, tried);
      return p === undefined ? [] : [{ theme: theme.name, polarity, ...shares, p, main: false }];
    };
    const found = [...test("negative"), ...test("positive"), ...test()];
    const main = found.find((d) => d.polarity === "positive" && gap(d) > 2 * gap(found[0])) ?? found[0];
    if (main) main.main = true;
    return found;
  });
  return { a, b, points, themes, differences: differences.sort((x, y) => gap(y) - gap(x)), too_few: Math.min(a.documents, b.documents) < HANDFUL };
}

/** @type {(difference: Difference) => number} */
const gap = ({ a, b }) => Math.abs(rate(a) - rate(b));

/** @type {(name: string, reviews: Review[]) => SideTotals} */
function sideTotals(name, reviews) {
  const sentiment = { positive: 0, neutral: 0, negative: 0 };
  for (const { side } of reviews) if (side) sentiment[side]++;
  const ratings = reviews.flatMap((review) => review.rating ?? []);
  const rating = ratings.length ? ratings.reduce((sum, each) => sum + each) / ratings.length : undefined;
  return { name, documents: reviews.filter((review) => !review.ratingAlone).length, rating, sentiment };
}

/** @type {(reviews: Review[], theme: string) => ThemeCounts} */
function themeCounts(reviews, theme) {
  const speaking = reviews.filter((review) => speaksOf(review.group, review.marks, theme));
  /** @type {(side: Polarity) => number} */
  const taking = (side) => speaking.filter((review) => speaksOf(review.group, review.marks, theme, side)).length;
  return { documents: speaking.length, positive: taking("positive"), negative: taking("negative") };
}

/**
 * The two-sided p-value of Fisher's exact test.
 * @type {(a: Share, b: Share) => number}
 */
function fisher(a, b) {
  const hits = a.documents + b.documents;
  /** @type {(k: number) => number} */
  const ratio = (k) => ((hits - k) * (a.of - k)) / ((k + 1) * (b.of - hits + k + 1));
  const mode = Math.floor(((hits + 1) * (a.of + 1)) / (a.of + b.of + 2));
  /** @type {Map<number, number>} */
  const weights = new Map();
  for (let k = mode, weight = 1; weight > 1e-300; weight *= ratio(k++)) weights.set(k, weight);
  for (let k = mode - 1, weight = 1 / ratio(k); weight > 1e-300; weight /= ratio(--k)) weights.set(k, weight);
  const seen = (weights.get(a.documents) ?? 0) * (1 + 1e-7);
  let [all, tail] = [0, 0];
  for (const weight of weights.values()) {
    all += weight;
    if (weight <= seen) tail += weight;
  }
  return tail / all;
}
