/** Leverage, and how it gives every miss from one fit. */
import { greatestIndex } from "d3-array";
import { fromColumns } from "../../engine/sources.js";
import { fixed } from "../../text/format.js";
import { cells, centreOf, heightOf, inset, widthOf } from "../../stage/boxes.js";
import { box, dot, label, line } from "../../stage/marks.js";
import { legend, plot } from "../../stage/plot.js";
import { fraction, sum, symbol } from "../../walk/formula.js";
import { step, through } from "../../walk/step.js";
import { STRAIGHT, lineOf } from "../ask.js";
import { HIDDEN, TRAINING, fitted } from "../scenes/fits.js";
import { scatterAndSide } from "../scenes/turns.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */
/** @import { PointSet } from "../../walk/points.js" */

export const LOO = /** @type {const} */ ({ method: "loo" });

/** @type {(points: PointSet) => number[]} */
const leftToRight = ({ rows, xs }) => rows.toSorted((a, b) => xs[a] - xs[b]);

/** @type {(lab: Session, points: PointSet) => Promise<import("../../../pkg/engine.js").Candidate>} */
const closedForm = async (lab, { source, roles }) =>
  (await lab.run("crossValidate", source, { ...roles, models: [STRAIGHT], scheme: LOO, seed: 0, keep: ["leverages"] }))
    .candidates[0];

/**
 * One row's two misses: by the fit to all rows, and by the fit without it.
 * @param {Session} lab
 * @param {PointSet} points
 * @param {number} row
 */
async function bothMisses(lab, points, row) {
  const [whole, without] = await Promise.all([lineOf(lab, points), lineOf(lab, points, { scheme: LOO, split: row })]);
  const [residual, miss] = [whole, without].map((fit) => Math.abs(points.ys[row] - fit.fitted[row]));
  /** @type {(plot: Plot) => Marks} */
  const marks = (plot) => {
    const [x, y] = plot.at(points.xs[row], points.ys[row]);
    const stalk = (/** @type {typeof whole} */ fit, /** @type {number} */ shift) => [
      [x + shift, y],
      [x + shift, plot.y(fit.fitted[row])],
    ];
    return [
      fitted("fit", plot, whole),
      fitted("without", plot, without, { tone: "validation", style: "dash" }),
      line("residual", stalk(whole, -3), { tone: "train", style: "bold", within: plot, parts: "residual" }),
      line("miss", stalk(without, 3), { tone: "validation", style: "bold", within: plot, parts: "miss" }),
    ];
  };
  return { residual, miss, marks };
}

const TWO_FITS = [
  { text: "with it", ...TRAINING },
  { text: "without it", ...HIDDEN },
];

export const leverage = step({
  title: "A car that pulls hard",
  defines: ["leverage"],
  start: {},
  acts: [
    {
      label: "Pull one far out",
      frames(points) {
        const { x, y } = points.axes;
        points.tryOut(leftToRight(points)[points.size - 1], [x.domain[1] - 3, y.domain[1] - 12]);
        return [];
      },
    },
  ],
  async show({ done, points, lab }) {
    const { leverages } = await closedForm(lab, points);
    const row = points.selected ?? Number(greatestIndex(leverages));
    const { residual, miss, marks } = await bothMisses(lab, points, row);
    const now = `With the orange car in, the line misses it by ${fixed(residual, 1)}. Without it, by ${fixed(miss, 1)}.`;
    return {
      words:
        done === 0 && leverages[row] < 0.45
          ? `Every car pulls the line towards itself, which hides part of its miss. ${now}\nDrag it far to one side, away from the others.`
          : `${now} A car's pull is its leverage, from 0 to 1: this one's is ${fixed(leverages[row])}. Leverage grows as a car stands further out sideways. Larger dots have more.`,
      spoken: `Two lines, fitted with and without car ${row + 1}.`,
      scene(stage) {
        const scatter = plot("data", stage, points.axes);
        const look = (/** @type {number} */ other) => ({
          ...(other === row ? HIDDEN : TRAINING),
          radius: (0.2 + 0.9 * Math.sqrt(leverages[other])) * stage.em,
        });
        return [scatter.axes, legend("fits", stage, TWO_FITS), marks(scatter), points.dots(scatter, look)];
      },
    };
  },
});

/**
 * Column j is the fit to a target that is 1 at row j and 0 elsewhere.
 * @type {(lab: Session, points: PointSet) => Promise<number[][]>}
 */
async function smootherOf(lab, { rows, xs }) {
  const units = rows.map((column) => [`unit ${column}`, rows.map((row) => Number(row === column))]);
  const source = fromColumns({ x: xs, ...Object.fromEntries(units) });
  const fits = await Promise.all(
    rows.map((column) =>
      lab.run("predict", source, { target: `unit ${column}`, features: ["x"], models: [STRAIGHT], seed: 0 }),
    ),
  );
  return rows.map((row) => fits.map(({ candidates }) => candidates[0].fitted[row]));
}

/**
 * @param {Box} side
 * @param {number[][]} weights by row, and then by the row that counts in it
 * @param {{ order: number[], shown: number, current: number, isDiagonal?: boolean, pick: (place: number) => void }} spec
 * @returns {Marks}
 */
