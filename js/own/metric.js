/** The caller's own metric. */
import { given, refusal } from "../wording.js";
import { asTarget, isNumberOrNull, nested } from "./calling.js";

/**
 * @callback Score
 * @param {any[]} targets numbers, or the names of classes
 * @param {any[]} predictions the same; or with `probabilities`, a list for each row in the order of `classes`
 * @param {{ classes: string[], positive: string | undefined }} about
 * @returns {number | null}
 *
 * @typedef {{ higherIsBetter?: boolean, probabilities?: boolean }} MetricOptions
 * @typedef {MetricOptions & { metric: string, score: Score }} Metric
 */

/**
 * A metric of your own, for `metrics` or `selectBy`.
 * @param {string} name its key in a result
 * @param {Score} score
 * @param {MetricOptions} [options] `selectBy` needs to know whether higher is better
 * @returns {import("../../pkg/engine.js").OwnMetric}
 */
export function customMetric(name, score, { higherIsBetter, probabilities } = {}) {
  if (typeof score !== "function") throw refusal("not-a-function", "score", given(score));
  return /** @type {Metric} */ ({ metric: String(name), score, higherIsBetter, probabilities });
}

/** @type {(metric: Metric, path: string) => object} For `wasm/own.rs`. */
export function metricCallback({ score, higherIsBetter, probabilities }, path) {
  if (path.endsWith("selectBy") && higherIsBetter === undefined) throw refusal("no-direction", path);
  return {
    role: "metric",
    higherIsBetter: !!higherIsBetter,
    usesProbabilities: !!probabilities,
    /** @type {(targets: Float64Array, values: Float64Array, shares: Float64Array, classes: string[], positive: number) => number} */
    score(targets, values, shares, classes, positive) {
      const sharesOf = (/** @type {number} */ row) => [
        ...shares.subarray(row * classes.length, (row + 1) * classes.length),
      ];
      const predictions =
        probabilities && classes.length > 0 ? Array.from(values.keys(), sharesOf) : asTarget(values, classes);
      const value = nested(path, () =>
        score(asTarget(targets, classes), predictions, { classes, positive: classes[positive] }),
      );
      if (!isNumberOrNull(value)) throw refusal("statistic-not-a-number", path, given(value));
      return value ?? NaN;
    },
  };
}
