/** How the sentences and figures about prediction name the same things. */
import { modelName } from "../../text/format.js";

/** @import * as Engine from "../../../pkg/engine.js" */

export const HEIGHT = 280;

export const LOSSES = {
  squared: "mean squared error",
  absolute: "mean absolute error",
  misclassification: "share misclassified",
  log: "log loss",
  brier: "Brier score",
};

/** @type {(loss: Engine.Loss) => string} The name of a mean loss in its own units. */
export const errorName = (loss) =>
  ({ ...LOSSES, squared: "typical error (RMSE)", absolute: "typical error (MAE)" })[loss];

/** @param {Engine.Ranked} ranked Short enough for a figure's label. */
export function rankedName({ model, baseline }) {
  if (!baseline) return modelName(model);
  return baseline
    .replace("always guessing", "always")
    .replace(/^(repeating|going by) (the|each one's) (value|class) of /, "as ")
    .replace(/^(repeating|going by) (the|each one's) last known/, "the last");
}
