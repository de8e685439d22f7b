/** Gives a second file back with the best model's predictions added. */
import { html, nothing } from "lit";
import { csv } from "../../export/csv.js";
import { download } from "../../export/download.js";
import { counted, range } from "../../format.js";
import { renderWarnings } from "../../ui/figure.js";
import { namesOf } from "../choices.js";
import { listed, quoted } from "../phrases.js";
import { renderFilePicker, requireSize } from "../table/file-picker.js";
import { dateText } from "../values.js";
import { resultWarnings } from "../wording.js";
import { isBaseline } from "./lineup.js";
import { columnsOfScheme } from "./scheme.js";
import { candidateName } from "./words.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Errands } from "../../lessons/lesson.js" */
/** @import { FileSource } from "../table/source.js" */
/**
 * @typedef {object} Predictor
 * @property {import("./plan.js").Problem} problem
 * @property {Engine.CrossValidateRequest} request of the contest that the model won
 * @property {Engine.Model} model
 * @property {boolean} isNoBetter than a baseline
 * @property {number} [threshold] between two classes
 *
 * @typedef {{ key: string, done?: string, failure?: string, warnings?: { message: string }[] }} Receipt
 */

const LEVEL = 0.95;

/** @type {WeakMap<Errands, Receipt>} What became of each element's last file. */
const receipts = new WeakMap();

/** @type {(predictor: Predictor) => string} A receipt lapses once the model changes. */
const keyOf = ({ problem, request, model }) => JSON.stringify([problem.source.key, request, model]);

/** @type {(name: string, content: Uint8Array | string, options: FileSource["recipe"]["options"]) => FileSource} */
const sourceOf = (name, content, options) => ({
  key: `new rows ${crypto.getRandomValues(new Uint32Array(2))}`,
  recipe: { name, content, options },
  isFile: true,
});

/** @type {(lab: Session, file: File, fitted: FileSource) => Promise<{ source: FileSource, table: Engine.Description }>} With the first file's corrections. */
async function readAlike(lab, file, { recipe }) {
  requireSize(file);
  const { decimal, missing, notMissing, types = {} } = recipe.options;
  const content = new Uint8Array(await file.arrayBuffer());
  const options = { decimal, missing, notMissing };
  const names = namesOf((await lab.once("describe", sourceOf(file.name, content, options), {})).columns);
  const shared = Object.fromEntries(Object.entries(types).filter(([name]) => names.includes(name)));
  const source = sourceOf(file.name, content, { ...options, types: shared });
  return { source, table: await lab.once("describe", source, {}) };
}

/** @type {(lab: Session, source: FileSource, table: Engine.Description) => Promise<unknown[][]>} */
async function ownColumns(lab, source, { columns }) {
  const names = namesOf(columns);
  const { name, content, options } = source.recipe;
  const types = Object.fromEntries(names.map((name) => [name, /** @type {const} */ ("category")]));
  const values = await lab.once("columns", source, { names });
  // A word among numbers is read as a gap, but belongs in the file that goes back.
  const texts = await lab.once("columns", sourceOf(name, content, { ...options, types }), { names });
  return columns.map(({ name, date }) =>
    values[name].map((value, row) => (value === null ? texts[name][row] : date ? dateText(value) : value)),
  );
}

/** @type {(predictor: Predictor) => Engine.Scheme} Intervals need every row held out once, or else forecasts. */
function intervalScheme({ problem: { splitting, effort } }) {
  const { scheme } = splitting;
  if (scheme.method === "kfold") return { ...scheme, repeats: 1 };
  if (["rollingOrigin", "custom", "loo"].includes(scheme.method)) return scheme;
  return { method: "kfold", k: effort.folds, groups: columnsOfScheme(scheme).groups };
}

/** @type {(predictor: Predictor, predicted: Engine.NewPredictions) => [string, unknown[]][]} */
function addedColumns({ problem: { common, event }, threshold }, { values, low, high, classes, probabilities }) {
  const name = `predicted ${common.target}`;
  if (!event) {
    return [
      [name, values],
      [`${LEVEL * 100}% low`, low],
      [`${LEVEL * 100}% high`, high],
    ];
  }
  const position = classes.indexOf(event.name);
  /** @type {(own: number[], row: number) => number} */
  const verdict = (own, row) =>
    threshold === undefined ? Number(values[row]) : own[position] >= threshold ? position : 1 - position;
  return [
    [name, probabilities.map((own, row) => own && classes[verdict(own, row)])],
    ...classes.map(
      (label, i) =>
        /** @type {[string, unknown[]]} */ ([`probability of ${label}`, probabilities.map((own) => own?.[i])]),
    ),
  ];
}

