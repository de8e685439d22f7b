import { minIndex } from "d3-array";
import { errorCurve } from "../../charts/error-curve.js";
import { plane } from "../../charts/scatter.js";
import { counted, modelName, percent, whole } from "../../text/format.js";
import { choice, process, seed } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { classMap, gridOf, quoted, rolesOf, shareTick, thinning } from "../scenes/class-map.js";
import { DEGREES, all } from "../shared.js";
import { FRUIT } from "../tables.js";
import { worded } from "../warnings.js";
import { ROWS, againstGuessing, degreesFor, neighboursFor, orchard, scorer } from "./scores.js";

/** @import { Model } from "../../../pkg/engine.js" */
/** @import { Series } from "../../charts/error-curve.js" */
/** @import { Rule } from "../../charts/frame.js" */
/** @import { LessonTable } from "../../data/needs.js" */

const TRIES = [
  "With the logistic model, play through the degrees. When does the boundary begin to chase single points?",
  "With KNN, slide to one neighbour. Why is its training error zero?",
];
const OTHER_TRIES = [
  "With the logistic model, play through the degrees. Does bending lower the 10-fold error, or only the training error?",
  "With KNN, slide to one neighbour. Does it still beat guessing?",
];

/** @param {LessonTable} table */
function introductionTo({ rows, noun, features, y }) {
  const from = features.map(({ label }) => quoted(label)).join(" and ");
  return `We predict ${quoted(y.label)} from ${from}, for ${whole(rows)} ${noun}s. We have only this table, and not its population, so the true error and the Bayes boundary are unknown. The 10-fold error is our estimate of the true one, and the mark to beat is always guessing the commoner class.`;
}

