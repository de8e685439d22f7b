/** Makes a table from its recipe, in a worker. */
import { toEngine } from "../../js/arguments.js";
import { readTable } from "../../js/read.js";
import { Table, addColumns, planTable } from "../../js/table.js";
import { RawTable } from "../../pkg/engine.js";

/** @type {<O extends { free(): void }, T>(made: O | Promise<O>, use: (owner: O) => T | Promise<T>) => Promise<T>} */
export async function using(made, use) {
  const owner = await made;
  try {
    return await use(owner);
  } finally {
    owner.free();
  }
}

/** @type {(table: Promise<Table>, formulas?: string[]) => Promise<Table>} */
export const withFormulas = (table, formulas = []) =>
  formulas.length > 0 ? using(table, (read) => addColumns(read, formulas)) : table;

/** @type {(recipe: import("./sources.js").Recipe) => Promise<Table>} */
export async function tableOf(recipe) {
  if ("population" in recipe) return new Table(RawTable.simulate(toEngine(recipe)));
  if ("n" in recipe) return new Table(RawTable.simulateFormulas(toEngine(recipe)));
  if ("columns" in recipe) return Table.fromColumns(recipe.columns);
  const { content, options, formulas, plan } = recipe;
  const table = withFormulas(readTable(content, options), formulas);
  return plan ? using(table, (whole) => planTable(whole, plan)) : table;
}
