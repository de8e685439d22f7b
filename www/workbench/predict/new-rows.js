/** Gives a second file back with the best model's predictions added. */
import { csv } from "../../export/csv.js";
import { download } from "../../export/download.js";
import { counted, listed, range } from "../../text/format.js";
import { namesOf } from "../choices.js";
import { quoted } from "../phrases.js";
import { requireSize } from "../../data/size.js";
import { dateText } from "../values.js";
import { resultWarnings } from "../wording.js";
import { doubtsAbout } from "./new-row-doubts.js";
import { columnsOfScheme } from "./scheme.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { FileSource } from "../table/source.js" */
/**
 * @typedef {object} Predictor
 * @property {import("./plan.js").Problem} problem
 * @property {Engine.CrossValidateRequest} request of the comparison that the model won
 * @property {Engine.Model} model
 * @property {boolean} isNoBetter than a baseline
 * @property {number} [threshold] between two classes
 */

export const LEVEL = 0.95;

/** @type {(name: string, content: Uint8Array | string, options: FileSource["recipe"]["options"]) => FileSource} */
const sourceOf = (name, content, options) => ({
  key: `new rows ${crypto.getRandomValues(new Uint32Array(2))}`,
  recipe: { name, content, options },
  isFile: true,
});

/**
 * With the first file's corrections.
 * @type {(lab: Session, file: File, fitted: FileSource) => Promise<{ source: FileSource, table: Engine.Description }>}
 */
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

/**
 * As the file spells them.
 * @type {(lab: Session, source: FileSource, table: Engine.Description) => Promise<unknown[][]>}
 */
async function ownColumns(lab, { recipe: { name, content, options } }, { columns, reading }) {
  // A workbook holds a date as a number, and has no spelling of it to keep.
  const dates = reading?.sheet ? namesOf(columns, ({ date }) => date) : [];
  const names = namesOf(columns);
  const asText = names.filter((name) => !dates.includes(name)).map((name) => [name, "category"]);
  const source = sourceOf(name, content, { notMissing: options.notMissing, types: Object.fromEntries(asText) });
  const cells = await lab.once("columns", source, { names });
  return names.map((name) =>
    dates.includes(name) ? cells[name].map((day) => (day === null ? null : dateText(day))) : cells[name],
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

/** @type {(predictor: Predictor, file: File) => Promise<{ done: string, warnings: { message: string }[] }>} */
export async function predictFile(predictor, file) {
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
  const { notes, isUntested, warnings } = await doubtsAbout(problem, source, table);
  const [low, high] = [predicted.low, predicted.high].map((ends) =>
    ends.map((end, row) => (isUntested[row] ? null : end)),
  );
  const added = addedColumns(predictor, { ...predicted, low, high });
  if (notes.some(Boolean)) added.push(["prediction note", notes]);
  // A spreadsheet that writes 1,5 also expects it, between semicolons.
  const hasCommas = table.reading?.decimal === "comma";
  const written = (/** @type {unknown} */ cell) =>
    hasCommas && typeof cell === "number" ? String(cell).replace(".", ",") : cell;
  const columns = [...(await ownColumns(lab, source, table)), ...added.map(([, cells]) => cells.map(written))];
  const saved = `${file.name.replace(/\.[^.]*$/, "")}-predicted.csv`;
  download(
    saved,
    csv(
      {
        head: [...names, ...added.map(([name]) => (names.includes(name) ? `${name} (new)` : name))],
        rows: range(0, table.rows - 1).map((row) => columns.map((cells) => cells[row])),
      },
      hasCommas ? ";" : ",",
    ),
  );
  const ofFile = table.warnings.filter(({ message }) => predicted.warnings.every((own) => own.message !== message));
  return {
    done: `${saved} has ${counted(table.rows, "row")}.`,
    warnings: [...warnings, ...resultWarnings(predicted.warnings), ...ofFile],
  };
}
