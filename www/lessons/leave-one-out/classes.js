/** Leave-one-out of two classes, for which there is no shortcut. */
import { candidateWorking } from "../../charts/workings.js";
import { originOf } from "../../engine/sources.js";
import { PENDING, percent, whole } from "../../text/format.js";
import { plot } from "../../stage/plot.js";
import { tex } from "../lesson.js";
import { degreeCurve, errorDomain, introductionTo } from "../regression.js";
import { quoted } from "../scenes/class-map.js";
import { HIDDEN, TRAINING, cloud, fitted, lineLook } from "../scenes/fits.js";
import { headline } from "../scenes/trend.js";
import { all, errorsOf } from "../shared.js";
import { splitFigure, splitFit } from "../split-fit.js";
import { worded } from "../warnings.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { Regression } from "../regression.js" */

const LOO = /** @type {const} */ ({ method: "loo" });

/**
 * @param {Session} lab
 * @param {Regression} regression
 * @param {{ row: number, degree: number }} settings
 */
export function refitClasses(lab, regression, { row, degree }) {
  const { source, roles, models, degrees, drawn } = regression;
  return all({
    curve: lab.run("crossValidate", source, { ...roles, models: models(degrees), scheme: LOO, seed: 0 }, true),
    without: splitFit(lab, regression, { models: models(degree), scheme: LOO, seed: 0, split: drawn[row - 1] }),
    // It sets the axis, which must hold while the refits come in.
    quick: lab.run("crossValidate", source, {
      ...roles,
      models: models(degrees),
      scheme: { method: "kfold", k: 10 },
      seed: 0,
    }),
  });
}

/** @type {(data: Awaited<ReturnType<typeof refitClasses>>, regression: Regression, degree: number) => import("../lesson.js").View} */
export function viewOfClasses({ curve, without, quick }, regression, degree) {
  const { classes = [], rows, every, noun, write, source, roles } = regression;
  const { error, trainError, foldErrors } = curve.candidates[degree - 1];
  const [n, done] = [whole(rows), foldErrors.length];
  const isDone = done === rows;
  const wrong = whole(foldErrors.filter(Boolean).length);
  const [row] = without.fit.test;
  const [number, chance] = [originOf(source, row) + 1, percent(without.points.xs[row])];
  const [truth, said] = [without.columns[roles.target][row], classes[without.fit.candidates[0].fitted[row]]];
  const trainErrors = quick.candidates.map(({ trainError }) => trainError);
  const [{ error: usual, pointSe }] = quick.candidates;
  return {
    answer: `Yes: logistic regression has no shortcut. ${isDone ? `Its ${n} refits get ${wrong} wrong, which is ${write(error)}` : `The refits are at ${whole(done)} of ${n}`}.`,
    stats: [
      { label: "Leave-one-out error", value: isDone ? write(error) : PENDING, tone: "validation" },
      { label: "Training error", value: write(trainError ?? trainErrors[degree - 1]), tone: "train" },
      { label: "This row's chance", detail: `of ${quoted(classes[1], 12)}`, value: chance },
    ],
    figures: [
      {
        ...splitFigure(`The fit without row ${number}`, regression, without, { pickable: true }),
        span: 7,
        height: 340,
        picks: "row",
      },
      {
        title: `Leave-one-out error of logistic regression${isDone ? "" : ", so far"}`,
        controls: ["degree"],
        span: 5,
        height: 340,
        picks: "degree",
        warnings: worded(curve.warnings),
        chart: degreeCurve(
          regression,
          {
            cursor: degree,
            series: [
              { ys: trainErrors, tone: "train", label: "training" },
              { ys: errorsOf(curve), tone: "validation", label: "held out" },
            ],
          },
          errorDomain(regression, [...trainErrors, ...errorsOf(quick)], usual, Number(pointSe) / Number(usual)),
        ),
        working: () => candidateWorking(curve),
      },
    ],
    text: [
      `Leave-one-out hides each of the ${every} in turn. Nothing is random, and every fit sees nearly all the data.`,
      ...introductionTo(regression),
      `Fitted without row ${number}, it gives that ${noun} a chance of ${chance}, and so answers ${quoted(said)}. ${said === truth ? "That is right" : `That is a mistake, since it was ${quoted(truth)}`}.`,
    ],
    formulas: [tex`\text{CV}_{(n)} = \frac{1}{n} \sum_{i=1}^{n} I(y_i \ne \hat y_i)`],
    tries: [
      "Slide to the first row. Does the fit without it get it right?",
      "Would always giving the commoner answer make many more mistakes than this model does?",
    ],
  };
}

/**
 * The last step.
 * @param {Session} lab
 * @param {Regression} regression
 * @param {{ degree: number, share: number, isCounted: boolean }} state `share` of the rows have had their turn
 * @returns {Promise<import("../../walk/step.js").Showing>}
 */
export async function showClasses(lab, regression, { degree, share, isCounted }) {
  const { source, roles, rows, every, noun, drawn, write } = regression;
  const models = regression.models(degree);
  const [{ points, line }, { candidates }] = await Promise.all([
    splitFit(lab, regression, { models, seed: 0 }),
    lab.run("crossValidate", source, { ...roles, models, scheme: LOO, seed: 0, keep: ["runningErrors"] }),
  ]);
  const [{ error, foldErrors, runningErrors }] = candidates;
  const count = Math.round(share * rows);
  return {
    actLabels: ["Refit for every row", "Keep only the mistakes"],
    words: [
      `Here are the ${every}, placed by the chance that a model gives them. Right of the dashed line, it gives the upper answer. Leave-one-out must fit it ${whole(rows)} times.`,
      `Each ${noun} has now been answered by a model that never saw it. This kind of model has no shortcut, and must pay for every refit.`,
      `${whole(foldErrors.filter(Boolean).length)} of the ${whole(rows)} answers were wrong, so the error is ${write(error)}. The next lesson cuts the cost.`,
    ],
    spoken: `The ${noun}s in two bands, one for each answer. ${isCounted ? "Only the mistakes are left." : `${whole(count)} have had their turn.`}`,
    scene(stage) {
      const scatter = plot("data", stage, regression.axes);
      const shown = isCounted ? drawn.filter((row) => foldErrors[row]) : drawn;
      return [
        [scatter.axes, fitted("curve", scatter, line, lineLook(regression))],
        cloud("car", scatter, { ...points, drawn: shown }, (row) => (row < count ? HIDDEN : TRAINING)),
        count > 0 && headline(stage, `${whole(count)} fits`, write(runningErrors[count - 1]), { tone: "validation" }),
      ];
    },
  };
}
