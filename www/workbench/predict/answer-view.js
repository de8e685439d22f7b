/** Puts the answer together: its sentences, numbers, cautions and figures, as far as they have arrived. */
import { percent, whole } from "../../text/format.js";
import { codeOf, isEngineError, isOver } from "../failures.js";
import { thatApply } from "../outcome.js";
import { capitalized, short } from "../phrases.js";
import { resultWarnings } from "../wording.js";
import { calibrationFigure, confusionFigure, rocFigure, thresholdFigure } from "./class-figures.js";
import { gainOf, headline, howFound, winnersScore, writerFor } from "./headline.js";
import { reportOf } from "./methods.js";
import { importanceFigure, learningFigure, rankingFigure } from "./model-figures.js";
import { whyNotNested } from "./nesting.js";
import { actualFigure, fitFigure, splitsFigure } from "./row-figures.js";
import { LOSSES, candidateName, inUnits } from "./words.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Estimate, Figure } from "../../lessons/lesson.js" */
/** @import { Notice, Outcome } from "../outcome.js" */
/** @import { Answer } from "./answer.js" */

/** By code, what happens in single fits or repeats, and does not bear on the answer. */
const ASIDES = [
  "rank-deficient",
  "unseen-level",
  "separation",
  "few-neighbours",
  "failed-fit",
  "identical-repeats",
  "never-shuffled",
];
const FEW_ROWS = 30;

/** @param {Engine.Warning} warning Of the metrics, only the AUC is averaged over the splits. */
const concernsTheAnswer = ({ code, values }) =>
  code !== "partial-metric" || (values.metric === "auc" && Number(values.defined) > 0);

/** @type {(result: Engine.CrossValidateResult, stage: string) => Outcome} */
function unfinished(result, stage) {
  const name = candidateName(result.candidates[Number(result.best)].model, result.loss);
  return {
    lead: `So far, the best has ${winnersScore(result)}: ${name}.`,
    detail: `This is not yet the answer. ${stage}…`,
    stats: [{ label: "Rows used", value: whole(result.rows) }],
    figures: [rankingFigure(result)],
  };
}

/** @type {(result: Engine.CrossValidateResult) => Outcome} */
export const firstLookOutcome = (result) => unfinished(result, "The slower models are being tried");

/** @type {(answer: Answer, nested: Engine.CompareResult, estimate: Estimate) => Outcome["stats"]} */
function statsOf({ baselines, problem: { event, splitting } }, { candidates, loss, rows }, estimate) {
  const [own, baseline] = candidates;
  const write = writerFor(estimate);
  const used = { label: "Rows used", value: whole(rows) };
  if (event) {
    return [
      { label: "AUC", value: write(estimate.value), tone: "validation" },
      {
        label: `${capitalized(LOSSES[loss])} (lower is better)`,
        value: short(own.error),
        detail: `against ${short(baseline.error)} with no features`,
      },
      used,
    ];
  }
  const explained = Number(own.metrics.r2.pooled);
  // Against the mean of the later rows, which no forecast could have known, R² would mislead.
  const hasR2 = splitting.scheme.method !== "rollingOrigin" && explained > 0;
  return [
    { label: "Typical error", value: write(estimate.value), detail: estimate.metric.toUpperCase(), tone: "validation" },
    ...[baseline, ...baselines.slice(1)].map(({ model, error }) => ({
      label: capitalized(candidateName(model, loss)),
      value: write(inUnits(loss, error)),
    })),
    ...(hasR2
      ? [{ label: "Variance explained", value: percent(explained, explained > 0.99 ? 1 : 0), detail: "R²" }]
      : []),
    used,
  ];
}

/** @type {(answer: Answer, estimate: Estimate) => Notice[]} */
function doubtsOf({ nested, problem: { splitting, isPanel } }, { metric, value, low, high, rows }) {
  const tested = nested?.result?.candidates[0].predictions.filter((each) => each !== null).length ?? rows;
  const baseline = Number(nested?.result && inUnits(nested.result.loss, nested.result.candidates[1].error));
  const mae = nested?.result?.candidates[0].metrics.mae?.pooled;
  return thatApply({
    "few-rows": tested < FEW_ROWS && `Only ${tested} rows were tested, so even the range is rough.`,
    "near-perfect":
      (metric === "auc" ? value > 0.995 : value < 0.01 * baseline) &&
      `That is all but perfect. Check that no feature gives the answer away${low === high ? ", and expect some mistakes on new rows" : ""}.`,
    "few-large-misses":
      metric === "rmse" &&
      Number(mae) * 2 < value &&
      `A few large misses make up much of this error: the average miss is only ${short(mae)}. To judge by that, set Loss to Absolute, in More.`,
    "pooled-auc":
      metric === "auc" &&
      nested?.result?.candidates[0].metrics.auc.mean === null &&
      "No split held out every class, so this AUC ranks the predictions of different fits, and comes out too low. Use larger splits.",
    "several-series":
      isPanel &&
      splitting.scheme.method === "rollingOrigin" &&
      "Several series run side by side here. Repeating each one's own last value was not tried, and may be hard to beat. To use it, add it to the file as a feature.",
    "same-time-features":
      splitting.scheme.method === "rollingOrigin" &&
      "Each row's own features were taken as known. If you will not have them in advance, a forecast will do worse.",
  });
}

