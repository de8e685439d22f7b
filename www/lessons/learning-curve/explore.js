import { errorCurve } from "../../charts/error-curve.js";
import { extent } from "../../charts/frame.js";
import { scatter } from "../../charts/scatter.js";
import { simulated } from "../../engine/sources.js";
import { compared, counted, fixed } from "../../text/format.js";
import { process, seed, slider } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { all } from "../shared.js";
import { worded } from "../warnings.js";
import { WAYS, lineAndTree, placesOf, populationOf, trueCurves } from "./world.js";

/** @import { Figure } from "../lesson.js" */

export const ROWS = [20, 30, 40, 60, 80, 120, 160];
/** Half and twice each of those are here. */
export const SIZES = [10, 15, ...ROWS, 240, 320];
/** Of the rows that 10-fold trains on. */
const SHARES = [0.25, 0.35, 0.5, 0.7, 1];
const ERROR = "mean squared error";

/** @type {(noise: number) => number[]} Fixed while the rows or the leaves change. */
const errorRange = (noise) => [0, 3 + 2 * noise ** 2];

/** @type {(places: Awaited<ReturnType<typeof placesOf>>, n: number) => Figure} */
function placesFigure({ sizes, truth, ways, datasets }, n) {
  const ses = ways.map(({ sd }) => (sd === null ? null : sd / Math.sqrt(datasets)));

  return {
    title: `Where estimators land on the tree's curve: the mean of ${counted(datasets, "sample")}`,
    note: "Bars are one standard error each way: the luck that is left in each mean.",
    chart: errorCurve({
      x: { label: "different rows that each fit sees", domain: [0.42 * n, 1.04 * n], ticks: sizes },
      y: { label: ERROR, domain: extent(truth, 0.45) },
      xs: sizes,
      levels: [{ at: truth[3], label: `all ${n}` }],
      series: [
        { ys: truth, tone: "test", style: "plain" },
        ...WAYS.map(({ name, tone }, i) => ({
          ys: WAYS.map((_, j) => (i === j ? ways[i].mean : null)),
          ses,
          tone,
          marks: [{ index: i, label: name }],
        })),
      ],
    }),
    working: () => ({
      head: ["estimator", "rows", "true error at those rows", "mean estimate", "SE"],
      rows: WAYS.map(({ name }, i) => [name, sizes[i], truth[i], ways[i].mean, ses[i]]),
    }),
  };
}

