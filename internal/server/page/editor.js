// The page on which points are renamed, merged, added and sharpened. Each edit counts the reviews
// again as a new step of the history, so Back undoes it.

import { card, field, h, heading, input, pending, select } from "../../viewer/assets/dom.js";
import { markedSentences } from "../../viewer/assets/marks.js";
import { allPoints } from "../../viewer/assets/model.js";
import { listingOf, opener } from "../../viewer/assets/query.js";
import { saveFile } from "../../viewer/assets/table.js";
import { counted } from "../../viewer/assets/words.js";
import { checkBook, problemOf, send } from "./api.js";
import { LISTS, changed, meaningOf, merged, withCounterExamples, withPoint, without } from "./book.js";
import { downloadName, goTo } from "./job.js";
import { keep } from "./kept.js";
/** @import {Child} from "../../viewer/assets/dom.js" */
/** @import {Host, Page, Point, Report} from "../../viewer/assets/model.js" */
/** @import {Book, BookPoint} from "./book.js" */
/** @import {Job, Place} from "./job.js" */

/** @typedef {(edit: (book: Book) => Book, near: HTMLElement) => Promise<void>} Edit Says near an element why it could not be done. */

const LIST_LABELS = { means: "Look for these statements", keywords: "Or these words", examples: "Reviews that make it", counter_examples: "Reviews that do not" };

/** @type {[string, string][]} */
const MATCHES = ["strictest", "stricter", "strict", "normal", "loose", "looser", "loosest"].map((match) => [match === "normal" ? "" : match, match]);

/** A report tells its points from its themes by this before their ids. */
const POINT = "point:";

/** @type {(point: Point) => BookPoint} */
const bookPointOf = ({ id, name, polarity }) => ({ id: id.slice(POINT.length).replace("/", "-"), name, polarity });

/** @type {(near: HTMLElement, problem: string) => void} */
function sayNear(near, problem) {
  near.querySelector("[role=alert]")?.remove();
  near.append(h("p.notice.negative", { role: "alert" }, problem));
}

/** @type {(place: Place, job: Job, report: Report) => {page: () => Page, reviewTools: Host["reviewTools"]}} */
export function bookEditor(place, job, report) {
  const scope = { report, summary: report.overall ?? report.groups[0], groups: report.groups };
  /** @type {Book | undefined} the user's, or else the points found */
  let book = job.book;
  /** @type {() => Promise<Book>} */
  const current = async () => (book ??= await (await send({ path: "v1/codebook" }, job)).json());
  /** @type {(next?: Book) => void} */
  const countWith = (next) => goTo({ ...place, book: next && keep({ book: next }) }, { scroll: scrollY });
  /** @type {Edit} */
  const edit = async (change, near) => {
    try {
      countWith((await checkBook(JSON.stringify(change(await current())))).book);
    } catch (error) {
      sayNear(near, problemOf(error).detail.replace(/^line \d+: /gm, "")); // The user has seen no lines.
    }
  };

  /** @type {() => HTMLElement} */
  function fileTools() {
    /** @type {(task: () => Promise<void>) => () => Promise<void>} */
    const trying = (task) => () => task().catch((error) => sayNear(tools, problemOf(error).detail));
    const save = trying(async () => saveFile(new Blob([(await checkBook(JSON.stringify(await current()))).yaml]), downloadName(job, "codebook.yaml")));
    const chooser = input({
      type: "file", class: "unseen", name: "load",
      change: trying(async () => {
        const text = await chooser.files?.[0]?.text();
        chooser.value = "";
        if (text !== undefined) countWith((await checkBook(text)).book);
      }),
    });
    const tools = h("div.actions.book-tools", {},
      h("button.button", { type: "button", name: "save-book", click: save }, "Save codebook"), h("label.button.chooser", {}, chooser, "Load a codebook"),
      job.book && h("button.button", { type: "button", name: "drop-book", click: () => countWith() }, "Go back to the points found"));
    return tools;
  }

  /** @type {(book: Book) => Child} */
  function pointCards({ points }) {
    const counts = new Map(allPoints(scope).map((point) => [point.id, point]));
    /** @type {(point?: Point) => Child} */
    const countOf = (point) => point && opener(".link", point.name, { about: point.id, side: point.polarity }, h("span.count", {}, counted(point.documents, "review")));
    const others = scope.summary.not_in_codebook ?? [];
    return [
      [["Complaints", "negative"], ["Praise", "positive"]].map(([title, polarity]) => {
        const own = points.filter((point) => point.polarity === polarity);
        return card(title, null,
          h("ul", {}, own.map((point) => h("li.coded", {}, pointForm(point, own, edit), countOf(counts.get(POINT + point.id))))), additionForm(polarity, edit));
      }),
      others.length > 0 && card("Not in the codebook", null, h("ul", {}, others.map((point) => {
        const add = h("button.button", { type: "button", click: () => edit((old) => withPoint(old, bookPointOf(point)), item) }, "Add");
        const item = h("li.coded", {}, h("b", { dir: "auto" }, point.name), h("span", {}, countOf(point), add));
        return item;
      }))),
    ];
  }

  return {
    page: () => {
      const points = pending("Finding the points…");
      const about = job.book ? "Every product is counted on these points. Back undoes an edit." : "These are the points found. Once you edit one, every product is counted on them all.";
      return {
        content: [heading("Codebook"), h("p.steady", {}, `${about} Save the codebook to count next week’s export in the same way.`), fileTools(), points.element],
        ready: points.show(async () => pointCards(await current())),
        list: (query) => listingOf(scope, query),
      };
    },
    reviewTools: (listing, review) => {
      if (!listing.point) return null;
      const point = bookPointOf(listing.point);
      /** @type {(old: Book) => Book} */
      const mark = (old) => withCounterExamples(old.points.some(({ id }) => id === point.id) ? old : withPoint(old, point), point.id ?? "", markedSentences(review, listing));
      const title = "Counts again on a codebook, without this review and those much like it. Back undoes it.";
      const tools = h("div.review-tools", {}, h("button.link", { type: "button", name: "not-this", title, click: () => edit(mark, tools) }, "Does not make this point"));
      return tools;
    },
  };
}

