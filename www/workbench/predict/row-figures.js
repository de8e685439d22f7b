/** The figures that show the table's rows: where each was held out, and what was predicted for it. */
import { ticks } from "d3-array";
import { foldMatrix } from "../../charts/fold-matrix.js";
import { extent } from "../../charts/frame.js";
import { scatter } from "../../charts/scatter.js";
import { whole } from "../../text/format.js";
import { foldWorking } from "../../lessons/shared.js";
import { codeOf } from "../failures.js";
import { dateText } from "../values.js";
import { HEIGHT, bestModelName } from "./model-figures.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Figure } from "../../lessons/lesson.js" */
/** @import { Answer } from "./answer.js" */

const MOST_POINTS = 2000;

/** @param {unknown[]} cells Gives evenly spaced rows of those with a value, few enough to draw. */
export function thinned(cells) {
  const filled = [...cells.keys()].filter((row) => cells[row] !== null);
  const stride = Math.ceil(filled.length / MOST_POINTS);
  return { rows: filled.filter((_, i) => i % stride === 0), isThinned: stride > 1 };
}

/** @type {(drawn: ReturnType<typeof thinned>) => string} */
const thinningNote = ({ rows, isThinned }) => (isThinned ? ` Only ${whole(rows.length)} of them are drawn.` : "");

/** @type {(answer: Answer, result: Engine.CrossValidateResult) => Figure} */
export function actualFigure({ problem, rows: { lines, used } }, { candidates: [{ predictions }], targets }) {
  const { target } = problem.common;
  const drawn = thinned(predictions);
  const xs = drawn.rows.map((row) => Number(predictions[row]));
  const ys = drawn.rows.map((row) => targets[row]);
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
    working: () => ({
      head: ["line", "actual", "predicted"],
      rows: used.map((row, i) => [lines[row], targets[i], predictions[i]]),
    }),
  };
}

/** @type {(answer: Answer, result: Engine.PredictResult) => Figure} */
export function fitFigure(answer, { axes: [axis], candidates: [{ grid, probabilities }], classes }) {
  const { common, table, event } = answer.problem;
  const [feature] = common.features;
  const { xs = [], ys = [] } = answer.closer?.single ?? {};
  const drawn = thinned(xs.map((x, row) => (ys[row] === null ? null : x)));
  const heights = drawn.rows.map((row) => Number(event ? ys[row] === event.name : ys[row]));
  const curve = event ? axis.map((_, i) => probabilities[i * classes.length + classes.indexOf(event.name)]) : grid;
  const label = event ? `probability of "${event.name}"` : common.target;
  const isDate = table.columns.some(({ name, date }) => date && name === feature);
  const format = isDate ? (/** @type {number} */ day) => dateText(Math.round(day)) : undefined;
  return {
    title: "The data, with the best model's fit",
    height: HEIGHT,
    showsRows: true,
    note: `The line is ${bestModelName(answer)}, fitted to all the rows.${thinningNote(drawn)}`,
    chart: scatter({
      x: { label: feature, domain: extent(axis, 0.03), format },
      y: { label, domain: extent(heights) },
      xs: drawn.rows.map((row) => Number(xs[row])),
      ys: heights,
      curves: [{ xs: axis, ys: curve, tone: "truth" }],
    }),
    working: () => ({ head: [feature, `fitted ${label}`], rows: axis.map((x, i) => [format?.(x) ?? x, curve[i]]) }),
  };
}

/**
 * @param {Pick<Answer, "main" | "folds" | "rows"> & { closer: Engine.Candidate }} results
 * @param {Engine.SplitsDescription} plan
 * @param {string[]} notes
 * @returns {Figure}
 */
export function splitsFigure({ main, closer, folds, rows: { lines, used } }, plan, notes) {
  const lineAt = (/** @type {number} */ position) => lines[used[Math.floor(position)]];
  // The strips hold only the rows used, so a tick goes to the first of them at or after a round line.
  const positions = ticks(lineAt(0), lineAt(used.length - 1), 5).map((line) =>
    used.findIndex((row) => lines[row] >= line),
  );
  const spec = {
    plan,
    unit: "split",
    notes,
    axis: {
      label: "line",
      ticks: [...new Set(positions)].map((position) => position + 0.5),
      format: (/** @type {number} */ position) => whole(lineAt(position)),
    },
  };
  return {
    title: `The splits that all models share`,
    height: 260,
    data: async () => {
      const { head, rows } = await folds().catch((error) => {
        if (codeOf(error) !== "limit") throw error;
        throw new Error(
          "Every row in every split is too much for one file. Choose a Scheme with fewer splits, or use a table with fewer rows.",
          { cause: error },
        );
      });
      return { head: ["line", ...head.slice(1)], rows: rows.map(([row, ...parts]) => [lines[Number(row)], ...parts]) };
    },
    working: () => foldWorking(main, main.candidates.indexOf(closer)),
    chart: foldMatrix(spec),
  };
}
