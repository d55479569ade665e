// The page of one product, or of all of them together.

import { sentimentStack } from "./chart.js";
import { card, h } from "./dom.js";
import { HANDFUL, judged, meanOf, scaleOf, speakForAll, stepsOf } from "./model.js";
import { pointsCards } from "./points.js";
import { opener, quoteOpener, quoteQuery } from "./query.js";
import { npsLine, questionsCard } from "./survey.js";
import { themesCard } from "./themes.js";
import { trendCard } from "./trend.js";
import { counted, percent, subject, thousands } from "./words.js";
/** @import {Params} from "./address.js" */
/** @import {Child} from "./dom.js" */
/** @import {Rating, Scope, Sentence, Sentiment} from "./model.js" */

/** @type {(scope: Scope, params: Params, title: string, kicker: Child) => Child} */
export function summaryPage(scope, params, title, kicker) {
  const { summary } = scope;
  const enough = summary.documents >= HANDFUL;
  const notes = caveats(scope);
  const quoted = new Set(summary.summary?.map((sentence) => sentence.text));
  /** @type {import("./points.js").Unquoted} */
  const unquoted = (quotes) => quotes?.find(({ text }) => !quoted.has(text) && quoted.add(text));
  return [
    h("header.hero", {},
      h("div.lead", {},
        h("p.kicker", {}, kicker), h(title.length > 40 ? "h1.long" : "h1", { tabindex: -1, dir: "auto" }, title),
        enough && summary.overview && h("p.overview", {}, summary.overview),
        h("p.size", {}, opener(".link", "All reviews", {}, h("span.count", {}, counted(summary.documents, "review"))),
          !enough && summary.rating && ` · rated ${meanOf(summary.rating)} on a scale of ${scaleOf(summary.rating).join(" to ")}`,
          notes && h("span", {}, ` · ${notes}`)),
        enough && summary.rating?.nps && npsLine(summary.rating.nps),
        enough && summary.sentiment && sentimentSplit(scope, summary.sentiment)),
      enough && summary.rating && ratingsFigure(scope, summary.rating)),
    (enough || scope.groups[0].coded) && pointsCards(scope, unquoted),
    enough && [trendCard(scope, params.chart), questionsCard(summary.questions)],
    summary.summary?.length ? card(summary.summary.some((s) => s.generated) ? "Written by a model" : "In their words", null, h("ul.sentences", {}, summary.summary.map((s) => sentenceItem(scope, s, enough)))) : null,
    enough && themesCard(scope, unquoted),
  ];
}

const asideKinds = /** @type {const} */ ([
  ["reply", "an owner's reply"], ["non_answer", "a non-answer"], ["sign_off", "a greeting or sign-off"],
  ["translation", "the original of a translation"], ["automated", "automated text"],
]);

/** @type {(scope: Scope) => string} */
function caveats({ summary: { documents, duplicates, empty, set_aside = {}, sentiment, notes = [] } }) {
  const asides = asideKinds.filter(([kind]) => set_aside[kind]).map(([kind, phrase]) => `${phrase} in ${counted(set_aside[kind], "record")}`);
  return [
    duplicates && `${counted(duplicates, "duplicate")} merged.`,
    empty && `${counted(empty, "record")} had no text to read.`,
    asides.length > 0 && `Set aside: ${asides.join(", ")}.`,
    sentiment?.from_rating && `${percent(sentiment.from_rating, documents)} were judged by their rating, as the model does not know their language.`,
    ...notes,
  ].filter(Boolean).join(" ");
}

/** @type {(scope: Scope, sentiment: Sentiment) => Child} */
function sentimentSplit(scope, sentiment) {
  const sides = /** @type {const} */ (["positive", "neutral", "negative"]);
  return speakForAll(sentiment, scope.summary.documents) && h("div.split", {}, sentimentStack(sentiment),
    h("p", {}, sides.map((side) => opener(`.${side}`, `All ${side} reviews`, { side },
      h("b", {}, percent(sentiment[side], judged(sentiment))), ` ${side} `, h("span.count", {}, thousands(sentiment[side]))))));
}

/** @type {(scope: Scope, rating: Rating) => HTMLElement} */
function ratingsFigure(scope, rating) {
  const [low, high] = scaleOf(rating);
  const most = Math.max(1, ...rating.distribution);
  const steps = stepsOf(rating).map((name, step) => {
    const count = rating.distribution[step];
    return opener(".step", `Reviews rated ${name}`, { rating: name },
      h("span", {}, name), h("span.track", {}, count > 0 && h("i", { "--share": count / most })), h("span.count", {}, thousands(count)));
  });
  return h("figure.ratings", {},
    h("figcaption", {}, h("b", {}, meanOf(rating)), ` on a scale of ${low} to ${high}`,
      rating.count > scope.summary.documents && `, from ${counted(rating.count, "rating")}`), steps.reverse());
}

/**
 * A sentence's support counts its theme, so it is never worded as how many said the sentence.
 * @type {(scope: Scope, sentence: Sentence, withSupport: boolean) => HTMLElement}
 */
function sentenceItem(scope, sentence, withSupport) {
  const { theme, polarity, support, sentiment = 0 } = sentence;
  const side = polarity === "neutral" ? undefined : polarity;
  const tone = polarity ?? (Math.abs(sentiment) < 0.5 ? "neutral" : sentiment > 0 ? "positive" : "negative");
  return h(`li.${tone}`, {}, sentence.generated ? generatedText(scope, sentence) : quoteOpener(scope, sentence),
    withSupport && theme && support
      ? opener(".chip", subject(theme, side), { about: theme, side },
        h("span.count", {}, thousands(support)), side ? ` ${side} on ${theme}` : ` on ${theme}`)
      : null);
}

/** @type {(scope: Scope, sentence: Sentence) => HTMLElement} */
function generatedText(scope, sentence) {
  const sources = (sentence.supported_by ?? []).map((source, i) => [" ",
    opener(".chip", "A review behind this sentence", { ...quoteQuery(scope, sentence), source: String(i) }, source.row ? `row ${source.row}` : source.id ?? "")]);
  return h("span", { dir: "auto" }, sentence.text, sources.length ? sources : " (no row supports this)");
}
