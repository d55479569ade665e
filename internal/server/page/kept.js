// What this browser keeps, so that a reload finds the same report: uploads for a day, and codebooks until they are cleared.
// The server keeps nothing. Where the browser has no room or no store, things last as long as the page.

/** @import {Book} from "./book.js" */

/** @typedef {{id: string, at: number, files?: File[], book?: Book}} Kept */

const LIFE_OF_AN_UPLOAD = 24 * 60 * 60 * 1000;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

const database = (async () => {
  const opening = indexedDB.open("chorus", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("kept", { keyPath: "id" });
  return resultOf(opening);
})();

/**
 * Waits for the whole transaction, since leaving the page undoes one that is not complete.
 * @type {<T>(use: (store: IDBObjectStore) => IDBRequest<T>) => Promise<T | undefined>}
 */
const inStore = (use) => database.then((open) => new Promise((resolve, reject) => {
  const transaction = open.transaction("kept", "readwrite");
  const request = use(transaction.objectStore("kept"));
  transaction.oncomplete = () => resolve(request.result);
  transaction.onabort = () => reject(transaction.error);
})).catch(() => undefined);

/** @type {Map<string, Kept>} */
const inPage = new Map();

/** @type {Promise<unknown>} */
let storing = Promise.resolve();

/** Waits until a reload would find all that was kept. Transactions end in the order in which they began. */
export const stored = () => storing;

/**
 * Returns the id to find it by, at once: the browser may take a while to store it.
 * @type {(what: {files: File[]} | {book: Book}) => string}
 */
export function keep(what) {
  const kept = { id: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36), at: Date.now(), ...what };
  inPage.set(kept.id, kept);
  storing = inStore((store) => store.put(kept));
  return kept.id;
}

/** @type {(id?: string) => Promise<Kept | undefined>} */
export async function findKept(id) {
  return id ? inPage.get(id) ?? (await allKept()).find((kept) => kept.id === id) : undefined;
}

/**
 * Returns all that is kept, the latest first, having deleted what is too old.
 * @type {() => Promise<Kept[]>}
 */
export async function allKept() {
  /** @type {Kept[]} */
  const all = (await inStore((store) => store.getAll())) ?? [];
  const old = all.filter(({ files, at }) => files && Date.now() - at > LIFE_OF_AN_UPLOAD);
  for (const { id } of old) await inStore((store) => store.delete(id));
  return all.filter((kept) => !old.includes(kept)).sort((a, b) => b.at - a.at);
}

export async function clearKept() {
  inPage.clear();
  sessionStorage.clear();
  await inStore((store) => store.clear());
}
