import { foldMatrix } from "../../charts/fold-matrix.js";
import { fixed, range } from "../../format.js";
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

const ROWS = 392;
const SHUFFLES = 9;

export default lesson({
  title: "k-fold cross-validation",
  question: "Can every row be used both to train and to test?",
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
    const data = await all({
      curve: lab.run("crossValidate", AUTO, request),
      plan: lab.run("describeSplits", AUTO, common),
      fitted: autoFit(lab, { ...common, models: polynomials(degree), split: fold - 1 }),
      loo: lab.run("crossValidate", AUTO, { ...MPG, models: request.models, scheme: { method: "loo" }, seed: 0 }),
      shuffles: lab.run("crossValidate", AUTO, { ...request, scheme: { method: "kfold", k, repeats: SHUFFLES } }, true),
    });
    const { series } = await lab.run("summarize", null, {
      series: [data.shuffles.candidates[degree - 1].repeatErrors],
    });
    return { ...data, spread: series[0], folds: assignments(lab, AUTO, common) };
  },

  view({ curve, plan, fitted, loo, shuffles, spread, folds }, { k, fold, degree }) {
    const own = curve.candidates[degree - 1];
    const between = `over ${spread.size} shuffles it lies between ${fixed(spread.min)} and ${fixed(spread.max)}.`;
    const steadiness =
      k === ROWS
        ? "Shuffling now changes nothing."
        : Number(spread.max) < 1.2 * Number(spread.min)
          ? `Single folds disagree, but their average is steady: ${between}`
          : `Here even the average swings, because a flexible curve can run wild beyond its training rows: ${between}`;
    const reshuffled = range(0, SHUFFLES - 1).map((repeat) =>
      shuffles.candidates.map(({ repeatErrors }) => repeatErrors[repeat]),
    );
    return {
      answer: `Yes, by taking turns. ${k} folds put the error of degree ${degree} at ${fixed(own.error)}. Degree ${Number(curve.best) + 1} scores lowest, and degree ${Number(curve.oneSe) + 1} is the simplest within one standard error of it.`,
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
          warnings: curve.warnings,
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
            [15, Number(curve.candidates[0].error) > 26 ? 50 : 28],
          ),
          working: () => candidateWorking(curve),
        },
        {
          title: `${SHUFFLES} shuffles against leave-one-out`,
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
                      label: i === 0 ? `${k}-fold` : undefined,
                    }),
                ),
                { ys: errorsOf(loo), tone: "truth", style: "dash", label: "k = n" },
              ],
            },
            [18, 25],
          ),
          working: () =>
            listWorking(
              ["degree", "leave-one-out", ...reshuffled.map((_, i) => `shuffle ${i + 1}`)],
              [errorsOf(loo), ...reshuffled],
            ),
        },
      ],
      text: [
        `The ${curve.rows} cars are dealt into ${k} folds. Each fold is held out once, while a polynomial is fitted to the others. Fold ${fold} holds ${curve.testSizes[fold - 1]} of them and scores ${fixed(own.foldErrors[fold - 1])}; pooling all the folds gives ${fixed(own.error)}.`,
        `${steadiness} With as many folds as rows, this is leave-one-out, which gives ${fixed(loo.candidates[degree - 1].error)}.`,
        "The standard error here is a rough guide to the luck of which cars are in the data, which no reshuffle removes. It comes from the spread between folds, and is only a rule of thumb, since the folds reuse the same rows.",
      ],
    };
  },
  formulas: [tex`\text{CV}_{(k)} = \sum_{j=1}^{k} \frac{n_j}{n} \, \text{MSE}_j`],
  tries: [
    "Slide k from 2 up to n, and watch the shuffles close in on leave-one-out.",
    "Turn shuffling off. The cars are listed by year; why does the error jump?",
  ],
});
