// Counts two sets of reviews on points and themes. A saved report has no server to ask, so this repeats the test of
// internal/trend for one split; the browser tests hold the two to the same answers.

import { HANDFUL, speaksOf } from "./model.js";
import { rate } from "./words.js";
/** @import {Comparison, Difference, Point, Polarity, Review, Share, SideTotals, Summary, ThemeCounts} from "./model.js" */

const ALPHA = 0.05;
const MIN_RATIO = 1.2;

/**
 * @param {{name: string, reviews: Review[]}[]} sides the two of them
 * @param {Summary} summary has the themes, and the points to show though they do not differ
 * @param {Point[]} tested
 * @returns {Comparison}
 */
export function contrast(sides, summary, tested) {
  const [a, b] = sides.map(({ name, reviews }) => sideTotals(name, reviews));
  const themes = (summary.themes ?? []).map(({ name }) => ({ name, a: themeCounts(sides[0].reviews, name), b: themeCounts(sides[1].reviews, name) }));
  const made = tested.map((point) => ({
    ...point,
    a: { documents: themeCounts(sides[0].reviews, point.id).documents, of: a.documents },
    b: { documents: themeCounts(sides[1].reviews, point.id).documents, of: b.documents },
  })).filter((point) => point.a.documents + point.b.documents > 1);
  /** @type {(shares: {a: Share, b: Share}) => number | undefined} */
  const beyondChance = (shares) => {
    const [low, high] = [rate(shares.a), rate(shares.b)].sort((x, y) => x - y);
    const p = (made.length + 3 * themes.length) * fisher(shares.a, shares.b);
    return Math.min(a.documents, b.documents) >= HANDFUL && p <= ALPHA && high >= MIN_RATIO * low ? p : undefined;
  };
  const points = made.map((point) => ({ ...point, p: beyondChance(point) }))
    .filter(({ id, p }) => p !== undefined || summary.points?.some((shown) => shown.id === id))
    .sort((x, y) => x.polarity.localeCompare(y.polarity) || y.a.documents + y.b.documents - x.a.documents - x.b.documents);
  const differences = themes.flatMap((theme) => {
    /** @type {(polarity?: "positive" | "negative") => Difference[]} */
    const test = (polarity) => {
      const key = polarity ?? "documents";
      const shares = { a: { documents: theme.a[key], of: a.documents }, b: { documents: theme.b[key], of: b.documents } };
      const p = beyondChance(shares);
      return p === undefined ? [] : [{ theme: theme.name, polarity, ...shares, p, main: false }];
    };
    const found = [...test("negative"), ...test("positive"), ...test()];
    const main = found.find((d) => d.polarity === "positive" && gap(d) > 2 * gap(found[0])) ?? found[0];
    if (main) main.main = true;
    return found;
  });
  return { a, b, points, themes, differences: differences.sort((x, y) => gap(y) - gap(x)) };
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
