import { minIndex } from "d3-array";
import { errorCurve } from "../../charts/error-curve.js";
import { plane } from "../../charts/scatter.js";
import { simulated } from "../../engine/sources.js";
import { modelName, percent } from "../../format.js";
import { choice, process, seed } from "../../settings.js";
import { lesson, tex } from "../lesson.js";
import { DEGREES, all, validatedBy } from "../shared.js";
import { worded } from "../warnings.js";

/** @import { Model } from "../../../pkg/engine.js" */

export const ROWS = 200;
const NEIGHBOURS = [150, 100, 60, 40, 25, 15, 9, 5, 3, 1];
const population = /** @type {const} */ ({ type: "mixture" });
const grid = {
  points: 90,
  ranges: /** @type {[number, number][]} */ ([
    [-3.2, 3.2],
    [-3, 3],
  ]),
};

export default lesson({
  controls: {
    model: choice("Model", { logistic: "Logistic", knn: "KNN", lda: "LDA" }),
    level: process("Flexibility", DEGREES, 3),
    seed: seed(),
  },

  async compute({ model, level, seed }, lab) {
    const source = simulated({ population, n: ROWS, seed });
    /** @type {Model[]} */
    const path = DEGREES.map((degree) =>
      model === "knn" ? { type: "knn", k: NEIGHBOURS[degree - 1] } : { type: "logistic", degree },
    );
    const estimators = [/** @type {const} */ ({ type: "training" }), validatedBy({ method: "kfold", k: 10 })];
    const studyRequest = (/** @type {Model[]} */ models) => ({
      population,
      n: ROWS,
      seed,
      datasets: 1,
      models,
      estimators,
    });
    const studyOf = (/** @type {Model[]} */ models) => lab.run("study", null, studyRequest(models));
    const data = await all({
      fit: lab.run("predict", source, {
        target: "y",
        features: ["x1", "x2"],
        models: [model === "lda" ? { type: "lda" } : path[level - 1]],
        grid,
        seed,
      }),
      bayes: lab.run("trueFunction", null, { population, grid }),
      data: lab.run("columns", source, { names: ["x1", "x2", "y"] }),
      lda: studyOf([{ type: "lda" }]),
      own: studyOf([path[level - 1]]),
    });
    // The high degrees are slow, so each is a call of its own, made in turn, and the curve fills in.
    /** @type {{ result?: import("../../../pkg/engine.js").StudyResult, error?: Error }[]} */
    const studies = [];
    for (const [i, model] of path.entries())
      studies.push(i < 2 || studies[i - 2].result ? lab.later("study", null, studyRequest([model])) : {});
    return { ...data, path: studies };
  },

  view({ own, path, lda, fit, bayes, data }, { model, level }) {
    const now = (model === "lda" ? lda : own).candidates[0];
    const candidates = path.map(({ result }) => result?.candidates[0]);
    const [training, folds] = [0, 1].map((i) => candidates.map((candidate) => candidate?.estimators[i].mean));
    const truths = candidates.map((candidate) => candidate?.trueError);
    const chosen = candidates[minIndex(folds)];
    const pick = chosen
      ? `${candidates.includes(undefined) ? "So far, " : ""}10-fold picks ${modelName(chosen.model)}, whose true error is ${percent(chosen.trueError)}.`
      : "10-fold is still scoring the models.";
    const mostFlexible = candidates.at(-1)
      ? ` With ${model === "knn" ? "one neighbour" : "logistic regression of degree 10"}, training error is ${percent(training.at(-1))}, and the true error is ${percent(truths.at(-1))}.`
      : "";
    const [{ grid: classes, probabilities }] = fit.candidates;
    const settingAt = (/** @type {number} */ level) => String(model === "knn" ? NEIGHBOURS[level - 1] : level);
    return {
      answer: `${pick} ${model === "lda" ? "LDA's straight boundary" : "A straight boundary (choose LDA to see one)"} gives ${percent(lda.candidates[0].trueError)}, and no true error can be below the Bayes error, ${percent(lda.floor)}.`,
      controls: {
        level: { label: model === "knn" ? "Neighbours" : "Degree", name: settingAt, absent: model === "lda" },
      },
      error: path.find(({ error }) => error)?.error,
      stats: [
        { label: "Training error", value: percent(now.estimators[0].mean), tone: "train" },
        { label: "10-fold error", value: percent(now.estimators[1].mean), tone: "validation" },
        { label: "True error", value: percent(now.trueError), tone: "test" },
        { label: "Bayes error", value: percent(lda.floor) },
      ],
      figures: [
        {
          title: `The boundary of ${modelName(now.model)}`,
          height: 400,
          warnings: worded(fit.warnings),
          chart: plane({
            labels: ["x1", "x2"],
            axes: fit.axes,
            bayes: bayes.grid,
            xs: data.x1,
            ys: data.x2,
            classes: fit.classes,
            targets: data.y,
            votes: model === "knn" ? classes : probabilities.filter((_, i) => i % 2 === 1),
          }),
          working: () => ({
            head: ["x1", "x2", "class", "predicted"],
            rows: data.y.map((y, row) => [data.x1[row], data.x2[row], y, fit.classes[fit.candidates[0].fitted[row]]]),
          }),
        },
        {
          title: `Error of ${model === "knn" ? "KNN" : "logistic regression"} as it gains flexibility`,
          height: 400,
          picks: model === "lda" ? undefined : "level",
          chart: errorCurve({
            x: {
              label: model === "knn" ? "neighbours" : "degree",
              domain: [0.6, 10.4],
              ticks: DEGREES,
              format: settingAt,
            },
            y: { label: "misclassified", domain: [0, 0.4], format: (value) => percent(value, 0) },
            xs: DEGREES,
            picks: DEGREES,
            cursor: model === "lda" ? undefined : level,
            levels: [
              { at: lda.floor, label: "Bayes" },
              ...(model === "lda"
                ? [/** @type {const} */ ({ at: now.trueError, label: "LDA, true", tone: "test" })]
                : []),
            ],
            series: [
              { ys: training, tone: "train", label: "training" },
              {
                ys: truths,
                tone: "test",
                style: "plain",
                label: "true",
                marks: [{ index: minIndex(truths) }],
              },
              { ys: folds, tone: "validation", label: "10-fold", marks: [{ index: minIndex(folds) }] },
            ],
          }),
          working: () => ({
            head: ["model", "training", "10-fold", "true"],
            rows: [...candidates.filter((c) => c !== undefined), ...lda.candidates].map((c) => [
              modelName(c.model),
              ...c.estimators.map(({ mean }) => mean),
              c.trueError,
            ]),
            note: `10-fold error of ${modelName(now.model)}: ${Math.round(Number(now.estimators[1].mean) * ROWS)} mistakes / ${ROWS} rows = ${percent(now.estimators[1].mean)}.`,
          }),
        },
      ],
      text: [
        `These ${ROWS} points come from two known, overlapping classes. The dashed Bayes boundary always picks the likelier class, and still errs ${percent(lda.floor)} of the time.`,
        `For classes, cross-validation counts mistakes instead of squaring them.${mostFlexible} A training error below the Bayes error can only be luck or memory.`,
      ],
    };
  },
  formulas: [tex`\text{Err}_{\text{Bayes}} = 1 - E\left[ \max_c P(Y = c \mid X) \right]`],
  tries: [
    "With the logistic model, play through the degrees. When does the boundary begin to chase single points?",
    "With KNN, slide to one neighbour. Why is its training error zero?",
  ],
});
