// The form that changes how the files are read, the filters, the method and the length.

import { card, field, h, input, select } from "../../viewer/assets/dom.js";
import { counted } from "../../viewer/assets/words.js";
/** @import {Child} from "../../viewer/assets/dom.js" */
/** @import {Columns, Input, Layout, Problem, ServerSettings} from "./api.js" */
/** @import {Job} from "./job.js" */

/**
 * The label of each option's field. A test checks that every option for the input has one.
 * @type {Record<string, string>}
 */
const LABELS = {
  text: "Review text", group_by: "Product", rating: "Rating", date: "Date", id: "Review id",
  sheet: "Sheet", input_format: "Read as", encoding: "Encoding", date_order: "Order of dates", rating_scale: "Rating scale",
  where: "Only rows where", since: "From", until: "Until",
  method: "Method", sentences: "Sentences", words: "Or at most words", points: "Complaints", themes: "Themes", about: "Only about", polarity: "Only sentences that are",
};

const ROLES = /** @type {const} */ (["group_by", "rating", "date", "id"]);
const NUMBERS = ["sentences", "words", "points", "themes"];

/** @type {[string, string][]} */
const TESTS = [["=", "is"], ["!=", "is not"], [">=", "is at least"], ["<=", "is at most"], [">", "is over"], ["<", "is under"]];

/** @type {Record<string, string>} */
const CHOICE_NAMES = { lines: "lines: a review on each", paragraphs: "paragraphs: a review in each", document: "document: one review" };

/**
 * The server's messages are those of the command line. This names the form's fields in place of its flags.
 * @type {(message: string) => string}
 */
