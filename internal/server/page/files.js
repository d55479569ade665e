// Takes what was chosen or dropped. A folder becomes a tar archive, which the server reads as the command line reads a folder.

import { Refusal, serverSettings } from "./api.js";

/** @typedef {[path: string, file: File]} Member */

/** @type {(files: File[]) => Promise<void>} */
async function checkSize(files) {
  const { max_body: limit } = await serverSettings;
  if (files.reduce((sum, file) => sum + file.size, 0) <= limit) return;
  throw new Refusal({ detail: `That is over this server’s limit of ${Math.round(limit / 2 ** 20)} MB. Compress it with gzip, or use chorus summarize.` });
}

/**
 * Copies files, so that a report outlasts any change to them on the disk.
 * @type {(files: File[]) => Promise<File[]>}
 */
export async function copiesOf(files) {
  await checkSize(files);
  return Promise.all(files.map(async (file) => new File([await file.arrayBuffer().catch(() => {
    throw new Refusal({ detail: `The browser could not read ${file.name}. Close any program that has it open, and try again.` });
  })], file.name)));
}

/**
 * It must be called during the drop, after which the browser takes the items back.
 * @type {(dropped: DataTransfer) => Promise<File[]>}
 */
export function droppedFiles(dropped) {
  return Promise.all([...dropped.items].filter((item) => item.kind === "file").map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), /** @type {File} */ (item.getAsFile())];
    return entry?.isDirectory ? archiveOf(entry.name, await membersOf(entry)) : file;
  }));
}

/** @type {(entry: FileSystemEntry) => Promise<Member[]>} */
async function membersOf(entry) {
  if (entry.isFile) return [[entry.fullPath, await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject))]];
  const [reader, members] = [/** @type {FileSystemDirectoryEntry} */ (entry).createReader(), /** @type {Member[]} */ ([])];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return members;
    for (const each of some) if (!each.name.startsWith(".")) members.push(...await membersOf(each));
  }
}

/** @type {(files: File[]) => File} */
export function chosenFolder(files) {
  return archiveOf(files[0].webkitRelativePath.split("/")[0], files.map((file) => [`/${file.webkitRelativePath}`, file]));
}

const BLOCK = 512;

/**
 * Each path starts with "/" and the folder. It goes in a GNU long name, which holds any length and script.
 * @type {(folder: string, members: Member[]) => File}
 */
function archiveOf(folder, members) {
  if (members.length === 0) throw new Refusal({ detail: `The folder ${folder} has no files.` });
  const parts = members.flatMap(([path, file]) => [...tarEntry("L", new Blob([path.slice(folder.length + 2), "\0"])), ...tarEntry("0", file)]);
  return new File([...parts, new Uint8Array(2 * BLOCK)], folder);
}

/** @type {(type: string, content: Blob) => BlobPart[]} */
function tarEntry(type, content) {
  const header = new Uint8Array(BLOCK);
  /** @type {(at: number, text: string) => void} */
  const put = (at, text) => header.set(new TextEncoder().encode(text), at);
  put(0, "file");
  put(100, "0000644");
  put(124, content.size.toString(8).padStart(11, "0"));
  put(148, " ".repeat(8)); // The checksum counts its own place as spaces.
  put(156, type);
  put(257, "ustar  ");
  put(148, `${header.reduce((sum, byte) => sum + byte).toString(8).padStart(6, "0")}\0`);
  return [header, content, new Uint8Array(-content.size & (BLOCK - 1))];
}
