/** A function of row numbers as a statistic. */
import { given, refusal, tagOf } from "../wording.js";
import { isNumberOrNull, nested, safeToMap } from "./calling.js";

/** @type {(value: unknown) => boolean} */
const hasTerms = (value) => Array.isArray(value) || ArrayBuffer.isView(value) || tagOf(value) === "Object";

/** @type {(statistic: Function, path: string) => object} For `wasm/own.rs`. */
export function statisticCallback(statistic, path) {
  /** @type {string[] | undefined} Learnt from the first call, so that later ones may give them in any order. */
  let keys;
  /** @type {(rows: Uint32Array, donors?: Uint32Array) => any} */
  const measure = (rows, donors) => nested(path, () => statistic(safeToMap(rows), safeToMap(donors ?? rows)));
  return {
    role: "statistic",
    /** @param {Uint32Array} rows */
    terms(rows) {
      const value = measure(rows);
      keys = hasTerms(value) && Object.keys(value).length > 0 ? Object.keys(value) : undefined;
      return tagOf(value) === "Object" ? keys : keys?.map((_, i) => `term ${i + 1}`);
    },
    /** @type {(rows: Uint32Array, donors?: Uint32Array) => Float64Array} */
    values(rows, donors) {
      const value = measure(rows, donors);
      if (keys && Object.keys(value ?? {}).length !== keys.length) {
        throw refusal("statistic-not-a-number", path, { found: "other terms than for all rows" });
      }
      return Float64Array.from(keys?.map((key) => value[key]) ?? [value], (term) => {
        if (!isNumberOrNull(term)) throw refusal("statistic-not-a-number", path, given(term));
        return term ?? NaN;
      });
    },
  };
}
