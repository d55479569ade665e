// The panel that lists the reviews behind a count or a sentence.

import { leaveList, noteInAddress, readAddress } from "./address.js";
import { fill, h, input, paged } from "./dom.js";
import { markedParts, markedText, textOf } from "./marks.js";
import { folded } from "./search.js";
import { delimited, saveFile } from "./table.js";
import { counted, dateName, groupName, isoDate, thousands } from "./words.js";
/** @import {Host, Report, Review} from "./model.js" */
/** @import {Listing} from "./query.js" */

const FIRST_DRAWN = 50;

/** Names the list in the address, whatever is searched in it. */
const listAsked = () => JSON.stringify({ ...readAddress().list, search: undefined });

/**
 * Where the reader was in the list last taken away. A correction counts again, and its list goes on from there.
 * @type {{address: string, drawn: number, top: number} | undefined}
 */
let placeInList;

/**
 * Shows a listing over the page, and returns the function that takes it away.
 * @type {(report: Report, listing: Listing, searched?: string, host?: Host) => () => void}
 */
export function showReviews(report, listing, searched, host) {
  const found = inReadingOrder(listing);
  const withText = found.filter((review) => review.text || review.ratingAlone).length;
  const [list, foot, count] = [h("ol.reviews"), h("div"), h("p.found", { role: "status" })];
  const search = input({
    type: "search", value: searched, placeholder: "Search these reviews", "aria-label": "Search these reviews",
    input: () => {
      noteInAddress({}, { search: search.value || undefined });
      draw();
    },
  });
  let shown = found;
  /** @type {(separator: "," | "\t") => string} */
  const table = (separator) => delimited(tableOf(report, listing, shown), separator);
  const copy = async () => {
    const said = await navigator.clipboard.writeText(table("\t")).then(() => `Copied ${counted(shown.length, "review")}`, () => "The browser would not copy");
    fill(count, said);
  };
  // Excel needs the byte order mark to read UTF-8.
  const save = () => saveFile(new Blob(["\ufeff", table(",")], { type: "text/csv" }), `${listing.title.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim()}.csv`);
  let leaving = false;
  // The list stays until the address has left it. Going back takes a moment, and would undo a click on the page behind.
  /** @type {(event: Event) => void} */
  const leave = (event) => {
    event.preventDefault();
    if (leaving || !dialog.isConnected) return;
    leaving = true;
    leaveList();
  };
  const scroller = h("div.scroll", { tabindex: 0, role: "group", "aria-label": "The reviews" },
    withText < found.length && h("p.notice", {},
      `This report holds the text of only ${thousands(withText)} of these, so a search covers only those. The rest are listed by row.`),
    list, foot);
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog.panel", {
    "aria-labelledby": "panel-title", closedby: "any", cancel: leave, close: leave,
  },
  h("header", {}, h("div", {}, h("h2", { id: "panel-title", dir: "auto" }, listing.title), count, report.filter && h("p.hint", {}, report.filter), host?.listTools(listing)),
    h("button.button", { type: "button", name: "close", autofocus: true, click: leave }, "Close"),
    found.length > 1 && h("div.list-tools", {}, search,
      navigator.clipboard && h("button.button", { type: "button", name: "copy", click: copy }, "Copy"),
      h("button.button", { type: "button", name: "save", click: save }, "Save as CSV"))),
  scroller));

  /** @param {number} [first] how many to draw */
  function draw(first = FIRST_DRAWN) {
    const wanted = folded(search.value.trim());
    shown = wanted ? found.filter((review) => (review.folded ??= folded(textOf(review))).includes(wanted)) : found;
    const among = withText < found.length ? `the ${counted(withText, "review")} with text here` : counted(found.length, "review");
    fill(count, wanted ? `${thousands(shown.length)} of ${among} with “${search.value.trim()}”` : counted(found.length, "review"));
    fill(foot, paged(list, shown, (review) => reviewItem(report, listing, review, wanted, host), first));
  }
  const drawAll = () => draw(found.length);
  addEventListener("beforeprint", drawAll);
  const place = placeInList?.address === location.hash ? placeInList : undefined;
  draw(place && Math.max(place.drawn, FIRST_DRAWN));
  document.body.append(dialog);
  dialog.showModal();
  scroller.scrollTop = place?.top ?? 0;
  const query = listAsked();
  return () => {
    placeInList = query === listAsked() ? { address: location.hash, drawn: list.childElementCount, top: scroller.scrollTop } : undefined;
    removeEventListener("beforeprint", drawAll);
    dialog.close(); // which gives the focus back
    dialog.remove();
  };
}

/**
 * Complaints start from the worst rating and praise from the best; then the newest come first.
 * @type {(listing: Listing) => Review[]}
 */
function inReadingOrder({ reviews, side }) {
  const direction = side === "negative" ? 1 : side === "positive" ? -1 : 0;
  return reviews.toSorted((a, b) => Number(!a.text?.length) - Number(!b.text?.length) || direction * ((a.rating ?? 0) - (b.rating ?? 0))
    || (b.day ?? 0) - (a.day ?? 0) || Number(a.row) - Number(b.row));
}

/** @type {(report: Report, listing: Listing, review: Review, wanted: string, host?: Host) => HTMLElement} */
function reviewItem(report, listing, review, wanted, host) {
  const facts = [
    review.day !== null && dateName(review.day),
    listing.namesGroups && groupName(report, review.group),
    `${review.file} ${typeof review.row === "number" ? "row" : "id"} ${review.row}`.trim(),
  ];
  return h("li", {},
    h("p.facts", {}, review.rating !== null && h("b", {}, `★ ${review.rating}`), facts.map((fact) => fact && h("bdi", {}, fact))),
    review.text && h("p.text", { dir: "auto" }, markedText(review, listing, wanted)),
    review.text && host?.reviewTools(listing, review));
}

/** @type {(report: Report, listing: Listing, reviews: Review[]) => (string | number | null | undefined)[][]} */
function tableOf(report, listing, reviews) {
  return [[report.noun, "file", "row", "date", "rating", "sentiment", "marked", "text"], ...reviews.map((review) => [
    review.group.group, review.file, review.row, review.day === null ? "" : isoDate(review.day), review.rating, review.side,
    markedParts(review, listing).join(" … "), review.text ? textOf(review) : review.ratingAlone ? "" : "[not in this report]",
  ])];
}
