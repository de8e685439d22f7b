/** The calls behind "Every estimate of error". */
import { assignments } from "../../lessons/shared.js";
import { bestOfEachKind, kindOf } from "../predict/lineup.js";
import { nestingOf } from "../predict/nesting.js";
import { columnsOfScheme } from "../predict/scheme.js";
import { accountForRows } from "../rows.js";
import { comparisonOutcome } from "./view.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Findings, Problem } from "../predict/plan.js" */
/** @typedef {Awaited<ReturnType<typeof followUp>>} Results */

/** Tables up to this many cells get the slower estimates without being asked. */
const SMALL = 30_000;

/** @param {Problem} problem */
function wantsSlowEstimates({ choices: { deep }, table, width, splitting: { scheme } }) {
  if (deep !== "auto") return deep === "on";
  return table.rows * width <= SMALL && (scheme.method !== "loo" || !!scheme.groups);
}

/**
 * The calls that depend on which candidates won.
 * @param {Problem} problem
 * @param {Engine.Model[]} models
 * @param {Engine.CrossValidateResult} main
 */
async function followUp(problem, models, main) {
  const { choices, lab, source, table, common, splitting, lineup } = problem;
  const ranking = bestOfEachKind(main);
  const [winner, runnerUp] = ranking;
  const wanted = lineup.compared.some(({ name }) => name === choices.shown) ? choices.shown : kindOf(winner.model);
  const closer = ranking.find(({ model }) => kindOf(model) === wanted && model.type !== "baseline") ?? runnerUp;
  const { scheme } = splitting;
  const { groups } = columnsOfScheme(scheme);
  const isDeep = wantsSlowEstimates(problem);
  const nesting = isDeep ? await nestingOf(lab, source, splitting, main) : undefined;
  return {
    main,
    ranking,
    closer,
    scheme,
    isDeep,
    compared: lineup.compared,
    skipped: nesting?.skipped ?? 0,
    folds: assignments(lab, source, splitting),
    plan: lab.later("describeSplits", source, {
      ...splitting,
      splits: 50,
      by: main.classes.length === 2 ? common.target : undefined,
    }),
    held: lab.later("crossValidate", source, { ...common, scheme, models: [closer.model], keep: ["predictions"] }),
    pair: lab.later("compare", source, { ...common, scheme, models: [winner.model, runnerUp.model] }),
    nested:
      nesting &&
      lab.later("crossValidate", source, {
        ...common,
        ...(main.classes.length > 0 && { metrics: ["auc"] }),
        scheme: nesting.outer,
        models: [
          { type: "tuned", models, scheme: nesting.inner },
          // An estimate on fewer splits can be compared only with the winner's on those same splits.
          ...(nesting.skipped > 0 ? [winner.model] : []),
        ],
      }),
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
    rows: await accountForRows(lab, source, table, main, splitting),
  };
}

/** @type {(problem: Problem) => Promise<Findings>} */
export async function compareEstimates(problem) {
  const { lab, source, common, splitting, lineup } = problem;
  const { scheme } = splitting;
  /** @type {Engine.Model[]} */
  const models = [{ type: "baseline" }, ...lineup.compared.map(({ model }) => model)];
  const keep = /** @type {Engine.Extra[]} */ (scheme.method === "loo" ? [] : ["splitTrainError"]);
  const main = lab.later("crossValidate", source, { ...common, scheme, models, keep });
  if (!main.result) return { error: main.error };
  const results = await followUp(problem, models, main.result);
  return { outcome: comparisonOutcome(results), error: results.plan.error ?? results.held.error ?? results.pair.error };
}
