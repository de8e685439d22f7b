/** The engine's refusals name the fields of a request. Here those that a reader can meet are put in the names of the controls. */
import { isEngineError } from "./failures.js";
import { limitAdvice } from "./limits.js";

/** @import { EngineError } from "../../js/boundary.js" */
/**
 * @typedef {object} Setup What was on screen when the request was made.
 * @property {import("./choices.js").Choices} choices
 * @property {import("./choices.js").Offers} controls
 * @property {import("../../pkg/engine.js").Description} table
 */

/** @type {(column: unknown, where: string) => string} */
const allAlike = (column, where) =>
  `All the rows used have the same "${column}". Choose another column under ${where}.`;

/**
 * By reason. Folds are lowered to fit, so too few groups means that there is only one.
 * @type {Record<string, (error: EngineError, setup: Setup) => string>}
 */
const WORDING = {
  "no-counterpart": ({ values: { rng } }) =>
    `${rng === "r" ? "R" : "Python"} has no way to draw with these Strata or Groups. Set Random stream to Default, or set them to None.`,
  "only-default-rng": () => "R and Python draw these in other ways. Under More, set Random stream to Default.",
  "bad-holdout": () =>
    "With so few rows, that share leaves none to hold out, or none to train on. Move Held out towards 50%.",
  "too-few-groups": (_, { controls }) => allAlike(controls.groups?.value, "Groups, or None"),
  "one-value": ({ values: { column } }, { choices }) =>
    allAlike(column, choices.scheme === "custom" ? "Fold labels" : "Groups, or None"),
  "constant-target": ({ values: { column } }) =>
    `"${column}" never varies, so there is nothing to predict. Choose another column.`,
  "one-class-tested": ({ values }) =>
    `Every row that would be tested is "${values.class}", so there is nothing to tell apart. Under More, choose another Scheme.`,
  "nothing-to-predict-from": () => "There is no feature to predict from. Tick one, or ask how sure a number is.",
  "too-few-times": ({ values: { times } }) =>
    `A forecast needs three different times or more, and these rows have ${times}. Choose another column under Time.`,
  "not-two-groups": ({ values: { column } }) =>
    `The rows used do not have exactly two values of "${column}". Choose another column under By.`,
  // Only values that the column holds are offered, so the rows with this one were left out.
  "value-never-held": ({ values: { column, value } }, { choices, controls }) =>
    choices.task === "groups"
      ? `Neither group has a row where ${column} is ${value}. Choose another value under Being, or other groups.`
      : `Every row where ${column} is ${value} lacks a value in "${controls.groups?.absent ? controls.time?.value : controls.groups?.value}". Choose another Value, or other Groups or Time.`,
  "over-limit": limitAdvice,
  "column-over-limit": limitAdvice,
  "memory-in-use": limitAdvice,
};

/** @type {(error: Error | undefined, setup: Setup) => Error | undefined} Any other error passes unchanged. */
export const explained = (error, setup) =>
  isEngineError(error) && error.reason in WORDING
    ? new Error(WORDING[error.reason](error, setup), { cause: error })
    : error;
