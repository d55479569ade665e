// The controls that pick the two sides of a comparison.

import { field, fill, h, input, select } from "./dom.js";
import { groupAt, keyOf, largestFirst, reviewsOf } from "./model.js";
import { nameSearch } from "./search.js";
import { dayOf, groupName, isoDate, spanName, thousands } from "./words.js";
/** @import {Params} from "./address.js" */
/** @import {Child} from "./dom.js" */
/** @import {Group, Report, Review} from "./model.js" */

/**
 * The terms of a pick are those of chorus compare. It has none if masking has changed its name.
 * @typedef {{name: string, keep: (review: Review) => boolean, terms?: string[], group?: Group}} Pick
 * @typedef {{picks: Pick[], within?: Group, params: Params}} Choice
 * @typedef {{controls: Child, choice: () => Choice}} Picker
 */

/** Past this many groups, a list is searched rather than read. */
const MOST_TO_READ = 15;

/**
 * @param {Report} report
 * @param {string} label
 * @param {string} name
 * @param {Group | undefined} chosen
 * @param {string} [none] is the label of choosing no one group, if that may be done
 * @returns {{control: HTMLElement, group: () => Group | undefined}}
 */
function groupChooser(report, label, name, chosen, none) {
  const all = largestFirst(report);
  const list = select([], "", { name });
  /** @type {(groups: Group[], selected?: Group) => void} */
  const offer = (groups, selected) => void fill(list, none && h("option", { value: "" }, none), groups.map((group) => (
    h("option", { value: `=${keyOf(report, group)}`, selected: group === selected }, `${groupName(report, group)} (${thousands(group.documents)})`))));
  const search = input({
    type: "search", name: `find-${name}`, placeholder: `Search ${thousands(all.length)} ${report.noun}s`, "aria-label": `Search for ${label}`,
    change: (/** @type {Event} */ event) => event.stopPropagation(),
    input: () => {
      const has = nameSearch(search.value);
      const [before, found] = [list.value, all.filter((group) => has(group.group))];
      search.ariaInvalid = String(found.length === 0);
      if (found.length > 0) offer(found, search.value ? found[0] : group());
      if (list.value !== before) list.dispatchEvent(new Event("change", { bubbles: true }));
    },
  });
  const group = () => (list.value ? groupAt(report, list.value.slice(1)) : undefined);
  offer(all, chosen);
  return { control: h("div.field", {}, field(label, list), all.length > MOST_TO_READ && search), group };
}

/** @type {(group: Group) => string[] | undefined} */
const termsOf = (group) => (group.renamed ? undefined : [group.group]);

/** @type {(report: Report, params: Params) => Picker} */
export function groupPicker(report, params) {
  const [largest, second] = largestFirst(report);
  const given = groupAt(report, params.a);
  const a = groupChooser(report, "A", "a", given ?? largest);
  const b = groupChooser(report, "B", "b", given ? groupAt(report, params.b) : second, "All the others");
  /** @type {(group: Group) => Pick} */
  const pickOf = (group) => ({ name: groupName(report, group), keep: (review) => review.group === group, terms: termsOf(group), group });
  return {
    controls: [a.control, b.control],
    choice: () => {
      const [first, other] = [a.group() ?? largest, b.group()];
      return {
        picks: [pickOf(first), other ? pickOf(other) : { name: "All the others", keep: (review) => review.group !== first, terms: [] }],
        params: { a: keyOf(report, first), b: other && keyOf(report, other) },
      };
    },
  };
}

/** @type {(report: Report, params: Params) => Picker} */
export function periodPicker(report, params) {
  const days = reviewsOf(report, report.groups).flatMap((review) => review.day ?? []).sort((x, y) => x - y);
  const [earliest, latest] = [days[0], days[days.length - 1]];
  const middle = Math.max(days[days.length >> 1], earliest + 1);
  const given = [params.a, params.b].flatMap((period) => period?.split("..") ?? [undefined, undefined]);
  const names = ["A from", "A until", "B from", "B until"];
  const dates = [earliest, middle - 1, middle, latest].map((day, i) => input({ type: "date", name: names[i], value: given[i] ?? isoDate(day) }));
  const product = groupChooser(report, "Of", "within", groupAt(report, params.within), `All ${report.noun}s`);
  return {
    controls: [dates.map((date, i) => field(names[i], date)), report.groups.length > 1 && product.control],
    choice: () => {
      const within = product.group();
      const [a, b] = [0, 2].map((i) => [dayOf(dates[i].value) || earliest, dayOf(dates[i + 1].value) || latest]);
      /** @type {(period: number[]) => string} */
      const written = (period) => period.map(isoDate).join("..");
      return {
        picks: [a, b].map(([from, until]) => ({
          name: spanName(from, until),
          keep: ({ day }) => day !== null && from <= day && day <= until,
          terms: (within ? termsOf(within) : [])?.concat(written([from, until])),
        })),
        within, params: { a: written(a), b: written(b), within: within && keyOf(report, within) },
      };
    },
  };
}

/** @type {(report: Report, params: Params) => Picker} */
export function filePicker({ files }, params) {
  const [a, b] = ["a", "b"].map((name, i) => select(files.map((file) => [file, file]), params[name] ?? files[i], { name }));
  return {
    controls: [field("A", a), field("B", b)],
    choice: () => ({
      picks: [a, b].map(({ value }) => ({ name: value, keep: (review) => review.file === value, terms: [value] })),
      params: { a: a.value, b: b.value },
    }),
  };
}