export function inPageWords(message) {
  return message.replace(/(?<![\w"-])--([a-z]+(?:-[a-z]+)*)/g, (flag, name) => {
    const option = name.replaceAll("-", "_");
    return Object.hasOwn(LABELS, option) ? `“${LABELS[option]}”` : flag;
  });
}

/** @type {(columns: Columns) => string[]} */
const textColumns = ({ title, text = [] }) => (title ? [title, ...text] : text);

/**
 * Pairs each column that is read with what it is read as.
 * @type {(columns: Columns) => [role: string, name: string][]}
 */
export function rolesOf(columns) {
  const pairs = [...textColumns(columns).map((name) => ["Text", name]), ...ROLES.map((option) => [LABELS[option], columns[option]])];
  return /** @type {[string, string][]} */ (pairs.filter(([, name]) => name));
}

/** @type {(values: (string | undefined)[]) => string[]} */
const distinct = (values) => [...new Set(values)].flatMap((value) => value || []);

/**
 * @param {{job: Job, read?: Input, problem?: Problem, server: ServerSettings}} state
 * @param {(options: Job["options"], unmasked: boolean) => void} apply
 * @returns {HTMLElement}
 */
export function settingsForm({ job, read, problem, server }, apply) {
  const layouts = read?.layouts ?? [];
  /** @type {(option: string) => string[]} */
  const candidates = (option) => (problem?.option === option && problem.candidates) || [];
  /** @type {(option: string) => string[]} */
  const namesFor = (option) => distinct([...candidates(option), ...layouts.flatMap((layout) => layout.names)]);
  /** @type {(option: string) => string[]} */
  const given = (option) => [job.options[option] ?? []].flat().map(String);
  /** @type {(option: string) => Record<string, unknown>} */
  const named = (option) => ({ name: option, "aria-invalid": problem?.option === option && "true" });
  /** @type {(option: string, attributes: Record<string, unknown>) => HTMLElement} */
  const entry = (option, attributes) => field(LABELS[option], input({ ...named(option), value: given(option)[0], ...attributes }));
  /** @type {(option: string, unset: string, values: string[], chosen?: string) => HTMLElement} */
  const choice = (option, unset, values, chosen = given(option)[0]) => field(LABELS[option], select(
    [["", unset], ...distinct([...values, chosen]).map((value) => /** @type {[string, string]} */ ([value, option === "input_format" && CHOICE_NAMES[value] || value]))],
    chosen ?? "", named(option)));
  /** @type {(option: string, found: (string | undefined)[]) => string} */
  const automatic = (option, found) => (given(option).length === 0 && distinct(found).length > 0 ? `Found: ${distinct(found).join(", ")}` : "Automatic");
  const foundTexts = distinct(layouts.flatMap((layout) => textColumns(layout.columns)));
  const ticked = foundTexts.length > 0 ? foundTexts : given("text");
  const sheets = distinct([...layouts.flatMap((layout) => layout.sheets ?? []), ...candidates("sheet")]);

  /** @type {(condition: string) => HTMLElement} */
  const filter = (condition) => {
    const [, column = "", test = "=", value = ""] = condition.match(/^(.*?)(!=|>=|<=|[=<>])(.*)$/s) ?? [];
    return h("div.fields", {}, choice("where", "(no filter)", namesFor("where"), column),
      field("Test", select(TESTS, test, { name: "where-test" })), field("Value", input({ name: "where-value", value })));
  };
  /** @type {(event: SubmitEvent) => void} */
  const submit = (event) => {
    event.preventDefault();
    const data = new FormData(/** @type {HTMLFormElement} */ (form));
    const options = optionsIn(data);
    // Columns left as found stay automatic, which keeps a title a title.
    if (data.getAll("text").toSorted().join() === ticked.toSorted().join()) options.text = job.options.text;
    // The columns of one sheet, or of one way of reading, are not those of another.
    if (["sheet", "input_format"].some((option) => options[option] !== job.options[option])) {
      for (const option of ["text", "where", ...ROLES]) if (String(options[option]) === String(job.options[option])) delete options[option];
    }
    apply(options, data.has("unmasked"));
  };
  const untick = () => form.querySelectorAll("input[name=text]").forEach((box) => (/** @type {HTMLInputElement} */ (box).checked = false));

  const form = h("form.settings", { submit },
    h("h1", { tabindex: -1 }, job.files.map((file) => file.name).join(", ")),
    card("Columns", Boolean(read?.records) && h("p.hint", {}, counted(read?.records ?? 0, "row")),
      namesFor("text").length > 0 && h("fieldset", { class: problem?.option === "text" && "wanted" },
        h("legend.hint", {}, LABELS.text, ticked.length > 2 && [" · ", h("button.link", { type: "button", name: "untick", click: untick }, "Untick all")]),
        namesFor("text").map((name) => h("label.check", {}, input({ type: "checkbox", name: "text", value: name, checked: ticked.includes(name) }), name))),
      h("div.fields.roomy", {}, ROLES.map((option) => choice(option, automatic(option, layouts.map((layout) => layout.columns[option])),
        ["none", ...(option === "group_by" ? ["file"] : []), ...namesFor(option)]))),
      layouts.map((layout) => [layouts.length > 1 && h("h3", { dir: "auto" }, layout.files.join(", ")), preview(layout)]),
      read?.notes.map((note) => h("p.hint", {}, inPageWords(note)))),
    card("Reading", null, h("div.fields", {},
      (sheets.length > 0 || given("sheet").length > 0) && choice("sheet", "Automatic", sheets),
      choice("input_format", automatic("input_format", layouts.map((layout) => layout.plain)), server.formats),
      entry("encoding", { placeholder: "Automatic" }), choice("date_order", "Automatic", ["dmy", "mdy", "ymd"]), entry("rating_scale", { placeholder: "Such as 1-5" }))),
    card("Filters", null, [...given("where"), ""].map(filter), h("div.fields", {}, entry("since", { type: "date" }), entry("until", { type: "date" }))),
    card("Summary", null, h("div.fields", {},
      choice("method", "Default", server.methods), entry("sentences", { type: "number", min: 1, placeholder: 5 }), entry("words", { type: "number", min: 1 }),
      entry("points", { type: "number", min: 0, placeholder: 5 }), entry("themes", { type: "number", min: 0, placeholder: 8 }),
      entry("about", { placeholder: "battery, price" }), choice("polarity", "Of any kind", ["positive", "negative", "neutral"]))),
    h("div.actions.last", {},
      h("label.check", {}, input({ type: "checkbox", name: "unmasked", checked: job.unmasked }), "Show names, contacts and account numbers, also in downloads"),
      h("button.button.primary", {}, "Summarize")));
  return form;
}

/** @type {(data: FormData) => Job["options"]} */
function optionsIn(data) {
  const [tests, values] = [data.getAll("where-test"), data.getAll("where-value")];
  /** @type {Record<string, unknown[]>} */
  const lists = { text: data.getAll("text"), where: data.getAll("where").flatMap((column, i) => (column ? `${column}${tests[i]}${values[i]}` : [])) };
  return Object.fromEntries(Object.keys(LABELS).flatMap((option) => {
    const value = lists[option] ?? String(data.get(option) ?? "").trim();
    return value.length === 0 ? [] : [[option, NUMBERS.includes(option) ? Number(value) : value]];
  }));
}

/**
 * Shows the first rows, with the columns that are read in front.
 * @type {(layout: Layout) => Child}
 */
function preview({ files, names, preview: rows, columns }) {
  const roles = new Map(rolesOf(columns).map(([role, name]) => [name, role]));
  const shown = [...new Set([...roles.keys(), ...names])];
  /** @type {(name: string) => string} */
  const style = (name) => (roles.has(name) ? ".used" : "");
  return h("div.preview", { tabindex: 0, role: "group", "aria-label": `The first rows of ${files[0]}` }, h("table", {},
    h("thead", {}, h("tr", {}, shown.map((name) => h(`th${style(name)}`, { scope: "col" }, h("small", {}, roles.get(name)), name)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, shown.map((name) => h(`td${style(name)}`, { dir: "auto" }, row[names.indexOf(name)])))))));
}
