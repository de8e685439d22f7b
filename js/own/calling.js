/** What every call of the caller's functions needs. */
import { refusal } from "../wording.js";

/** @param {unknown} value */
export const isNumberOrNull = (value) => typeof value === "number" || value === null;

/**
 * A Uint32Array's own `map` would cut the fractions and signs off `rows.map((row) => y[row])` without a word.
 * @param {Uint32Array} rows
 */
export const safeToMap = (rows) => Object.defineProperty(rows, "map", { value: Array.prototype.map });

/** @type {(values: Float64Array, classes: string[]) => any[]} The numbers, or the classes that they stand for. */
export const asTarget = (values, classes) => Array.from(values, (value) => classes[value] ?? value);

/** Calls that go on nesting would overflow the engine's stack, which it does not survive. */
const DEEPEST = 16;
let depth = 0;

/** @type {(path: string, call: () => any) => any} */
export function nested(path, call) {
  if (depth >= DEEPEST) throw refusal("calls-nested-too-deep", path, { limit: DEEPEST });
  depth++;
  try {
    return call();
  } finally {
    depth--;
  }
}
