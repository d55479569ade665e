// What the server's page adds to a report: its tools, and the work that needs the files.

import { hrefOf, readAddress } from "../../viewer/assets/address.js";
import { fill, h } from "../../viewer/assets/dom.js";
import { saveFile } from "../../viewer/assets/table.js";
import { counted } from "../../viewer/assets/words.js";
import { problemOf, send } from "./api.js";
import { bookEditor } from "./editor.js";
import { downloadName, goTo } from "./job.js";
import { inPageWords, rolesOf } from "./settings.js";
/** @import {Child} from "../../viewer/assets/dom.js" */
/** @import {Host, Report} from "../../viewer/assets/model.js" */
/** @import {Call, Input} from "./api.js" */
/** @import {Job, Place} from "./job.js" */

const DOWNLOADS = [["html", "html", "Report to pass on (HTML)"], ["markdown", "md", "Markdown"], ["csv", "csv", "Spreadsheet (CSV)"], ["json", "json", "JSON"]];

/** @type {(place: Place, job: Job, read: Input, report: Report) => Host} */
export function hostOf(place, job, read, report) {
  const status = h("p.status", { role: "status" });
  /** @type {Map<string, Call & {name: string}>} the calls that drew the comparisons and the changes, by their addresses */
  const calls = new Map();
  const pageHere = () => hrefOf(readAddress().page, readAddress().params);
  /** @type {(format: string, extension: string) => Promise<void>} */
  const download = async (format, extension) => {
    /** @type {Call & {name: string} | undefined} */
    const call = ["compare", "changes"].includes(readAddress().page) ? calls.get(pageHere()) : { path: "v1/summarize", name: "summary" };
    if (!call) return void fill(status, "To download a comparison, pick two sides that have reviews, none in common, and no masked name.");
    fill(status, "Preparing the download…");
    try {
      saveFile(await (await send({ ...call, query: { ...call.query, format } }, job)).blob(), downloadName(job, `${call.name}.${extension}`));
      fill(status);
    } catch (error) {
      fill(status, inPageWords(problemOf(error).detail));
    }
  };
  const toSettings = () => goTo({ ...place, view: "settings" });
  const editor = bookEditor(place, job, report);
  const { columns } = read.layouts[0];
  return {
    tools: [
      h("button.button", { type: "button", name: "new", click: () => goTo({}, { hash: "" }) }, "New"),
      h("button.button", { type: "button", name: "settings", click: toSettings }, "Settings"), downloadMenu(download),
    ],
    banner: h("section.read-as", { "aria-label": "How the files were read" }, readAs(read, toSettings), status),
    pages: (report.overall ?? report.groups[0])?.points ? { codebook: editor.page } : {},
    listTools: editor.listTools,
    reviewTools: editor.reviewTools,
    groupedBy: report.noun === "product" ? "Product" : columns.group_by ?? "Group",
    segments: read.segments ?? [],
    otherColumns: otherColumnsOf(read),
    regroup: (column) => goTo({ ...place, options: JSON.stringify({ ...job.options, group_by: column }) }, { hash: "#compare" }),
    compare: async (a, b, signal) => {
      const parts = /** @type {[string, string][]} */ ([...a.map((term) => ["a", term]), ...b.map((term) => ["b", term])]);
      calls.set(pageHere(), { path: "v1/compare", parts, name: "comparison" });
      return (await send({ path: "page/compare", parts }, job, signal)).json();
    },
    changes: async (since, signal) => {
      calls.set(pageHere(), { path: "v1/changes", query: { since }, name: "changes" });
      return (await send({ path: "v1/changes", query: { since, rows: "true" } }, job, signal)).json();
    },
  };
}

/**
 * Returns the further columns that every file has, that hold short values, and that neither name people nor are read as something else.
 * @type {(read: Input) => string[]}
 */
function otherColumnsOf({ layouts, segments = [] }) {
  return layouts[0].names.filter((name) => layouts.every(({ names, preview, columns }) => (
    names.includes(name) && ![...segments, columns.author, ...columns.private ?? [], ...rolesOf(columns).map(([, used]) => used)].includes(name)
    && preview.every((row) => (row[names.indexOf(name)] ?? "").length < 40))));
}

/** @type {(read: Input, toSettings: () => void) => Child} */
function readAs({ layouts, notes }, toSettings) {
  const mostNamed = 2;
  /** @type {Map<string, Set<string>>} */
  const roles = new Map();
  for (const [role, name] of layouts.flatMap((layout) => (layout.plain ? [] : rolesOf(layout.columns)))) roles.set(role, (roles.get(role) ?? new Set()).add(name));
  const plain = layouts.find((layout) => layout.plain)?.plain;
  return h("p", {},
    plain && ["Each review is ", h("b", {}, { lines: "a line", paragraphs: "a paragraph" }[plain] ?? "a file"), " · "],
    [...roles].map(([role, names]) => [`${role}: `, h("b", {}, names.size > mostNamed ? counted(names.size, "column") : [...names].join(", ")), " · "]),
    notes.length > 0 && `${counted(notes.length, "note")} · `,
    h("button.link", { type: "button", click: toSettings }, "Preview and change"));
}

/** @type {(download: (format: string, extension: string) => void) => HTMLElement} */
function downloadMenu(download) {
  const close = () => menu.removeAttribute("open");
  const menu = h("details.menu", { keydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close() },
    h("summary.button", {}, "Download"),
    h("div", { click: close }, DOWNLOADS.map(([format, extension, label]) => h("button", { type: "button", name: format, click: () => download(format, extension) }, label))));
  return menu;
}
