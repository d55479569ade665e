// Puts numbers and dates into words.

/** @import {Polarity, Report, Share} from "./model.js" */

export const DAY = 24 * 60 * 60 * 1000;

/** @type {(n: number) => string} */
export const thousands = (n) => n.toLocaleString("en");

/** @type {(n: number, noun: string) => string} */
export const counted = (n, noun) => `${thousands(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @type {(report: Report, group: {group: string}) => string} */
export const groupName = (report, { group }) => group.trim() || `(no ${report.noun})`;

/** @type {(word: string) => string} */
export const capitalized = (word) => word[0].toUpperCase() + word.slice(1);

/**
 * Rounds halves away from zero, and never writes -0.
 * @type {(x: number, digits: number) => string}
 */
export const fixed = (x, digits) => (Math.sign(x) * Math.round(Math.abs(x) * 10 ** digits) / 10 ** digits + 0).toFixed(digits);

/** @type {(share: Share) => number} */
export const rate = (share) => share.documents / Math.max(share.of, 1);

/**
 * Never rounds some to none, nor most to all.
 * @type {(part: number, whole: number) => string}
 */
export function percent(part, whole) {
  const rounded = Math.round((100 * part) / Math.max(whole, 1));
  if (rounded === 0 && part > 0) return "<1%";
  return rounded === 100 && part < whole ? ">99%" : `${rounded}%`;
}

/** @type {(share: Share) => string} */
export function finePercent(share) {
  const r = rate(share);
  if (r > 0 && r < 0.0005) return "<0.1%";
  return r > 0 && r < 0.0995 ? `${fixed(100 * r, 1)}%` : percent(share.documents, share.of);
}

/**
 * Follows a count, as in "35 of 110 (32%)".
 * @type {(share: Share) => string}
 */
export const outOf = (share) => ` of ${thousands(share.of)} (${finePercent(share)})`;

/** @type {(share: Share) => string} */
export const shareInFull = (share) => thousands(share.documents) + outOf(share);

/** @type {(theme: string, side?: Polarity) => string} */
export function subject(theme, side) {
  return `${side === "positive" ? "Praise of" : side === "negative" ? "Complaints about" : "Mentions of"} ${theme}`;
}

/**
 * Days are counted from 1970-01-01 in UTC.
 * @type {(date: string) => number}
 */
export const dayOf = (date) => Date.parse(date) / DAY;

/** @type {(day: number) => string} */
export const isoDate = (day) => new Date(day * DAY).toISOString().slice(0, 10);

/** @type {(day: number, unit?: string) => string} */
export function dateName(day, unit) {
  const when = new Date(day * DAY);
  const [, date, month, year] = when.toUTCString().split(" ");
  if (unit === "year") return year;
  if (unit === "quarter") return `Q${Math.floor(when.getUTCMonth() / 3) + 1} ${year}`;
  return unit === "month" ? `${month} ${year}` : `${Number(date)} ${month} ${year}`;
}

/** @type {(from: number, until: number, unit?: string) => string} */
export const spanName = (from, until, unit) => [...new Set([from, until].map((day) => dateName(day, unit)))].join(" to ");
