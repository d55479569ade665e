// Finds what was typed, whatever the accents, the case and the shape of the quotes.

/** @typedef {[from: number, to: number]} Span */

/** @type {Record<string, string>} */
const PLAIN_FORMS = { "’": "'", "‘": "'", "ʼ": "'", "“": '"', "”": '"', "„": '"', "–": "-", "—": "-", "\n": " ", ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const WITH_PLAIN_FORM = new RegExp(`[${Object.keys(PLAIN_FORMS).join("")}]`, "g");

/** The marks that writers may leave out: Latin, Greek and Cyrillic accents, and Hebrew and Arabic vowels. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g;

/** @type {(text: string) => string} */
export function folded(text) {
  return text.normalize("NFKD").replace(OPTIONAL_MARKS, "").toLowerCase().replace(WITH_PLAIN_FORM, (letter) => PLAIN_FORMS[letter]);
}

/**
 * Returns the places in a text that fold to what is wanted.
 * @type {(text: string, wanted: string) => Span[]}
 */
export function hitsIn(text, wanted) {
  /** @type {Span[]} the letter, with its marks, that each unit of the folded text came from */
  const letters = [];
  let plain = "";
  for (const { 0: letter, index } of wanted ? text.matchAll(/.\p{M}*/gsu) : []) {
    plain += folded(letter);
    while (letters.length < plain.length) letters.push([index, index + letter.length]);
  }
  /** @type {Span[]} */
  const hits = [];
  for (let at = wanted ? plain.indexOf(wanted) : -1; at >= 0; at = plain.indexOf(wanted, at + wanted.length)) {
    hits.push([letters[at][0], letters[at + wanted.length - 1][1]]);
  }
  return hits;
}

/**
 * Returns a test of whether a name has all the words typed, in any order.
 * @type {(typed: string) => (name: string) => boolean}
 */
export function nameSearch(typed) {
  const words = folded(typed).split(/\s+/).filter(Boolean);
  return (name) => words.every((word) => folded(name).includes(word));
}
