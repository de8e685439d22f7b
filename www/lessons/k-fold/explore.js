import { foldMatrix } from "../../charts/fold-matrix.js";
import { candidateWorking, listWorking } from "../../charts/workings.js";
import { compared, counted, range, whole } from "../../text/format.js";
import { process, seed, slider, stream, toggle } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import {
  DEGREE,
  MOST_DRAWN,
  NEEDS,
  degreeCurve,
  errorDomain,
  introductionTo,
  ranked,
  regressionOf,
} from "../regression.js";
import { all, assignments, choices, errorsOf, foldWorking } from "../shared.js";
import { splitFigure, splitFit } from "../split-fit.js";
import { worded } from "../warnings.js";

/** @import { LessonTable } from "../../data/needs.js" */

const SHUFFLES = 9;
/** Folds times rows, which is the work of one shuffle. */
const MOST_WORK = 1e6;

/** @param {LessonTable} [table] */
function foldStops(table) {
  const { rows } = regressionOf(table);
  const some = [...range(2, 20), 28, 49, 98, 196].filter((k) => k < rows && k * rows <= MOST_WORK);
  return {
    values: rows <= MOST_DRAWN ? [...some, rows] : some,
    name: (/** @type {number} */ k) => (k === rows ? `n = ${k}` : String(k)),
  };
}

/** @param {import("../regression.js").Regression} regression Classes have no shortcut, so many rows would take long. */
const hasLeaveOneOut = ({ classes, rows }) => !classes || rows <= MOST_DRAWN;

/** @type {(table?: LessonTable) => number[]} */
const foldsOn = (table) => range(1, Math.max(...foldStops(table).values));

/**
 * @param {LessonTable} table
 * @param {import("../../../pkg/engine.js").CrossValidateResult} steady an estimate that no slider moves
 * @param {boolean} shuffle
 * @returns {number[][]}
 */
function domainsOn(table, steady, shuffle) {
  const [regression, errors] = [regressionOf(table), errorsOf(steady)];
  const [{ error, pointSe }] = steady.candidates;
  const withTraining = [...errors, ...steady.candidates.map((c) => c.trainError)];
  return [
    errorDomain(regression, withTraining, error, ((shuffle ? 2 : 5) * Number(pointSe)) / Number(error)),
    errorDomain(regression, errors, error, 12 / table.rows),
  ];
}

/**
 * What reshuffling does to the estimate.
 * @param {import("../../../pkg/engine.js").Candidate} own
 * @param {import("../../../pkg/engine.js").SeriesSummary} spread of the shuffles' estimates so far
 * @param {import("../../../pkg/engine.js").SeriesSummary} foldSpread of the single folds' errors
 * @param {{ k: number, degree: number, shuffle: boolean }} settings
 * @param {LessonTable} [table]
 */
function steadinessOf({ error }, { size, min, max }, foldSpread, { k, degree, shuffle }, table) {
  const { rows, noun, write, classes } = regressionOf(table);
  if (k === rows) return "Shuffling now changes nothing.";
  if (size < 2) return "The reshuffles have not finished.";
  const between = `over ${size} shuffles it lies between ${write(min)} and ${write(max)}`;
  const reason = degree > 3 && !classes ? " A flexible curve can run wild beyond its training rows." : "";
  if (!shuffle) {
    const place =
      compared(error, max, write) === "higher" ? "above" : compared(error, min, write) === "lower" ? "below" : "within";
    const order = table
      ? `Without a shuffle, each fold holds ${noun}s that are neighbours in the table.`
      : "The cars are listed by year, so without a shuffle each fold holds cars from neighbouring years.";
    return `${order} That estimate, ${write(error)}, is ${place} the range of ${size} shuffled ones, which lie between ${write(min)} and ${write(max)}.${place === "above" && Number(error) > 2 * Number(max) ? reason : ""}`;
  }
  const folds = `Single folds score from ${write(foldSpread.min)} to ${write(foldSpread.max)}.`;
  if (Number(max) < 1.1 * Number(min) || write(max) === "0") return `${folds} Their average is steady: ${between}.`;
  return `${folds} Here their average swings from one shuffle to the next: ${between}.${reason}`;
}

