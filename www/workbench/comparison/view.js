/** Puts a comparison of models together: its conclusion, numbers and figures. */
import { pValue, significant, whole } from "../../text/format.js";
import { isOver } from "../failures.js";
import { isBaseline } from "../predict/kinds.js";
import { curveFigure, pairFigure, rankingFigure } from "./candidate-figures.js";
import { conclusion } from "./conclusion.js";
import { estimatesFigure } from "./estimates-figure.js";
import { heldOutFigure } from "./held-out-figure.js";
import { splitsFigure } from "./splits-figure.js";

/** @import { Results } from "./calls.js" */

/**
 * The nested error, in the form that the answer has.
 * @param {import("../../../pkg/engine.js").CrossValidateResult} result
 * @returns {import("../../lessons/lesson.js").Estimate | undefined}
 */
function estimateOf({ loss, rows, candidates: [{ error, logInterval, metrics }] }) {
  if (error === null) return undefined;
  if (!metrics.auc) {
    const inUnits = loss === "squared" ? Math.sqrt : Number;
    const [low = null, high = null] = logInterval?.map((end) => inUnits(end)) ?? [];
    return { metric: loss === "squared" ? "rmse" : "mae", value: inUnits(error), low, high, rows };
  }
  // Splits of one row have no AUC of their own.
  const value = metrics.auc.mean ?? metrics.auc.pooled;
  const [low = null, high = null] = metrics.auc.interval?.map((end) => Math.max(0, Math.min(1, end))) ?? [];
  return value === null ? undefined : { metric: "auc", value, low, high, rows };
}

/** @type {(results: Results) => import("../outcome.js").Outcome} */
export function comparisonOutcome(results) {
  const { main, ranking, plan, held, pair, nested, rows } = results;
  // These come all at once, so that no figure moves aside for a later one.
  const areIn = [plan, held, pair].every(isOver);
  const figures = [
    rankingFigure(results),
    curveFigure(results),
    ...(areIn
      ? [
          plan.result && splitsFigure(results, plan.result),
          held.result && heldOutFigure(held.result, rows),
          pair.result && pairFigure(pair.result),
          estimatesFigure(results),
        ]
      : []),
  ];
  const sizes = plan.result?.splits.map((split) => split.distinctTrainRows) ?? [];
  const areAlike = sizes.every((size) => Math.abs(size - sizes[0]) <= 1);
  return {
    lead: conclusion(results),
    estimate: nested?.result && estimateOf(nested.result),
    rows,
    stats: [
      { label: "Best held-out error", value: significant(ranking[0].error), tone: "validation" },
      {
        label: "Nested estimate",
        value: results.isDeep ? significant(nested?.result?.candidates[0].error) : "not run",
        tone: "test",
      },
      { label: "Baseline", value: significant(results.ranking.find(({ model }) => isBaseline(model))?.error) },
      { label: "Corrected t p", value: pValue(pair.result?.correctedT?.p) },
      { label: "Rows used", value: whole(main.rows) },
      { label: "Training rows", ...(!areAlike && { detail: "in split 1" }), value: whole(sizes[0]), tone: "train" },
    ],
    figures: figures.filter((figure) => figure !== undefined),
  };
}
