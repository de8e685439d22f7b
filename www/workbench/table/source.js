/** From the settings, and any table of the reader's, to the engine's source. `reading` corrects how a file is read. */
import { csvFormatRows } from "d3-dsv";
import { exampleText, simulated } from "../../engine/sources.js";
import { toText } from "../../settings/settings.js";
import { range } from "../../text/format.js";
import { namesOf } from "../choices.js";

/** @import { FileOptions } from "../../../js/read.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Source, UserFile } from "../../engine/sources.js" */
/** @import { Settings } from "../../settings/settings.js" */
/** @typedef {Source & { recipe: UserFile & { formulas?: string[] } }} FileSource */
/** @typedef {{ id: string, name: string, columns: string[], content: Uint8Array }} OwnTable */

/** @type {(options: FileOptions) => string} */
export const asReading = (options) => toText(options).replace(/^\{\}$/, "");

/** @type {(reading: string | undefined) => FileOptions} */
export const optionsOf = (reading) => JSON.parse(reading || "{}");

/** @type {(reading: string | undefined, changes: FileOptions) => string} */
export const corrected = (reading, changes) => asReading({ ...optionsOf(reading), ...changes });

/** @param {string} [setting] Semicolons or line breaks part them. */
export const formulasIn = (setting = "") => setting.split(/[;\n]/).flatMap((formula) => formula.trim() || []);

/** @type {(table: Omit<OwnTable, "columns">, reading: string) => FileSource} */
export const ownSource = ({ id, name, content }, reading) => ({
  key: id + reading,
  recipe: { name, content, options: optionsOf(reading) },
  isFile: true,
});

/** @type {(source: FileSource, plan: import("../../../pkg/engine.js").AssessRequest) => Source} Its `planTable`. */
export const plannedSource = ({ key, recipe, isFile }, plan) => ({
  key: key + toText(plan),
  recipe: { ...recipe, plan },
  isFile,
});

/** @type {WeakMap<object, string>} by the cells, which a session remembers from pass to pass */
const simulatedFiles = new WeakMap();

/**
 * It becomes a file, and so is saved and corrected like any other.
 * @type {(settings: Settings, lab: Pick<Session, "run">) => Promise<{ id: string, name: string, content: string }>}
 */
async function simulatedFile({ simulate, rows, draw, rng }, lab) {
  const source = simulated({ formulas: formulasIn(simulate), n: Number(rows), seed: draw, rng });
  const names = namesOf((await lab.run("describe", source, {})).columns);
  const cells = await lab.run("columns", source, { names });
  const lines = () => range(0, rows - 1).map((row) => names.map((name) => cells[name][row]));
  const content = simulatedFiles.get(cells) ?? csvFormatRows([names, ...lines()]);
  simulatedFiles.set(cells, content);
  return { id: `file of ${source.key}`, name: "Simulated", content };
}

/** @type {(settings: Settings, lab: Pick<Session, "run">) => Promise<FileSource>} */
async function suppliedSource(settings, lab) {
  const { data, reading } = settings;
  const { id, ...file } =
    data === "simulated"
      ? await simulatedFile(settings, lab)
      : { id: data, name: data, content: await exampleText(data) };
  return { key: id + reading, recipe: { ...file, options: optionsOf(reading) }, isFile: false };
}

/**
 * Nothing, if the settings are for a table of the reader's and there is none.
 * @type {(settings: Settings, own: Omit<OwnTable, "columns"> | undefined, lab: Pick<Session, "run">) => Promise<FileSource | undefined>}
 */
export async function sourceOf(settings, own, lab) {
  const source =
    settings.data === "own" ? own && ownSource(own, settings.reading) : await suppliedSource(settings, lab);
  const formulas = formulasIn(settings.formulas);
  if (!source || formulas.length === 0) return source;
  return { ...source, key: source.key + toText(formulas), recipe: { ...source.recipe, formulas } };
}