/** @type {(predictor: Predictor, file: File) => Promise<Omit<Receipt, "key">>} */
async function predictFile(predictor, file) {
  const { problem, request, model } = predictor;
  const { lab, event } = problem;
  const { source, table } = await readAlike(lab, file, problem.source);
  const names = namesOf(table.columns);
  const lacking = problem.common.features.filter((name) => !names.includes(name));
  if (lacking.length > 0) {
    const [columns, them] = lacking.length > 1 ? ["columns", "them"] : ["column", "it"];
    throw new Error(
      `${file.name} has no ${columns} ${listed(lacking.map(quoted))}. Add ${them}, or untick ${them} under Features.`,
    );
  }
  const predicted = await lab.once("predictRows", problem.source, {
    fit: { ...request, models: [model], scheme: event ? undefined : intervalScheme(predictor) },
    file: source.recipe,
    level: event ? undefined : LEVEL,
  });
  const added = addedColumns(predictor, predicted);
  const columns = [...(await ownColumns(lab, source, table)), ...added.map(([, cells]) => cells)];
  const saved = `${file.name.replace(/\.[^.]*$/, "")}-predicted.csv`;
  download(
    saved,
    csv({
      head: [...names, ...added.map(([name]) => (names.includes(name) ? `${name} (new)` : name))],
      rows: range(0, table.rows - 1).map((row) => columns.map((cells) => cells[row])),
    }),
  );
  const ofFile = table.warnings.filter(({ message }) => predicted.warnings.every((own) => own.message !== message));
  return {
    done: `${saved} has ${counted(table.rows, "row")}.`,
    warnings: [...resultWarnings(predicted.warnings), ...ofFile],
  };
}

/** @type {(errands: Errands, file: File) => Promise<void>} */
async function take(errands, file) {
  const predictor = (await errands.settled())?.outcome?.predictor;
  if (!predictor) throw new Error("These settings have no model to predict with.");
  const receipt = await predictFile(predictor, file).catch((error) =>
    error.name === "AbortError" ? Promise.reject(error) : { failure: error.message },
  );
  receipts.set(errands, { key: keyOf(predictor), ...receipt });
}

/** @param {Predictor} predictor */
function whatIsAdded({ problem: { event, splitting }, threshold }) {
  const { scheme } = splitting;
  if (event)
    return `each class's probability, and ${threshold === undefined ? "the most probable class" : "a verdict at the threshold above"}`;
  const reach = "horizon" in scheme && scheme.horizon ? `, up to ${counted(scheme.horizon, "row")} ahead` : "";
  return `a prediction, and an interval that should hold about ${LEVEL * 100}% of true values${reach}`;
}

/** @type {(predictor: Predictor, errands: Errands) => unknown} */
export function renderNewRows(predictor, errands) {
  const onFile = (/** @type {File | undefined} */ file) => file && errands.attempt(() => take(errands, file));
  const drop = (/** @type {DragEvent} */ event) => {
    // Anywhere else, a dropped file replaces the table.
    event.stopPropagation();
    event.preventDefault();
    onFile(event.dataTransfer?.files[0]);
  };
  const last = receipts.get(errands);
  const receipt = last?.key === keyOf(predictor) ? last : undefined;
  return html`<section class="new-rows" @drop=${drop}>
    <h3>Predict new rows</h3>
    <p class="note">
      Drop a file with the same features here. It comes back with ${whatIsAdded(predictor)}. The model is
      ${candidateName(predictor.model, predictor.problem.common.loss)}${predictor.isNoBetter && !isBaseline(predictor.model) ? ", which may do no better than the baseline" : ""}.
    </p>
    ${renderFilePicker("Choose new rows", onFile)}
    <div role="status">
      ${receipt?.failure ? html`<p class="warning failure">${receipt.failure}</p>` : nothing}
      ${receipt?.done ? html`<p class="note">${receipt.done}</p>` : nothing} ${renderWarnings(receipt?.warnings ?? [])}
    </div>
  </section>`;
}
