import { minIndex, quantile } from "d3-array";
import { listWorking } from "../../charts/workings.js";
import { compared, range, whole } from "../../text/format.js";
import { process, seed, stream } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { DEGREE, NEEDS, degreeCurve, errorDomain, introductionTo, regressionOf } from "../regression.js";
import { all } from "../shared.js";
import { splitFigure, splitFit } from "../split-fit.js";
import { worded } from "../warnings.js";

export const SPLITS = range(1, 10);
const PLAY = "Play through the splits. Does the lowest point stay at one degree?";

/**
 * Whether the splits' scores are within a twentieth.
 * @type {(spread: import("../../../pkg/engine.js").SeriesSummary, write: (error: number | null) => string) => boolean}
 */
export const isSteady = ({ min, max }, write) => Number(max) <= 1.05 * Number(min) || write(max) === "0";

/**
 * @param {import("../regression.js").Regression} regression
 * @param {import("../../../pkg/engine.js").CrossValidateResult} curves
 * @returns {number[]}
 */
export function domainOn(regression, { candidates }) {
  const errors = candidates.flatMap(({ foldErrors }) => foldErrors);
  return errorDomain(regression, errors, quantile(candidates[0].foldErrors, 0.75), 2 / regression.rows);
}

/**
 * @param {import("../../settings/settings.js").Settings} settings
 * @param {import("../../engine/session.js").Session} lab
 * @param {import("../../data/needs.js").LessonTable | undefined} table
 */
export async function compute({ split, degree, seed, rng }, lab, table) {
  const regression = regressionOf(table);
  const { source, roles, rows, degrees, models } = regression;
  const common = {
    scheme: /** @type {const} */ ({ method: "monteCarlo", test: Math.floor(rows / 2), repeats: SPLITS.length }),
    seed,
    rng,
  };
  const { curves, fitted } = await all({
    curves: lab.run("crossValidate", source, { ...roles, ...common, models: models(degrees) }),
    fitted: splitFit(lab, regression, { ...common, models: models(degree), split: split - 1 }),
  });
  const { series } = await lab.run("summarize", null, { series: [curves.candidates[degree - 1].foldErrors] });
  return { curves, fitted, spread: series[0] };
}

/**
 * Ends where the subject of a further sentence stands.
 * @type {(curves: (number | null)[][], regression: import("../regression.js").Regression) => string}
 */
function agreementOf(curves, { isCurve, write }) {
  const wins = curves.filter(([first, second]) => compared(second, first, write) === "lower").length;
  const [second, first] = isCurve ? ["parabola", "straight line"] : ["degree-2 model", "degree-1 model"];
  return wins === curves.length
    ? `The curves agree on the broad lesson: a ${second} beats a ${first} on all ${wins} splits. They`
    : `A ${second} beats a ${first} on ${wins || "none"} of the ${curves.length} splits. The curves`;
}

export default lesson({
  needs: NEEDS,
  cover: 1,
  controls: { split: process("Split", SPLITS, 1), degree: DEGREE, seed: seed(), rng: stream() },

  compute,

  view({ curves, fitted, spread }, { split, degree }, table) {
    const regression = regressionOf(table);
    const { noun, every, degrees, write, classes } = regression;
    const curveOf = (/** @type {number} */ split) => curves.candidates.map(({ foldErrors }) => foldErrors[split - 1]);
    const own = curveOf(split);
    const winners = new Set(SPLITS.map((other) => minIndex(curveOf(other))));
    const [ends, sd] = [`${write(spread.min)} to ${write(spread.max)}`, write(spread.sd)];
    const disagreement =
      write(spread.max) === "0"
        ? `all reach 0 at degree ${degree}, which ${classes ? "gets every hidden one right" : `fits these ${noun}s exactly`}`
        : `${isSteady(spread, write) ? "differ a little" : "disagree"} on the level, with an SD of ${sd} at degree ${degree}, ${winners.size > 1 ? "and on which degree is best" : "though all favour the same degree"}`;
    const comparison =
      degrees.length > 1
        ? `${agreementOf(SPLITS.map(curveOf), regression)} ${disagreement}.`
        : `The splits' errors have an SD of ${sd}.`;
    const model = `Over ${SPLITS.length} splits, the same degree-${degree} model scores`;
    const hidden = curves.testSizes[0];
    return {
      answer: isSteady(spread, write)
        ? `Quite far, on this table. ${model} from ${ends}.`
        : `Not far. ${model} anywhere from ${ends}.`,
      stats: [...new Set([...degrees.slice(0, 3), degree])].map((d) => ({
        label: `Degree ${d}`,
        detail: "error",
        value: write(own[d - 1]),
        tone: "validation",
      })),
      figures: [
        {
          ...splitFigure(`Split ${split}: the degree-${degree} fit and what it missed`, regression, fitted),
          height: 380,
        },
        {
          title: `Validation error on each of ${SPLITS.length} splits`,
          height: 380,
          picks: "degree",
          warnings: worded(curves.warnings),
          chart: degreeCurve(
            regression,
            {
              cursor: degree,
              series: [
                ...SPLITS.map((other) => /** @type {const} */ ({ ys: curveOf(other), tone: "muted", style: "faint" })),
                { ys: own, tone: "validation", label: `split ${split}` },
              ],
            },
            table ? domainOn(regression, curves) : [14, 30],
          ),
          working: () => ({
            ...listWorking(["degree", ...SPLITS.map((other) => `split ${other}`)], SPLITS.map(curveOf)),
            note: `Split ${split}, degree ${degree}: ${(classes ? whole : write)(Number(own[degree - 1]) * hidden, 1)} / ${whole(hidden)} = ${write(own[degree - 1])}.`,
          }),
        },
      ],
      text: [
        `The simplest honest test hides some rows. Of ${every}, ${whole(hidden)} are drawn at random for validation. A ${regression.model} is fitted to the rest, and scored on the hidden ones. That score is a mean of their losses, so by the law of large numbers it closes in on the fit's true error as more rows are hidden.`,
        ...introductionTo(regression),
        `${comparison} Each model also learns from only half the ${noun}s, so it tends to look worse than a fit to all of them.`,
      ],
      formulas: classes && [tex`\text{Err} = \frac{1}{m} \sum_{i \in \text{validation}} I(y_i \ne \hat y_i)`],
      tries: table && [PLAY, "Raise the degree, or add a column under From. Do the splits agree more, or less?"],
    };
  },
  formulas: [tex`\text{MSE} = \frac{1}{m} \sum_{i \in \text{validation}} (y_i - \hat f(x_i))^2`],
  tries: [
    PLAY,
    "To match chapter 5 of the textbook An Introduction to Statistical Learning, choose Python with seed 0, or R with seed 1.",
  ],
});
