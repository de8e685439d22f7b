/** The report's account of how the answer was found. */
import { counted, listed, whole } from "../../text/format.js";
import { paragraph, quoted } from "../phrases.js";
import { writerFor } from "./headline.js";
import { LOSSES, baselineInWords, candidateName, schemeInWords } from "./words.js";

/** @import { Answer } from "./answer.js" */

/** @type {Record<string, string>} */
const KINDS = {
  linear: "least squares, with polynomial terms where the rows allowed",
  ridge: "ridge regression",
  lasso: "the lasso",
  kernelRidge: "kernel ridge regression",
  spline: "smoothing splines",
  knn: "nearest neighbours",
  logistic: "logistic regression",
  penalized: "ridge-penalized logistic regression",
  lda: "linear discriminant analysis",
  qda: "quadratic discriminant analysis",
  tree: "single trees",
  forest: "a random forest",
  boost: "gradient boosting of depth 3",
  deepBoost: "gradient boosting of depth 5",
};
/** @type {Record<string, string>} */
const METRICS = {
  rmse: "The root mean squared error over all held-out predictions",
  mae: "The mean absolute error over all held-out predictions",
  auc: "The area under the ROC curve",
};

/**
 * @param {Answer} answer
 * @param {import("../../lessons/lesson.js").Estimate} estimate
 * @returns {NonNullable<import("../outcome.js").Outcome["report"]>}
 */
export function reportOf({ problem, main, nesting, ranking, baselines }, estimate) {
  const { common, lineup, table } = problem;
  const { target, features, loss, missing, balance } = common;
  const { metric, value, low, high } = estimate;
  const write = writerFor(estimate);
  const hasGaps = table.columns.some(({ name, missing }) => missing > 0 && features.includes(name));
  const kinds = lineup.compared.map(({ name, label }) => KINDS[name] ?? label);
  const averaged =
    metric === "auc" && low !== null
      ? `, averaged over the splits${main.classes.length > 2 ? " and over each class against the rest" : ""},`
      : "";
  const range =
    low === null
      ? ""
      : ` (95% interval ${write(low)} to ${write(high)}, by the corrected resampled t of Nadeau and Bengio, 2003${metric === "auc" ? "" : ", on the log scale"})`;
  return {
    question: `How well can "${target}" be predicted?`,
    seed: main.seed,
    methods: paragraph(
      `We predicted "${target}" from ${counted(features.length, "feature")} (${listed(features.map(quoted), 40)}) in ${counted(main.rows, "row")}.`,
      balance && "The classes were undersampled to equal size beforehand.",
      hasGaps &&
        missing === "impute" &&
        "Missing feature values were imputed within each training set: numbers by their median, with an indicator, and categories as a level of their own.",
      `${whole(main.candidates.length)} candidates were compared by ${LOSSES[loss]}: ${kinds.join("; ")}; and, as ${baselines.length > 1 ? "baselines" : "a baseline"}, ${listed(baselines.map(({ model }) => baselineInWords(model, loss)))}.`,
      nesting &&
        `Performance was estimated by ${schemeInWords(nesting.outer)}. Within each training set the candidate was chosen afresh, by ${schemeInWords(nesting.inner)}, so the estimate allows for the choice of model.`,
      `${METRICS[metric]}${averaged} was ${write(value)}${range}.`,
      `Over all splits the best candidate was ${candidateName(ranking[0].model, loss)}.`,
    ),
    limits: [
      "The estimate holds for rows like these. It says nothing of another place, period or way of measuring.",
      "Every feature must be known at the time of prediction. One that is recorded after the outcome flatters the result.",
      "The interval is approximate, since splits share their training rows.",
      "A feature's importance is its use to this model, and not a cause.",
    ],
  };
}