function heatMap(side, weights, { order, shown, current, isDiagonal, pick }) {
  const room = inset(side, { top: 1.6, left: 0.2, right: 0.2, bottom: 1.6 });
  const frame = { ...room, bottom: room.top + Math.min(heightOf(room), 1.25 * widthOf(room)) };
  const n = order.length;
  const grid = cells(frame, n, n, 0.08);
  const strip = (/** @type {number} */ i) => ({ ...grid[i * n], right: frame.right });
  const squares = grid.slice(0, shown * n).map((cell, place) => {
    const i = Math.floor(place / n);
    const j = place % n;
    const weight = weights[order[i]][order[j]];
    const strength = 0.06 + 0.94 * Math.min(1, Math.abs(weight) / 0.4);
    const parts = [i === current && `weights value-${order[j]}`, i === current && i === j && "leverage"]
      .filter(Boolean)
      .join(" ");
    return box(`cell ${i} ${j}`, cell, {
      tone: weight < 0 ? "b" : "train",
      opacity: isDiagonal && i !== j ? strength / 6 : strength,
      parts,
    });
  });
  const strips = order.slice(0, shown).map((row, i) =>
    box(`strip ${i}`, strip(i), {
      style: "hit",
      grip: { group: "matrix", name: `Car ${i + 1} from the left`, pick: () => pick(i) },
    }),
  );
  return [
    [box("matrix", frame, { style: "guide frame" }), squares, strips],
    box("current", isDiagonal ? grid[current * (n + 1)] : strip(current), {
      tone: "truth",
      style: "ring",
      front: true,
    }),
    label("matrix name", [frame.left, frame.top - 0.9 * side.em], "S", { style: "strong" }),
    legend("weights", side, [
      { text: "adds", tone: "train", shape: "square" },
      { text: "takes away", tone: "b", shape: "square" },
    ]),
    label("matrix axis", [centreOf(frame)[0], frame.bottom + 0.9 * side.em], "each car's weight, left to right", {
      style: "guide middle small",
    }),
  ];
}

export const smoother = step({
  title: "Who counts for what",
  defines: ["smoother matrix"],
  start: { shown: 1, current: 0 },
  acts: [
    {
      label: "Do it for every car",
      frames: ({ rows }) => [...rows.map((i) => ({ shown: i + 1, current: i })), { shown: Infinity }],
      pace: 420,
    },
  ],
  async show({ state, points, lab, set }) {
    const [weights, fit] = await Promise.all([smootherOf(lab, points), lineOf(lab, points)]);
    const order = leftToRight(points);
    const current = Math.min(state.current, points.size - 1);
    const row = order[current];
    const term = (/** @type {number} */ other) =>
      symbol(`${fixed(weights[row][other])}×${fixed(points.ys[other], 1)}`, `value-${other}`, "train");
    return {
      words: [
        "The dot on the line is its prediction for one car, written ŷ (y-hat). It is a kind of mean of all the cars' real values, y, in which larger dots count for more. Like a see-saw, far cars can push it the other way. The strip shows the same weights.",
        "One strip of weights for each car makes a table, S: the smoother matrix. Books write ŷ = Sy, which just means “weigh the values by each strip, and add”.\nPoint at a strip, or drag a car sideways.",
      ],
      formula: [
        [symbol("ŷ", "prediction"), "=", ...sum(order.map(term), 3)],
        ["≈", symbol(fixed(fit.fitted[row], 1), "prediction")],
      ],
      spoken: `The weights in the prediction for car ${current + 1} from the left: ${order.map((other) => fixed(weights[row][other])).join(", ")}.`,
      scene(stage) {
        const { scatter, side } = scatterAndSide(stage, points);
        /** @type {Parameters<PointSet["dots"]>[1]} */
        const look = (other) => ({
          tone: weights[row][other] < 0 ? "b" : "train",
          radius: (0.15 + 1.1 * Math.sqrt(Math.abs(weights[row][other]))) * stage.em,
          parts: `value-${other}`,
        });
        return [
          [scatter.axes, fitted("fit", scatter, fit, { style: "" }), points.dots(scatter, look)],
          dot("prediction", scatter.at(points.xs[row], fit.fitted[row]), 0.45 * stage.em, {
            tone: "truth",
            style: "edged",
            front: true,
            parts: "prediction",
          }),
          heatMap(side, weights, { order, shown: state.shown, current, pick: (current) => set({ current }) }),
        ];
      },
    };
  },
});

export const diagonal = step({
  title: "Every miss from one fit",
  start: { current: 0 },
  acts: [{ label: "Check it for every car", frames: ({ rows }) => through("current", rows), pace: 650 }],
  async show({ state, points, lab, set }) {
    const order = leftToRight(points);
    const current = Math.min(state.current, points.size - 1);
    const row = order[current];
    const [weights, { leverages, error }, { residual, miss, marks }] = await Promise.all([
      smootherOf(lab, points),
      closedForm(lab, points),
      bothMisses(lab, points, row),
    ]);
    return {
      words: [
        `On the diagonal is each car's weight in its own prediction. That is its leverage. Divide the car's residual by 1 − leverage, and you get the miss that a refit without it would make.`,
        `It holds for every car. So one fit gives all ${points.size} misses. With the cars where they now stand, it gives an error of ${fixed(error, 1)}, just as ${points.size} refits would.\nPoint at a strip to check its car.`,
      ],
      formula: [
        [
          fraction(
            [symbol(`residual ${fixed(residual, 3)}`, "residual", "train")],
            ["1 −", symbol(`leverage ${fixed(leverages[row], 4)}`, "leverage")],
          ),
          "≈",
          symbol(`miss ${fixed(miss)}`, "miss", "validation"),
        ],
      ],
      spoken: `Car ${current + 1} from the left has a residual of ${fixed(residual)}, and is missed by ${fixed(miss)} when it is left out.`,
      scene(stage) {
        const { scatter, side, main } = scatterAndSide(stage, points);
        return [
          [
            scatter.axes,
            legend("fits", main, TWO_FITS),
            marks(scatter),
            points.dots(scatter, (other) => (other === row ? HIDDEN : TRAINING)),
          ],
          heatMap(side, weights, {
            order,
            shown: points.size,
            current,
            isDiagonal: true,
            pick: (current) => set({ current }),
          }),
        ];
      },
    };
  },
});
