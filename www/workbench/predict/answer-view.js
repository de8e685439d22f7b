/** Sets the engine's answer out: its sentences, numbers and figures, as far as they have arrived. */
import { percent, whole } from "../../text/format.js";
import { capitalized, paragraph, short } from "../phrases.js";
import { rareOutcomes, sizesOf } from "../report/small-cells.js";
import { calibrationFigure, confusionFigure, offerThreshold, rocFigure, thresholdFigure } from "./class-figures.js";
import { importanceFigure, learningFigure, rankingFigure } from "./model-figures.js";
import { actualFigure, fitFigure, forecastFigure, heldOutSplitsFigure } from "./row-figures.js";
import { offerBreakdown, subgroupFigure } from "./subgroup-figure.js";
import { LOSSES, errorName, rankedName } from "./words.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Figure } from "../../lessons/lesson.js" */
/** @import { Outcome } from "../outcome.js" */
/**
 * @typedef {object} Shown
 * @property {Engine.AssessResult} result
 * @property {Pick<import("../choices.js").Choices, "threshold" | "by">} choices
 * @property {boolean} isStopped whether it was cancelled before its end
 */

const LIMITS = [
  "The estimate holds for rows like these. It says nothing of another place, period or way of measuring.",
  "Every feature must be known at the time of prediction. One that is recorded after the outcome flatters the result.",
  "The interval is approximate, since splits share their training rows.",
  "A feature's importance is its use to this model, and not a cause.",
];

/** @type {(answer: Shown) => Outcome | undefined} */
function unfinished({ result, isStopped }) {
  const [best] = result.ranking;
  const stage = result.stage === "firstLook" ? "The slower models" : "More splits";
  return (
    best && {
      lead: `${isStopped ? "When it was stopped, the best had" : "So far, the best has"} a ${errorName(result.loss)} of ${short(best.error)}: ${rankedName(best)}.`,
      detail: `This is not yet the answer. ${stage} ${isStopped ? "were not" : "remain to be"} tried.`,
      stats: [{ label: "Rows used", value: whole(result.rows) }],
      figures: [rankingFigure(result)],
    }
  );
}

/** @type {(result: Engine.AssessResult, figures: Engine.Figures) => Outcome["stats"]} */
function statsOf({ estimate, written, ranking, nested, loss, rows }, { explained }) {
  const used = { label: "Rows used", value: whole(rows) };
  const baselines = ranking.filter(({ baseline }) => baseline);
  if (estimate.metric === "auc") {
    const rival = baselines[0].kind === "baseline" ? "with no features" : "for the best baseline";
    return [
      { label: "AUC", value: written[0], tone: "validation" },
      {
        label: `${capitalized(LOSSES[loss])} (lower is better)`,
        value: short(nested.error),
        detail: `against ${short(baselines[0].error)} ${rival}`,
      },
      used,
    ];
  }
  const share = Number(explained);
  return [
    { label: "Typical error", value: written[0], detail: estimate.metric.toUpperCase(), tone: "validation" },
    ...baselines.map((own, i) => ({
      label: capitalized(rankedName(own)),
      value: i === 0 ? written[1] : short(own.error),
    })),
    ...(share > 0 ? [{ label: "Variance explained", value: percent(share, share > 0.99 ? 1 : 0), detail: "R²" }] : []),
    used,
  ];
}

/** @type {(result: Engine.AssessResult, figures: Engine.Figures) => string | false} */
function meaningOfAuc({ classes, plan }, { confusion }) {
  const scale = "0.5 is guessing, and 1 is perfect";
  if (classes.length === 2)
    return `An AUC is the chance of ranking a row that is "${plan.positive}" above one that is not: ${scale}.`;
  const right = confusion.reduce((sum, line, i) => sum + line[i], 0);
  const all = confusion.flat().reduce((sum, count) => sum + count, 0);
  return (
    classes.length > 2 &&
    `The AUC says how well it ranks each class above the rest: ${scale}. It named the right class for ${whole(right)} of ${whole(all)} rows.`
  );
}

/** @param {Engine.AssessResult} result */
function aboutWinner({ ranking: [winner], verdict }) {
  if (winner.baseline)
    return "No model that was tried did better than that, and the answer includes the cost of trying them.";
  const best = `The best of the models tried was ${rankedName(winner)}`;
  return verdict === "no-better"
    ? `${best}, but only with hindsight: models picked beforehand gained little or nothing on the baseline.`
    : `${best}; the answer allows for the luck in that choice.`;
}

/** @type {(answer: Shown, figures: Engine.Figures) => string} For a reader who is new to this. */
function howFound({ result: { estimate, stage }, isStopped }, { splits: { totalSplits } }) {
  const { low, metric } = estimate;
  return paragraph(
    `Some rows were held out, and predicted by a model trained on others${totalSplits > 1 ? `, in ${whole(totalSplits)} such splits` : ""}.`,
    low === null
      ? "This gives no range."
      : `The range says how sure the figure is, at 95%${metric === "auc" ? "" : "; single misses vary far more"}.`,
    stage === "checking" && `Other readings of the table ${isStopped ? "were not" : "remain to be"} tried.`,
  );
}

/** @type {(answer: Shown, figures: Engine.Figures) => Figure[]} Three to a row, and the rest in pairs. */
function figuresOf(answer, figures) {
  const { result } = answer;
  const { curves, fit, learning } = figures;
  const hasTwoSides = !!curves && !!curves.truePositives.at(-1) && !!curves.falsePositives.at(-1);
  const isOneSeries = !!result.plan.horizon && !result.plan.groups;
  const all = [
    rankingFigure(result),
    !curves && (isOneSeries ? forecastFigure : actualFigure)(answer, figures),
    ...(hasTwoSides
      ? [thresholdFigure, rocFigure, calibrationFigure].map((draw) => draw(answer, figures, curves))
      : []),
    result.classes.length > 2 && confusionFigure(result, figures),
    fit && fitFigure(answer, figures, fit),
    figures.importance.length > 0 && importanceFigure(result, figures.importance),
    learning && learningFigure(result, learning),
    figures.subgroups.length > 0 && subgroupFigure(answer, figures),
    heldOutSplitsFigure(figures),
  ].filter((figure) => !!figure);
  const inPairs = [0, 4, 2][all.length % 3];
  return all.map((figure, i) => ({ ...figure, span: i < inPairs ? 6 : 4 }));
}

/** @type {(answer: Shown) => import("../choices.js").Offers} */
export const offersOfFigures = ({ choices, result: { figures } }) =>
  figures ? { threshold: offerThreshold(choices, figures), by: offerBreakdown(choices, figures) } : {};

/** @type {(answer: Shown) => Outcome | undefined} */
export function answerOutcome(answer) {
  const { result } = answer;
  const { figures, headline, summary, estimate, plan } = result;
  if (!figures) return unfinished(answer);
  return {
    lead: headline,
    detail: paragraph(summary.slice(headline.length).trim(), meaningOfAuc(result, figures), aboutWinner(result)),
    how: howFound(answer, figures),
    estimate,
    stats: statsOf(result, figures),
    figures: figuresOf(answer, figures),
    report: {
      question: `How well can "${plan.target}" be predicted?`,
      seed: result.seed,
      methods: result.methods,
      limits: LIMITS,
      cases: result.rows,
      withhold: () => ({ names: rareOutcomes(sizesOf(figures, plan.target)) }),
    },
  };
}
