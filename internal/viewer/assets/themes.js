// Themes, each with its complaints and its praise back to back.

import { card, h } from "./dom.js";
import { linkTo } from "./model.js";
import { opener, quoteOpener } from "./query.js";
import { counted, groupName, subject, thousands } from "./words.js";
/** @import {Child} from "./dom.js" */
/** @import {Scope, Theme} from "./model.js" */
/** @import {Unquoted} from "./points.js" */

/** @type {(scope: Scope, unquoted: Unquoted) => Child} */
export function themesCard(scope, unquoted) {
  const { themes, rating } = scope.summary;
  if (!themes?.length) return null;
  const longest = Math.max(1, ...themes.flatMap((theme) => [theme.positive, theme.negative]));
  const impactHelp = "The mean rating, less what it would be without the reviews on this theme";
  return card("What people talk about", h("p.hint", {}, "Open any count to read its reviews"),
    h("div.theme.legend", { "aria-hidden": "true" },
      h("span.name", {}, "Theme"), h("span.negative", {}, "Complaints"), h("span.positive", {}, "Praise"),
      rating && h("span.impact", { title: impactHelp }, "Rating impact")),
    h("ul", {}, themes.map((theme, i) => h("li.theme", {},
      opener(".name", subject(theme.name), { about: theme.name },
        h("b", { dir: "auto" }, theme.name), h("span.count", {}, counted(theme.documents, "review"))),
      themeBar(theme, "negative", longest), themeBar(theme, "positive", longest),
      ratingImpact(theme.rating_impact),
      themeDetail(scope, i, "negative", unquoted), themeDetail(scope, i, "positive", unquoted)))));
}

/** @type {(theme: Theme, side: "positive" | "negative", longest: number) => HTMLElement} */
function themeBar(theme, side, longest) {
  return opener(`.side.${side}`, subject(theme.name, side), { about: theme.name, side },
    theme[side] > 0 && h("i", { "--share": theme[side] / longest }),
    h("span.count", {}, thousands(theme[side])), h("span.unseen", {}, ` ${side} on ${theme.name}`));
}

/** @type {(impact?: number, title?: string) => Child} */
export function ratingImpact(impact, title) {
  if (impact === undefined) return null;
  const size = Math.abs(impact).toFixed(2);
  const [tone, sign] = size === "0.00" ? ["neutral", ""] : impact > 0 ? ["positive", "+"] : ["negative", "−"];
  return h(`span.impact.${tone}`, { title }, h("span.unseen", {}, "Rating impact "), sign + size);
}

/**
 * Stands under a bar: a typical quote, and the product that does best or worst.
 * @type {(scope: Scope, index: number, side: "positive" | "negative", unquoted: Unquoted) => Child}
 */
function themeDetail(scope, index, side, unquoted) {
  const { report, summary } = scope;
  const quote = unquoted(summary.themes?.[index].quotes?.filter((q) => q.polarity === side));
  const standing = summary === report.overall ? report.leaders?.[index]?.[side === "positive" ? 0 : 1] : undefined;
  const group = standing && report.groups.find((g) => g.group === standing.group);
  return (quote || group) && h(`div.detail.${side}`, {},
    quote && quoteOpener(scope, quote),
    group && h("p.standing", { title: standing.share }, side === "positive" ? "Best: " : "Worst: ",
      h("a", { href: linkTo(report, group), dir: "auto" }, groupName(report, group))));
}
