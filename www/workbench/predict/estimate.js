/** The one number to report of a candidate, with its 95% range. */
import { inUnits } from "./words.js";

/** @import * as Engine from "../../../pkg/engine.js" */

/**
 * @param {Engine.CrossValidateResult | undefined} result
 * @param {number | null | undefined} index
 * @returns {import("../../lessons/lesson.js").Estimate | undefined}
 */
export function estimateOf(result, index) {
  if (!result || index == null) return undefined;
  const { loss, rows, classes, candidates } = result;
  const { error, logInterval, metrics } = candidates[index];
  if (error === null) return undefined;
  if (classes.length === 0) {
    const [low, high] = [0, 1].map((end) => inUnits(loss, logInterval?.[end]));
    return { metric: loss === "squared" ? "rmse" : "mae", value: Number(inUnits(loss, error)), low, high, rows };
  }
  // Splits of one row have no AUC of their own.
  const value = metrics.auc.mean ?? metrics.auc.pooled;
  const [low = null, high = null] = metrics.auc.interval?.map((end) => Math.max(0, Math.min(1, end))) ?? [];
  return value === null ? undefined : { metric: "auc", value, low, high, rows };
}
