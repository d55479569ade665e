// Draws what chorus changes finds: the recent reviews against all the earlier ones.

import { card, h } from "./dom.js";
import { countInSummary } from "./model.js";
import { opener } from "./query.js";
import { recountNote, whyRecounted } from "./recount.js";
import { capitalized, counted, dateName, dayOf, outOf, rate, shareInFull, thousands } from "./words.js";
/** @import {Child} from "./dom.js" */
/** @import {Recent, RecentChange, Scope, Share} from "./model.js" */
/** @import {Listing, Query} from "./query.js" */

/** @type {(recent: Recent, summarized?: Scope) => Child} */
export function recentView({ changes, before, after, tested, undated, unmatched }, summarized) {
  /** @type {(change: RecentChange, since: string, until: string) => number | undefined} */
  const inSummary = ({ name }, since, until) => {
    const [first, last] = [dayOf(since), dayOf(until)];
    return summarized && countInSummary(summarized, name, ({ day }) => day !== null && first <= day && day <= last);
  };
  const notes = changes.map((change) => recountNote([
    ["recent", change.after.documents, inSummary(change, after.since, after.until)],
    ["earlier", change.before.documents, inSummary(change, change.before_since ?? before.since, before.until)],
  ]));
  const rated = after.rating !== undefined && before.rating !== undefined ? ` · rated ${after.rating.toFixed(2)}, was ${before.rating.toFixed(2)}` : "";
  const caveats = [
    undated && `${counted(undated, "record")} had no date.`,
    unmatched && `${counted(unmatched, "recent review")} had no earlier ones of the same product and language to be compared with.`,
  ].filter(Boolean).join(" ");
  return card(`Since ${dateName(dayOf(after.since))}`,
    h("p.hint", {}, `${counted(after.documents, "review")} up to ${dateName(dayOf(after.until))}, against ${thousands(before.documents)} before${rated}`),
    changes.length > 0 ? h("ul.recent", {}, changes.map((change, i) => recentItem(change, notes[i])))
      : h("p.steady", {}, `Nothing is new, rising or falling by more than chance, of ${counted(tested, "point")} compared.`),
    whyRecounted(notes), caveats && h("p.hint", {}, caveats));
}

/** @type {(change: RecentChange, note: Child) => HTMLElement} */
function recentItem({ kind, point, name, polarity, before, after, before_since: from, where = [], quotes }, note) {
  const rose = rate(after) > rate(before);
  /** @type {(share: Share, of: string) => HTMLElement} */
  const counts = (share, of) => opener(".link", `${name}: ${of}`, { change: point, of }, h("span.count", {}, thousands(share.documents)), outOf(share));
  return h(`li.${rose === (polarity === "positive") ? "positive" : "negative"}`, {},
    h("span.chip", {}, capitalized(kind), polarity === "positive" && " praise"),
    h("div", {}, h("b", { dir: "auto" }, name),
      h("p", {}, counts(after, "recent"), ", was ", counts(before, "earlier"), from && ` from ${dateName(dayOf(from))} on`), note,
      where.map(({ field, value, inside, outside }) => h("p.hint", {}, rose ? "Mostly " : "Was mostly ", h("bdi", {}, `${field} ${value}`),
        `: ${shareInFull(inside)}, against ${shareInFull(outside)} elsewhere`)),
      quotes.length > 0 && h("p.detail", {}, h("span.quote", {}, h("span", { dir: "auto" }, quotes[0].text)))));
}

/**
 * A change is counted on points of its own, and brings the sentence of each of its rows.
 * @type {(recent: Recent, query: Query) => Listing | undefined}
 */
export function listingOfChange(recent, query) {
  const change = recent.changes.find(({ point }) => point === query.change);
  const rows = change?.rows?.filter((row) => row.recent === (query.of === "recent")) ?? [];
  return change && {
    title: `${change.name}, ${query.of === "recent" ? "since" : "before"} ${dateName(dayOf(recent.after.since))}`,
    namesGroups: rows.some((row) => row.group),
    reviews: rows.map(({ text, group = "", file = "", row, id = "", date }) => (
      { group: { group, theme_names: [] }, row: row ?? id, file, day: dayOf(date), rating: null, marks: [], text: [[text, 0, []]], ratingAlone: false }
    )),
  };
}
