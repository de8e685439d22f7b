/** The calls behind the answer. Each stage starts when the one before has its result, so the first come soon. */
import { assignments } from "../../lessons/shared.js";
import { isEngineError, isOver } from "../failures.js";
import { accountForRows } from "../rows.js";
import { cellsOf } from "../values.js";
import { answerOutcome, firstLookOutcome } from "./answer-view.js";
import { offerThreshold } from "./class-figures.js";
import { estimateOf } from "./estimate.js";
import { winnersScore } from "./headline.js";
import { bestOfEachKind, isBaseline } from "./lineup.js";
import { nestingOf } from "./nesting.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Findings, Problem } from "./plan.js" */
/** @typedef {Awaited<ReturnType<typeof nestedEstimates>>} Answer */

const SHARES_OF_ROWS = [0.125, 0.25, 0.5, 1];

/** @type {(scheme: Engine.Scheme, most: number) => Engine.Scheme} */
const withFewRepeats = (scheme, most) =>
  scheme.method === "kfold" ? { ...scheme, repeats: Math.min(most, scheme.repeats ?? 1) } : scheme;

/**
 * @param {Problem} problem
 * @param {Engine.Scheme} scheme
 * @param {{ model: Engine.Model }[]} kinds
 * @returns {Engine.CrossValidateRequest}
 */
function comparisonRequest({ common, event, isPanel }, scheme, kinds) {
  // The last class would be a forecast of certainty, which no proper score forgives.
  /** @type {Engine.Model[]} */
  const last = scheme.method === "rollingOrigin" && !event && !isPanel ? [{ type: "lastValue" }] : [];
  return {
    ...common,
    ...(event ? { metrics: ["auc"], positive: event.name } : {}),
    scheme,
    models: [{ type: "baseline" }, ...last, ...kinds.map(({ model }) => model)],
  };
}

/**
 * @param {Problem} problem
 * @param {Engine.CrossValidateRequest} request
 */
async function fitToOneFeature({ lab, source, common }, request) {
  const [xs, ys] = await Promise.all([common.features[0], common.target].map((name) => cellsOf(lab, source, name)));
  return { xs, ys, fit: lab.later("predict", source, { ...request, scheme: undefined, grid: { points: 150 } }) };
}

/**
 * The best model, looked at in ways that cannot change the answer.
 * @param {Problem} problem
 * @param {Engine.CrossValidateRequest} request of that model alone
 * @param {Engine.CrossValidateResult} main
 */
async function diagnostics(problem, request, main) {
  const { lab, source, table, common, splitting, effort, structure, lineup, event } = problem;
  const { scheme } = splitting;
  const first = table.columns.find(({ name }) => name === common.features[0]);
  const hasOneNumber = common.features.length === 1 && first?.type === "number";
  // Leave-one-out would refit for every row, and leaves nothing to shuffle.
  const testsOneRow = Math.max(...new Set(main.testSizes)) < 2;
  const scored = { ...request, metrics: /** @type {Engine.NamedMetric[]} */ (event ? ["auc"] : ["rmse", "mae"]) };
  /** @type {Engine.Scheme} */
  const shuffling = { method: "kfold", k: effort.folds, strata: event && common.target };
  return {
    shuffled:
      structure.heeded.series || structure.heeded.subjects
        ? lab.later("crossValidate", source, comparisonRequest(problem, shuffling, lineup.compared))
        : undefined,
    single: hasOneNumber ? await fitToOneFeature(problem, request) : undefined,
    importance:
      common.features.length > 1 && !testsOneRow && !effort.skips("importance")
        ? lab.later("importance", source, {
            ...scored,
            scheme: withFewRepeats(scheme, 1),
            shuffles: main.rows > 2000 ? 1 : 5,
          })
        : undefined,
    learning:
      scheme.method !== "loo" && !effort.skips("learningCurve")
        ? lab.later("learningCurve", source, {
            ...scored,
            scheme: withFewRepeats(scheme, 3),
            sizes: SHARES_OF_ROWS.filter((share) => share >= 0.5 || share * main.rows >= 16),
          })
        : undefined,
    splits: lab.later("describeSplits", source, { ...splitting, splits: scheme.method === "kfold" ? scheme.k : 30 }),
  };
}

/**
 * @param {Problem} problem
 * @param {Engine.CrossValidateRequest} request
 * @param {Engine.CrossValidateResult} main its result
 */
async function nestedEstimates(problem, request, main) {
  const { lab, source, table, splitting, effort, event } = problem;
  const ranking = bestOfEachKind(main);
  const baselines = ranking.filter(({ model }) => isBaseline(model));
  const bestModel = ranking.find(({ model }) => !isBaseline(model));
  const nesting = await nestingOf(lab, source, splitting, main, effort.innerFolds);
  // The whole choice is made again inside each training set, so that the winner's luck is not counted.
  const nested =
    nesting &&
    lab.later("compare", source, {
      ...request,
      ...(event ? { keep: ["predictions", "curves"] } : { keep: ["predictions"], metrics: ["mae", "r2"] }),
      scheme: nesting.outer,
      models: [{ type: "tuned", models: request.models, scheme: nesting.inner }, baselines[0].model],
    });
  const closer =
    isOver(nested) && bestModel
      ? await diagnostics(problem, { ...request, models: [bestModel.model] }, main)
      : undefined;
  return {
    problem,
    request,
    main,
    ranking,
    baselines,
    bestModel,
    nesting,
    nested,
    closer,
    estimate: estimateOf(nested?.result, 0),
    threshold: offerThreshold(problem),
    rows: await accountForRows(lab, source, table, main, splitting),
    folds: assignments(lab, source, splitting),
  };
}

/** @type {(problem: Problem) => Promise<Findings>} */
export async function findAnswer(problem) {
  const { lab, source, splitting, lineup, effort, common } = problem;
  const request = comparisonRequest(problem, splitting.scheme, lineup.compared);
  const skipped = [
    ...(effort.skips("importance") && common.features.length > 1 ? ["the features' importance"] : []),
    ...(effort.skips("learningCurve") ? ["the learning curve"] : []),
  ];
  const first =
    lineup.quickest.length === 0 || lab.hasResult("crossValidate", source, request)
      ? undefined
      : lab.later(
          "crossValidate",
          source,
          comparisonRequest(problem, withFewRepeats(splitting.scheme, 1), lineup.quickest),
        );
  const main = isOver(first) ? lab.later("crossValidate", source, request) : {};
  if (!main.result) {
    const look = !isEngineError(main.error) && first?.result?.best != null ? firstLookOutcome(first.result) : undefined;
    return { skipped, error: isOver(first) ? main.error : first?.error, outcome: look };
  }
  if (main.result.best === null) return { error: new Error("No model could be fitted. The table needs more rows.") };

  const answer = await nestedEstimates(problem, request, main.result);
  const { nested, closer } = answer;
  const later = [nested, closer?.shuffled, closer?.single?.fit, closer?.importance, closer?.learning, closer?.splits];
  return {
    skipped,
    // A call that the engine refuses costs only its own figure. One that was stopped can be run again.
    error: later.map((call) => call?.error).find((error) => error && !isEngineError(error)),
    claim: closer?.shuffled?.result && winnersScore(closer.shuffled.result),
    offers: { threshold: answer.threshold },
    outcome: answerOutcome(answer),
  };
}
