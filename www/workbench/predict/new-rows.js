/** Gives a second file back with the best model's predictions added. */
import { fromDisk } from "../../data/from-disk.js";
import { csv } from "../../export/csv.js";
import { download } from "../../export/download.js";
import { counted, listed, range, whole } from "../../text/format.js";
import { namesOf } from "../choices.js";
import { quoted } from "../phrases.js";
import { resultWarnings } from "../wording.js";
import { offerThreshold } from "./class-figures.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Answer } from "./plan.js" */

export const LEVEL = 0.95;

/**
 * For two classes. It was set among balanced classes if they were, while a new row's probability has the true shares.
 * @param {Answer} answer
 */
function thresholdOf({ choices, result: { classes, figures, plan } }) {
  if (classes.length !== 2 || !figures) return undefined;
  const threshold = offerThreshold(choices, figures).value / 100;
  const event = classes.indexOf(String(plan.positive));
  const [events, others] = figures.trueSizes ? [figures.trueSizes[event], figures.trueSizes[1 - event]] : [1, 1];
  return (threshold * events) / (threshold * events + (1 - threshold) * others);
}

/** @type {(answer: Answer, predicted: Engine.NewPredictions) => [string, unknown[]][]} */
function addedColumns(answer, { values, low, high, classes, probabilities, sets }) {
  const { target, positive } = answer.result.plan;
  const name = `predicted ${target}`;
  if (classes.length === 0) {
    return [
      [name, values],
      [`${LEVEL * 100}% low`, low],
      [`${LEVEL * 100}% high`, high],
    ];
  }
  const threshold = thresholdOf(answer);
  const position = classes.indexOf(String(positive));
  /** @type {(own: number[], row: number) => number} */
  const verdict = (own, row) =>
    threshold === undefined ? Number(values[row]) : own[position] >= threshold ? position : 1 - position;
  return [
    [name, probabilities.map((own, row) => own && classes[verdict(own, row)])],
    ...classes.map(
      (label, i) =>
        /** @type {[string, unknown[]]} */ ([`probability of ${label}`, probabilities.map((own) => own?.[i])]),
    ),
    [`${LEVEL * 100}% set`, sets.map((set) => set?.map((own) => classes[own]).join(" | "))],
  ];
}

/**
 * The columns that new rows must have, and the formulas that then make the other features.
 * @type {(answer: Answer, present: Set<string>) => Promise<{ needed: string[], formulas: string[] }>}
 */
async function derivationOf({ lab, source, result: { plan } }, present) {
  const { formulas = [] } = source.recipe;
  const { columns } = await lab.once("describe", source, {});
  const added = columns.slice(columns.length - formulas.length);
  const sourcesOf = (/** @type {string} */ name) =>
    (!present.has(name) && added.find((column) => column.name === name)?.madeFrom) || [name];
  const canBeMade = (/** @type {string} */ name) =>
    !present.has(name) && sourcesOf(name).every((own) => present.has(own));
  return {
    needed: [...new Set(plan.features?.flatMap(sourcesOf))],
    formulas: formulas.filter((_, i) => canBeMade(added[i].name)),
  };
}

/** @type {(answer: Answer, file: File) => Promise<{ done: string, warnings: { message: string }[] }>} */
export async function predictFile(answer, file) {
  const { lab, result } = answer;
  const { name, content } = await fromDisk(file.name, file);
  const { table, cells } = await lab.once("readRows", answer.source, { content });
  const names = namesOf(table.columns);
  const present = new Set(names);
  const { needed, formulas } = await derivationOf(answer, present);
  const lacking = needed.filter((name) => !present.has(name));
  if (lacking.length > 0) {
    const [columns, them] = lacking.length > 1 ? ["columns", "them"] : ["column", "it"];
    throw new Error(
      `${file.name} has no ${columns} ${listed(lacking.map(quoted))}. Add ${them}, or untick ${them} under Features.`,
    );
  }
  const predicted = await lab.once("predictRows", answer.source, {
    plan: result.plan,
    content,
    formulas,
    level: LEVEL,
  });
  const added = addedColumns(answer, predicted);
  if (predicted.notes.some(Boolean)) added.push(["prediction note", predicted.notes]);
  // A spreadsheet that writes 1,5 also expects it, between semicolons.
  const hasCommas = table.reading?.decimal === "comma";
  const written = (/** @type {unknown} */ cell) =>
    hasCommas && typeof cell === "number" ? String(cell).replace(".", ",") : cell;
  const columns = [...cells, ...added.map(([, cells]) => cells.map(written))];
  const saved = `${name.replace(/\.[^.]*$/, "")}-predicted.csv`;
  download(
    saved,
    csv(
      {
        head: [...names, ...added.map(([name]) => (names.includes(name) ? `${name} (new)` : name))],
        rows: range(0, table.rows - 1).map((row) => columns.map((cells) => cells[row])),
      },
      hasCommas || table.reading?.delimiter === ";" ? ";" : ",",
    ),
  );
  const noted = predicted.notes.filter(Boolean).length;
  const ofFile = table.warnings.filter(({ message }) => predicted.warnings.every((own) => own.message !== message));
  return {
    done: `${saved} has ${counted(table.rows, "row")}${noted > 0 ? `, and a note beside ${whole(noted)} of them` : ""}.`,
    warnings: [...resultWarnings(predicted.warnings), ...ofFile],
  };
}
