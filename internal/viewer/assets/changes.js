// The page of what changed: lately, where there is a server to ask, and over the whole time.

import { noteInAddress } from "./address.js";
import { card, field, h, heading, input, paged, pending } from "./dom.js";
import { groupAt, keyOf, largestFirst, linkTo, scopeOf } from "./model.js";
import { listingOf } from "./query.js";
import { listingOfChange, recentView } from "./recent.js";
import { changeList, changesIn } from "./trend.js";
import { groupName } from "./words.js";
/** @import {Params} from "./address.js" */
/** @import {Group, Host, Page, Recent, Report} from "./model.js" */

/** @type {(report: Report) => boolean} */
export const hasTrend = ({ overall, groups }) => Boolean((overall ?? groups[0])?.trend);

/** @type {(report: Report, params: Params, host?: Host) => Page} */
export function changesPage(report, params, host) {
  const all = scopeOf(report);
  const changed = report.overall ? largestFirst(report).filter((group) => changesIn(group).length > 0) : [];
  const byGroup = h("div");
  /** @type {(group: Group) => HTMLElement} */
  const section = (group) => h("section.changed", {},
    h("h3", {}, h("a", { href: linkTo(report, group), dir: "auto" }, groupName(report, group))), changeList(scopeOf(report, group), keyOf(report, group)));

  /** @type {Recent | undefined} */
  let recent;
  const lately = pending("Looking for what is new…");
  const ask = () => host && lately.show(async (signal) => {
    recent = await host.changes(since.value, signal);
    since.value ||= recent.after.since;
    return recentView(recent, all);
  });
  const since = input({
    type: "date", name: "since", value: params.since,
    change: () => {
      noteInAddress({ since: since.value || undefined });
      ask();
    },
  });
  return {
    content: [
      heading("What changed"),
      host && [h("section.card.pickers", {}, field("Recent reviews start on", since)), lately.element],
      card("Over the whole time", h("p.hint", {}, "Each change is split at its own date"), changeList(all)),
      changed.length > 0 && card(`By ${report.noun}`, h("p.hint", {}, `Among many ${report.noun}s, a few will show a change by chance`),
        byGroup, paged(byGroup, changed, section, 20)),
    ],
    ready: ask(),
    list: (query) => {
      if (query.change) return recent && listingOfChange(recent, query);
      return listingOf(scopeOf(report, groupAt(report, query.of)), query);
    },
  };
}
