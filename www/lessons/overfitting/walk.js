import { counted, range, shortened, whole } from "../../text/format.js";
import { beside } from "../../stage/boxes.js";
import { box, dot, label } from "../../stage/marks.js";
import { legend, plot } from "../../stage/plot.js";
import { step, stepSlider, through } from "../../walk/step.js";
import { dataOf, fitsOf, oneSplit } from "../ask.js";
import { walkInto } from "../lesson.js";
import { quoted } from "../scenes/class-map.js";
import { HIDDEN, TRAINING } from "../scenes/fits.js";
import { classDots, classKey, mistakesOf, newCut, sides } from "../scenes/plane.js";
import { trend, wholePercent } from "../scenes/trend.js";
import { SHOPPERS, TWENTY_CARS, valuesOf } from "../tables.js";
import { bendIt, bothErrors, drawALine, newCars, scoreIt } from "./curves.js";
import code from "./code.js";
import explore, {
  JUICE,
  LEAVES,
  errorScale,
  leafCount,
  leavesAxis,
  leavesFor,
  learnsClearly,
  phasesOf,
  treesOf,
} from "./explore.js";
import { pictureOf } from "./pictures.js";

const BRANDS = ["bought A", "bought B"];
const FEW_SHOPPERS = range(0, 23).map((i) => 17 + 44 * i);
const FEW_LEAVES = range(1, 5);

/** @param {import("../../engine/session.js").Session} lab Each shopper's x, y and brand. */
async function shoppers(lab) {
  const { source, target } = SHOPPERS;
  const [{ xs, ys }, columns] = await Promise.all([
    valuesOf(lab, SHOPPERS),
    lab.run("columns", source, { names: [target] }),
  ]);
  const [first] = columns[target].toSorted();
  return xs.map((x, row) => [x, ys[row], columns[target][row] === first ? 0 : 1]);
}

const cutThePlane = step({
  title: "Another model: a tree",
  defines: ["tree", "leaf"],
  ownData: true,
  start: { leaves: 1 },
  sliders: { leaves: stepSlider(FEW_LEAVES, "Leaves") },
  acts: [
    { label: "Make one cut", frames: [{ leaves: 2 }] },
    { label: "Keep cutting", frames: through("leaves", FEW_LEAVES.slice(2)), pace: 900 },
  ],
  async show({ state: { leaves }, lab }) {
    const [all, fits] = await Promise.all([
      shoppers(lab),
      fitsOf(lab, dataOf(SHOPPERS), [{ type: "tree", maxLeaves: range(1, leaves) }], {
        scheme: oneSplit(FEW_SHOPPERS, [0]),
        points: 200,
      }),
    ]);
    const fit = fits[leaves - 1];
    const wrong = mistakesOf(fit, FEW_SHOPPERS);
    const tally = `With ${counted(Number(fit.leaves), "leaf", "leaves")} it gets ${wrong.length} of ${FEW_SHOPPERS.length} wrong, so its training error is ${wholePercent(fit.trainError)}.`;
    return {
      words: [
        `These ${FEW_SHOPPERS.length} shoppers bought juice A or B. We know how loyal each has been to A, and the gap in price. A tree cuts the picture into boxes, called leaves, and names the commoner juice in each. Its error is the share that it gets wrong: the ringed ones.`,
        `The tree chose the one cut that best parts A from B. ${tally}`,
        `${tally} Each cut adds flexibility. Given enough, a tree can fence in single shoppers.`,
      ],
      spoken: `The shoppers in a plane that is cut into ${counted(Number(fit.leaves), "box", "boxes")}.`,
      scene(stage) {
        const scatter = plot("shoppers", stage, SHOPPERS);
        const rings = wrong.map((row) =>
          dot(`wrong ${row}`, scatter.at(all[row][0], all[row][1]), 0.95 * stage.em, { tone: "truth", style: "ring" }),
        );
        return [
          scatter.axes,
          classKey(stage, BRANDS),
          sides("tree", scatter, fit.axes, fit.grid),
          fits.slice(1).map((after, i) => newCut(`cut ${i}`, scatter, fits[i], after)),
          classDots(
            "shopper",
            scatter,
            FEW_SHOPPERS.map((row) => all[row]),
            0.45,
          ),
          rings,
        ];
      },
    };
  },
});

/**
 * The last step moves through LEAVES, and on another table each stands for the size in its place.
 * @type {(stop: number, table?: import("../../data/needs.js").LessonTable) => number}
 */
