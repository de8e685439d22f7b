/** What one candidate predicted for each row while it was held out. */
import { confusion } from "../../charts/confusion.js";
import { extent } from "../../charts/frame.js";
import { scatter } from "../../charts/scatter.js";
import { modelName, whole } from "../../text/format.js";
import { confusionWorking } from "../predict/class-figures.js";
import { thinned } from "../predict/row-figures.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Figure } from "../../lessons/lesson.js" */

/** @type {(held: Engine.CrossValidateResult, rows: import("../rows.js").Rows) => Figure} */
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
    const working = () => confusionWorking(classes, counts);
    return { title, height: 260, chart: confusion({ classes, counts }), working, data: async () => each() };
  }
  const { rows, isThinned } = thinned(predictions);
  const xs = rows.map((row) => Number(predictions[row]));
  const ys = rows.map((row) => targets[row] - Number(predictions[row]));
  const x = { label: isThinned ? `predicted (${whole(rows.length)} of the rows)` : "predicted", domain: extent(xs) };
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