/**
 * Three to a row, and the rest in pairs. A figure shows only after those before it, so that none moves aside.
 * @param {([{ result?: unknown, error?: Error } | undefined, () => Figure] | undefined | false)[]} slots each figure's call
 */
function arranged(slots) {
  const planned = slots.filter((slot) => !!slot).filter(([call]) => !isEngineError(call?.error));
  const waiting = planned.findIndex(([call]) => !isOver(call));
  const inPairs = [0, 4, 2][planned.length % 3];
  return planned
    .slice(0, waiting < 0 ? undefined : waiting)
    .map(([, draw], i) => ({ ...draw(), span: i < inPairs ? 6 : 4 }));
}

/** @param {Answer} answer */
function figuresOf(answer) {
  const { main, nested, closer, bestModel, problem, rows, folds } = answer;
  const held = answer.estimate && nested?.result;
  /** @type {<T>(call: { result?: T, error?: Error } | undefined, draw: (result: T) => Figure) => Parameters<typeof arranged>[0][0]} */
  const slot = (call, draw) => call && [call, () => draw(/** @type {never} */ (call.result))];
  const ofClasses = held && !!held.candidates[0].curves?.thresholds.length;
  return arranged([
    [undefined, () => rankingFigure(main, held?.candidates[0])],
    held && !problem.event && slot(nested, (result) => actualFigure(answer, result)),
    ofClasses && slot(nested, (result) => thresholdFigure(answer, result)),
    ofClasses && slot(nested, (result) => rocFigure(answer, result)),
    ofClasses && slot(nested, (result) => calibrationFigure(answer, result)),
    held && main.classes.length > 2 && slot(nested, confusionFigure),
    slot(closer?.single?.fit, (result) => fitFigure(answer, result)),
    slot(closer?.importance, (result) => importanceFigure(answer, result)),
    slot(closer?.learning, (result) => learningFigure(answer, result)),
    bestModel &&
      slot(closer?.splits, (plan) => ({
        ...splitsFigure({ main, closer: bestModel, folds, rows }, plan, []),
        title: "Which rows were held out",
        height: 280,
        note:
          plan.totalSplits > plan.splits.length
            ? `The first ${plan.splits.length} of the ${whole(plan.totalSplits)} splits, which all models share.`
            : "All models share these splits.",
      })),
  ]);
}

/** @type {(answer: Answer) => Outcome} */
export function answerOutcome(answer) {
  const { main, nested, closer, estimate, rows, problem, ranking, request, threshold } = answer;
  if (!isOver(nested))
    return { ...unfinished(main, "Winning flatters it, so the choice is being made again inside each split"), rows };
  const all = [main, nested?.result, closer?.importance?.result].flatMap((result) => result?.warnings ?? []);
  const warnings = resultWarnings(all.filter(concernsTheAnswer)).filter(
    ({ message }, i, list) => list.findIndex((other) => other.message === message) === i,
  );
  const shared = {
    rows,
    figures: figuresOf(answer),
    asides: warnings.filter(({ code }) => ASIDES.includes(code)),
    cautions: warnings.filter(({ code }) => !ASIDES.includes(code)),
  };
  if (!estimate || !nested?.result) {
    const message =
      codeOf(nested?.error) === "limit"
        ? "Allowing for the choice is more than the lab can compute. Tick fewer Features or Models."
        : whyNotNested(problem.splitting.scheme);
    return {
      ...shared,
      lead: "This table gives no estimate that can be trusted.",
      detail: `The best candidate has ${winnersScore(main)}, but winning flatters it.`,
      stats: [{ label: "Rows used", value: whole(main.rows) }],
      cautions: [{ code: "not-nested", message }, ...shared.cautions],
    };
  }
  return {
    ...shared,
    ...headline(answer, estimate),
    how: howFound(answer, estimate),
    estimate,
    stats: statsOf(answer, nested.result, estimate),
    cautions: [...doubtsOf(answer, estimate), ...shared.cautions],
    report: reportOf(answer, estimate),
    predictor: {
      problem,
      request,
      model: ranking[0].model,
      isNoBetter: gainOf(answer) === "none",
      threshold: main.classes.length === 2 ? threshold.value / 100 : undefined,
    },
  };
}
