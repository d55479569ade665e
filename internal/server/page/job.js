// A job is files and settings. The query of the address names it, as in ?files=k3x&options={"since":"2025"},
// and leaves the fragment to the report.

import { findKept } from "./kept.js";
/** @import {Book} from "./book.js" */

/**
 * Files and book are the ids of what the browser keeps.
 * @typedef {{files?: string, options?: string, book?: string, unmasked?: string, view?: string}} Place
 * @typedef {{files: File[], options: Record<string, unknown>, book?: Book, unmasked: boolean}} Job
 */

/** @type {() => Place} */
export const readPlace = () => Object.fromEntries(new URLSearchParams(location.search));

/** @type {(place: Place) => string} */
export function searchOf({ files, options, book, unmasked, view }) {
  const given = Object.entries({ files, options, book, unmasked, view }).flatMap(([name, value]) => (value && value !== "{}" ? [[name, value]] : []));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

/**
 * @param {Place} place
 * @param {{hash?: string, replace?: boolean, scroll?: number}} [how] by default it is a new step of the history, to the same page of the report
 */
export function goTo(place, { hash = location.hash, replace = false, scroll } = {}) {
  history[replace ? "replaceState" : "pushState"]({ scroll }, "", location.pathname + searchOf(place) + hash);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @type {(place: Place) => Job["options"]} */
function optionsAt(place) {
  try {
    return { ...JSON.parse(place.options ?? "{}") };
  } catch {
    return {}; // The address was cut short on its way, and the report says how it was read.
  }
}

/**
 * Returns undefined unless the browser has the files.
 * @type {(place: Place) => Promise<Job | undefined>}
 */
export async function jobAt(place) {
  const [upload, coded] = await Promise.all([findKept(place.files), findKept(place.book)]);
  return upload?.files && { files: upload.files, options: optionsAt(place), book: coded?.book, unmasked: Boolean(place.unmasked) };
}

/**
 * Names a download after the first file, less the endings that say its format.
 * @type {(job: Job, what: string) => string}
 */
export function downloadName({ files }, what) {
  return `${files[0].name.replace(/(\.(csv|tsv|txt|xlsx|json|jsonl|ndjson|parquet|tar|tgz|zip|gz|bz2|xz|zst))+$/i, "")}-${what}`;
}