export default lesson({
  needs: NEEDS,
  controls: {
    k: { ...slider("Folds, k", foldStops().values, 10, foldStops().name), forTable: foldStops },
    fold: { ...process("Fold", foldsOn(), 1, ({ k }) => k), forTable: (table) => ({ values: foldsOn(table) }) },
    degree: DEGREE,
    shuffle: toggle("Shuffle rows", true),
    seed: seed(),
    rng: stream(),
  },

  async compute({ k, fold, degree, shuffle, seed, rng }, lab, table) {
    const regression = regressionOf(table);
    const { source, roles, rows, degrees, models } = regression;
    const common = { scheme: /** @type {const} */ ({ method: "kfold", k, shuffle }), seed, rng };
    const request = { ...roles, ...common, models: models(degrees) };
    const repeats = k === rows ? 1 : SHUFFLES;
    const data = await all({
      curve: lab.run("crossValidate", source, request),
      plan: lab.run("describeSplits", source, common),
      fitted: splitFit(lab, regression, { ...common, models: models(degree), split: fold - 1 }),
      steady: lab.run("crossValidate", source, {
        ...roles,
        models: request.models,
        scheme: hasLeaveOneOut(regression) ? { method: "loo" } : { method: "kfold", k: 10 },
        seed: 0,
      }),
      shuffles: lab.run("crossValidate", source, { ...request, scheme: { method: "kfold", k, repeats } }, true),
    });
    const { series } = await lab.run("summarize", null, {
      series: [data.shuffles.candidates[degree - 1].repeatErrors, data.curve.candidates[degree - 1].foldErrors],
    });
    const curve = ranked(regression, data.curve);
    return { ...data, curve, spread: series[0], foldSpread: series[1], folds: assignments(lab, source, common) };
  },

  view({ curve, plan, fitted, steady, shuffles, spread, foldSpread, folds }, { k, fold, degree, shuffle }, table) {
    const regression = regressionOf(table);
    const { rows, noun, every, degrees, write } = regression;
    const loo = hasLeaveOneOut(regression) ? errorsOf(steady) : undefined;
    const [wide, close] = table
      ? domainsOn(table, steady, shuffle)
      : [
          [15, shuffle ? 28 : 50],
          [18, 25],
        ];
    const own = curve.candidates[degree - 1];
    const simplest =
      curve.oneSe === curve.best
        ? `no simpler one ${curve.best === 0 ? "is on offer" : "is within one standard error of it"}`
        : `degree ${Number(curve.oneSe) + 1} is the simplest within one standard error of it`;
    const reshuffled = range(0, spread.size - 1).map((repeat) =>
      shuffles.candidates.map(({ repeatErrors }) => repeatErrors[repeat]),
    );
    const isInOrder = !shuffle && k < rows;
    /** @type {import("../../charts/error-curve.js").Series} */
    const inOrder = {
      ys: errorsOf(curve),
      tone: "b",
      label: "in order",
      marks: [{ index: degree - 1, label: write(own.error) }],
    };
    return {
      answer: `Yes, by taking turns. ${k} folds put the error of degree ${degree} at ${write(own.error)}. Degree ${Number(curve.best) + 1} scores lowest, and ${simplest}.`,
      stats: [
        { label: "Cross-validated error", value: write(own.error), tone: "validation" },
        { label: "Standard error", value: write(own.se) },
        { label: "Training error", value: write(own.trainError), tone: "train" },
        ...(loo ? [...new Set([...degrees.slice(0, 2), degree])] : []).map((d) => ({
          label: `Leave-one-out, degree ${d}`,
          value: write(loo?.[d - 1]),
        })),
      ],
      figures: [
        {
          title: "Which rows each fold holds out, and its error",
          height: 250,
          picks: "fold",
          warnings: worded(curve.warnings),
          data: folds,
          chart: foldMatrix({ plan, current: fold, notes: own.foldErrors.map((error) => write(error, 1)) }),
          working: () => foldWorking(curve, degree - 1),
        },
        {
          ...splitFigure(`Fold ${fold}: the degree-${degree} fit and its held-out residuals`, regression, fitted),
          height: 250,
        },
        {
          title: "Error by degree, with one standard error",
          controls: ["k", "degree", "shuffle", "seed"],
          height: 250,
          picks: "degree",
          chart: degreeCurve(
            regression,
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
            wide,
          ),
          working: () => candidateWorking(curve),
        },
        {
          title:
            k === rows
              ? "Every shuffle is leave-one-out"
              : `${counted(spread.size, "shuffle")}${loo ? " against leave-one-out" : ""}`,
          controls: ["k", "degree", "shuffle", "seed"],
          height: 250,
          picks: "degree",
          chart: degreeCurve(
            regression,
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
                ...(loo ? [/** @type {const} */ ({ ys: loo, tone: "truth", style: "dash", label: "k = n" })] : []),
                ...(isInOrder ? [inOrder] : []),
              ],
            },
            close,
          ),
          working: () =>
            listWorking(
              [
                "degree",
                ...(loo ? ["leave-one-out"] : []),
                ...reshuffled.map((_, i) => `shuffle ${i + 1}`),
                ...(isInOrder ? ["in order"] : []),
              ],
              [...(loo ? [loo] : []), ...reshuffled, ...(isInOrder ? [inOrder.ys] : [])],
            ),
        },
      ],
      text: [
        `The ${every} are ${shuffle ? "dealt" : "cut"} into ${k} folds. Each fold is held out once, while a ${regression.model} is fitted to the others. Fold ${fold} holds ${whole(curve.testSizes[fold - 1])} of them and scores ${write(own.foldErrors[fold - 1])}; pooling all the folds gives ${write(own.error)}.`,
        `${steadinessOf(own, spread, foldSpread, { k, degree, shuffle }, table)} With as many folds as rows, this is leave-one-out${loo ? `, which gives ${write(loo[degree - 1])}` : ""}.`,
        ...introductionTo(regression),
        `The standard error here is a rough guide to the luck of which ${noun}s are in the data, which no reshuffle removes. It comes from the spread between folds, and is only a rule of thumb, since the folds reuse the same rows.`,
      ],
      formulas: regression.classes && [tex`\text{CV}_{(k)} = \sum_{j=1}^{k} \frac{n_j}{n} \, \text{Err}_j`],
      tries: table && [
        `Slide k upwards from 2. Do the shuffles close in on ${loo ? "leave-one-out" : "each other"}?`,
        "With two folds, turn shuffling off. If the error jumps, the order of the rows matters. Does it here?",
      ],
    };
  },
  formulas: [tex`\text{CV}_{(k)} = \sum_{j=1}^{k} \frac{n_j}{n} \, \text{MSE}_j`],
  tries: [
    "Slide k from 2 up to n, and watch the shuffles close in on leave-one-out.",
    "With two folds, turn shuffling off. The cars are listed by year; why does the error jump?",
  ],
});
