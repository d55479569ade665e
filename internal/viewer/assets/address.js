// The address says what is on show, as in #product?name=Kettle/reviews?about=lid, so that
// Back, a reload and a link all come to the same view.

/**
 * @typedef {Record<string, string | undefined>} Params
 * @typedef {{page: string, params: Params, list?: Params}} Address
 */

/** @type {(name: string, params: Params) => string} */
function addressPart(name, params) {
  const query = String(new URLSearchParams(Object.entries(params).flatMap(([key, value]) => (value === undefined ? [] : [[key, value]]))));
  return query ? `${name}?${query}` : name;
}

/** @type {(page: string, params?: Params, list?: Params) => string} */
export const hrefOf = (page, params = {}, list) => `#${addressPart(page, params)}${list ? `/${addressPart("reviews", list)}` : ""}`;

/** @returns {Address} */
export function readAddress() {
  const [page, list] = location.hash.slice(1).split("/").map((part) => part.split("?"));
  /** @type {(query?: string) => Params} */
  const paramsOf = (query) => Object.fromEntries(new URLSearchParams(query));
  return { page: page[0] || "overview", params: paramsOf(page[1]), list: list && paramsOf(list[1]) };
}

/** The page on show, without its list. */
let pageOnShow = "";

/**
 * Tells whether the address has come to another page, which the caller must then draw.
 * @type {() => boolean}
 */
export function pageTurned() {
  const { page, params } = readAddress();
  const before = pageOnShow;
  pageOnShow = hrefOf(page, params);
  return pageOnShow !== before;
}

/**
 * Notes in the address a change that the page, or its list, has already drawn.
 * @type {(params: Params, list?: Params) => void}
 */
export function noteInAddress(params, list) {
  const now = readAddress();
  history.replaceState(history.state, "", hrefOf(now.page, { ...now.params, ...params }, now.list && { ...now.list, ...list }));
  pageTurned();
}

/** @type {(list: Params) => void} */
export function openList(list) {
  const { page, params } = readAddress();
  history.pushState({ scroll: scrollY, overPage: true }, "", hrefOf(page, params, list));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Does what Back would, unless the list is where the reader came in. */
export function leaveList() {
  const { page, params } = readAddress();
  if (history.state?.overPage) history.back();
  else location.replace(hrefOf(page, params));
}

/** @type {AbortController | undefined} */
let scrollKeeper;

/**
 * Keeps in each step of the history how far down the reader was. The browser cannot, as it restores before the page is drawn.
 * @type {(root: HTMLElement) => void}
 */
export function keepScroll(root) {
  scrollKeeper?.abort();
  const { signal } = (scrollKeeper = new AbortController());
  const keep = () => root.hidden || root.ariaBusy || history.replaceState({ ...history.state, scroll: scrollY }, "");
  let timer = 0;
  history.scrollRestoration = "manual";
  addEventListener("click", keep, { capture: true, signal });
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = window.setTimeout(keep, 150);
  }, { signal });
}

export const restoreScroll = () => scrollTo(0, history.state?.scroll ?? 0);
