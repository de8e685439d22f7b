/** How the figures and the conclusion of a comparison name the same things. */
import { significant } from "../../format.js";

/** @import { Results } from "./plan.js" */

export const LOSSES = {
  squared: "mean squared error",
  absolute: "mean absolute error",
  misclassification: "share misclassified",
  log: "log loss",
  brier: "Brier score",
};
export const short = (/** @type {number | null | undefined} */ value) => significant(value, 3);

/** @type {(results: Results) => string} The outer splits that the nested estimate covers, if not all. */
export function nestedSplits({ main, skipped }) {
  const first = skipped + 1;
  const last = main.testSizes.length;
  return skipped === 0 ? "" : first === last ? `split ${last}` : `splits ${first}–${last}`;
}
