/** The calls behind "Every estimate of error": plain ones, on the rows, features and splits of the engine's plan. */
import { assignments } from "../../lessons/shared.js";
import { isBaseline, kindOf, triedKinds } from "../predict/kinds.js";
import { plannedSource } from "../table/source.js";
import { comparisonOutcome } from "./view.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Plan } from "../outcome.js" */
/** @import { Problem } from "../predict/plan.js" */
/** @typedef {ReturnType<typeof followUp>} Results */

/** Tables up to this many cells get the slower estimates without being asked. */
const SMALL = 30_000;

/** @param {Problem} problem */
function wantsSlowEstimates({ choices: { deep }, table, planned: { scheme, features } }) {
  if (deep !== "auto") return deep === "on";
  const used = new Set(features);
  const width = table.columns.reduce(
    (sum, { name, levels }) => sum + (used.has(name) ? Math.max(1, levels - 1) : 0),
    0,
  );
  return table.rows * width <= SMALL && (scheme.method !== "loo" || !!scheme.groups);
}

/** @type {(result: Engine.CrossValidateResult) => Engine.Candidate[]} From the best down. */
function bestOfEachKind({ ranking, candidates }) {
  const byError = ranking.map((index) => candidates[index]);
  return byError.filter(({ model }, i) => byError.findIndex((other) => kindOf(other.model) === kindOf(model)) === i);
}

/**
 * The calls that depend on which candidates won.
 * @param {Problem} problem
 * @param {import("../../engine/sources.js").Source} source
 * @param {Engine.CrossValidateRequest} request
 * @param {Engine.CrossValidateResult} main its result
 */
function followUp(problem, source, { models, scheme, ...common }, main) {
  const { choices, lab, planned, rows } = problem;
  const compared = triedKinds(planned.kinds, planned.plan);
  const ranking = bestOfEachKind(main);
  const [winner, runnerUp] = ranking;
  const wanted = compared.some(({ name }) => name === choices.shown) ? choices.shown : kindOf(winner.model);
  const closer = ranking.find(({ model }) => kindOf(model) === wanted && !isBaseline(model)) ?? runnerUp;
  const groups = "groups" in scheme ? scheme.groups : "column" in scheme ? scheme.column : undefined;
  const isDeep = wantsSlowEstimates(problem);
  const splitting = { scheme, seed: common.seed, rng: common.rng };
  // Left to inherit its groups, a tuner takes as many folds as each training set allows.
  const inner = { ...planned.innerScheme, groups: undefined };
  return {
    main,
    ranking,
    closer,
    scheme,
    isDeep,
    compared,
    rows,
    folds: assignments(lab, source, splitting),
    plan: lab.later("describeSplits", source, {
      ...splitting,
      splits: 50,
      by: main.classes.length === 2 ? common.target : undefined,
    }),
    held: lab.later("crossValidate", source, { ...common, scheme, models: [closer.model], keep: ["predictions"] }),
    pair: lab.later("compare", source, { ...common, scheme, models: [winner.model, runnerUp.model] }),
    nested: isDeep
      ? lab.later("crossValidate", source, {
          ...common,
          ...(main.classes.length > 0 && { metrics: ["auc"] }),
          scheme,
          models: [{ type: "tuned", models, scheme: inner }],
        })
      : undefined,
    // Resampling rows would ignore their order in time.
    bagged:
      isDeep && scheme.method !== "rollingOrigin"
        ? lab.later("bootstrapError", source, {
            ...common,
            rng: groups ? "default" : common.rng,
            models: [winner.model],
            repeats: 50,
            groups,
          })
        : undefined,
  };
}

/** @type {(problem: Problem) => Promise<Pick<Plan, "outcome" | "error">>} */
export async function compareEstimates(problem) {
  const { plan, features, scheme, baselines } = problem.planned;
  const { target, loss, missing, seed, rng, models = [] } = plan;
  const source = plannedSource(problem.source, plan);
  /** @type {Engine.CrossValidateRequest} */
  const request = { target, features, loss, missing, seed, rng, scheme, models: [...baselines, ...models] };
  const keep = /** @type {Engine.Extra[]} */ (scheme.method === "loo" ? [] : ["splitTrainError"]);
  const main = problem.lab.later("crossValidate", source, { ...request, keep });
  if (!main.result) return { error: main.error, outcome: undefined };
  const results = followUp(problem, source, request, main.result);
  return { outcome: comparisonOutcome(results), error: results.plan.error ?? results.held.error ?? results.pair.error };
}
