import { errorCurve } from "../../charts/error-curve.js";
import { plane } from "../../charts/scatter.js";
import { example } from "../../engine/sources.js";
import { counted, modelName, percent } from "../../format.js";
import { process, seed, slider } from "../../settings.js";
import { lesson, tex } from "../lesson.js";
import { all, errorsOf, foldWorking } from "../shared.js";
import { worded } from "../warnings.js";

export const LEAVES = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192];
const OJ = example("OJ");
const features = ["LoyalCH", "PriceDiff"];

/**
 * The phases, as spans of places in LEAVES. The plateau is the unbroken run round the minimum that is within one
 * standard error of it. Learning ends at the first tree that is within it, and overfitting follows the last; on a
 * rough curve, that leaves some trees in no phase.
 * @param {import("../../../pkg/engine.js").CrossValidateResult} curve
 */
export function phasesOf(curve) {
  const best = curve.best ?? 0;
  // The standard error comes from the rows, since a single split has no spread between splits.
  const ceiling = Number(curve.candidates[best].error) + Number(curve.candidates[best].pointSe);
  const isWithin = curve.candidates.map(({ isNearBest }) => isNearBest);
  const end = isWithin.indexOf(false, best);
  return {
    ceiling,
    learning: { from: 0, to: isWithin.indexOf(true), label: "learning" },
    plateau: { from: isWithin.lastIndexOf(false, best) + 1, to: end < 0 ? LEAVES.length : end, label: "plateau" },
    overfitting: { from: isWithin.lastIndexOf(true) + 1, to: LEAVES.length, label: "overfitting" },
  };
}

const leavesAt = (/** @type {number} */ index) => counted(LEAVES[index], "leaf", "leaves");

/** @param {import("../../../pkg/engine.js").CrossValidateResult} curve Tells only of the phases that it has. */
function storyOf(curve) {
  const { ceiling, learning, plateau, overfitting } = phasesOf(curve);
  const isRough = learning.to < plateau.from || plateau.to < overfitting.from;
  return [
    learning.to > 0 && "The first cuts find real structure, and both errors fall.",
    plateau.to - plateau.from > 1
      ? `On the plateau, from ${LEAVES[plateau.from]} to ${leavesAt(plateau.to - 1)}, validation error is within one standard error of its minimum, so at most ${percent(ceiling)}.`
      : `The plateau is only one tree wide here, at ${leavesAt(plateau.from)}: next to it, validation error is more than one standard error above its minimum.`,
    isRough && "Beside the plateau it wanders in and out of that margin, so the phase there is unclear.",
    overfitting.from < overfitting.to
      ? `From ${leavesAt(overfitting.from)} on, new boxes fence in ever fewer shoppers: training error falls further, while predictions for anyone else get worse.`
      : "Even the largest tree is within that margin, so these validation rows show no clear overfitting.",
  ]
    .filter(Boolean)
    .join(" ");
}

export default lesson({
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
    const errors = errorsOf(curve);
    const index = LEAVES.indexOf(leaves);
    const bestIndex = curve.best ?? 0;
    const [now, best, last] = [index, bestIndex, LEAVES.length - 1].map((i) => curve.candidates[i]);
    const { ceiling, learning, plateau, overfitting } = phasesOf(curve);
    /** @type {NonNullable<Parameters<typeof errorCurve>[0]["phases"]>} */
    const phases = [
      learning,
      { from: learning.to, to: plateau.from, label: "unclear", style: "gap" },
      { ...plateau, style: "shade" },
      { from: plateau.to, to: overfitting.from, label: "unclear", style: "gap" },
      overfitting,
    ];
    const phase = phases.find(({ from, to }) => from <= index && index < to)?.label ?? "unclear";
    return {
      answer: `${best === last ? "Usually only up to a point, but here it does" : "Only up to a point"}. Validation error is least at ${leavesAt(bestIndex)}, ${percent(best.error)}; the largest tree scores ${percent(last.splitTrainError)} on its training rows but ${percent(last.error)} on others.`,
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
          warnings: worded(curve.warnings),
          chart: errorCurve({
            x: { label: "leaves allowed", domain: [0.85, 220], log: true, ticks: [1, 2, 4, 8, 16, 32, 64, 128] },
            y: { label: "misclassified", domain: [0, 0.44], format: (value) => percent(value, 0) },
            xs: LEAVES,
            picks: LEAVES,
            cursor: leaves,
            phases,
            levels: [{ at: ceiling, label: "+ 1 SE", tone: "muted" }],
            series: [
              { ys: curve.candidates.map((c) => c.splitTrainError), tone: "train", label: "training" },
              {
                ys: errors,
                tone: "validation",
                label: "validation",
                marks: [{ index: curve.best, label: "minimum" }],
              },
            ],
          }),
          working: () => ({
            head: ["candidate", "training error", "validation error", "SE"],
            rows: curve.candidates.map((c) => [modelName(c.model), c.splitTrainError, c.error, c.pointSe]),
            note: `The plateau's ceiling is the minimum plus its SE: ${percent(best.error, 2)} + ${percent(best.pointSe, 2)} ≈ ${percent(ceiling)}. An SE is the SD of the tested shoppers' losses, divided by the square root of their number.`,
          }),
        },
        {
          title: `The first split's tree, which grew ${counted(Number(fit.candidates[0].leaves), "leaf", "leaves")}`,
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
        storyOf(curve),
      ],
    };
  },
  formulas: [tex`\text{Err} = \frac{1}{m} \sum_{i \in \text{validation}} I(y_i \ne \hat y_i)`],
  tries: [
    "Reset, then play. Watch the gap between the curves open as slivers appear in the plane.",
    "Average one split only, and change the seed. How far does the minimum move?",
  ],
});
