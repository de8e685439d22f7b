/** The engine's warnings, in the words of a lesson, whose reader has never seen a request. */
import { reworded } from "../text/reworded.js";

/** @import { Warning } from "../../pkg/engine.js" */

/** @type {Record<string, string>} By reason. */
const WORDING = {
  "r-changes-k":
    "R's own cross-validation would change this number of folds to a nearby one, so its folds would differ.",
  "term-left-out": "Some training rows were too alike to fit every term of the model, so a term was left out.",
  "missing-class": "Some training sets held only one class, so those fits could never predict the other.",
  separation:
    "This boundary separates some or all of the training rows perfectly, so its probabilities there are too close to 0 and 1.",
  "few-neighbours": "Some training sets had fewer rows than there are neighbours, so all their rows voted.",
  "failed-fit": "Some training sets were too small or too alike to fit, so some estimates are missing.",
  "never-out-of-bag":
    "At least one row was in every resample, so the leave-one-out bootstrap could not score it. Draw more resamples.",
  "thin-tail": "An end of an interval rests on fewer than five resamples. Draw more to steady it.",
  "no-bca": "The resamples vary too little on one side of the estimate to make a BCa interval.",
};

/** By code. A lesson shuffles on purpose, and says beside its table what that ignores. */
const OF_THE_TABLE = ["time-order", "repeated-measures", "copied-rows"];

/**
 * @param {Warning[]} warnings
 * @param {Record<string, string>} [own] a lesson's wording for some reasons
 * @returns {Warning[]}
 */
export const worded = (warnings, own = {}) =>
  reworded(
    warnings.filter(({ code }) => !OF_THE_TABLE.includes(code)),
    { ...WORDING, ...own },
  );
