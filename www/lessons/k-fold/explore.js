import { foldMatrix } from "../../charts/fold-matrix.js";
import { compared, counted, fixed, range } from "../../format.js";
import { degree, process, seed, slider, stream, toggle } from "../../settings.js";
import { lesson, tex } from "../lesson.js";
import {
  AUTO,
  DEGREES,
  MPG,
  all,
  assignments,
  autoFigure,
  autoFit,
  candidateWorking,
  choices,
  degreeCurve,
  errorsOf,
  foldWorking,
  listWorking,
  polynomials,
} from "../shared.js";
import { worded } from "../warnings.js";

const ROWS = 392;
const SHUFFLES = 9;

/**
 * What reshuffling does to the estimate.
 * @param {import("../../../pkg/engine.js").Candidate} own
 * @param {import("../../../pkg/engine.js").SeriesSummary} spread of the shuffles' estimates so far
 * @param {import("../../../pkg/engine.js").SeriesSummary} foldSpread of the single folds' errors
 * @param {{ k: number, degree: number, shuffle: boolean }} settings
 */
function steadinessOf({ error }, { size, min, max }, foldSpread, { k, degree, shuffle }) {
  if (k === ROWS) return "Shuffling now changes nothing.";
  if (size < 2) return "The reshuffles are still running.";
  const between = `over ${size} shuffles it lies between ${fixed(min)} and ${fixed(max)}`;
  const reason = degree > 3 ? " A flexible curve can run wild beyond its training rows." : "";
  if (!shuffle) {
    const place =
      compared(error, max, fixed) === "higher" ? "above" : compared(error, min, fixed) === "lower" ? "below" : "within";
    return `The cars are listed by year, so without a shuffle each fold holds cars from neighbouring years. That estimate, ${fixed(error)}, is ${place} the range of ${size} shuffled ones, which lie between ${fixed(min)} and ${fixed(max)}.${Number(error) > 2 * Number(max) ? reason : ""}`;
  }
  const folds = `Single folds score from ${fixed(foldSpread.min)} to ${fixed(foldSpread.max)}.`;
  if (Number(max) < 1.1 * Number(min)) return `${folds} Their average is steady: ${between}.`;
  return `${folds} Here their average swings from one shuffle to the next: ${between}.${reason}`;
}

