// The server's page: takes files, shows the work, and hands the result to the report's viewer.
// Every view has an address, and follow draws the view that the address names.

import { restoreScroll } from "../../viewer/assets/address.js";
import { fill, h } from "../../viewer/assets/dom.js";
import { hideReviews, showReport } from "../../viewer/assets/report.js";
import { counted } from "../../viewer/assets/words.js";
import { Refusal, problemOf, reportOf, serverSettings, token } from "./api.js";
import { chosenFolder, copiesOf, droppedFiles } from "./files.js";
import { hostOf } from "./host.js";
import { goTo, jobAt, readPlace, searchOf } from "./job.js";
import { allKept, clearKept, keep, stored } from "./kept.js";
import { inPageWords, settingsForm } from "./settings.js";
/** @import {Report} from "../../viewer/assets/model.js" */
/** @import {Input, Problem} from "./api.js" */
/** @import {Job, Place} from "./job.js" */

/**
 * An outcome with neither a report nor a problem was cancelled.
 * @typedef {{key: string, job: Job, read?: Input, report?: Report, problem?: Problem}} Outcome
 */

const PASTED = "Pasted text";

/** @type {(selector: string) => HTMLInputElement} */
const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

/** @type {(place: Place) => string} */
const keyOf = (place) => searchOf({ ...place, view: undefined });

let work = new AbortController();
/** @type {Outcome | undefined} that of the latest job */
let latest;
/** @type {{outcome: Outcome, place: Place, hash: string, follow: () => Promise<void>} | undefined} the latest report */
let shown;

/**
 * @param {"welcome" | "working" | "settings" | "report"} view
 * @param {string} [problem]
 */
function turnTo(view, problem) {
  const turned = find(`#${view}`).hidden;
  if (view !== "report") hideReviews();
  for (const each of ["welcome", "working", "settings", "report"]) find(`#${each}`).hidden = each !== view;
  find("#start").hidden = view === "report";
  find("#to-report").hidden = !shown || view === "working";
  find("#another").hidden = view !== "settings";
  fill(find("#problem"), problem).hidden = !problem;
  if (view === "report" && !turned) return;
  find(view === "working" ? "#working button" : `#${view} h1`)?.focus({ preventScroll: true });
  if (view === "report") restoreScroll();
  else scrollTo(0, 0);
}

async function follow() {
  const [place, { hash }] = [readPlace(), location];
  work.abort();
  const { signal } = (work = new AbortController());
  let outcome = [shown?.outcome, latest].find((each) => each?.key === keyOf(place));
  if (!outcome) {
    const job = await jobAt(place);
    if (signal.aborted) return;
    if (!job) return showWelcome(place.files && "This browser does not have the files of this address. Drop them here to see the same view.");
    outcome = await summarize(keyOf(place), job, signal);
    await stored();
    if (signal.aborted) return;
    // The page says that pasted reviews are one a line, so their lengths and the blank lines among them decide nothing.
    if (job.files[0].name === PASTED && !job.options.input_format && outcome.read?.layouts[0].plain === "paragraphs") {
      return goTo({ ...place, options: JSON.stringify({ ...job.options, input_format: "lines" }) }, { replace: true });
    }
    latest = outcome;
  }
  const { job, read, report } = outcome;
  if (place.view === "settings" || !report || !read) return showSettings(place, outcome);
  find("#token").hidden = true;
  turnTo("report");
  if (shown?.outcome === outcome) shown.follow();
  else shown = { outcome, place, hash, follow: showReport(find("#report"), report, hostOf(place, job, read, report)) };
  shown.hash = hash;
  if (place.book && !job.book) fill(find("#report .status"), "This browser does not have the codebook of this address, so the points are those found.");
}

/** @type {(text: string, share?: number) => void} */
function showProgress(text, share) {
  fill(find("#working p"), text);
  if (share === undefined) find("progress").removeAttribute("value");
  else find("progress").setAttribute("value", String(share));
}

