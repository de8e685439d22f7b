/** How the sentences and figures about prediction name the same things. */
import { counted, modelName, percent } from "../../text/format.js";

/** @import * as Engine from "../../../pkg/engine.js" */

export const LOSSES = {
  squared: "mean squared error",
  absolute: "mean absolute error",
  misclassification: "share misclassified",
  log: "log loss",
  brier: "Brier score",
};

/** @type {(loss: Engine.Loss) => string} The name of what `inUnits` gives. */
export const errorName = (loss) =>
  ({ ...LOSSES, squared: "typical error (RMSE)", absolute: "typical error (MAE)" })[loss];

/**
 * A squared error, in the target's units.
 * @type {(loss: Engine.Loss, error: number | null | undefined) => number | null}
 */
export const inUnits = (loss, error) => (error == null ? null : loss === "squared" ? Math.sqrt(error) : error);

/** @type {(model: Engine.Model, loss: Engine.Loss) => string} For a figure's label. */
export function candidateName(model, loss) {
  if (model.type === "lastValue") return "the last value";
  if (model.type !== "baseline") return modelName(model);
  if (loss === "squared" || loss === "absolute") return "always the mean";
  return loss === "misclassification" ? "always the majority" : "ignoring the features";
}

/** @type {(model: Engine.Model, loss: Engine.Loss) => string} What a baseline does. */
export function baselineInWords({ type }, loss) {
  if (type === "lastValue") return "repeating the last known value";
  return loss === "squared" || loss === "absolute" ? "always guessing the mean" : "ignoring the features";
}

/** @type {(scheme: Engine.Scheme) => string} As a paper would put it. */
export function schemeInWords(scheme) {
  const strata = "strata" in scheme && scheme.strata ? `, stratified by "${scheme.strata}"` : "";
  const groups = "groups" in scheme && scheme.groups ? `, with all rows of each "${scheme.groups}" kept together` : "";
  switch (scheme.method) {
    case "kfold":
      return `${scheme.k}-fold cross-validation${Number(scheme.repeats) > 1 ? ` repeated ${scheme.repeats} times` : ""}${strata}${groups}`;
    case "holdout":
      return `one random hold-out of ${percent(scheme.test, 0)} of the rows${strata}${groups}`;
    case "monteCarlo":
      return `${scheme.repeats} random hold-outs of ${percent(scheme.test, 0)} of the rows${strata}${groups}`;
    case "loo":
      return `leave-one-out cross-validation${groups}`;
    case "bootstrap":
      return `the out-of-bag rows of ${scheme.repeats} bootstrap resamples${strata}${groups}`;
    case "rollingOrigin":
      return `rolling-origin evaluation in ${scheme.time ? `order of "${scheme.time}"` : "the file's order"}, with ${counted(scheme.k, "origin")} and ${scheme.horizon ? `a horizon of ${counted(scheme.horizon, "row")}` : "test blocks of equal length"}`;
    default:
      return `the folds given in "${scheme.column}"`;
  }
}
