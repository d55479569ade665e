// Talks to the server. It keeps no upload, so every call sends the files again.

/** @import {Report} from "../../viewer/assets/model.js" */

/**
 * @typedef {{title?: string, text: string[], group_by?: string, group_by_file?: boolean, rating?: string, date?: string}} Columns
 * @typedef {{files: string[], names: string[], preview: string[][], columns: Columns}} Layout
 * @typedef {{layouts: Layout[], records: number, notes: string[]}} Input
 * @typedef {{detail: string, status?: number, option?: string, candidates?: string[]}} Problem
 * @typedef {{input?: Input, progress?: number, report?: Report, problem?: Problem}} ServerEvent
 * @typedef {{methods: string[], max_body: number, needs_token: boolean}} ServerSettings
 * @typedef {{files: File[], options: Record<string, unknown>, unmasked: boolean}} Job
 */

/** An error that the server explained. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @type {() => Promise<ServerSettings>} */
export const serverSettings = async () => (await fetch("page/settings")).json();

/** @type {(path: string, job: Job, token: string, signal: AbortSignal) => Promise<Response>} */
async function send(path, { files, options, unmasked }, token, signal) {
  const body = new FormData();
  body.append("options", JSON.stringify(options));
  for (const file of files) body.append("file", file);
  const url = new URL(path, location.href);
  url.searchParams.set("unmasked", String(unmasked));
  const response = await fetch(url, { method: "POST", body, signal, headers: token ? { Authorization: `Bearer ${token}` } : {} });
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

/**
 * Yields the server's events, one for each line of its answer.
 * @param {Job} job
 * @param {string} token
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<ServerEvent>}
 */
export async function* reportEvents(job, token, signal) {
  const { body } = await send("page/report", job, token, signal);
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

/** @type {(job: Job, format: string, extension: string, token: string, signal: AbortSignal) => Promise<void>} */
export async function download(job, format, extension, token, signal) {
  const response = await send(`v1/summarize?format=${format}`, job, token, signal);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = `${job.files[0].name.split(".")[0]}-summary.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
