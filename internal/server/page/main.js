// The server's page: takes a file, shows the work, and hands the result to the report's viewer.

import { fill, h } from "../../viewer/assets/dom.js";
import { showReport } from "../../viewer/assets/report.js";
import { counted } from "../../viewer/assets/words.js";
import { Refusal, download, reportEvents, serverSettings } from "./api.js";
import { rolesOf, settingsForm } from "./settings.js";
/** @import {Report} from "../../viewer/assets/model.js" */
/** @import {Input, Job, Problem} from "./api.js" */

const DOWNLOADS = [["html", "html", "Report to pass on (HTML)"], ["markdown", "md", "Markdown"], ["csv", "csv", "Spreadsheet (CSV)"], ["json", "json", "JSON"]];

/** @type {(selector: string) => HTMLInputElement} */
const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

const server = serverSettings();
let work = new AbortController();
/** @type {{job: Job, read: Input} | undefined} what the report on show was made from */
let shown;

/**
 * @param {"welcome" | "working" | "settings" | "report"} view
 * @param {string} [problem]
 */
function turnTo(view, problem) {
  for (const each of ["welcome", "working", "settings", "report"]) find(`#${each}`).hidden = each !== view;
  find("#start").hidden = view === "report";
  fill(find("#problem"), problem).hidden = !problem;
  find(view === "working" ? "#working button" : `#${view} h1`).focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @type {(text: string, share?: number) => void} */
function showProgress(text, share) {
  fill(find("#working p"), text);
  if (share === undefined) find("progress").removeAttribute("value");
  else find("progress").setAttribute("value", String(share));
}

/**
 * Shows a task's progress until it ends or is cancelled, and returns what went wrong.
 * @type {(text: string, task: (token: string, signal: AbortSignal) => Promise<void>) => Promise<Problem | undefined>}
 */
async function attempt(text, task) {
  work.abort();
  const { signal } = (work = new AbortController());
  showProgress(text);
  turnTo("working");
  try {
    await task(find("#token input").value.trim(), signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) return { detail: "The server did not answer, or the file changed since it was chosen. Check both, and try again." };
    if (error.problem.status === 401) find("#token").hidden = false;
    return error.problem;
  }
}

/**
 * @param {Job} job
 * @param {string} [page] of the report to open at
 */
async function summarize(job, page = "") {
  const { max_body: limit } = await server;
  if (job.files.reduce((sum, file) => sum + file.size, 0) > limit) {
    return turnTo("welcome", `That is over this server’s limit of ${Math.round(limit / 2 ** 20)} MB. Compress it with gzip, or use chorus summarize.`);
  }
  /** @type {Input | undefined} */
  let read;
  find("#working button").onclick = () => {
    work.abort();
    showSettings(job, read);
  };
  const problem = await attempt(`Reading ${job.files.map((file) => file.name).join(", ")}…`, async (token, signal) => {
    for await (const event of reportEvents(job, token, signal)) {
      read = event.input ?? read;
      if (event.problem) throw new Refusal(event.problem);
      if (event.report && read) return present(job, read, event.report, page);
      showProgress(`Summarizing ${counted(read?.records ?? 0, "row")}…`, event.progress);
    }
    throw new Error("the answer was cut short");
  });
  if (problem) showSettings(job, read, problem);
}

/** @type {(job: Job, read?: Input, problem?: Problem) => Promise<void>} */
async function showSettings(job, read, problem) {
  const again = shown?.job.files === job.files;
  const back = h("button.button", { type: "button", click: () => turnTo(again ? "report" : "welcome") }, "Back");
  fill(find("#settings"), settingsForm({ job, read: read ?? (again ? shown?.read : undefined), problem, methods: (await server).methods }, summarize, back));
  turnTo("settings", problem?.candidates ? `Choose the ${problem.option === "sheet" ? "sheet" : "column"} below: it is not clear which to use.` : problem?.detail);
}

/** @type {(job: Job, read: Input, report: Report, page: string) => void} */
function present(job, read, report, page) {
  shown = { job, read };
  const { names, preview, columns } = read.layouts[0];
  const roles = rolesOf(columns);
  const change = () => showSettings(job, read);
  history.replaceState(null, "", `#${page}`);
  showReport(find("#report"), report, {
    tools: [
      h("button.button", { type: "button", click: () => turnTo("welcome") }, "New"),
      h("button.button", { type: "button", click: change }, "Settings"), downloadMenu(job),
    ],
    groupedBy: report.noun === "product" ? "Product" : columns.group_by ?? "Group",
    segments: names.filter((name, i) => !roles.some(([role, used]) => used === name && role !== "Rating") && preview.every((row) => (row[i] ?? "").length < 40)),
    regroup: (column) => summarize({ ...job, options: { ...job.options, group_by: column } }, "compare"),
  });
  find("#report .top").after(h("div.read-as", {}, h("p", {},
    roles.map(([role, name]) => [`${role}: `, h("b", {}, name), " · "]), read.notes.length > 0 && `${counted(read.notes.length, "note")} · `,
    h("button.link", { type: "button", click: change }, "Preview and change"))));
  find("#token").hidden = true;
  turnTo("report");
}

/** @type {(job: Job) => HTMLElement} */
function downloadMenu(job) {
  /** @type {(format: string, extension: string) => Promise<void>} */
  const save = async (format, extension) => {
    menu.removeAttribute("open");
    find("#working button").onclick = () => work.abort();
    const problem = await attempt("Preparing the download…", (token, signal) => download(job, format, extension, token, signal));
    if (problem) showSettings(job, undefined, problem);
    else turnTo("report");
  };
  const menu = h("details.menu", { keydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && menu.removeAttribute("open") },
    h("summary.button", {}, "Download"),
    h("div", {}, DOWNLOADS.map(([format, extension, label]) => h("button", { type: "button", name: format, click: () => save(format, extension) }, label))));
  return menu;
}

/** @type {(files: Iterable<File>) => void} */
function start(files) {
  const chosen = [...files];
  if (chosen.length > 0) summarize({ files: chosen, options: {}, unmasked: false });
}

find("#files").onchange = () => {
  start(find("#files").files ?? []);
  find("#files").value = "";
};
find("#paste").onsubmit = (event) => {
  event.preventDefault();
  start([new File([find("#paste textarea").value], "Pasted text")]);
};
document.ondragover = (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.documentElement.classList.add("dragging");
};
document.ondragleave = () => document.documentElement.classList.remove("dragging");
document.ondrop = (event) => {
  document.documentElement.classList.remove("dragging");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  start(event.dataTransfer.files);
};
find("#token").hidden = !(await server).needs_token;
