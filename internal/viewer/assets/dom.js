// Builds elements. Strings only ever become text nodes, so nothing that a customer wrote is parsed as HTML.

/** @typedef {Node | string | false | null | undefined | Children} Child */
/** @typedef {{[index: number]: Child, length: number}} Children A list; JSDoc cannot name Child[] within Child. */

/**
 * Makes an element, as in h("a.link", {href}, "text"). A function is an event listener, a name that starts with
 * "--" is a CSS variable, and anything else is an attribute, left out when false or undefined.
 * @param {string} selector
 * @param {Record<string, unknown>} [attributes]
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, /** @type {EventListener} */ (value));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, children);
}

/**
 * Replaces an element's children.
 * @param {HTMLElement} element
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function fill(element, ...children) {
  element.replaceChildren();
  /** @type {(child: Child) => void} */
  const add = (child) => (Array.isArray(child) ? child.forEach(add) : child ? element.append(/** @type {Node | string} */ (child)) : undefined);
  add(children);
  return element;
}

/**
 * @param {string} title
 * @param {Child} aside stands at the right of the title
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function card(title, aside, ...children) {
  return h("section.card", {}, h("header", {}, h("h2", {}, title), aside), children);
}

/** @type {(title: string) => HTMLElement} */
export const heading = (title) => h("header.hero", {}, h("h1", { tabindex: -1, dir: "auto" }, title));

/**
 * Makes a place for what takes a while. Each task that it shows stops the one before, and one that fails says why.
 * @param {string} waiting
 * @returns {{element: HTMLElement, show: (task: (signal: AbortSignal) => Promise<Child>) => Promise<void>}}
 */
export function pending(waiting) {
  const element = h("div.result");
  let work = new AbortController();
  return {
    element,
    show: async (task) => {
      work.abort();
      const { signal } = (work = new AbortController());
      fill(element, h("p.steady", { role: "status" }, waiting));
      const content = await task(signal).catch((error) => h("p.notice", { role: "alert" }, error.message));
      if (!signal.aborted) fill(element, content);
    },
  };
}

/**
 * @param {string} label
 * @param {...Child} controls
 * @returns {HTMLElement}
 */
export function field(label, ...controls) {
  return h("label.field", {}, h("span", {}, label), controls);
}

/**
 * @param {[value: string, label: string][]} choices
 * @param {string} chosen
 * @param {Record<string, unknown>} [attributes]
 * @returns {HTMLSelectElement}
 */
export function select(choices, chosen, attributes) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return /** @type {HTMLSelectElement} */ (h("select", attributes, options));
}

/**
 * @param {Record<string, unknown>} attributes
 * @returns {HTMLInputElement}
 */
export function input(attributes) {
  return /** @type {HTMLInputElement} */ (h("input", attributes));
}

/**
 * Draws items into a list a page at a time, so that thousands cost no more than fifty.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} draw
 * @param {number} firstPage
 * @param {(shown: number) => void} [grown]
 * @returns {HTMLElement} the button that draws more
 */
export function paged(list, items, draw, firstPage, grown) {
  const more = h("button.button.more", { type: "button", click: () => {
    add(100)[0].querySelector("a")?.focus({ preventScroll: true });
    grown?.(list.childElementCount);
  } });
  /** @type {(count: number) => HTMLElement[]} */
  const add = (count) => {
    const drawn = items.slice(list.childElementCount, list.childElementCount + count).map(draw);
    for (const item of drawn) list.append(item);
    const left = items.length - list.childElementCount;
    more.hidden = left === 0;
    more.textContent = `Show more (${left.toLocaleString("en")} left)`;
    return drawn;
  };
  list.replaceChildren();
  add(firstPage);
  return more;
}
