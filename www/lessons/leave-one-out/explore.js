import { dotPlot } from "../../charts/dot-plot.js";
import { candidateWorking } from "../../charts/workings.js";
import { originOf } from "../../engine/sources.js";
import { PENDING, fixed, range, significant, whole } from "../../text/format.js";
import { choice, process } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import {
  DEGREE,
  NEEDS,
  degreeCurve,
  drawnPart,
  errorDomain,
  introductionTo,
  ranked,
  regressionOf,
} from "../regression.js";
import { all, errorsOf } from "../shared.js";
import { splitFigure, splitFit } from "../split-fit.js";
import { worded } from "../warnings.js";
import { refitClasses, viewOfClasses } from "./classes.js";

/** @import { Model } from "../../../pkg/engine.js" */
/** @import { LessonTable } from "../../data/needs.js" */
/** @import { Regression } from "../regression.js" */

export const RIDGE_PENALTY = 10;
export const KERNEL = { gamma: 0.5, lambda: 0.3 };

/** @type {Record<string, (degree: number) => Model>} */
export const MODELS = {
  linear: (degree) => ({ type: "linear", degree }),
  ridge: (degree) => ({ type: "ridge", degree, lambda: RIDGE_PENALTY, scale: "all" }),
  kernel: () => ({ type: "kernelRidge", ...KERNEL }),
};

/** Kernel ridge's refits cost the fourth power of the rows. */
const MOST_FOR_KERNEL = 400;
/** Nearer to 1 than this, dividing by 1 − leverage loses its digits. */
const LEAST_DIVISOR = 1e-7;

/** @type {(regression: Regression) => string[]} */
const modelsFor = ({ isCurve, rows }) =>
  isCurve ? Object.keys(MODELS).filter((name) => name !== "kernel" || rows <= MOST_FOR_KERNEL) : ["linear"];

/** @type {(model: string, regression: Regression) => string} A link may name one that the table is too long for. */
export const modelOn = (model, regression) => (modelsFor(regression).includes(model) ? model : "linear");

/** @type {(regression: Regression) => number} Leverages shrink as rows are added, and their dots should not. */
export const leverageScale = ({ rows }) => Math.max(1, rows / 400);

/** @param {LessonTable} table Only a row that is drawn can be seen to be left out. */
function rowStops(table) {
  const { drawn, source } = regressionOf(table);
  const name = (/** @type {number} */ place) => String(originOf(source, drawn[place - 1]) + 1);
  return { values: range(1, drawn.length), name };
}

/**
 * The shortcut carried out for one row, as a sentence and as a sum.
 * @param {Regression} regression
 * @param {{ row: number, residual: number, leverage: number, missed: number }} numbers
 */
function workedRow({ writeMiss }, { row, residual, leverage, missed }) {
  const opening = `With row ${row} in, the fit misses it by ${writeMiss(residual, significant)}.`;
  const refit = `The refit without it misses by ${writeMiss(missed)}.`;
  if (1 - leverage < LEAST_DIVISOR) {
    const reason = "leverage is all but 1, so the division would fail, and this one row has to be refitted.";
    return { sentence: `${opening} Its ${reason} ${refit}`, sum: `Row ${row}: its ${reason}` };
  }
  // Near 1, a leverage needs more digits for the division to come out as it is written; near 0, to show at all.
  const digits = Math.max(4 - Math.round(Math.log10(1 - leverage)), 1 - Math.floor(Math.log10(leverage)));
  const [shown, quotient] = [fixed(leverage, digits), writeMiss(residual / (1 - leverage))];
  return {
    sentence: `${opening} Its leverage is ${shown}, and dividing by 1 − ${shown} gives ${quotient}. ${refit}`,
    sum: `Row ${row}: ${writeMiss(residual, significant)} / (1 − ${shown}) = ${quotient}.`,
  };
}

const SWING =
  "With least squares, raise the degree and point at the largest dots. How far does the fit swing without them?";

