// Talks to the server. It keeps no upload, so every call sends the files again.

/** @import {Report} from "../../viewer/assets/model.js" */
/** @import {Book} from "./book.js" */
/** @import {Job} from "./job.js" */

/**
 * @typedef {{title?: string, text?: string[], group_by?: string, group_by_file?: boolean, rating?: string, date?: string, id?: string,
 *   author?: string, private?: string[]}} Columns
 * @typedef {{files: string[], names: string[], sheets?: string[], plain?: string, preview: string[][], columns: Columns}} Layout
 * @typedef {{layouts: Layout[], records: number, notes: string[], segments?: string[]}} Input
 * @typedef {{detail: string, status?: number, option?: string, candidates?: string[]}} Problem
 * @typedef {{input?: Input, progress?: number, report?: Report, problem?: Problem}} ServerEvent
 * @typedef {{methods: string[], formats: string[], max_body: number, needs_token: boolean}} ServerSettings
 *
 * A call is a path with its query, and any parts of the form besides the job's.
 * @typedef {{path: string, query?: Record<string, string>, parts?: [name: string, value: string][]}} Call
 */

/** An error that can be explained to the user. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @type {(error: unknown) => Problem} */
export const problemOf = (error) => (error instanceof Refusal ? error.problem : { detail: "The server did not answer. Check that it still runs, and try again." });

/** @type {Promise<ServerSettings>} */
export const serverSettings = fetch("page/settings").then((response) => response.json());

/** The token lasts as long as the tab, so that a reload need not ask for it. */
export const token = {
  get: () => sessionStorage.getItem("token") ?? "",
  set: (/** @type {string} */ value) => sessionStorage.setItem("token", value),
};

/** @type {(url: string, body: BodyInit, signal?: AbortSignal) => Promise<Response>} */
async function post(url, body, signal) {
  const response = await fetch(url, { method: "POST", body, signal, headers: token.get() ? { Authorization: `Bearer ${token.get()}` } : {} })
    .catch((error) => Promise.reject(new Refusal(problemOf(error))));
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

/** @type {(call: Call, job: Job, signal?: AbortSignal) => Promise<Response>} */
export function send({ path, query, parts = [] }, { files, options, book, unmasked }, signal) {
  const body = new FormData();
  body.append("options", JSON.stringify({ ...options, codebook: book }));
  for (const [name, value] of parts) body.append(name, value);
  for (const file of files) body.append("file", file);
  return post(`${path}?${new URLSearchParams({ ...query, [unmasked ? "unmasked" : "masked"]: "true" })}`, body, signal);
}

/**
 * Has the server check a codebook in YAML or JSON, and returns it in both forms.
 * @type {(text: string) => Promise<{book: Book, yaml: string}>}
 */
export const checkBook = async (text) => (await post("page/codebook", text)).json();

/** @type {(job: Job, signal?: AbortSignal, meanwhile?: (event: ServerEvent) => void) => Promise<Report>} */
export async function reportOf(job, signal, meanwhile) {
  for await (const event of reportEvents(job, signal)) {
    if (event.problem) throw new Refusal(event.problem);
    if (event.report) return event.report;
    meanwhile?.(event);
  }
  throw new Error("the answer was cut short");
}

/**
 * Yields the server's events, one for each line of its answer.
 * @param {Job} job
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<ServerEvent>}
 */
async function* reportEvents(job, signal) {
  const { body } = await send({ path: "page/report" }, job, signal);
  const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
  let line = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const [rest, ...next] = chunk.value.split("\n");
    line += rest;
    for (const start of next) {
      yield JSON.parse(line);
      line = start;
    }
  }
}
