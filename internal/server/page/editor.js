// The page on which points are renamed, merged, added and sharpened. Each edit counts the reviews
// again as a new step of the history, so Back undoes it.

import { hrefOf } from "../../viewer/assets/address.js";
import { card, field, h, heading, input, pending, select } from "../../viewer/assets/dom.js";
import { markedSentences } from "../../viewer/assets/marks.js";
import { allPoints, scopeOf } from "../../viewer/assets/model.js";
import { listingOf, opener } from "../../viewer/assets/query.js";
import { saveFile } from "../../viewer/assets/table.js";
import { counted, thousands } from "../../viewer/assets/words.js";
import { checkBook, problemOf, send } from "./api.js";
import { LISTS, MATCHES, POINT, changed, meaningOf, withCounterExamples, withPoint, without } from "./book.js";
import { downloadName, goTo } from "./job.js";
import { keep } from "./kept.js";
import { merged } from "./merge.js";
/** @import {Child} from "../../viewer/assets/dom.js" */
/** @import {Host, Point, Report} from "../../viewer/assets/model.js" */
/** @import {Book, BookPoint} from "./book.js" */
/** @import {Job, Place} from "./job.js" */

/** @typedef {(edit: (book: Book) => Book | Promise<Book>, near: HTMLElement) => Promise<void>} Edit Says near an element why it could not be done. */

const LIST_LABELS = { means: "Look for these statements or built-in points", keywords: "Or these words", examples: "Reviews that make it", counter_examples: "Reviews that do not" };

/** @type {[string, string][]} */
const MATCH_CHOICES = MATCHES.map((match) => [match === "normal" ? "" : match, match]);

/** Enough complaints, and half as many praises, to cover those that a report lists. */
const MOST_DRAFTED = 60;

/** @type {Map<string, Point[]>} the counts that each edit replaced, by the id of the codebook that it made */
const countsBefore = new Map();

/** @type {(point: Point) => BookPoint} */
const bookPointOf = ({ id, name, polarity }) => ({ id: id.slice(POINT.length).replace("/", "-"), name, polarity });

/** @type {(near: HTMLElement, words: string, role?: "alert" | "status") => HTMLElement} */
function sayNear(near, words, role = "alert") {
  near.querySelector("[role=alert], [role=status]")?.remove();
  return near.appendChild(h(role === "alert" ? "p.notice.negative" : "p.hint", { role }, words));
}