export default lesson({
  controls: {
    k: slider("Folds, k", [...range(2, 20), 28, 49, 98, 196, ROWS], 10, (k) => (k === ROWS ? `n = ${k}` : String(k))),
    fold: process("Fold", range(1, ROWS), 1, ({ k }) => k),
    degree: degree(2),
    shuffle: toggle("Shuffle rows", true),
    seed: seed(),
    rng: stream(),
  },

  async compute({ k, fold, degree, shuffle, seed, rng }, lab) {
    const common = { scheme: /** @type {const} */ ({ method: "kfold", k, shuffle }), seed, rng };
    const request = { ...MPG, ...common, models: polynomials(DEGREES) };
    const repeats = k === ROWS ? 1 : SHUFFLES;
    const data = await all({
      curve: lab.run("crossValidate", AUTO, request),
      plan: lab.run("describeSplits", AUTO, common),
      fitted: autoFit(lab, { ...common, models: polynomials(degree), split: fold - 1 }),
      loo: lab.run("crossValidate", AUTO, { ...MPG, models: request.models, scheme: { method: "loo" }, seed: 0 }),
      shuffles: lab.run("crossValidate", AUTO, { ...request, scheme: { method: "kfold", k, repeats } }, true),
    });
    const { series } = await lab.run("summarize", null, {
      series: [data.shuffles.candidates[degree - 1].repeatErrors, data.curve.candidates[degree - 1].foldErrors],
    });
    return { ...data, spread: series[0], foldSpread: series[1], folds: assignments(lab, AUTO, common) };
  },

  view({ curve, plan, fitted, loo, shuffles, spread, foldSpread, folds }, { k, fold, degree, shuffle }) {
    const own = curve.candidates[degree - 1];
    const simplest =
      curve.oneSe === curve.best
        ? "no simpler one is within one standard error of it"
        : `degree ${Number(curve.oneSe) + 1} is the simplest within one standard error of it`;
    const reshuffled = range(0, spread.size - 1).map((repeat) =>
      shuffles.candidates.map(({ repeatErrors }) => repeatErrors[repeat]),
    );
    const isInOrder = !shuffle && k < ROWS;
    /** @type {import("../../charts/error-curve.js").Series} */
    const inOrder = {
      ys: errorsOf(curve),
      tone: "b",
      label: "in order",
      marks: [{ index: degree - 1, label: fixed(own.error) }],
    };
    return {
      answer: `Yes, by taking turns. ${k} folds put the error of degree ${degree} at ${fixed(own.error)}. Degree ${Number(curve.best) + 1} scores lowest, and ${simplest}.`,
      stats: [
        { label: "Cross-validated error", value: fixed(own.error), tone: "validation" },
        { label: "Standard error", value: fixed(own.se) },
        { label: "Training error", value: fixed(own.trainError), tone: "train" },
        ...[...new Set([1, 2, degree])].map((d) => ({
          label: `Leave-one-out, degree ${d}`,
          value: fixed(loo.candidates[d - 1].error),
        })),
      ],
      figures: [
        {
          title: "Which rows each fold holds out, and its error",
          height: 250,
          picks: "fold",
          warnings: worded(curve.warnings),
          data: folds,
          chart: foldMatrix({ plan, current: fold, notes: own.foldErrors.map((error) => fixed(error, 1)) }),
          working: () => foldWorking(curve, degree - 1),
        },
        { ...autoFigure(`Fold ${fold}: the degree-${degree} fit and its held-out residuals`, fitted), height: 250 },
        {
          title: "Error by degree, with one standard error",
          height: 250,
          picks: "degree",
          chart: degreeCurve(
            {
              cursor: degree,
              series: [
                { ys: curve.candidates.map((c) => c.trainError), tone: "train", label: "training" },
                {
                  ys: errorsOf(curve),
                  ses: curve.candidates.map((c) => c.se),
                  tone: "validation",
                  label: `${k}-fold`,
                  marks: choices(curve),
                },
              ],
            },
            [15, shuffle ? 28 : 50],
          ),
          working: () => candidateWorking(curve),
        },
        {
          title:
            k === ROWS ? "Every shuffle is leave-one-out" : `${counted(spread.size, "shuffle")} against leave-one-out`,
          height: 250,
          picks: "degree",
          chart: degreeCurve(
            {
              cursor: degree,
              series: [
                ...reshuffled.map(
                  (ys, i) =>
                    /** @type {const} */ ({
                      ys,
                      tone: "validation",
                      style: "faint",
                      label: i > 0 ? undefined : isInOrder ? "shuffled" : `${k}-fold`,
                    }),
                ),
                { ys: errorsOf(loo), tone: "truth", style: "dash", label: "k = n" },
                ...(isInOrder ? [inOrder] : []),
              ],
            },
            [18, 25],
          ),
          working: () =>
            listWorking(
              [
                "degree",
                "leave-one-out",
                ...reshuffled.map((_, i) => `shuffle ${i + 1}`),
                ...(isInOrder ? ["in order"] : []),
              ],
              [errorsOf(loo), ...reshuffled, ...(isInOrder ? [inOrder.ys] : [])],
            ),
        },
      ],
      text: [
        `The ${curve.rows} cars are ${shuffle ? "dealt" : "cut"} into ${k} folds. Each fold is held out once, while a polynomial is fitted to the others. Fold ${fold} holds ${curve.testSizes[fold - 1]} of them and scores ${fixed(own.foldErrors[fold - 1])}; pooling all the folds gives ${fixed(own.error)}.`,
        `${steadinessOf(own, spread, foldSpread, { k, degree, shuffle })} With as many folds as rows, this is leave-one-out, which gives ${fixed(loo.candidates[degree - 1].error)}.`,
        "The standard error here is a rough guide to the luck of which cars are in the data, which no reshuffle removes. It comes from the spread between folds, and is only a rule of thumb, since the folds reuse the same rows.",
      ],
    };
  },
  formulas: [tex`\text{CV}_{(k)} = \sum_{j=1}^{k} \frac{n_j}{n} \, \text{MSE}_j`],
  tries: [
    "Slide k from 2 up to n, and watch the shuffles close in on leave-one-out.",
    "With two folds, turn shuffling off. The cars are listed by year; why does the error jump?",
  ],
});
