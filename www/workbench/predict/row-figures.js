/** The figures that show the table's rows: where each was held out, and what was predicted for it. */
import { ticks } from "d3-array";
import { confusion } from "../../charts/confusion.js";
import { foldMatrix } from "../../charts/fold-matrix.js";
import { extent } from "../../charts/frame.js";
import { scatter } from "../../charts/scatter.js";
import { modelName, range, whole } from "../../format.js";
import { foldWorking } from "../../lessons/shared.js";
import { codeOf } from "../failures.js";
import { short } from "./words.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Figure } from "../../lessons/lesson.js" */
/** @import { Results } from "./plan.js" */

const MOST_POINTS = 2000;

/** @type {(held: Engine.CrossValidateResult, rows: Results["rows"]) => Figure} */
export function heldOutFigure(
  { candidates: [{ model, predictions, confusion: counts }], classes, targets },
  { lines, used },
) {
  const title = `Held-out predictions of ${modelName(model)}`;
  const named = (/** @type {number | null} */ value) => (value === null ? null : (classes[value] ?? value));
  const each = () => ({
    head: ["line", "actual", "predicted"],
    rows: used.map((row, i) => [lines[row], named(targets[i]), named(predictions[i])]),
  });
  if (classes.length > 0) {
    const working = () => ({ head: ["true class", ...classes], rows: counts.map((line, i) => [classes[i], ...line]) });
    return { title, height: 260, chart: confusion({ classes, counts }), working, data: async () => each() };
  }
  const stride = Math.ceil(targets.length / MOST_POINTS);
  const rows = range(0, Math.ceil(targets.length / stride) - 1)
    .map((i) => i * stride)
    .filter((row) => predictions[row] !== null);
  const xs = rows.map((row) => Number(predictions[row]));
  const ys = rows.map((row) => targets[row] - Number(predictions[row]));
  const x = { label: stride > 1 ? `predicted (${whole(rows.length)} of the rows)` : "predicted", domain: extent(xs) };
  const curves = [/** @type {const} */ ({ xs: x.domain, ys: x.domain.map(() => 0), tone: "truth", dash: true })];
  return {
    title,
    height: 260,
    working: each,
    chart: scatter({
      x,
      y: { label: "actual less predicted", domain: extent(ys) },
      xs,
      ys,
      tone: "validation",
      curves,
    }),
  };
}

/** @type {(results: Results, plan: Engine.SplitsDescription) => Figure} */
export function splitsFigure({ main, closer, folds, rows: { lines, used } }, plan) {
  const lineAt = (/** @type {number} */ position) => lines[used[Math.floor(position)]];
  // The strips hold only the rows used, so a tick goes to the first of them at or after a round line.
  const positions = ticks(lineAt(0), lineAt(used.length - 1), 5).map((line) =>
    used.findIndex((row) => lines[row] >= line),
  );
  const spec = {
    plan,
    unit: "split",
    notes: closer.foldErrors.slice(0, 50).map(short),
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
