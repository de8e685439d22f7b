import { errorCurve } from "../../charts/error-curve.js";
import { scatter } from "../../charts/scatter.js";
import { simulated } from "../../engine/sources.js";
import { fixed, percent } from "../../text/format.js";
import { choice, process, seed, slider } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { all, validatedBy } from "../shared.js";
import { worded } from "../warnings.js";

export const DFS = [2, 2.5, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 29, 35];

const TOPS = { nearlyLinear: 3, moderate: 5, wiggly: 10 };

export default lesson({
  cover: 1,
  controls: {
    shape: choice("True function", { moderate: "Moderate", nearlyLinear: "Nearly linear", wiggly: "Wiggly" }),
    df: process("Flexibility (df)", DFS, 6),
    n: slider("Rows", [50, 75, 100, 200, 400], 100),
    seed: seed(),
  },

  compute({ shape, df, n, seed }, lab) {
    const population = /** @type {const} */ ({ type: "curve", shape });
    const source = simulated({ population, n, seed });
    const grid = { points: 160, ranges: /** @type {[number, number][]} */ ([[0, 1]]) };
    const estimators = [
      validatedBy({ method: "loo" }),
      validatedBy({ method: "kfold", k: 10 }),
      /** @type {const} */ ({ type: "training" }),
    ];
    return all({
      study: lab.run("study", null, {
        population,
        n,
        seed,
        datasets: 1,
        models: [{ type: "spline", df: DFS }],
        estimators,
      }),
      fit: lab.run("predict", source, { target: "y", features: ["x"], models: [{ type: "spline", df }], grid, seed }),
      truth: lab.run("trueFunction", null, { population, grid }),
      data: lab.run("columns", source, { names: ["x", "y"] }),
    });
  },

  view({ study, fit, truth, data }, { shape, df, n }) {
    const truths = study.candidates.map(({ trueError }) => trueError);
    const [loo, folds, training] = [0, 1, 2].map((i) => study.candidates.map(({ estimators }) => estimators[i].mean));
    const index = DFS.indexOf(df);
    const best = Number(study.best);
    const chosen = Number(study.favoured[1]);
    const cost = Number(study.regret[1]);
    const estimate = `At ${DFS[chosen]} df it estimates an error of ${fixed(folds[chosen])}, against a true ${fixed(truths[chosen])}`;
    return {
      answer:
        chosen === best
          ? `10-fold picks ${DFS[chosen]} df, which is the best. ${estimate}.`
          : `10-fold picks ${DFS[chosen]} df, where the best is ${DFS[best]}. ${estimate}. Choosing ${DFS[chosen]} over ${DFS[best]} costs ${cost < 0.001 ? "under 0.1%" : percent(cost)} more error.`,
      stats: [
        { label: "True error", value: fixed(truths[index]), tone: "test" },
        { label: "Leave-one-out", value: fixed(loo[index]), tone: "a" },
        { label: "10-fold", value: fixed(folds[index]), tone: "validation" },
        { label: "Training error", value: fixed(training[index]), tone: "train" },
        { label: "All at the slider's", value: `${df} df` },
      ],
      figures: [
        {
          title: `A smoothing spline with ${df} degrees of freedom`,
          span: 5,
          height: 380,
          chart: scatter({
            x: { label: "x", domain: [0, 1] },
            y: { label: "y", domain: [-2, 14] },
            xs: data.x,
            ys: data.y,
            key: [
              { label: "fit", tone: "train", shape: "line" },
              { label: "truth", tone: "truth", shape: "dash" },
            ],
            curves: [
              { xs: truth.axes[0], ys: truth.grid, tone: "truth", dash: true },
              { xs: fit.axes[0], ys: fit.candidates[0].grid, tone: "train" },
            ],
          }),
          working: () => ({
            head: ["x", "y", "fitted"],
            rows: data.x.map((x, row) => [x, data.y[row], fit.candidates[0].fitted[row]]),
          }),
        },
        {
          title: "True and estimated error; rings mark the lowest",
          span: 7,
          height: 380,
          picks: "df",
          warnings: worded(study.warnings),
          chart: errorCurve({
            x: {
              label: "flexibility (degrees of freedom)",
              domain: [1.85, 38],
              log: true,
              ticks: [2, 3, 5, 10, 20, 35],
            },
            y: {
              label: "mean squared error",
              domain: [0.3, TOPS[shape]],
              log: true,
              ticks: [0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10],
            },
            xs: DFS,
            picks: DFS,
            cursor: df,
            levels: [{ at: study.floor, label: "noise" }],
            series: [
              { ys: training, tone: "train", style: "plain", label: "training" },
              { ys: loo, tone: "a", style: "dash", label: "LOO", marks: [{ index: study.favoured[0] }] },
              { ys: folds, tone: "validation", label: "10-fold", marks: [{ index: chosen }] },
              { ys: truths, tone: "test", style: "plain", label: "true", marks: [{ index: best }] },
            ],
          }),
          working: () => ({
            head: ["df", "true", "leave-one-out", "10-fold", "training"],
            rows: DFS.map((df, i) => [df, truths[i], loo[i], folds[i], training[i]]),
          }),
        },
      ],
      text: [
        `These ${n} rows come from a known curve plus noise, so each fit's error on all future rows can be computed. No true error can be below the noise, ${fixed(study.floor)}.`,
        "Cross-validation sees only this sample. If the sample happens to be quiet or noisy, its whole curve shifts down or up. Near the minimum the shift is much the same throughout, so the place of the minimum is usually more reliable than its height.",
      ],
    };
  },
  formulas: [tex`\text{Err} = \sigma^2 + \int (\hat f(x) - f(x))^2 \, dx`],
  tries: [
    "Draw several new seeds. Which moves more: the height of the 10-fold curve, or the cost of its choice?",
    "Try all three functions. Where does the minimum go as the truth gets wigglier?",
  ],
});
