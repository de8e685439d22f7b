/** The engine's warnings name the fields of a request. Here those that do are put in the names of the controls. */
import { reworded } from "../reworded.js";

/** @import { Warning } from "../../pkg/engine.js" */

/** @type {Record<string, string>} By reason. */
const WORDING = {
  "thin-tail": "An interval's tail rests on fewer than five resamples. Raise Resamples, B, or lower Level.",
  "alike-neighbours":
    "Neighbouring rows of the file are alike. If they are a series or come in clusters, these intervals are too narrow. For clusters, choose their column under Groups. A series needs a block bootstrap, which only the package has.",
  "never-out-of-bag": "Some rows were in every resample, so the LOO bootstrap omits them.",
  "term-left-out":
    "In some fits, a feature or one of its powers was constant or a combination of others, and was left out of that fit.",
  "unseen-level": "A held-out row had a category that its training set lacked, and was treated as an average row.",
  separation: "Logistic could separate the classes of a training set, so some of its probabilities are near 0 or 1.",
  "missing-class":
    "A training set lacked a class, which that fit could never predict. Where the Scheme has Strata, the target is the best choice there.",
  "few-neighbours": "KNN asked for more neighbours than a training set has rows, so it used them all.",
  "failed-fit": "Some fits failed, so their models have no estimate. Tick fewer Features, or other Models.",
};

/** @type {(warnings: Warning[]) => Warning[]} The left-out rows have their own list. */
export const resultWarnings = (warnings) =>
  reworded(
    warnings.filter(({ reason }) => reason !== "incomplete-rows"),
    WORDING,
  );