export default lesson({
  needs: NEEDS,
  controls: {
    row: { ...process("Row left out", range(1, 392), 116), forTable: rowStops },
    model: {
      ...choice("Model", { linear: "Least squares", ridge: "Ridge", kernel: "Kernel ridge" }),
      forTable: (table) => ({ values: modelsFor(regressionOf(table)), absent: !regressionOf(table).isCurve }),
    },
    degree: DEGREE,
  },

  async compute({ row, model: named, degree }, lab, table) {
    const regression = regressionOf(table);
    if (regression.classes) return refitClasses(lab, regression, { row, degree });
    const { source, roles, degrees, drawn } = regression;
    const model = modelOn(named, regression);
    const models = [MODELS[model](degree)];
    const common = { ...roles, scheme: /** @type {const} */ ({ method: "loo" }), seed: 0 };
    const data = await all({
      curve: lab.run("crossValidate", source, {
        ...common,
        models: model === "ridge" ? degrees.map(MODELS.ridge) : regression.models(degrees),
      }),
      withAll: splitFit(lab, regression, { models, seed: 0 }),
      without: splitFit(lab, regression, { ...common, models, split: drawn[row - 1] }),
    });
    // Refits cost the square of the rows, so on a long table the two ways race over the drawn ones.
    const raced = drawnPart(regression).source;
    // One after the other, so that neither is timed while sharing the processor.
    const closed = await lab.run("crossValidate", source, { ...common, models, keep: ["leverages"] });
    const rival = await lab.run("crossValidate", raced, { ...common, models, keep: ["leverages"] });
    const refits = await lab.run("crossValidate", raced, { ...common, models, shortcut: false }, true);
    const times = [lab.elapsed(rival), lab.elapsed(refits)];
    return { ...data, curve: ranked(regression, data.curve), model, closed, rival, refits, times };
  },

  view(data, { row: place, degree }, table) {
    const regression = regressionOf(table);
    if (!("closed" in data)) return viewOfClasses(data, regression, degree);
    const { curve, withAll, without, model, closed, rival, refits, times } = data;
    const { every, rows, drawn, degrees, write, isCurve } = regression;
    const [{ leverages, error, foldErrors }] = closed.candidates;
    const i = drawn[place - 1];
    const [n, done] = [rival.rows, refits.testSizes.length].map(whole);
    const { ys } = withAll.points;
    const residual = (/** @type {number} */ row) => ys[row] - withAll.fit.candidates[0].fitted[row];
    const missed = ys[i] - without.fit.candidates[0].fitted[i];
    const numberOf = (/** @type {number} */ row) => originOf(regression.source, row) + 1;
    const worked = workedRow(regression, { row: numberOf(i), residual: residual(i), leverage: leverages[i], missed });
    const refitted = done === n ? write(refits.candidates[0].error) : PENDING;
    const isPart = rival.rows < rows;
    const race = `${write(rival.candidates[0].error)}${done === n ? `, and ${n} refits give ${refitted}` : `; the refits are at ${done} of ${n}`}`;
    const trainErrors = curve.candidates.map((c) => c.trainError);
    const hasKernel = modelsFor(regression).includes("kernel");
    const milliseconds = (/** @type {number | undefined} */ time) =>
      time === undefined ? "running" : time < 0.1 ? "< 0.1 ms" : `${significant(time, 2)} ms`;
    const scatterFigure = splitFigure("The fit without one row; larger dots have more leverage", regression, without, {
      radius: (dot) => Math.min(13, 1.2 + 22 * Math.sqrt(leverages[drawn[dot]] * leverageScale(regression))),
      pickable: true,
      ...(isCurve && {
        key: [
          { label: "left out", tone: "validation" },
          { label: "fit without it", tone: "train", shape: "line" },
          { label: "fit to all", tone: "truth", shape: "dash" },
        ],
        curves: [{ xs: withAll.line.axes[0], ys: withAll.line.grid, tone: "truth", dash: true }],
      }),
    });
    return {
      answer: `No. One fit and its leverages give ${isPart ? `${write(error)}. As a check, on ${n} of the rows they give ` : ""}${race}.`,
      controls: { model: { value: model }, degree: { absent: model === "kernel" } },
      stats: [
        { label: "Closed form", value: write(error), tone: "validation" },
        ...(isPart ? [{ label: `Closed form, ${n} rows`, value: write(rival.candidates[0].error) }] : []),
        { label: `${n} refits`, value: refitted, tone: isPart ? undefined : "validation" },
        ...degrees.slice(0, 2).map((d) => ({
          label: `${model === "ridge" ? "Ridge" : "Least squares"}, degree ${d}`,
          value: write(curve.candidates[d - 1].error),
        })),
        { label: "This row's leverage", value: table ? significant(leverages[i], 3) : fixed(leverages[i], 3) },
      ],
      figures: [
        {
          ...scatterFigure,
          span: 7,
          height: 340,
          picks: "row",
          working: () => ({
            head: ["row", "residual", "leverage", "held-out loss"],
            rows: leverages.map((leverage, row) => [numberOf(row), residual(row), leverage, foldErrors[row]]),
            note: `${worked.sum} The mean of the ${whole(rows)} losses is ${write(error)}.`,
          }),
        },
        {
          title: `Leave-one-out error of ${model === "ridge" ? "ridge" : "least squares"}`,
          controls: ["model", "degree"],
          span: 5,
          height: 340,
          picks: model === "kernel" ? undefined : "degree",
          warnings: worded(curve.warnings),
          chart: degreeCurve(
            regression,
            {
              cursor: model === "kernel" ? undefined : degree,
              levels: model === "kernel" ? [{ at: error, label: "kernel" }] : [],
              series: [
                { ys: trainErrors, tone: "train", label: "training" },
                {
                  ys: errorsOf(curve),
                  tone: "validation",
                  label: "held out",
                  marks: [{ index: curve.best, label: "minimum" }],
                },
              ],
            },
            table
              ? errorDomain(regression, [...trainErrors, ...errorsOf(curve)], curve.candidates[0].error, 8 / rows)
              : [17, 25],
          ),
          working: () => candidateWorking(curve),
        },
        {
          title: `Time taken${isPart ? ` on ${n} rows` : ""}, measured on this device`,
          controls: ["model", "degree"],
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
              ["closed form", rival.candidates[0].error, times[0]],
              ["refits", done === n ? refits.candidates[0].error : null, times[1]],
            ],
          }),
        },
      ],
      text: [
        `Leave-one-out hides each of the ${every} in turn. Nothing is random, and every fit sees nearly all the data.${isPart ? ` So many refits would be slow, so the two ways are compared on the ${n} rows that are drawn.` : ""}`,
        ...introductionTo(regression),
        `A row's leverage is how hard it pulls the fit towards itself. ${worked.sentence}`,
        "The shortcut holds for least squares, ridge, kernel ridge and splines. It fails for nearest neighbours, and for ridge whose features are rescaled inside each fold.",
      ],
      tries: hasKernel
        ? undefined
        : [
            SWING,
            `Raise the degree, and compare the times. (Kernel ridge is offered only for one feature, up to ${MOST_FOR_KERNEL} rows.)`,
          ],
    };
  },
  formulas: [tex`\text{CV}_{(n)} = \frac{1}{n} \sum_{i=1}^{n} \left( \frac{y_i - \hat y_i}{1 - h_i} \right)^2`],
  tries: [SWING, "Switch to kernel ridge, where each refit is slow, and compare the times."],
});
