// The panel that lists the reviews behind a count or a sentence.

import { fill, h, input, paged } from "./dom.js";
import { SIDES, reviewsOf, speaksOf } from "./model.js";
import { counted, dateName, groupName, thousands } from "./words.js";
/** @import {Child} from "./dom.js" */
/** @import {Polarity, Reading, Review, Scope, Sentence} from "./model.js" */

/**
 * @typedef {object} Query
 * @property {string} title
 * @property {string} [theme] or the id of a point, keeps the reviews that speak of it, and marks where they do
 * @property {string[]} [without] drops the reviews that make any of these points
 * @property {Polarity} [side] towards the theme if there is one, else of the whole review
 * @property {(review: Review) => boolean} [keep]
 * @property {boolean} [ratings] also finds the ratings that have no text
 * @property {Sentence} [quote] keeps the review that it came from, and marks it
 */

/**
 * Makes a button that opens the reviews that a query finds.
 * @param {string} classes as in ".count.positive"
 * @param {Scope} scope
 * @param {Query} query
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function opener(classes, scope, query, ...children) {
  const attributes = { type: "button", "aria-haspopup": "dialog", title: query.title, click: () => openReviews(scope, query) };
  return h(`button.opens${classes}`, attributes, children);
}

/** @type {(scope: Scope, quote: Sentence) => HTMLElement} */
export function quoteOpener(scope, quote) {
  const query = { title: "The review behind this sentence", quote };
  return opener(".quote", scope, query, h("span", { dir: "auto" }, quote.text));
}

/** @type {(review: Review, query: Query) => boolean} */
function answers(review, { theme, without, side, keep, quote, ratings }) {
  if (review.ratingAlone && !ratings) return false;
  if (quote) return review.row === (quote.row ?? quote.id) && review.file === (quote.file ?? "");
  if (keep && !keep(review) || without?.some((id) => speaksOf(review.group, review.marks, id))) return false;
  return theme === undefined ? !side || review.side === side : speaksOf(review.group, review.marks, theme, side);
}

/** @type {(scope: Scope, query: Query) => void} */
export function openReviews(scope, query) {
  const found = reviewsOf(scope.report, scope.groups).filter((review) => answers(review, query));
  // Complaints start from the worst rating and praise from the best; then the newest come first.
  const direction = query.side === "negative" ? 1 : query.side === "positive" ? -1 : 0;
  found.sort((a, b) => Number(!a.text?.length) - Number(!b.text?.length) || direction * ((a.rating ?? 0) - (b.rating ?? 0))
    || (b.day ?? 0) - (a.day ?? 0) || Number(a.row) - Number(b.row));
  const withText = found.filter((review) => review.text || review.ratingAlone).length;
  const [list, foot, count] = [h("ol.reviews"), h("div"), h("p.found", { role: "status" })];
  const search = input({ type: "search", placeholder: "Search these reviews", "aria-label": "Search these reviews", input: draw });
  const close = h("button.button", { type: "button", autofocus: true, click: () => dialog.close() }, "Close");
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog.panel", { "aria-labelledby": "panel-title", closedby: "any", close: () => dialog.remove() },
    h("header", {}, h("div", {}, h("h2", { id: "panel-title", dir: "auto" }, query.title), count), close, found.length > 5 && search),
    h("div.scroll", { tabindex: 0 },
      withText < found.length && h("p.notice", {},
        `This report holds only a sample of the reviews’ text: ${thousands(withText)} of these. The rest are listed by row.`),
      list, foot)));

  function draw() {
    const words = search.value.trim().toLowerCase();
    const shown = words ? found.filter((review) => review.text?.some(([text]) => text.toLowerCase().includes(words))) : found;
    count.textContent = (words ? `${thousands(shown.length)} of ` : "") + counted(found.length, "review");
    fill(foot, paged(list, shown, (review) => reviewItem(scope, review, query), 50));
  }
  draw();
  document.body.append(dialog);
  dialog.showModal();
}

/** @type {(scope: Scope, review: Review, query: Query) => HTMLElement} */
function reviewItem({ report, groups }, review, query) {
  const facts = [
    review.day !== null && dateName(review.day),
    groups.length > 1 && groupName(report, review.group),
    `${report.files.length > 1 ? review.file : ""} ${typeof review.row === "number" ? "row" : "id"} ${review.row}`.trim(),
  ];
  return h("li", {},
    h("p.facts", {}, review.rating !== null && h("b", {}, `★ ${review.rating}`), facts.map((fact) => fact && h("bdi", {}, fact))),
    review.text && h("p.text", { dir: "auto" }, review.text.map((reading) => markedSentence(review, reading, query))));
}

/** @type {(review: Review, reading: Reading, query: Query) => Child} */
function markedSentence({ group }, [text, sideCode, marks, ...rest], { theme, side, quote }) {
  const causes = rest.filter((each) => typeof each === "string");
  const chosen = quote ? quote.text.includes(text.trim()) : theme !== undefined && speaksOf(group, marks, theme, side);
  if (!chosen) return quote || theme !== undefined ? text : withCauses(text, causes);
  const tone = quote?.polarity ?? side ?? SIDES[sideCode] ?? "neutral";
  const sentence = text.trim();
  const clause = rest.filter((each) => typeof each !== "string").find(([mark]) => theme !== undefined && speaksOf(group, [mark], theme));
  const [, from, to] = clause ?? [0, 0, sentence.length];
  return [text.match(/^\s/)?.[0], sentence.slice(0, from), h(`mark.${tone}`, {}, withCauses(sentence.slice(from, to), causes)), sentence.slice(to)];
}

/** @type {(text: string, causes: string[]) => Child} */
function withCauses(text, causes) {
  if (causes.length === 0) return text;
  const words = causes.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/['’]/g, "['’]"));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(${words.join("|")})(?![\\p{L}\\p{N}])`, "iu");
  return text.split(pattern).map((part, i) => (i % 2 ? h("strong", {}, part) : part));
}