const sizeAt = (stop, table) => leavesFor(table)[LEAVES.indexOf(stop)];

const threePhases = step({
  title: "Learn, stall, overfit",
  ownData: true,
  start: { leaves: 1 },
  sliders: {
    leaves: { ...stepSlider(LEAVES, "Leaves"), forTable: (table) => ({ name: (stop) => String(sizeAt(stop, table)) }) },
  },
  acts: [{ label: "Grow the tree", frames: through("leaves", LEAVES.slice(1)), pace: 420 }],
  async show({ state, done, settings, table: other, lab }) {
    const table = other ?? { ...JUICE, features: [SHOPPERS.x, SHOPPERS.y] };
    const [sizes, leaves] = [leavesFor(other), sizeAt(state.leaves, other)];
    const { curve, fit, data } = await treesOf({ ...settings, leaves }, lab, other);
    const picture = pictureOf(table, fit, data);
    const { write, axis } = errorScale(curve, other);
    const index = sizes.indexOf(leaves);
    const best = Number(curve.best);
    const { learning, overfitting } = phasesOf(curve);
    const start = learning.to;
    const end = overfitting.from;
    const traced = curve.candidates.slice(0, done > 0 ? undefined : index + 1);
    const last = curve.candidates[sizes.length - 1];
    const phases = [
      { name: learnsClearly(curve) ? "learn" : "unclear", from: 0, to: start },
      { name: "stall", from: start, to: end },
      { name: "overfit", from: end, to: sizes.length },
    ].filter(({ from, to }) => to > from);
    const opening = learnsClearly(curve)
      ? "First the tree learns. Then it stalls"
      : "The tree learns little or nothing";
    const ending = end < sizes.length ? "Then it overfits" : "It never gets much worse here";
    const scores =
      curve.classes.length > 0
        ? `gets ${write(last.splitTrainError)} of its training rows wrong, and ${write(last.error)} of the others`
        : `has an error of ${write(last.splitTrainError)} on its training rows, and ${write(last.error)} on the others`;
    const aim = other ? `, and predict ${quoted(other.y.label, 16)}` : "";
    return {
      words: [
        `Now we have ${whole(curve.rows)} ${table.noun}s${aim}. We fit trees to some of them, and keep the others as new ${table.noun}s to try each tree on. ${picture.caption}`.trim(),
        `${opening}: its error on new ${table.noun}s is lowest with ${leafCount(sizes[best])}, ${write(curve.candidates[best].error)}. ${ending}: the largest tree ${scores}.`,
      ],
      spoken: `A tree of up to ${leafCount(leaves)}, beside both errors for each size of tree.`,
      scene(stage) {
        const [left, right] = beside(stage, [1, 1.1], [1, 1.15]);
        // The phases' names need room above the curves.
        const chart = plot("errors", right, {
          x: { ...leavesAxis(sizes, 4), label: "leaves" },
          y: { ...axis, label: "error", domain: [0, other ? 1.15 * axis.domain[1] : 0.5] },
        });
        const edge = (/** @type {number} */ i) =>
          i <= 0 ? chart.left : i >= sizes.length ? chart.right : (chart.x(sizes[i - 1]) + chart.x(sizes[i])) / 2;
        const bands = phases.map(({ name, from, to }) => [
          name === "stall" &&
            box("stall", { ...chart, left: edge(from), right: edge(to) }, { tone: "muted", style: "tray" }),
          label(name, [(edge(from) + edge(to)) / 2, chart.top + 0.8 * stage.em], name, {
            style: "middle small strong plain",
          }),
        ]);
        return [
          picture.scene(left),
          // The step before has introduced the juices.
          other &&
            classKey(
              left,
              fit.classes.map((name) => shortened(name, 8)),
            ),
          [
            chart.axes,
            legend("roles", right, [
              { text: "training", ...TRAINING },
              { text: "new", ...HIDDEN },
            ]),
            done > 0 && bands,
          ],
          trend(
            "training",
            chart,
            sizes,
            traced.map(({ splitTrainError }) => splitTrainError),
            { ...TRAINING, current: index },
          ),
          trend(
            "risk",
            chart,
            sizes,
            traced.map(({ error }) => error),
            { ...HIDDEN, current: index },
          ),
        ];
      },
    };
  },
});

export default walkInto(
  { ...explore, code },
  {
    points: TWENTY_CARS,
    steps: [drawALine, scoreIt, bendIt, newCars, bothErrors, cutThePlane, threePhases],
  },
);
