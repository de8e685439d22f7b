import { counted, percent, range, whole } from "../../format.js";
import { beside } from "../../stage/boxes.js";
import { box, dot, label } from "../../stage/marks.js";
import { legend, plot } from "../../stage/plot.js";
import { step, stepSlider, through } from "../../walk/step.js";
import { dataOf, fitsOf, oneSplit } from "../ask.js";
import { walkInto } from "../lesson.js";
import { HIDDEN, TRAINING } from "../scenes/fits.js";
import { classDots, classKey, mistakesOf, regions } from "../scenes/plane.js";
import { trend, wholePercent } from "../scenes/trend.js";
import { SHOPPERS, TWENTY_CARS, valuesOf } from "../tables.js";
import { bendIt, bothErrors, drawALine, newCars, scoreIt } from "./curves.js";
import explore, { LEAVES, phasesOf } from "./explore.js";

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
    const [all, [fit]] = await Promise.all([
      shoppers(lab),
      fitsOf(lab, dataOf(SHOPPERS), [{ type: "tree", maxLeaves: leaves }], {
        scheme: oneSplit(FEW_SHOPPERS, [0]),
        points: 200,
      }),
    ]);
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
          regions("tree", scatter, fit),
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

const threePhases = step({
  title: "Learn, stall, overfit",
  ownData: true,
  start: { leaves: 1 },
  sliders: { leaves: stepSlider(LEAVES, "Leaves") },
  acts: [{ label: "Grow the tree", frames: through("leaves", LEAVES.slice(1)), pace: 420 }],
  async show({ state: { leaves }, done, settings, lab }) {
    const [{ curve, fit }, all] = await Promise.all([explore.compute({ ...settings, leaves }, lab), shoppers(lab)]);
    const index = LEAVES.indexOf(leaves);
    const best = Number(curve.best);
    const { learning, overfitting } = phasesOf(curve);
    const start = learning.to;
    const end = overfitting.from;
    const traced = curve.candidates.slice(0, done > 0 ? undefined : index + 1);
    const last = curve.candidates[LEAVES.length - 1];
    const phases = [
      { name: "learn", from: 0, to: start },
      { name: "stall", from: start, to: end },
      { name: "overfit", from: end, to: LEAVES.length },
    ].filter(({ from, to }) => to > from);
    const ending = end < LEAVES.length ? "Then it overfits" : "It never gets much worse here";
    return {
      words: [
        `Now we have ${whole(all.length)} shoppers. We fit trees to some of them, and keep the others as new shoppers to try each tree on.`,
        `First the tree learns. Then it stalls: its error on new shoppers is lowest with ${LEAVES[best]} leaves, ${percent(curve.candidates[best].error)}. ${ending}: the largest tree gets ${percent(last.splitTrainError)} of its training rows wrong, and ${percent(last.error)} of the others.`,
      ],
      spoken: `A tree of up to ${counted(leaves, "leaf", "leaves")}, beside both errors for each size of tree.`,
      scene(stage) {
        const [left, right] = beside(stage, [1, 1.1], [1, 1.15]);
        const scatter = plot("shoppers", left, SHOPPERS);
        const chart = plot("errors", right, {
          x: { label: "leaves", domain: [0.85, 220], log: true, ticks: [1, 4, 16, 64] },
          y: { label: "error", domain: [0, 0.5], format: wholePercent },
        });
        const edge = (/** @type {number} */ i) =>
          i <= 0 ? chart.left : i >= LEAVES.length ? chart.right : (chart.x(LEAVES[i - 1]) + chart.x(LEAVES[i])) / 2;
        const bands = phases.map(({ name, from, to }) => [
          name === "stall" &&
            box("stall", { ...chart, left: edge(from), right: edge(to) }, { tone: "muted", style: "tray" }),
          label(name, [(edge(from) + edge(to)) / 2, chart.top + 0.8 * stage.em], name, {
            style: "middle small strong plain",
          }),
        ]);
        return [
          [
            scatter.axes,
            regions("tree", scatter, { ...fit.candidates[0], axes: fit.axes }),
            classDots("everyone", scatter, all, 0.13),
          ],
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
            LEAVES,
            traced.map(({ splitTrainError }) => splitTrainError),
            { ...TRAINING, current: index },
          ),
          trend(
            "risk",
            chart,
            LEAVES,
            traced.map(({ error }) => error),
            { ...HIDDEN, current: index },
          ),
        ];
      },
    };
  },
});

export default walkInto(explore, {
  points: TWENTY_CARS,
  steps: [drawALine, scoreIt, bendIt, newCars, bothErrors, cutThePlane, threePhases],
});