/** @type {(place: Place, job: Job, report: Report) => {page: Host["pages"][string], listTools: Host["listTools"], reviewTools: Host["reviewTools"]}} */
export function bookEditor(place, job, report) {
  const scope = scopeOf(report);
  /** @type {Book | undefined} the user's, or else the points found */
  let book = job.book;
  /** @type {() => Promise<Book>} */
  const current = async () => (book ??= await (await send({ path: "v1/codebook" }, job)).json());
  /** @type {(next?: Book) => void} */
  const countWith = (next) => {
    const id = next && keep({ book: next });
    if (id) countsBefore.set(id, allPoints(scope));
    goTo({ ...place, book: id }, { scroll: scrollY });
  };
  /**
   * A name alone can find few of a point's reviews, so the point is added as the server drafts it, if it does.
   * @type {(old: Book, point: Point) => Promise<Book>}
   */
  const including = async (old, point) => {
    const named = bookPointOf(point);
    if (old.points.some(({ id }) => id === named.id)) return old;
    /** @type {Book} */
    const draft = await (await send({ path: "v1/codebook" }, { ...job, options: { ...job.options, points: MOST_DRAFTED } })).json();
    return withPoint(old, draft.points.find(({ id }) => id === named.id) ?? named);
  };
  /** @type {(id?: string) => Point | undefined} */
  const pointAnywhere = (id) => (id ? [undefined, ...report.groups].flatMap((group) => allPoints(scopeOf(report, group))).find((point) => point.id === id) : undefined);
  /** @type {Edit} */
  const edit = async (change, near) => {
    const [{ search }, waiting] = [location, sayNear(near, "Counting…", "status")];
    try {
      const checked = await checkBook(JSON.stringify(await change(await current())));
      waiting.remove();
      if (location.search === search) countWith(checked.book); // Otherwise the user has gone on to other counts.
    } catch (error) {
      sayNear(near, problemOf(error).detail.replace(/^line \d+: /gm, "")); // The user has seen no lines.
    }
  };

  /** @type {() => HTMLElement} */
  function fileTools() {
    /** @type {(task: () => Promise<void>) => () => Promise<unknown>} */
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

  /** @type {(book: Book, asked?: Point) => Child} */
  function pointCards({ points }, asked) {
    const counts = new Map(allPoints(scope).map((point) => [point.id, point]));
    /** @type {(point?: Point) => Child} */
    const countOf = (point) => {
      if (!point) return null;
      const before = countsBefore.get(place.book ?? "")?.find(({ id }) => id === point.id)?.documents ?? point.documents;
      return opener(".link", point.name, { about: point.id, side: point.polarity },
        h("span.count", {}, counted(point.documents, "review")), before !== point.documents && h("span.hint.was", {}, `was ${thousands(before)}`));
    };
    /** @type {(point: Point) => HTMLElement} */
    const offer = (point) => {
      const add = h("button.button", { type: "button", click: () => edit((old) => including(old, point), item) }, "Add");
      const item = h("li.coded", {}, h("b", { dir: "auto" }, point.name), h("span", {}, counts.get(point.id) === point && countOf(point), add));
      return item;
    };
    const others = (scope.summary.not_in_codebook ?? []).filter((point) => point !== asked);
    const askedId = asked && bookPointOf(asked).id;
    return [
      asked && !points.some(({ id }) => id === askedId) && card("Add this point to edit it", null, h("ul", {}, offer(asked))),
      [["Complaints", "negative"], ["Praise", "positive"]].map(([title, polarity]) => {
        const own = points.filter((point) => point.polarity === polarity);
        return card(title, null,
          h("ul", {}, own.map((point) => h("li.coded", {}, pointForm(point, own, point.id === askedId, edit, job), countOf(counts.get(POINT + point.id))))), additionForm(polarity, edit));
      }),
      others.length > 0 && card("Not in the codebook", null, h("ul", {}, others.map(offer))),
    ];
  }

  return {
    page: (params) => {
      const points = pending("Finding the points…");
      const about = job.book ? "Every review is counted on these points. Back undoes an edit."
        : "These are the points found. Your first edit, even a new name, turns them into a codebook, and all their counts can move.";
      return {
        content: [heading("Codebook"), h("p.steady", {}, `${about} Save the codebook to count next week’s export in the same way.`), fileTools(), points.element],
        ready: points.show(async () => pointCards(await current(), pointAnywhere(params.point))),
        anchor: "details[open]",
        list: (query) => listingOf(scope, query),
      };
    },
    listTools: ({ point }) => point && pointAnywhere(point.id) && h("a.link.edit-point", { href: hrefOf("codebook", { point: point.id }) }, "Rename, merge or edit this point"),
    reviewTools: (listing, review) => {
      const { point } = listing;
      if (!point) return null;
      /** @type {(old: Book) => Promise<Book>} */
      const mark = async (old) => withCounterExamples(await including(old, point), bookPointOf(point).id ?? "", markedSentences(review, listing));
      const title = "Counts again on a codebook, without this review and those much like it. Back undoes it.";
      const tools = h("div.review-tools", {}, h("button.link", { type: "button", name: "not-this", title, click: () => edit(mark, tools) }, "Does not make this point"));
      return tools;
    },
  };
}

/** @type {(point: BookPoint, alike: BookPoint[], open: boolean, edit: Edit, job: Job) => HTMLElement} */
function pointForm(point, alike, open, edit, job) {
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
      field("How plainly a review must say it", select(MATCH_CHOICES, point.match === "normal" ? "" : point.match ?? "", { name: "match" }))),
    h("div.fields.lists", {}, LISTS.map((list) => field(`${LIST_LABELS[list]}, one a line`,
      h("textarea", { name: list, rows: 3, dir: "auto" }, lists[list]?.map((text) => text.replaceAll("\n", " ")).join("\n"))))),
    h("div.actions", {}, h("button.button.primary", {}, "Count again"),
      h("button.button", { type: "button", name: "delete", click: () => edit((book) => without(book, point.id), form) }, "Delete"),
      alike.length > 1 && h("div.merge", {}, field("Merge into", into),
        h("button.button", { type: "button", name: "merge", click: () => (into.value ? edit((book) => merged(book, point, into.value, job), form) : into.focus()) }, "Merge"))));
  return h("details", { "data-id": point.id, open }, h("summary", {}, h("b", { dir: "auto" }, point.name)), form);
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