/** @type {(point: BookPoint, alike: BookPoint[], edit: Edit) => HTMLElement} */
function pointForm(point, alike, edit) {
  // What is looked for is spelt out, so that a new name changes no count.
  const lists = { ...point, means: meaningOf(point) };
  /** @type {(event: SubmitEvent) => void} */
  const submit = (event) => {
    event.preventDefault();
    const data = new FormData(/** @type {HTMLFormElement} */ (form));
    const written = Object.fromEntries(LISTS.map((list) => [list, String(data.get(list)).split("\n").map((line) => line.trim()).filter(Boolean)]));
    edit((book) => changed(book, point.id, () => ({ ...written, name: String(data.get("name")).trim(), match: String(data.get("match")) || undefined })), form);
  };
  const into = select([["", "Choose a point"], ...alike.filter((other) => other !== point).map(({ id = "", name }) => /** @type {[string, string]} */ ([id, name]))], "", { name: "into" });
  const form = h("form", { submit },
    h("div.fields.roomy", {}, field("Name", input({ name: "name", value: point.name, required: true, dir: "auto" })),
      field("How plainly a review must say it", select(MATCHES, point.match === "normal" ? "" : point.match ?? "", { name: "match" }))),
    h("div.fields.lists", {}, LISTS.map((list) => field(`${LIST_LABELS[list]}, one a line`,
      h("textarea", { name: list, rows: 3, dir: "auto" }, lists[list]?.map((text) => text.replaceAll("\n", " ")).join("\n"))))),
    h("div.actions", {}, h("button.button.primary", {}, "Count again"),
      h("button.button", { type: "button", name: "delete", click: () => edit((book) => without(book, point.id), form) }, "Delete"),
      alike.length > 1 && h("div.merge", {}, field("Merge into", into),
        h("button.button", { type: "button", name: "merge", click: () => (into.value ? edit((book) => merged(book, point, into.value), form) : into.focus()) }, "Merge"))));
  return h("details", { "data-id": point.id }, h("summary", {}, h("b", { dir: "auto" }, point.name)), form);
}

/** @type {(polarity: string, edit: Edit) => HTMLElement} */
function additionForm(polarity, edit) {
  const name = input({ name: `add-${polarity}`, required: true, dir: "auto", placeholder: polarity === "negative" ? "The lid is hard to open" : "It boils quickly" });
  /** @type {(event: SubmitEvent) => void} */
  const submit = (event) => {
    event.preventDefault();
    edit((book) => withPoint(book, { name: name.value.trim(), polarity }), form);
  };
  const form = h("form.actions.addition", { submit }, field(`Add a ${polarity === "negative" ? "complaint" : "praise"}, as a reviewer would say it`, name), h("button.button", {}, "Add"));
  return form;
}
