/** Wraps the caller's functions for the engine, which takes what they return on trust. */
import { given, refusal } from "./wording.js";

/** @typedef {["statistic" | "fit", (rows: Uint32Array) => unknown]} Callback */

/** @param {unknown} value */
const isNumberOrNull = (value) => typeof value === "number" || value === null;

/**
 * A Uint32Array's own `map` would cut the fractions and signs off `rows.map((row) => y[row])` without a word.
 * @param {Uint32Array} rows
 */
const safeToMap = (rows) => Object.defineProperty(rows, "map", { value: Array.prototype.map });

/** Calls that go on nesting would overflow the engine's stack, which it does not survive. */
const DEEPEST = 16;
let depth = 0;

/** @type {(path: string, call: () => any) => any} */
function nested(path, call) {
  if (depth >= DEEPEST) throw refusal("calls-nested-too-deep", path, { limit: DEEPEST });
  depth++;
  try {
    return call();
  } finally {
    depth--;
  }
}

/** @type {(statistic: Function, path: string) => Callback} */
export const statisticCallback = (statistic, path) => [
  "statistic",
  (rows) => {
    const value = nested(path, () => statistic(safeToMap(rows)));
    if (!isNumberOrNull(value)) throw refusal("statistic-not-a-number", path, given(value));
    return value;
  },
];

/** @type {(model: { fit: Function }, path: string) => Callback} */
export const modelCallback = (model, path) => [
  "fit",
  (train) => {
    const predict = nested(path, () => model.fit(safeToMap(train)));
    if (typeof predict !== "function") throw refusal("fit-not-a-function", path, given(predict));
    return (/** @type {Uint32Array} */ rows) => {
      const values = nested(path, () => predict(safeToMap(rows)));
      if (typeof values !== "object" || values?.length !== rows.length) {
        const found = typeof values?.length === "number" ? { found: `a list of ${values.length}` } : given(values);
        throw refusal("predictions-not-a-list", path, { ...found, rows: rows.length });
      }
      return Float64Array.from(values, (value) => {
        if (!isNumberOrNull(value)) throw refusal("prediction-not-a-number", path, given(value));
        return Number(value ?? NaN);
      });
    };
  },
];
