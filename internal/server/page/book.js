// Edits of a codebook. Each returns a new one, in the JSON form of the file.

/**
 * @typedef {{id?: string, name: string, polarity: string, means?: string[], keywords?: string[], examples?: string[],
 *   counter_examples?: string[], match?: string}} BookPoint
 * @typedef {{version: number, points: BookPoint[]}} Book
 */

export const LISTS = /** @type {const} */ (["means", "keywords", "examples", "counter_examples"]);

export const MATCHES = ["strictest", "stricter", "strict", "normal", "loose", "looser", "loosest"];

/** A report tells its points from its themes by this before their ids. */
export const POINT = "point:";

/** @type {(point: BookPoint) => string[]} */
export const meaningOf = (point) => (point.means?.length ? point.means : [point.name]);

/** @type {(book: Book, point: BookPoint) => Book} */
export const withPoint = (book, point) => ({ ...book, points: [...book.points, point] });

/** @type {(book: Book, id?: string) => Book} */
export const without = (book, id) => ({ ...book, points: book.points.filter((point) => point.id !== id) });

/** @type {(book: Book, id: string | undefined, change: (point: BookPoint) => Partial<BookPoint>) => Book} */
export const changed = (book, id, change) => ({ ...book, points: book.points.map((point) => (point.id === id ? { ...point, ...change(point) } : point)) });

/**
 * Says of some sentences that they do not make a point.
 * @type {(book: Book, id: string, sentences: string[]) => Book}
 */
export function withCounterExamples(book, id, sentences) {
  return changed(book, id, ({ examples, counter_examples: earlier = [] }) => (
    { examples: examples?.filter((text) => !sentences.includes(text)), counter_examples: [...new Set([...earlier, ...sentences])] }));
}
