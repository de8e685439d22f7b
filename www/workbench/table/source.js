/** From a table and the `reading` setting, which holds corrections to how it is read, to the engine's source. */
import Auto from "../../../data/Auto.csv";
import Carseats from "../../../data/Carseats.csv";
import OJ from "../../../data/OJ.csv";
import Portfolio from "../../../data/Portfolio.csv";
import { toText } from "../../settings/settings.js";

/** @import { FileOptions } from "../../../js/read.js" */
/** @import { Source, UserFile } from "../../engine/sources.js" */
/** @typedef {Source & { recipe: UserFile }} FileSource */
/** @typedef {{ id: string, name: string, columns: string[], content: Uint8Array }} OwnTable */

/** As text, unlike the lessons' tables, because the reader may correct how they are read. */
export const EXAMPLES = { Auto, Carseats, OJ, Portfolio };

export const ABOUT_EXAMPLES = new Map([
  ["Auto", "fuel use of cars, in miles per gallon"],
  ["Carseats", "sales of child car seats, by store"],
  ["OJ", "which of two orange juices, CH or MM, a customer bought"],
  ["Portfolio", "returns of two investments"],
]);

/** @type {(options: FileOptions) => string} */
export const asReading = (options) => toText(options).replace(/^\{\}$/, "");

/** @type {(reading: string | undefined) => FileOptions} */
export const optionsOf = (reading) => JSON.parse(reading || "{}");

/** @type {(reading: string | undefined, changes: FileOptions) => string} */
export const corrected = (reading, changes) => asReading({ ...optionsOf(reading), ...changes });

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

/** @type {(name: keyof typeof EXAMPLES, reading: string) => FileSource} */
export const exampleSource = (name, reading) => ({
  key: name + reading,
  recipe: { name, content: EXAMPLES[name], options: optionsOf(reading) },
  isFile: false,
});
