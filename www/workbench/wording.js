/** The engine's warnings name the fields of a request. Here those that do are put in the names of the controls. */
import { reworded } from "../text/reworded.js";

/** @import { Warning } from "../../pkg/engine.js" */

/** @type {import("../text/reworded.js").Wording} By reason. */
const WORDING = {
  "never-out-of-bag": "Some rows were in every resample, so the LOO bootstrap omits them.",
  "term-left-out":
    "In some fits, a feature or one of its powers was constant or a combination of others, and was left out of that fit.",
  "unseen-level": "A held-out row had a category that its training set lacked, and was treated as an average row.",
  separation: "Logistic could separate the classes of a training set, so some of its probabilities are near 0 or 1.",
  "missing-class":
    "A training set lacked a class, which that fit could never predict. Where the Scheme has Strata, the target is the best choice there.",
  "few-neighbours": "KNN asked for more neighbours than a training set has rows, so it used them all.",
  "failed-fit": "Some fits failed, so their models have no estimate. Tick fewer Features, or other Models.",
  "metric-in-few-splits": "Some splits held out only one class, and the AUC leaves those out.",
  "rare-target-class": ({ class: name, count, rows }) =>
    `Class "${name}" has only ${count} of ${rows} rows. A model can ignore it and still be right most of the time.`,
  "unpredicted-rows": ({ dropped }) =>
    `${dropped} of the new rows have a gap, and so no prediction. Under More, set Gaps in features to fill them in.`,
  "copied-rows": ({ copies, rows }) =>
    `${copies} of ${rows} rows are copies of others, far more than chance would make. If they are not separate cases, this is surer than it should be.`,
  "few-resamples": "These are too few resamples for an interval at this level. Raise Resamples, B, or lower Level.",
  "too-few-for-level": "Too few rows were tested to give intervals.",
};

/** The left-out rows have their own list, and each question says in its own words how rows depend on each other. */
const SAID_ELSEWHERE = [
  "incomplete-rows",
  "series-by-column",
  "series-in-row-order",
  "series-by-season",
  "repeated-measures",
];

/** @type {<W extends Warning>(warnings: W[]) => W[]} */
export const resultWarnings = (warnings) =>
  reworded(
    warnings.filter(({ reason }) => !SAID_ELSEWHERE.includes(reason)),
    WORDING,
  );
