/** Recipes for tables. Each worker makes a table once from its recipe, and keeps it by key. */

/** @import * as Engine from "../../pkg/engine.js" */
/** @typedef {Engine.SimulateRequest | Engine.SimulateFormulasRequest} Simulation */
/** @typedef {Record<string, (number | string | null)[]>} Columns */
/** @typedef {{ name: string, content: Uint8Array | string, options: import("../../js/read.js").FileOptions }} UserFile */
/** @typedef {Omit<UserFile, "name"> & { formulas?: string[], plan?: Engine.AssessRequest }} FileRecipe */
/** @typedef {FileRecipe | Simulation | { columns: Columns }} Recipe */
/** @typedef {"Auto" | "Bank" | "Boston" | "Carseats" | "Default" | "OJ" | "Portfolio" | "Weekly"} TableName */
/**
 * @typedef {object} Source
 * @property {string} key
 * @property {Recipe | { example: TableName }} recipe
 * @property {boolean} isFile
 * @property {number[]} [origins] if it is a part of the reader's table, each row's number there
 */

/** @type {(source: Source, row: number) => number} The number that the reader knows a row by, from 0. */
export const originOf = ({ origins }, row) => origins?.[row] ?? row;

/** @type {(name: TableName) => Source} A table of `data/`. */
export const example = (name) => ({ key: `example ${name}`, recipe: { example: name }, isFile: false });

/** @type {(name: TableName) => Promise<string>} The hosted site loads it when it is first used. */
export const exampleText = async (name) => (await import(`../../data/${name}.csv`)).default;

/** @type {(source: Source) => Promise<Source & { recipe: Recipe }>} An example's name gives way to its text. */
export async function withContents(source) {
  const { recipe } = source;
  if (!("example" in recipe)) return { ...source, recipe };
  return { ...source, recipe: { content: await exampleText(recipe.example), options: {} } };
}

/** @type {(request: Simulation) => Source} */
export const simulated = (request) => ({ key: JSON.stringify(request), recipe: request, isFile: false });

/** @type {(columns: Columns) => Source} */
export const fromColumns = (columns) => ({ key: JSON.stringify(columns), recipe: { columns }, isFile: false });
