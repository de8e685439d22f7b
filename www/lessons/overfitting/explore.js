import { max } from "d3-array";
import { errorCurve } from "../../charts/error-curve.js";
import { stopsUpTo } from "../../data/needs.js";
import { compared, counted, modelName, percent, whole } from "../../text/format.js";
import { process, seed, slider } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { regressionOf } from "../regression.js";
import { gridOf, quoted, rolesOf, shareTick } from "../scenes/class-map.js";
import { all, errorsOf, foldWorking } from "../shared.js";
import { SHOPPERS } from "../tables.js";
import { worded } from "../warnings.js";
import { hasAxes, pictureOf } from "./pictures.js";

/** @import { CrossValidateResult } from "../../../pkg/engine.js" */
/** @import { LessonTable } from "../../data/needs.js" */
/** @import { Maybe } from "../../text/format.js" */
/** @import { Modelled } from "../scenes/class-map.js" */

export const LEAVES = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192];
const SPLITS = [1, 2, 5, 10, 20];
export const HELD_OUT = 0.3;
/** These keep the largest table's trees to a few seconds. */
const [MOST_LEAVES, MOST_CELLS] = [4000, 5e6];

/** @type {Modelled} */
export const JUICE = {
  ...SHOPPERS,
  features: [
    { ...SHOPPERS.x, label: "loyalty to CH" },
    { ...SHOPPERS.y, label: "MM's price less CH's" },
  ],
  y: { column: SHOPPERS.target, label: "juice", domain: [0, 1] },
};

/** @param {LessonTable} [table] As many sizes as LEAVES has, up to a leaf for every other training row. */
export const leavesFor = (table) =>
  table ? stopsUpTo(Math.min(MOST_LEAVES, ((1 - HELD_OUT) * table.rows) / 2), LEAVES.length) : LEAVES;

/**
 * How errors are written, and an axis that holds them.
 * @param {CrossValidateResult} curve
 * @param {LessonTable} [table]
 */
export function errorScale({ classes, candidates }, table) {
  const domain = [0, 1.12 * (max(candidates.flatMap((c) => [Number(c.error), Number(c.splitTrainError)])) || 1)];
  if (classes.length === 0) return { write: regressionOf(table).write, axis: { label: "mean squared error", domain } };
  return {
    write: (/** @type {Maybe} */ share) => percent(share),
    axis: { label: "misclassified", domain, format: shareTick },
  };
}

/** @type {(sizes: number[], base: number) => import("../../charts/frame.js").Axis} */
export const leavesAxis = (sizes, base) => ({
  label: "leaves allowed",
  domain: [0.85, Math.round(1.146 * sizes[sizes.length - 1])],
  log: true,
  ticks: sizes.map((_, power) => base ** power),
});

/**
 * The phases, as spans of places among the trees. The plateau is the unbroken run round the minimum that is within one
 * standard error of it. Learning ends at the first tree that is within it, and overfitting follows the last; on a
 * rough curve, that leaves some trees in no phase.
 * @param {CrossValidateResult} curve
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
    plateau: { from: isWithin.lastIndexOf(false, best) + 1, to: end < 0 ? isWithin.length : end, label: "plateau" },
    overfitting: { from: isWithin.lastIndexOf(true) + 1, to: isWithin.length, label: "overfitting" },
  };
}

/** @param {CrossValidateResult} curve Whether the best tree beats a single leaf by more than the best of many does by luck. */
export function learnsClearly({ candidates, best }) {
  const [stump, least] = [candidates[0], candidates[best ?? 0]];
  return Number(stump.error) - Number(least.error) > 3 * Number(least.pointSe);
}

/** @type {(count: number) => string} */
export const leafCount = (count) => counted(count, "leaf", "leaves");

