/** The answer as a short script: the plan's table with its folds, and the best model refitted on them. */
import { asCell, csv } from "../../../export/csv.js";
import { short } from "../../phrases.js";
import { plannedSource } from "../../table/source.js";
import { foldNames } from "../row-figures.js";
import { errorName } from "../words.js";
import { python } from "./python.js";
import { r } from "./r.js";

/** @import * as Engine from "../../../../pkg/engine.js" */
/** @import { Answer } from "../plan.js" */
/**
 * @typedef {object} Script What both languages write from. Columns are found by position, so the list of features, however
 *   long, stays out of it.
 * @property {string} file
 * @property {number} repeats the fold columns, which follow the line; then come the target and the features
 * @property {string[]} categories as the file names them
 * @property {Engine.Model} model
 * @property {string | undefined} event the class that is looked for
 * @property {number} classes
 * @property {Engine.Loss} loss
 * @property {boolean} isForecast
 * @property {boolean} hasGaps
 * @property {string} headline
 * @property {string} note on what the page has for this model
 * @property {import("../../../lessons/scripts/languages.js").Stat[]} stats the mean loss in its own units, and any AUC
 */

const FILE = "folds.csv";
/** These are fitted here as in both languages, given the same terms. */
const EXACT = ["baseline", "persistence", "linear", "ridge", "lasso", "penalized", "logistic"];

/** @type {(answer: Answer, folds: number[][]) => Promise<string>} */
async function foldsFile({ lab, source, planned: { plan, features }, rows, result }, folds) {
  const names = [plan.target, ...(result.ranking[0].model.features ?? features)];
  const cells = await lab.once("columns", plannedSource(source, plan), { names });
  return csv({
    head: ["line", ...foldNames(folds), ...names],
    rows: rows.used.map((row, i) => [
      rows.lines[row],
      ...folds.map((own) => own[i]),
      ...names.map((name) => cells[name][i]),
    ]),
  });
}

/** @type {(answer: Answer) => import("../../../lessons/lesson.js").Code} */
export function predictionCode(answer) {
  const { result, planned, table } = answer;
  const { plan, loss, classes, ranking, written } = result;
  const [{ model, error }] = ranking;
  const folds = result.figures?.folds ?? [];
  const used = new Set(model.features ?? planned.features);
  const isExact = EXACT.includes(model.type) && plan.scheme?.method !== "bootstrap";
  /** @type {Script} */
  const script = {
    file: FILE,
    repeats: folds.length,
    categories: planned.categories.filter((name) => used.has(name)).map(asCell),
    model,
    event: classes.length > 0 ? asCell(plan.positive) : undefined,
    classes: classes.length,
    loss,
    isForecast: !!plan.horizon,
    hasGaps: table.columns.some(({ name, missing }) => missing > 0 && used.has(name)),
    headline: result.headline,
    note: `The page has ${short(error)} for this model${isExact ? "" : ", which is fitted a little differently there"}.`,
    stats: [
      { label: errorName(loss), value: short(error) },
      ...(classes.length > 0 ? [{ label: "AUC", value: written[0] }] : []),
    ],
  };
  return { python: python(script), r: r(script), file: { name: FILE, content: () => foldsFile(answer, folds) } };
}