export default lesson({
  needs: {
    x: { label: "From", takes: ["number"], most: 2 },
    y: { label: "Predict", takes: ["classes"] },
    fewestRows: 30,
    fewestOfClass: 5,
  },
  controls: {
    model: choice("Model", { logistic: "Logistic", knn: "KNN", lda: "LDA" }),
    level: {
      ...process("Flexibility", DEGREES, 3),
      forTable: (table) => ({ most: ({ model }) => (model === "knn" ? DEGREES : degreesFor(table)).length }),
    },
    seed: seed(),
  },

  async compute({ model, level, seed }, lab, other) {
    const table = other ?? orchard(seed);
    const [roles, grid, score] = [rolesOf(table), gridOf(table, 90), scorer(lab, seed, other)];
    /** @type {Model[]} */
    const models =
      model === "knn"
        ? neighboursFor(other).map((k) => ({ type: "knn", k }))
        : degreesFor(other).map((degree) => ({ type: "logistic", degree }));
    const data = await all({
      fit: lab.run("predict", table.source, {
        ...roles,
        models: [model === "lda" ? { type: "lda" } : models[level - 1]],
        grid,
        seed,
      }),
      bayes: other ? undefined : lab.run("trueFunction", null, { population: FRUIT.population, grid }),
      guess: other && score.now({ type: "baseline" }),
      data: lab.run("columns", table.source, { names: [...roles.features, roles.target] }),
      lda: score.now({ type: "lda" }),
      own: score.now(models[level - 1]),
    });
    // The high degrees are slow, so each is a call of its own, made in turn, and the curve fills in.
    /** @type {ReturnType<typeof score.later>[]} */
    const path = [];
    for (const [i, model] of models.entries()) path.push(i < 2 || path[i - 2].scores ? score.later(model) : {});
    return { ...data, path };
  },

  view({ own, path, lda, guess, fit, bayes, data }, { model, level, seed }, other) {
    const table = other ?? orchard(seed);
    const now = model === "lda" ? lda : own;
    const candidates = path.map(({ scores }) => scores);
    const levels = DEGREES.slice(0, path.length);
    const [training, folds, truths] = /** @type {const} */ (["training", "folds", "truth"]).map((name) =>
      candidates.map((candidate) => candidate?.[name]),
    );
    const chosen = candidates[minIndex(folds)];
    const pick = chosen
      ? `${candidates.includes(undefined) ? "So far, " : ""}10-fold picks ${modelName(chosen.model)}, ${other ? `with an error of ${percent(chosen.folds)}` : `whose true error is ${percent(chosen.truth)}`}.`
      : "10-fold is still scoring the models.";
    const yardstick = !other
      ? `${model === "lda" ? "LDA's straight boundary" : "A straight boundary (choose LDA to see one)"} gives ${percent(lda.truth)}, and no true error can be below the Bayes error, ${percent(lda.bayes)}.`
      : chosen && againstGuessing(other, chosen, guess?.training);
    const mostFlexible = candidates.at(-1)
      ? ` With ${model === "knn" ? "one neighbour" : `logistic regression of degree ${path.length}`}, training error is ${percent(training.at(-1))}, and the ${other ? `10-fold error is ${percent(folds.at(-1))}` : `true error is ${percent(truths.at(-1))}`}.`
      : "";
    const map = classMap(table, fit, data);
    const settingAt = (/** @type {number} */ level) =>
      String(model === "knn" ? neighboursFor(other)[level - 1] : level);
    // One neighbour errs at most about twice as often as guessing does.
    const ceiling = other ? Math.min(0.65, 2.1 * Number(guess?.training)) : 0.4;
    /** @type {Rule[]} */
    const marks = other
      ? [
          { at: guess?.training ?? null, label: "guessing" },
          { at: lda.folds ?? null, label: "LDA", tone: "validation" },
        ]
      : [
          { at: lda.bayes ?? null, label: "Bayes" },
          { at: lda.truth ?? null, label: "LDA, true", tone: "test" },
        ];
    /** @type {Series[]} */
    const known = other
      ? []
      : [{ ys: truths, tone: "test", style: "plain", label: "true", marks: [{ index: minIndex(truths) }] }];
    return {
      answer: [pick, yardstick].filter(Boolean).join(" "),
      controls: {
        level: { label: model === "knn" ? "Neighbours" : "Degree", name: settingAt, absent: model === "lda" },
      },
      error: path.find(({ error }) => error)?.error,
      stats: [
        { label: "Training error", value: percent(now.training), tone: "train" },
        { label: "10-fold error", value: percent(now.folds), tone: "validation" },
        ...(other
          ? [{ label: "Error of guessing", value: percent(guess?.training) }]
          : /** @type {const} */ ([
              { label: "True error", value: percent(now.truth), tone: "test" },
              { label: "Bayes error", value: percent(lda.bayes) },
            ])),
      ],
      figures: [
        {
          title: `The boundary of ${modelName(now.model)}`,
          height: 400,
          warnings: worded(fit.warnings),
          chart: plane({ ...map, bayes: bayes?.grid }),
          note: thinning(map.xs.length, fit.rows, table.noun) || undefined,
          working: () => ({
            head: [...table.features.map(({ label }) => label), table.y.label, "predicted"],
            rows: fit.candidates[0].fitted.map((predicted, row) => [
              ...[...table.features, table.y].map(({ column }) => data[column][row]),
              fit.classes[predicted],
            ]),
          }),
        },
        {
          title: `Error of ${model === "knn" ? "KNN" : "logistic regression"} as it gains flexibility`,
          height: 400,
          picks: model === "lda" ? undefined : "level",
          chart: errorCurve({
            x: {
              label: model === "knn" ? "neighbours" : "degree",
              domain: [0.6, path.length + 0.4],
              ticks: levels,
              format: settingAt,
            },
            y: { label: "misclassified", domain: [0, ceiling], format: shareTick },
            xs: levels,
            picks: levels,
            cursor: model === "lda" ? undefined : level,
            levels: marks.slice(0, model === "lda" ? 2 : 1),
            series: [
              { ys: training, tone: "train", label: "training" },
              ...known,
              { ys: folds, tone: "validation", label: "10-fold", marks: [{ index: minIndex(folds) }] },
            ],
          }),
          working: () => ({
            head: ["model", "training", "10-fold", other ? "SE" : "true"],
            rows: [...candidates.filter((c) => c !== undefined), lda].map((c) => [
              modelName(c.model),
              c.training,
              c.folds,
              other ? c.se : c.truth,
            ]),
            note: `10-fold error of ${modelName(now.model)}: ${counted(Math.round(Number(now.folds) * fit.rows), "mistake")} / ${whole(fit.rows)} rows = ${percent(now.folds)}.`,
          }),
        },
      ],
      text: [
        other
          ? introductionTo(other)
          : `These ${ROWS} points come from two known, overlapping classes. The dashed Bayes boundary always picks the likelier class, and still errs ${percent(lda.bayes)} of the time.`,
        `For classes, cross-validation counts mistakes instead of squaring them.${mostFlexible}${other ? "" : " A training error below the Bayes error can only be luck or memory."}`,
      ],
      tries: other && OTHER_TRIES,
    };
  },
  formulas: [tex`\text{Err}_{\text{Bayes}} = 1 - E\left[ \max_c P(Y = c \mid X) \right]`],
  tries: TRIES,
});
