import { dotPlot } from "../../charts/dot-plot.js";
import { fixed, range, significant } from "../../format.js";
import { choice, degree, process } from "../../settings.js";
import { lesson, tex } from "../lesson.js";
import {
  AUTO,
  DEGREES,
  MPG,
  all,
  autoFigure,
  autoFit,
  candidateWorking,
  degreeCurve,
  errorsOf,
  polynomials,
} from "../shared.js";

/** @import { Model } from "../../../pkg/engine.js" */

/** @type {Record<string, (degree: number) => Model>} */
export const MODELS = {
  linear: (degree) => ({ type: "linear", degree }),
  ridge: (degree) => ({ type: "ridge", degree, lambda: 10, scale: "all" }),
  kernel: () => ({ type: "kernelRidge", gamma: 0.5, lambda: 0.3 }),
};

export default lesson({
  controls: {
    row: process("Row left out", range(1, 392), 116),
    model: choice("Model", { linear: "Least squares", ridge: "Ridge", kernel: "Kernel ridge" }),
    degree: degree(2),
  },

  async compute({ row, model, degree }, lab) {
    const models = [MODELS[model](degree)];
    const common = { ...MPG, scheme: /** @type {const} */ ({ method: "loo" }), seed: 0 };
    const data = await all({
      curve: lab.run("crossValidate", AUTO, {
        ...common,
        models: model === "ridge" ? DEGREES.map(MODELS.ridge) : polynomials(DEGREES),
      }),
      whole: autoFit(lab, { models, seed: 0 }),
      without: autoFit(lab, { ...common, models, split: row - 1 }),
    });
    // One after the other, so that neither is timed while sharing the processor.
    const closed = await lab.run("crossValidate", AUTO, { ...common, models, keep: ["leverages"] });
    const refits = await lab.run("crossValidate", AUTO, { ...common, models, shortcut: false }, true);
    return { ...data, closed, refits, times: [lab.elapsed(closed), lab.elapsed(refits)] };
  },

  view({ curve, whole, without, closed, refits, times }, { row, model, degree }) {
    const [{ leverages, error, foldErrors }] = closed.candidates;
    const i = row - 1;
    const n = closed.rows;
    const done = refits.testSizes.length;
    const residuals = whole.data.mpg.map((mpg, row) => mpg - whole.fit.candidates[0].fitted[row]);
    const missed = whole.data.mpg[i] - without.fit.candidates[0].fitted[i];
    // Near 1, a leverage needs more digits for the division to come out as it is written.
    const leverage = fixed(leverages[i], 4 - Math.round(Math.log10(1 - leverages[i])));
    const refitted = done === n ? fixed(refits.candidates[0].error) : "…";
    const milliseconds = (/** @type {number | undefined} */ time) =>
      time === undefined ? "running" : time < 0.1 ? "< 0.1 ms" : `${significant(time, 2)} ms`;
    const scatterFigure = autoFigure("The fit without one row; larger dots have more leverage", without, {
      radius: (row) => Math.min(13, 1.2 + 22 * Math.sqrt(leverages[row])),
      pickable: true,
      key: [
        { label: "left out", tone: "validation" },
        { label: "fit without it", tone: "train", shape: "line" },
        { label: "fit to all", tone: "truth", shape: "dash" },
      ],
      curves: [{ xs: whole.fit.axes[0], ys: whole.fit.candidates[0].grid, tone: "truth", dash: true }],
    });
    return {
      answer: `No. One fit and its leverages give ${fixed(error)}${done === n ? `, and ${n} refits give ${refitted}` : `; the refits are at ${done} of ${n}`}.`,
      controls: { degree: { absent: model === "kernel" } },
      stats: [
        { label: "Closed form", value: fixed(error), tone: "validation" },
        { label: `${n} refits`, value: refitted, tone: "validation" },
        ...[1, 2].map((d) => ({
          label: `${model === "ridge" ? "Ridge" : "Least squares"}, degree ${d}`,
          value: fixed(curve.candidates[d - 1].error),
        })),
        { label: "This row's leverage", value: fixed(leverages[i], 3) },
      ],
      figures: [
        {
          ...scatterFigure,
          span: 7,
          height: 340,
          picks: "row",
          working: () => ({
            head: ["row", "residual", "leverage", "held-out loss"],
            rows: leverages.map((leverage, row) => [row + 1, residuals[row], leverage, foldErrors[row]]),
            note: `Row ${row}: ${significant(residuals[i])} / (1 − ${leverage}) = ${fixed(residuals[i] / (1 - leverages[i]))}. The mean of the ${n} losses is ${fixed(error)}.`,
          }),
        },
        {
          title: `Leave-one-out error of ${model === "ridge" ? "ridge" : "least squares"}`,
          span: 5,
          height: 340,
          picks: model === "kernel" ? undefined : "degree",
          chart: degreeCurve(
            {
              cursor: model === "kernel" ? undefined : degree,
              levels: model === "kernel" ? [{ at: error, label: "kernel" }] : [],
              series: [
                { ys: curve.candidates.map((c) => c.trainError), tone: "train", label: "training" },
                {
                  ys: errorsOf(curve),
                  tone: "validation",
                  label: "held out",
                  marks: [{ index: curve.best, label: "minimum" }],
                },
              ],
            },
            [17, 25],
          ),
          working: () => candidateWorking(curve),
        },
        {
          title: "Time taken, measured on this device",
          span: 12,
          height: 110,
          chart: dotPlot({
            bars: true,
            x: { label: "milliseconds", domain: [0, Math.max(1, ...times.map((time) => time ?? 0))] },
            rows: ["closed form", `${n} refits`].map((label, which) => ({
              label,
              value: times[which] ?? null,
              tone: "muted",
              note: milliseconds(times[which]),
            })),
          }),
          working: () => ({
            head: ["method", "error", "milliseconds"],
            rows: [
              ["closed form", error, times[0]],
              ["refits", done === n ? refits.candidates[0].error : null, times[1]],
            ],
          }),
        },
      ],
      text: [
        `Leave-one-out hides each of the ${n} cars in turn. Nothing is random, and every fit sees nearly all the data.`,
        `A row's leverage is how hard it pulls the fit towards itself. With row ${row} in, the fit misses it by ${significant(residuals[i])}. Its leverage is ${leverage}, and dividing by 1 − ${leverage} gives ${fixed(residuals[i] / (1 - leverages[i]))}. The refit without it misses by ${fixed(missed)}.`,
        "The shortcut holds for least squares, ridge, kernel ridge and splines. It fails for nearest neighbours, and for ridge whose features are rescaled inside each fold.",
      ],
    };
  },
  formulas: [tex`\text{CV}_{(n)} = \frac{1}{n} \sum_{i=1}^{n} \left( \frac{y_i - \hat y_i}{1 - h_i} \right)^2`],
  tries: [
    "With least squares, raise the degree and point at the largest dots. How far does the fit swing without them?",
    "Switch to kernel ridge, where each refit is dear, and compare the times.",
  ],
});
