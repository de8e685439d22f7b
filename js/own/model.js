/** The caller's own model: one that is handed the features' values, or one that takes row numbers. */
import { given, refusal } from "../wording.js";
import { asTarget, isNumberOrNull, nested, safeToMap } from "./calling.js";

/** @import { Model, OwnPrediction } from "../../pkg/engine.js" */
/**
 * By feature, a number or a level. A date is a number of days since 1970, and a level that training lacked may be null.
 * @typedef {Record<string, any>} Row
 *
 * @callback Trainer
 * @param {Row[]} rows a resample's come as often as it holds them
 * @param {any[]} targets numbers, or the names of classes
 * @param {{ classes: string[], seed: number }} about
 * @returns {(rows: Row[]) => ArrayLike<OwnPrediction>}
 *
 * @typedef {[count: number, ...features: [name: string, values: Float64Array, levels?: string[]][]]} Features
 */

/** @type {WeakMap<Function, string>} The names of the functions that take values. */
const trainers = new WeakMap();

/**
 * A model of your own, which every call takes as it does a built-in one.
 * @param {string} name what results call it
 * @param {Trainer} train
 * @returns {Extract<Model, { type: "custom" }>}
 */
export function customModel(name, train) {
  if (typeof train !== "function") throw refusal("not-a-function", "train", given(train));
  const fit = train.bind(undefined);
  trainers.set(fit, String(name));
  return { type: "custom", fit: /** @type {any} */ (fit) };
}

/** @param {Function} fit */
export const nameOfModel = (fit) => trainers.get(fit);

/** @type {(features: Features) => Row[]} */
function rowsOf([count, ...features]) {
  /** @type {(row: number) => (feature: Features[1]) => [string, unknown]} */
  const cellIn =
    (row) =>
    ([name, values, levels]) => [name, levels ? (levels[values[row]] ?? null) : values[row]];
  return Array.from({ length: count }, (_, row) => Object.fromEntries(features.map(cellIn(row))));
}

/** @type {(predicted: unknown[], path: string) => Float64Array[]} */
function numbersOf(predicted, path) {
  const stray = predicted.findIndex((value) => !isNumberOrNull(value));
  if (stray >= 0) throw refusal("prediction-not-a-number", path, given(predicted[stray]));
  return [Float64Array.from(predicted, (value) => Number(value ?? NaN)), new Float64Array()];
}

/** @type {(predicted: any[], classes: string[], path: string) => Float64Array[]} Their classes, or their probabilities. */
function classesOf(predicted, classes, path) {
  const refuse = (/** @type {unknown} */ value) => {
    throw refusal("prediction-not-a-class", path, { ...given(value), classes: classes.slice(0, 10) });
  };
  const placeOf = (/** @type {unknown} */ value) =>
    classes.includes(String(value)) ? classes.indexOf(String(value)) : refuse(value);
  const isObject = (/** @type {unknown} */ value) => typeof value === "object" && value !== null;
  if (!predicted.some(isObject)) {
    return [Float64Array.from(predicted, (value) => (value === null ? NaN : placeOf(value))), new Float64Array()];
  }
  const sharesOf = (/** @type {any} */ own) => {
    if (own === null) return classes.map(() => NaN);
    if (!isObject(own)) return refuse(own);
    const isList = Array.isArray(own) || ArrayBuffer.isView(own);
    if (!isList) Object.keys(own).forEach(placeOf);
    const shares = isList
      ? Array.from(Object(own))
      : classes.map((name) => (Object.hasOwn(own, name) ? Reflect.get(own, name) : 0));
    return shares.length === classes.length && shares.every((share) => typeof share === "number")
      ? shares
      : refuse(own);
  };
  return [new Float64Array(), Float64Array.from(predicted.flatMap(sharesOf))];
}

/** @type {(model: { fit: Function }, path: string) => object} For `wasm/own.rs`. */
export function modelCallback(model, path) {
  const takesValues = trainers.has(model.fit);
  const handed = (/** @type {any} */ rows) => (takesValues ? rowsOf(rows) : safeToMap(rows));
  return {
    role: "model",
    takesValues,
    /** @type {(train: unknown, targets: Float64Array, classes: string[], seed: number) => Function} */
    fit(train, targets, classes, seed) {
      const known = takesValues ? [handed(train), asTarget(targets, classes)] : [handed(train)];
      const predict = nested(path, () => model.fit(...known, { classes: [...classes], seed }));
      if (typeof predict !== "function") throw refusal("fit-not-a-function", path, given(predict));
      return (/** @type {unknown} */ asked) => {
        const rows = handed(asked);
        const count = rows.length;
        const values = nested(path, () => predict(rows));
        if (typeof values !== "object" || values?.length !== count) {
          const found = typeof values?.length === "number" ? { found: `a list of ${values.length}` } : given(values);
          throw refusal("predictions-not-a-list", path, { ...found, rows: count });
        }
        return classes.length > 0 ? classesOf(Array.from(values), classes, path) : numbersOf(Array.from(values), path);
      };
    },
  };
}
