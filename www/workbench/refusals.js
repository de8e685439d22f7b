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
  "cannot-weight": () =>
    "Survey weights can be used for means, proportions and regressions. Choose one of those, or under More set Survey weights to None.",
  "not-a-share": () => "A proportion is tested against a share, such as 0.5 or 50%. Change Test against.",
  "one-arm": ({ values: { column } }) => allAlike(column, "By"),
  "arms-of-one-row": ({ values: { column } }) =>
    `Each row used has its own "${column}". Choose another column under By.`,
  "unknown-arm": ({ values: { column, value } }) =>
    `Every row where "${column}" is "${value}" has a gap. Choose another group under Against.`,
  "unknown-level": ({ values: { column, value } }) =>
    `Every row where "${column}" is "${value}" has a gap. Choose another value for it.`,
  "adjust-fixes-arms": ({ values: { column } }) =>
    `What is ticked under Allow for settles which "${column}" a row has, so nothing is left to compare. Untick it. If it marks clusters, choose it under Groups.`,
  "over-limit": limitAdvice,
  "column-over-limit": limitAdvice,
  "memory-in-use": limitAdvice,
};

/** @type {(error: Error | undefined, setup: Setup) => Error | undefined} Any other error passes unchanged. */
export const explained = (error, setup) =>
  isEngineError(error) && error.reason in WORDING
    ? new Error(WORDING[error.reason](error, setup), { cause: error })
    : error;
