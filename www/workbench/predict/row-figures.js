/** The figures that show the table's rows: where each was held out, and what was predicted for it. */
import { ticks } from "d3-array";
import { foldMatrix } from "../../charts/fold-matrix.js";
import { extent } from "../../charts/frame.js";
import { scatter } from "../../charts/scatter.js";
import { whole } from "../../text/format.js";
import { dateText } from "../values.js";
import { HEIGHT } from "./words.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Figure } from "../../lessons/lesson.js" */
/** @import { Shown } from "./answer-view.js" */

const MOST_POINTS = 2000;

/** @param {unknown[]} cells Gives evenly spaced rows of those with a value, few enough to draw. */
export function thinned(cells) {
  const filled = [...cells.keys()].filter((row) => cells[row] !== null);
  const stride = Math.ceil(filled.length / MOST_POINTS);
  return { rows: filled.filter((_, i) => i % stride === 0), isThinned: stride > 1 };
}

/** @type {(drawn: ReturnType<typeof thinned>) => string} */
const thinningNote = ({ rows, isThinned }) => (isThinned ? ` Only ${whole(rows.length)} of them are drawn.` : "");

/** @typedef {{ unit: "line" | "row", numbers: number[] }} Places What the reader knows each row of a result by. */

/** @type {(figures: Engine.Figures) => Places} */
const placesOf = ({ lines, usedRows }) =>
  lines ? { unit: "line", numbers: lines } : { unit: "row", numbers: usedRows };

/** @type {(figures: Engine.Figures) => Figure["working"]} */
const heldOutWorking = (figures) => () => {
  const { cases, targets, predictions } = figures.heldOut;
  const { unit, numbers } = placesOf(figures);
  return {
    head: [unit, "actual", "predicted"],
    rows: cases.map((row, i) => [numbers[row], targets[i], predictions[i]]),
  };
};

/** @type {(figures: Engine.Figures, name: string | null | undefined) => ((day: number) => string) | undefined} */
const dateFormat = ({ dates }, name) => (dates.includes(name ?? "") ? (day) => dateText(Math.round(day)) : undefined);

/** @type {(answer: Shown, figures: Engine.Figures) => Figure} */
export function actualFigure(answer, figures) {
  const { heldOut } = figures;
  const { target } = answer.result.plan;
  const drawn = thinned(heldOut.predictions);
  const xs = drawn.rows.map((i) => heldOut.predictions[i]);
  const ys = drawn.rows.map((i) => heldOut.targets[i]);
  // A wild prediction is marked at the edge, and does not squeeze the rest.
  const [least, most] = extent(ys, 1);
  const domain = extent([...ys, ...xs.filter((x) => least < x && x < most)]);
  return {
    title: "Predicted against actual",
    height: HEIGHT,
    showsRows: true,
    note: `Each dot is a row, predicted while it was held out. On the line, the prediction was right.${thinningNote(drawn)}`,
    chart: scatter({
      x: { label: `predicted ${target}`, domain },
      y: { label: `actual ${target}`, domain },
      xs,
      ys,
      tone: "validation",
      curves: [{ xs: domain, ys: domain, tone: "truth", dash: true }],
    }),
    working: heldOutWorking(figures),
  };
}

