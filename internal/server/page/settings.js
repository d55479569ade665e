// The form that changes the columns, the filters, the method and the length.

import { card, field, h, input, select } from "../../viewer/assets/dom.js";
import { counted } from "../../viewer/assets/words.js";
/** @import {Child} from "../../viewer/assets/dom.js" */
/** @import {Columns, Input, Job, Layout, Problem} from "./api.js" */

const ROLES = /** @type {const} */ ([["group_by", "Product"], ["rating", "Rating"], ["date", "Date"]]);

/** @type {(columns: Columns) => string[]} */
const textColumns = ({ title, text }) => (title ? [title, ...text] : text);

/**
 * Pairs each column that is read with what it is read as.
 * @type {(columns: Columns) => [role: string, name: string][]}
 */
export function rolesOf(columns) {
  const pairs = [...textColumns(columns).map((name) => ["Text", name]), ...ROLES.map(([key, role]) => [role, columns[key]])];
  return /** @type {[string, string][]} */ (pairs.filter(([, name]) => name));
}

/**
 * @param {{job: Job, read?: Input, problem?: Problem, methods: string[]}} state
 * @param {(job: Job) => void} apply
 * @param {Child} back is the button that leaves the form
 * @returns {HTMLElement}
 */
export function settingsForm({ job, read, problem, methods }, apply, back) {
  const layout = read?.layouts[0];
  /** @type {(option: string) => string[]} */
  const namesFor = (option) => layout?.names ?? (problem?.option === option && problem.candidates || []);
  /** @type {(option: string) => string} */
  const given = (option) => String(job.options[option] ?? "");
  /** @type {(label: string, option: string, attributes: Record<string, unknown>) => HTMLElement} */
  const entry = (label, option, attributes) => field(label, input({ name: option, value: given(option), ...attributes }));
  /** @type {(label: string, option: string, unset: string, values: string[]) => HTMLElement} */
  const choice = (label, option, unset, values) => {
    const all = [...new Set([...values, given(option)])].filter(Boolean);
    return field(label, select([["", unset], ...all.map((value) => /** @type {[string, string]} */ ([value, value]))], given(option), { name: option }));
  };
  const found = layout ? textColumns(layout.columns) : [];
  const texts = /** @type {string[] | undefined} */ (job.options.text);
  const [, whereColumn = "", whereTest = "=", whereValue = ""] = given("where").match(/^(.*?)(!=|>=|<=|=)(.*)$/) ?? [];

  /** @type {(event: SubmitEvent) => void} */
  const submit = (event) => {
    event.preventDefault();
    const data = new FormData(/** @type {HTMLFormElement} */ (form));
    /** @type {Record<string, unknown>} */
    const options = {};
    for (const [name, value] of data) {
      if (value !== "" && !/^(text|where|unmasked)/.test(name)) options[name] = ["sentences", "words", "points", "themes"].includes(name) ? Number(value) : value;
    }
    // Columns left as found stay automatic, which keeps a title a title.
    const chosen = data.getAll("text").map(String);
    options.text = layout && chosen.toSorted().join() === found.toSorted().join() || namesFor("text").length === 0 ? texts : chosen;
    if (data.get("where-column")) options.where = [`${data.get("where-column")}${data.get("where-test")}${data.get("where-value")}`];
    apply({ files: job.files, options, unmasked: data.has("unmasked") });
  };

  const form = h("form.settings", { submit },
    h("h1", { tabindex: -1 }, job.files.map((file) => file.name).join(", ")),
    card("Columns", read && h("p.hint", {}, counted(read.records, "row")),
      namesFor("text").length > 0 && h("fieldset", {}, h("legend.hint", {}, "Review text"), namesFor("text").map((name) => (
        h("label.check", {}, input({ type: "checkbox", name: "text", value: name, checked: found.includes(name) }), name)
      ))),
      h("div.fields.roomy", {},
        ROLES.map(([key, role]) => choice(role, key, !given(key) && layout?.columns[key] ? `Found: ${layout.columns[key]}` : "Automatic",
          ["none", ...(key === "group_by" && job.files.length > 1 ? ["file"] : []), ...namesFor(key)])),
        (problem?.option === "sheet" || given("sheet")) && choice("Sheet", "sheet", "Automatic", problem?.candidates ?? []),
        (problem?.detail.includes("--date-order") || given("date_order")) && choice("Order of dates", "date_order", "Automatic", ["dmy", "mdy", "ymd"]),
        (problem?.detail.includes("--encoding") || given("encoding")) && entry("Encoding", "encoding", { placeholder: "windows-1252" })),
      layout && preview(layout), read?.notes.map((note) => h("p.hint", {}, note))),
    card("Filters", null, h("div.fields", {},
      field("Only rows where", select([["", "(no filter)"], ...namesFor("where").map((name) => /** @type {[string, string]} */ ([name, name]))], whereColumn, { name: "where-column" })),
      field("Test", select([["=", "is"], ["!=", "is not"], [">=", "is at least"], ["<=", "is at most"]], whereTest, { name: "where-test" })),
      field("Value", input({ name: "where-value", value: whereValue })),
      entry("From", "since", { type: "date" }), entry("Until", "until", { type: "date" }))),
    card("Summary", null, h("div.fields", {},
      choice("Method", "method", "Default", methods),
      entry("Sentences", "sentences", { type: "number", min: 1, placeholder: 5 }),
      entry("Or at most words", "words", { type: "number", min: 1 }),
      entry("Complaints", "points", { type: "number", min: 0, placeholder: 5 }),
      entry("Themes", "themes", { type: "number", min: 0, placeholder: 8 }),
      entry("Only about", "about", { placeholder: "battery, price" }),
      choice("Only sentences that are", "polarity", "Of any kind", ["positive", "negative", "neutral"]))),
    h("div.actions", {},
      h("label.check", {}, input({ type: "checkbox", name: "unmasked", checked: job.unmasked }), "Show names, contacts and account numbers"),
      back, h("button.button.primary", {}, "Summarize")));
  return form;
}

/**
 * Shows the first rows, with the columns that are read in front.
 * @type {(layout: Layout) => HTMLElement}
 */
function preview({ names, preview: rows, columns }) {
  const roles = new Map(rolesOf(columns).map(([role, name]) => [name, role]));
  const shown = [...new Set([...roles.keys(), ...names])];
  /** @type {(name: string) => string} */
  const style = (name) => (roles.has(name) ? ".used" : "");
  return h("div.preview", { tabindex: 0, role: "group", "aria-label": "The first rows" }, h("table", {},
    h("thead", {}, h("tr", {}, shown.map((name) => h(`th${style(name)}`, { scope: "col" }, h("small", {}, roles.get(name)), name)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, shown.map((name) => h(`td${style(name)}`, { dir: "auto" }, row[names.indexOf(name)])))))));
}