/** @type {(key: string, job: Job, left: AbortSignal) => Promise<Outcome>} */
async function summarize(key, job, left) {
  /** @type {Outcome} */
  const outcome = { key, job };
  const cancel = new AbortController();
  find("#working button").onclick = left.onabort = () => cancel.abort();
  showProgress(`Reading ${job.files.map((file) => file.name).join(", ")}…`);
  turnTo("working");
  try {
    const report = await reportOf(job, cancel.signal, ({ input, progress }) => {
      outcome.read = input ?? outcome.read;
      showProgress(`Summarizing ${counted(outcome.read?.records ?? 0, "row")}…`, progress);
    });
    return { ...outcome, report };
  } catch (error) {
    return cancel.signal.aborted ? outcome : { ...outcome, problem: problemOf(error) };
  }
}

/** @type {(place: Place, outcome: Outcome) => Promise<void>} */
async function showSettings(place, { job, read, problem }) {
  if (problem?.status === 401) find("#token").hidden = false;
  const earlier = shown?.place.files === place.files ? shown?.outcome.read : undefined;
  /** @type {(options: Job["options"], unmasked: boolean) => void} */
  const apply = (options, unmasked) => {
    latest = undefined; // so that what failed is tried again
    const next = { ...place, options: JSON.stringify(options), unmasked: unmasked ? "yes" : undefined, view: undefined };
    // A list is of the old counts, and Back should come to the report before, not to this form.
    goTo(next, { hash: location.hash.split("/")[0], replace: true });
  };
  fill(find("#settings"), settingsForm({ job, read: read ?? earlier, problem, server: await serverSettings }, apply));
  turnTo("settings", problem && (problem.status === 401 ? "The token is missing or wrong." : inPageWords(problem.detail)));
}

/** @type {(problem?: string) => Promise<void>} */
async function showWelcome(problem) {
  turnTo("welcome", problem);
  const kept = await allKept();
  const books = kept.filter(({ book }) => book).length;
  fill(find("#kept ul"), kept.map(({ id, files }) => files && h("li", {}, h("a", { href: searchOf({ files: id }), dir: "auto" }, files.map((file) => file.name).join(", ")))),
    books > 0 && h("li", {}, `${counted(books, "version")} of a codebook`));
  find("#kept").hidden = kept.length === 0;
}

/** @type {(chosen: Promise<File[]>) => Promise<void>} */
async function start(chosen) {
  try {
    const files = await copiesOf(await chosen);
    if (files.length === 0) return;
    // An address that was waiting for its files keeps its settings and its view.
    const place = readPlace();
    const awaited = Boolean(place.files) && !(await jobAt(place));
    goTo(awaited ? { ...place, files: keep({ files }) } : { files: keep({ files }) }, awaited ? { replace: true } : { hash: "" });
  } catch (error) {
    history.pushState(null, "", location.pathname);
    showWelcome(error instanceof Refusal ? error.message : "The browser could not read that. Try Choose files.");
  }
}

for (const chooser of [find("#files"), find("#folder")]) {
  chooser.onchange = () => {
    const files = [...chooser.files ?? []];
    if (files.length > 0) start(Promise.resolve(chooser.webkitdirectory ? [chosenFolder(files)] : files));
    chooser.value = "";
  };
}
find("#paste").onsubmit = (event) => {
  event.preventDefault();
  start(Promise.resolve([new File([find("#paste textarea").value], PASTED)]));
};
document.ondragover = (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.documentElement.classList.add("dragging");
};
document.ondragleave = () => document.documentElement.classList.remove("dragging");
document.ondrop = (event) => {
  document.documentElement.classList.remove("dragging");
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  start(droppedFiles(event.dataTransfer));
};
find("#another").onclick = () => find("#files").click();
find("#to-report").onclick = () => shown && goTo(shown.place, { hash: shown.hash });
find("#kept button").onclick = async () => {
  await clearKept();
  location.replace(location.pathname); // which also drops the report from this page's memory
};
find("#token input").value = token.get();
find("#token input").oninput = () => token.set(find("#token input").value.trim());
find("#token").onsubmit = () => {
  latest = undefined;
  follow();
};
onpopstate = follow;
follow();
find("#token").hidden = !(await serverSettings).needs_token || Boolean(token.get());
