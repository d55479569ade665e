// What a survey adds: its net promoter score, what each complaint costs, and the answers to each question.

import { sentimentStack } from "./chart.js";
import { card, h } from "./dom.js";
import { HANDFUL, judged, speakForAll } from "./model.js";
import { opener } from "./query.js";
import { ratingImpact } from "./themes.js";
import { counted, fixed, percent, thousands } from "./words.js";
/** @import {Child} from "./dom.js" */
/** @import {Cost, NPS, Point, Question} from "./model.js" */

/** @type {(nps: NPS) => HTMLElement} */
export function npsLine(nps) {
  const groups = /** @type {const} */ ([["promoters", "9", "10"], ["passives", "7", "8"], ["detractors", "0", "6"]]);
  return h("p.nps", {}, h("b", {}, `NPS ${fixed(nps.score, 0)}`), h("span", {}, `95% interval ${fixed(nps.low, 0)} to ${fixed(nps.high, 0)}`),
    groups.map(([name, rating, upTo]) => opener(".link", `Ratings of ${rating} to ${upTo}`, { rating, upTo }, h("span.count", {}, counted(nps[name], name.slice(0, -1))))));
}

/**
 * A margin never rounds to none. The text format words it alike; a test holds the two to the same answers.
 * @type {(cost: Cost) => string}
 */
export function costPhrase({ estimate, high, unit }) {
  const usual = unit === "nps" ? 1 : 2;
  const digits = high - estimate < 10 ** -usual ? usual + 1 : usual;
  return `${fixed(estimate, digits)} ±${fixed(Math.max(high - estimate, 10 ** -digits), digits)}`;
}

/**
 * Says how some points bear on the ratings: by their costs in NPS, if any has one, or else by their impacts.
 * A cost in rating is only a tooltip: in a column, it would look like an impact with the wrong sign.
 * @type {(points: Point[]) => {title: string, help: string, cell: (point: Point) => Child}}
 */
export function ratingColumn(points) {
  if (!points.some(({ cost }) => cost?.unit === "nps")) {
    return {
      title: "Rating impact", help: "The mean rating, less what it would be without these reviews",
      cell: ({ rating_impact: impact, cost }) => ratingImpact(impact, cost?.unit === "rating"
        ? `With the other complaints held fixed, this one costs ${costPhrase(cost)} in mean rating (95% margin)` : undefined),
    };
  }
  return {
    title: "NPS cost", help: "How much lower the NPS is for this complaint, with the others held fixed, and its 95% margin",
    cell: ({ cost, polarity }) => polarity === "negative" && h(`span.impact.${cost && cost.low > 0 ? "negative" : "neutral"}`, {},
      h("span.unseen", {}, "NPS cost "), cost ? costPhrase(cost) : "too few"),
  };
}

/** @type {(questions?: Question[]) => Child} */
export function questionsCard(questions) {
  return questions && card("Question by question", null, h("ul", {}, questions.map(({ question, answers, sentiment, points = [] }) => h("li.question", {},
    h("h3", { dir: "auto" }, question),
    h("p", {}, opener(".link", question, { question }, h("span.count", {}, counted(answers, "answer"))),
      answers >= HANDFUL && speakForAll(sentiment, answers) && [h("span", {}, `${percent(sentiment.negative, judged(sentiment))} negative`), sentimentStack(sentiment)]),
    h("p", {}, points.map(({ id, name, polarity, documents }) => (
      opener(`.chip.${polarity}`, name, { question, about: id, side: polarity }, h("span.count", {}, thousands(documents)), " ", h("bdi", {}, name)))))))));
}
