// A comparison and a search for changes count the reviews again. Where a summary's count is another, this says so.

import { h } from "./dom.js";
import { thousands } from "./words.js";
/** @import {Child} from "./dom.js" */

/**
 * @param {[where: string, here: number, inSummary: number | undefined][]} counts of one point
 * @returns {Child}
 */
export function recountNote(counts) {
  const others = counts.flatMap(([where, here, inSummary = here]) => (inSummary === here ? [] : `${thousands(inSummary)} ${where}`));
  return others.length > 0 && h("p.hint.recount", {}, `The summary counts ${others.join(" and ")}`);
}

/** @type {(notes: Child[]) => Child} */
export const whyRecounted = (notes) => notes.some(Boolean) && h("p.hint", {},
  "Points are found again here, by one rule for all these reviews, so some counts are not the summary’s. A codebook’s points count the same on every page.");
