// Makes one point of two.

import { reviewsOf, speaksOf } from "../../viewer/assets/model.js";
import { reportOf } from "./api.js";
import { LISTS, MATCHES, POINT, changed, meaningOf, without } from "./book.js";
/** @import {Review} from "../../viewer/assets/model.js" */
/** @import {Book, BookPoint} from "./book.js" */
/** @import {Job} from "./job.js" */

/** @type {(book: Book, source: BookPoint, into: string, job: Job) => Promise<Book>} */
export async function merged(book, source, into, job) {
  const parts = [book.points.find(({ id }) => id === into) ?? source, source];
  const lists = Object.fromEntries(LISTS.map((list) => [list, [...new Set(parts.flatMap((point) => (list === "means" ? meaningOf(point) : point[list] ?? [])))]]));
  const match = await matchFor({ ...parts[0], ...lists }, parts, async (points) => {
    const report = await reportOf({ ...job, book: { ...book, points } });
    return reviewsOf(report, report.groups);
  });
  return changed(without(book, source.id), into, () => ({ ...lists, match: match === "normal" ? undefined : match }));
}

/**
 * A point has one match, and one part's would add or drop many of the other's reviews.
 * This tries those from one to the other, and takes that which keeps nearest to the reviews that made either part.
 * @type {(whole: BookPoint, parts: BookPoint[], count: (points: BookPoint[]) => Promise<Review[]>) => Promise<string>}
 */
async function matchFor(whole, parts, count) {
  const [strictest, loosest] = parts.map(({ match }) => MATCHES.indexOf(match ?? "normal")).sort();
  const matches = MATCHES.slice(strictest, loosest + 1);
  if (matches.length === 1) return matches[0];
  const reviews = await count([...parts.map((part, i) => ({ ...part, id: `part-${i}` })), ...matches.map((match) => ({ ...whole, id: match, name: match, match }))]);
  /** @type {(review: Review, id: string) => boolean} */
  const makes = ({ group, marks }, id) => speaksOf(group, marks, POINT + id);
  const astray = matches.map((match) => reviews.filter((review) => makes(review, match) !== parts.some((_, i) => makes(review, `part-${i}`))).length);
  return matches[astray.indexOf(Math.min(...astray))];
}
