import { minIndex } from "d3-array";
import { compared, fixed, range } from "../../format.js";
import { degree, process, seed, stream } from "../../settings.js";
import { lesson, tex } from "../lesson.js";
import { AUTO, DEGREES, MPG, all, autoFigure, autoFit, degreeCurve, listWorking, polynomials } from "../shared.js";
import { worded } from "../warnings.js";

const SPLITS = range(1, 10);

export default lesson({
  cover: 1,
  controls: { split: process("Split", SPLITS, 1), degree: degree(2), seed: seed(), rng: stream() },

  async compute({ split, degree, seed, rng }, lab) {
    const common = {
      scheme: /** @type {const} */ ({ method: "monteCarlo", test: 196, repeats: SPLITS.length }),
      seed,
      rng,
    };
    const { curves, fitted } = await all({
      curves: lab.run("crossValidate", AUTO, { ...MPG, ...common, models: polynomials(DEGREES) }),
      fitted: autoFit(lab, { ...common, models: polynomials(degree), split: split - 1 }),
    });
    const { series } = await lab.run("summarize", null, { series: [curves.candidates[degree - 1].foldErrors] });
    return { curves, fitted, spread: series[0] };
  },

  view({ curves, fitted, spread }, { split, degree }) {
    const curveOf = (/** @type {number} */ split) => curves.candidates.map(({ foldErrors }) => foldErrors[split - 1]);
    const own = curveOf(split);
    const parabolaWins = SPLITS.map(curveOf).filter(([line, parabola]) => compared(parabola, line, fixed) === "lower");
    const agreement =
      parabolaWins.length === SPLITS.length
        ? `The curves agree on the broad lesson: a parabola beats a straight line on all ${SPLITS.length} splits. They disagree`
        : `A parabola beats a straight line on ${parabolaWins.length} of the ${SPLITS.length} splits. The curves disagree`;
    const winners = new Set(SPLITS.map((other) => minIndex(curveOf(other))));
    return {
      answer: `Not far. Over ${SPLITS.length} splits, the same degree-${degree} model scores anywhere from ${fixed(spread.min)} to ${fixed(spread.max)}.`,
      stats: [...new Set([1, 2, 3, degree])].map((d) => ({
        label: `Degree ${d}`,
        detail: "error",
        value: fixed(own[d - 1]),
        tone: "validation",
      })),
      figures: [
        { ...autoFigure(`Split ${split}: the degree-${degree} fit and what it missed`, fitted), height: 380 },
        {
          title: `Validation error on each of ${SPLITS.length} splits`,
          height: 380,
          picks: "degree",
          warnings: worded(curves.warnings),
          chart: degreeCurve(
            {
              cursor: degree,
              series: [
                ...SPLITS.map((other) => /** @type {const} */ ({ ys: curveOf(other), tone: "muted", style: "faint" })),
                { ys: own, tone: "validation", label: `split ${split}` },
              ],
            },
            [14, 30],
          ),
          working: () => ({
            ...listWorking(["degree", ...SPLITS.map((other) => `split ${other}`)], SPLITS.map(curveOf)),
            note: `Split ${split}, degree ${degree}: ${fixed(Number(own[degree - 1]) * curves.testSizes[0], 1)} / ${curves.testSizes[0]} = ${fixed(own[degree - 1])}.`,
          }),
        },
      ],
      text: [
        `The simplest honest test hides some rows. Of ${curves.rows} cars, ${curves.testSizes[0]} are drawn at random for validation. A polynomial is fitted to the rest, and scored on the hidden ones.`,
        `${agreement} on the level, with an SD of ${fixed(spread.sd)} at degree ${degree}, ${winners.size > 1 ? "and on which degree is best" : "though all favour the same degree"}. Each model also learns from only half the cars, so it tends to look worse than a fit to all of them.`,
      ],
    };
  },
  formulas: [tex`\text{MSE} = \frac{1}{m} \sum_{i \in \text{validation}} (y_i - \hat f(x_i))^2`],
  tries: [
    "Play through the splits. Does the lowest point stay at one degree?",
    "To match chapter 5 of the textbook An Introduction to Statistical Learning, choose Python with seed 0, or R with seed 1.",
  ],
});
