import { errorCurve } from "../../charts/error-curve.js";
import { plane } from "../../charts/scatter.js";
import { example } from "../../engine/sources.js";
import { percent } from "../../format.js";
import { process, seed, slider } from "../../settings.js";
import { lesson, tex } from "../lesson.js";
import { all, candidateWorking, errorsOf, foldWorking } from "../shared.js";

export const LEAVES = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192];
const OJ = example("OJ");
const features = ["LoyalCH", "PriceDiff"];

/** @param {import("../../../pkg/engine.js").CrossValidateResult} curve Where the plateau starts and ends, as places in LEAVES. */
export function plateauOf(curve) {
  const best = curve.candidates[curve.best ?? 0];
  const isNearBest = (/** @type {number | null} */ error) => Number(error) <= Number(best.error) + Number(best.pointSe);
  return [errorsOf(curve).findIndex(isNearBest), errorsOf(curve).findLastIndex(isNearBest) + 1];
}

export default lesson({
  title: "Overfitting",
  question: "Does a bigger tree predict better?",
  controls: {
    leaves: process("Leaves", LEAVES, 8),
    splits: slider("Splits averaged", [1, 2, 5, 10, 20], 10),
    seed: seed(),
  },

  compute({ leaves, splits, seed }, lab) {
    const common = {
      target: "Purchase",
      features,
      scheme: /** @type {const} */ ({ method: "monteCarlo", test: 0.3, repeats: splits }),
      seed,
    };
    const ranges = /** @type {[number, number][]} */ ([
      [-0.02, 1.02],
      [-0.72, 0.7],
    ]);
    return all({
      curve: lab.run("crossValidate", OJ, {
        ...common,
        models: [{ type: "tree", maxLeaves: LEAVES }],
        keep: ["splitTrainError"],
      }),
      fit: lab.run("predict", OJ, {
        ...common,
        models: [{ type: "tree", maxLeaves: leaves }],
        grid: { points: 120, ranges },
      }),
      data: lab.run("columns", OJ, { names: [...features, "Purchase"] }),
    });
  },

  view({ curve, fit, data }, { leaves }) {
    const [errors, index, bestIndex] = [errorsOf(curve), LEAVES.indexOf(leaves), curve.best ?? 0];
    const [now, best, last] = [index, bestIndex, LEAVES.length - 1].map((i) => curve.candidates[i]);
    const [start, end] = plateauOf(curve);
    const phase = index < start ? "learning" : index < end ? "plateau" : "overfitting";
    return {
      answer: `Only up to a point. Validation error is least at ${LEAVES[bestIndex]} leaves, ${percent(best.error)}; the largest tree scores ${percent(last.splitTrainError)} on its training rows but ${percent(last.error)} on others.`,
      stats: [
        { label: "Training error", value: percent(now.splitTrainError), tone: "train" },
        { label: "Validation error", value: percent(now.error), tone: "validation" },
        { label: "Phase", value: phase },
      ],
      figures: [
        {
          title: "Error as the tree grows",
          span: 7,
          height: 380,
          picks: "leaves",
          warnings: curve.warnings,
          chart: errorCurve({
            x: { label: "leaves allowed", domain: [0.85, 220], log: true, ticks: [1, 2, 4, 8, 16, 32, 64, 128] },
            y: { label: "misclassified", domain: [0, 0.44], format: (value) => percent(value, 0) },
            xs: LEAVES,
            picks: LEAVES,
            cursor: leaves,
            phases: [
              { from: 0, to: start, label: "learning" },
              { from: start, to: end, label: "plateau" },
              { from: end, to: LEAVES.length, label: "overfitting" },
            ],
            series: [
              { ys: curve.candidates.map((c) => c.splitTrainError), tone: "train", label: "training" },
              { ys: errors, tone: "validation", label: "validation", marks: [{ index: curve.best, label: "minimum" }] },
            ],
          }),
          working: () => candidateWorking(curve),
        },
        {
          title: `The first split's tree, with ${fit.candidates[0].leaves} ${leaves === 1 ? "leaf" : "leaves"}`,
          span: 5,
          height: 380,
          chart: plane({
            labels: ["loyalty to CH", "MM's price less CH's"],
            axes: fit.axes,
            votes: fit.candidates[0].grid,
            xs: data.LoyalCH,
            ys: data.PriceDiff,
            classes: fit.classes,
            targets: data.Purchase,
          }),
          working: () => foldWorking(curve, index),
        },
      ],
      text: [
        `${curve.rows} shoppers each bought one of two orange juices, CH or MM. A tree cuts the plane of brand loyalty and price gap into boxes, and predicts the commoner juice in each. It learns from the training rows; the validation rows only mark its work.`,
        `The first cuts find real structure, and both errors fall. On the plateau, from ${LEAVES[start]} to ${LEAVES[end - 1]} leaves, validation error is within one standard error of its minimum. After that, new boxes fence in single shoppers: training error keeps falling, while predictions for anyone else get worse.`,
      ],
    };
  },
  formulas: [tex`\text{Err} = \frac{1}{m} \sum_{i \in \text{validation}} I(y_i \ne \hat y_i)`],
  tries: [
    "Reset, then play. Watch the gap between the curves open as slivers appear in the plane.",
    "Average one split only, and change the seed. How far does the minimum move?",
  ],
});