/** @type {(answer: Shown, figures: Engine.Figures) => Figure} */
export function forecastFigure(answer, figures) {
  const { heldOut } = figures;
  const { target, time } = answer.result.plan;
  const { unit, numbers } = placesOf(figures);
  const when = heldOut.cases.map((row, i) => heldOut.times[i] ?? numbers[row]);
  const drawn = thinned(when);
  const inOrder = drawn.rows.sort((a, b) => when[a] - when[b]);
  const [xs, ys, forecasts] = [when, heldOut.targets, heldOut.predictions].map((all) => inOrder.map((i) => all[i]));
  const [least, most] = extent(ys, 1);
  return {
    title: "Forecasts against what happened",
    height: HEIGHT,
    showsRows: true,
    note: `Each dot is a later row. Its forecast knew only the rows before its block.${thinningNote(drawn)}`,
    chart: scatter({
      x: { label: time ?? unit, domain: extent(xs, 0.02), format: dateFormat(figures, time) ?? String },
      y: { label: target, domain: extent([...ys, ...forecasts.filter((y) => least < y && y < most)]) },
      key: [
        { label: "actual", tone: "truth", shape: "dot" },
        { label: "forecast", tone: "validation", shape: "line" },
      ],
      xs,
      ys,
      tone: "truth",
      curves: [{ xs, ys: forecasts, tone: "validation" }],
    }),
    working: heldOutWorking(figures),
  };
}

/** @type {(answer: Shown, figures: Engine.Figures, fit: Engine.FittedCurve) => Figure} */
export function fitFigure(answer, figures, { feature, grid, curve, values }) {
  const { cases, targets } = figures.heldOut;
  const { classes, plan } = answer.result;
  const drawn = thinned(cases.map((row) => values[row]));
  const event = classes.indexOf(String(plan.positive));
  const heights = drawn.rows.map((i) => (event < 0 ? targets[i] : Number(targets[i] === event)));
  const label = event < 0 ? plan.target : `probability of "${plan.positive}"`;
  const format = dateFormat(figures, feature);
  return {
    title: "The data, with the best model's fit",
    height: HEIGHT,
    showsRows: true,
    note: `The line is the average of the best fits of several splits.${thinningNote(drawn)}`,
    chart: scatter({
      x: { label: feature, domain: extent(grid, 0.03), format },
      y: { label, domain: extent(heights) },
      xs: drawn.rows.map((i) => Number(values[cases[i]])),
      ys: heights,
      curves: [{ xs: grid, ys: curve, tone: "truth" }],
    }),
    working: () => ({ head: [feature, `fitted ${label}`], rows: grid.map((x, i) => [format?.(x) ?? x, curve[i]]) }),
  };
}

/**
 * @param {Places} places
 * @param {Engine.SplitsDescription} plan
 * @param {string[]} notes one beside each split
 */
export function splitsChart({ unit, numbers }, plan, notes) {
  const lineAt = (/** @type {number} */ position) => numbers[Math.floor(position)];
  // The strips hold only the rows used, so a tick goes to the first of them at or after a round line.
  const positions = ticks(lineAt(0), lineAt(numbers.length - 1), 5).map((line) =>
    numbers.findIndex((own) => own >= line),
  );
  return foldMatrix({
    plan,
    unit: "split",
    notes,
    axis: {
      label: unit,
      ticks: [...new Set(positions)].map((position) => position + 0.5),
      format: (/** @type {number} */ position) => whole(lineAt(position)),
    },
  });
}

/** @type {(figures: Engine.Figures) => Figure} */
export function heldOutSplitsFigure(figures) {
  const { splits, folds } = figures;
  const places = placesOf(figures);
  const { totalSplits, splits: described } = splits;
  return {
    title: "Which rows were held out",
    height: HEIGHT,
    note:
      totalSplits > described.length
        ? `The first ${described.length} of the ${whole(totalSplits)} splits, which all models share.`
        : "All models share these splits.",
    chart: splitsChart(places, splits, []),
    working: () => ({
      head: ["split", "training rows", "held-out rows"],
      rows: described.map(({ distinctTrainRows, testRows }, i) => [i + 1, distinctTrainRows, testRows]),
    }),
    data: async () => ({
      head: [places.unit, ...foldNames(folds)],
      rows: places.numbers.map((number, i) => [number, ...folds.map((repeat) => repeat[i])]),
    }),
  };
}

/** @param {number[][]} folds */
export const foldNames = (folds) => folds.map((_, i) => (folds.length > 1 ? `fold in repeat ${i + 1}` : "fold"));