/** @type {(curve: CrossValidateResult, table?: LessonTable) => string} Tells only of the phases that it has. */
function storyOf(curve, table) {
  const [{ noun }, sizes] = [table ?? JUICE, leavesFor(table)];
  const { ceiling, learning, plateau, overfitting } = phasesOf(curve);
  const leavesAt = (/** @type {number} */ index) => leafCount(sizes[index]);
  const isRough = learning.to < plateau.from || plateau.to < overfitting.from;
  return [
    learning.to === 0
      ? "No tree does clearly better than a single leaf, which ignores the features, so there is no learning phase."
      : learnsClearly(curve)
        ? "The first cuts find real structure, and both errors fall."
        : "The best tree beats a single leaf, which ignores the features, but by no more than three standard errors.",
    plateau.to - plateau.from > 1
      ? `On the plateau, from ${whole(sizes[plateau.from])} to ${leavesAt(plateau.to - 1)}, validation error is within one standard error of its minimum, so at most ${errorScale(curve, table).write(ceiling)}.`
      : `The plateau is only one tree wide here, at ${leavesAt(plateau.from)}: next to it, validation error is more than one standard error above its minimum.`,
    isRough && "Beside the plateau it wanders in and out of that margin, so the phase there is unclear.",
    overfitting.from < overfitting.to
      ? `From ${leavesAt(overfitting.from)} on, new boxes fence in ever fewer ${noun}s: training error falls further, while the error on ${table ? "the others" : "anyone else"} stays above that margin.`
      : "Even the largest tree is within that margin, so these validation rows show no clear overfitting.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {LessonTable} [table] */
function introductionTo(table) {
  if (!table)
    return "each bought one of two orange juices, CH or MM. A tree cuts the plane of brand loyalty and price gap into boxes, and predicts the commoner juice in each.";
  const { features, y } = table;
  const by =
    features.length > 2 ? `${features.length} features` : features.map(({ label }) => quoted(label)).join(" and ");
  return `each have a value of ${quoted(y.label)} to predict. A tree sorts them into boxes by ${by}, and predicts the ${y.levels ? "commoner class" : "mean"} in each.`;
}

/**
 * @param {import("../../settings/settings.js").Settings} settings
 * @param {import("../../engine/session.js").Session} lab
 * @param {LessonTable} [other]
 */
export function treesOf({ leaves, splits, seed }, lab, other) {
  const table = other ?? JUICE;
  const { target, features } = rolesOf(table);
  const scheme = /** @type {const} */ ({ method: "monteCarlo", test: HELD_OUT, repeats: splits });
  const common = { target, features, scheme, seed };
  return all({
    curve: lab.run("crossValidate", table.source, {
      ...common,
      models: [{ type: "tree", maxLeaves: leavesFor(other) }],
      keep: ["splitTrainError"],
    }),
    fit: lab.run("predict", table.source, {
      ...common,
      models: [{ type: "tree", maxLeaves: leaves }],
      grid: hasAxes(table) ? gridOf(table, 120) : undefined,
    }),
    data: lab.run("columns", table.source, { names: [...(hasAxes(table) ? features : []), target] }),
  });
}

const ONE_SPLIT = "Average one split only, and change the seed. How far does the minimum move?";

export default lesson({
  needs: {
    x: { label: "From", takes: ["number", "categories"], most: Infinity },
    y: { label: "Predict", takes: ["classes", "number"] },
    fewestRows: 30,
    fewestOfClass: 5,
    example: "OJ",
  },
  controls: {
    leaves: { ...process("Leaves", LEAVES, 8), forTable: (table) => ({ values: leavesFor(table) }) },
    splits: {
      ...slider("Splits averaged", SPLITS, 10),
      forTable: ({ rows, features }) => ({
        values: SPLITS.filter((splits) => splits <= 2 || splits * rows * features.length <= MOST_CELLS),
      }),
    },
    seed: seed(),
  },

  compute: treesOf,

  view({ curve, fit, data }, { leaves }, other) {
    const [table, sizes] = [other ?? JUICE, leavesFor(other)];
    const errors = errorsOf(curve);
    const index = sizes.indexOf(leaves);
    const bestIndex = curve.best ?? 0;
    const [now, best, last] = [index, bestIndex, sizes.length - 1].map((i) => curve.candidates[i]);
    const { ceiling, learning, plateau, overfitting } = phasesOf(curve);
    const { write, axis } = errorScale(curve, other);
    const finely = curve.classes.length > 0 ? (/** @type {Maybe} */ share) => percent(share, 2) : write;
    const { chart, note, working } = pictureOf(table, fit, data);
    const verdict =
      learning.to === 0
        ? "Not here"
        : best === last
          ? "Usually only up to a point, but here it does"
          : "Only up to a point";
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
      answer: `${verdict}. Validation error is least at ${leafCount(sizes[bestIndex])}, ${write(best.error)}; the largest tree scores ${write(last.splitTrainError)} on its training rows ${compared(last.error, last.splitTrainError, write) === "higher" ? "but" : "and"} ${write(last.error)} on others.`,
      stats: [
        { label: "Training error", value: write(now.splitTrainError), tone: "train" },
        { label: "Validation error", value: write(now.error), tone: "validation" },
        { label: "Phase", value: phase },
      ],
      figures: [
        {
          title: "Error as the tree grows",
          span: 7,
          height: 380,
          picks: "leaves",
          warnings: worded(curve.warnings, {
            "unseen-level": "Some validation rows had a category that no training row had.",
          }),
          chart: errorCurve({
            x: leavesAxis(sizes, 2),
            y: other ? axis : { ...axis, domain: [0, 0.44] },
            xs: sizes,
            picks: sizes,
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
            note: `The plateau's ceiling is the minimum plus its SE: ${finely(best.error)} + ${finely(best.pointSe)} ≈ ${write(ceiling)}. An SE is the SD of the tested ${table.noun}s' losses, divided by the square root of their number.`,
          }),
        },
        {
          title: `The first split's tree, which grew ${leafCount(Number(fit.candidates[0].leaves))}`,
          controls: ["leaves", "seed"],
          span: 5,
          height: 380,
          chart,
          note: note || undefined,
          working: working ?? (() => foldWorking(curve, index)),
        },
      ],
      text: [
        `${whole(curve.rows)} ${table.noun}s ${introductionTo(other)} It learns from the training rows; the validation rows only mark its work.`,
        storyOf(curve, other),
      ],
      formulas:
        curve.classes.length > 0
          ? undefined
          : [tex`\text{Err} = \frac{1}{m} \sum_{i \in \text{validation}} (y_i - \hat y_i)^2`],
      tries: other && ["Reset, then play. At what size does a gap open between the curves?", ONE_SPLIT],
    };
  },
  formulas: [tex`\text{Err} = \frac{1}{m} \sum_{i \in \text{validation}} I(y_i \ne \hat y_i)`],
  tries: ["Reset, then play. Watch the gap between the curves open as slivers appear in the plane.", ONE_SPLIT],
});