export default lesson({
  cover: 1,
  controls: {
    n: process("Rows", ROWS, 40),
    leaves: slider("Leaves", [3, 4, 6, 8, 12, 16], 8),
    noise: slider("Noise (SD)", [1, 1.5, 2, 2.5, 3], 2),
    seed: seed(4),
  },

  compute(world, lab) {
    const { n, leaves, noise, seed } = world;
    const source = simulated({ population: populationOf(noise), n, seed });
    const request = { target: "y", features: ["x"], models: lineAndTree(leaves), seed };
    return all({
      data: lab.run("columns", source, { names: ["x", "y"] }),
      fit: lab.run("predict", source, { ...request, grid: { points: 200, ranges: [[0, 1]] } }),
      own: lab.run("learningCurve", source, {
        ...request,
        scheme: { method: "kfold", k: 10, repeats: 10 },
        sizes: SHARES,
      }),
      curves: trueCurves(lab, world, SIZES, true),
      places: placesOf(lab, world, true),
    });
  },

  view({ data, fit, own, curves: [line, tree], places }, { n, leaves, noise }) {
    const [now, doubled] = [n, 2 * n].map((size) => SIZES.indexOf(size));
    const change = (/** @type {typeof line} */ { truth }) => `from ${fixed(truth[now])} to ${fixed(truth[doubled])}`;
    const leader = {
      lower: "the tree has the lower true error",
      same: "line and tree have the same true error",
      higher: "the line has the lower true error",
    }[compared(tree.truth[now], line.truth[now], fixed)];
    const [half, bag, most] = WAYS.map((_, i) => `${places.sizes[i]} rows, where it is ${fixed(places.truth[i])}`);

    return {
      answer: `With ${n} rows, ${leader} on average. Doubling the rows takes the tree's ${change(tree)}, and the line's ${change(line)}.`,
      stats: [
        { label: "Tree's true error", value: fixed(tree.truth[now]), tone: "test" },
        { label: "Tree's training error", value: fixed(tree.training[now]), tone: "train" },
        { label: "Line's true error", value: fixed(line.truth[now]) },
        { label: "Line's training error", value: fixed(line.training[now]) },
        { label: "Noise's variance", value: fixed(tree.floor) },
      ],
      figures: [
        {
          title: `One sample of ${n} rows, and its two fits`,
          span: 5,
          chart: scatter({
            x: { label: "x", domain: [0, 1] },
            y: { label: "y", domain: [2 - 3 * noise, 10 + 3 * noise] },
            xs: data.x,
            ys: data.y,
            key: [
              { label: "line", tone: "muted", shape: "line" },
              { label: `tree of up to ${leaves} leaves`, tone: "test", shape: "line" },
            ],
            curves: fit.candidates.map(({ grid }, i) => ({ xs: fit.axes[0], ys: grid, tone: i ? "test" : "muted" })),
          }),
          working: () => ({
            head: ["x", "y", "line", "tree"],
            rows: data.x.map((x, row) => [x, data.y[row], ...fit.candidates.map(({ fitted }) => fitted[row])]),
          }),
        },
        {
          title: `Learning curves: the mean of ${counted(tree.samples, "sample")} at each size`,
          span: 7,
          picks: "n",
          chart: errorCurve({
            x: { label: "training rows", domain: [9, 350], log: true, ticks: [10, 20, 40, 80, 160, 320] },
            y: { label: ERROR, domain: errorRange(noise) },
            xs: SIZES,
            picks: SIZES.map((size) => Math.max(ROWS[0], Math.min(size, ROWS[ROWS.length - 1]))),
            cursor: n,
            levels: [{ at: tree.floor, label: "noise" }],
            series: [
              { ys: line.training, tone: "muted", style: "dash", label: "line, training" },
              { ys: line.truth, tone: "muted", label: "line, true" },
              { ys: tree.training, tone: "train", style: "dash", label: "tree, training" },
              { ys: tree.truth, tone: "test", label: "tree, true" },
            ],
          }),
          working: () => ({
            head: ["rows", "line, true", "line, training", "tree, true", "tree, training"],
            rows: SIZES.map((size, i) => [size, line.truth[i], line.training[i], tree.truth[i], tree.training[i]]),
          }),
        },
        { ...placesFigure(places, n), span: 7, height: 260 },
        {
          title: "What 10-fold can draw from the one sample",
          span: 5,
          height: 260,
          warnings: worded(own.warnings),
          chart: errorCurve({
            x: { label: "training rows", domain: [0.15 * n, 0.95 * n], ticks: own.sizes },
            y: {
              label: ERROR,
              domain: extent(
                own.candidates.flatMap(({ errors }) => errors),
                0.4,
              ),
            },
            xs: own.sizes,
            series: [
              { ys: own.candidates[0].errors, tone: "muted", label: "line" },
              { ys: own.candidates[1].errors, tone: "validation", label: "tree" },
            ],
          }),
          working: () => ({
            head: ["rows", "line", "tree"],
            rows: own.sizes.map((size, i) => [size, ...own.candidates.map(({ errors }) => errors[i])]),
          }),
        },
      ],
      text: [
        `The rows come from a known curve plus noise, so every fit's true error can be worked out. At ${n} rows, the gap from training error up to true error is about ${fixed(tree.truth[now] - tree.training[now], 1)} for the tree, and ${fixed(line.truth[now] - line.training[now], 1)} for the line. More rows close that gap, and no more: they cannot bend the line, or take a true error below the noise.`,
        `These three estimators score fits that saw fewer than ${n} rows. On average, a hold-out of half the rows reports the tree's curve at ${half}. 10-fold reports it at ${most}. The bootstrap's out-of-bag error belongs near ${bag}. But copies in a resample also sway a fit, so it can lie higher.`,
        "With real data we have only the last figure, made by fitting on part of each training set. It carries the luck of one sample, so it can rank line and tree differently from the averages above. It also stops short of the rows that we have. A curve that is still falling at its end hints that more rows would help.",
      ],
    };
  },
  formulas: [tex`E\left[ \text{CV}_{(k)} \right] = \text{Err}\left( n - \tfrac{n}{k} \right)`],
  tries: [
    "Turn the noise up, and then down. How many rows does the tree need to overtake the line?",
    "Give the tree 3 leaves, and then 16. Which has more to gain from further rows?",
  ],
});
