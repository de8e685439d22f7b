/** The lessons' example tables as columns, for the engine that cannot read. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import init, { readTable } from "../js/index.js";
import { root } from "./shell.mjs";

/** @type {Record<string, string[]>} The columns that some lesson uses. The rest would be most of the download. */
export const LESSON_COLUMNS = {
  Auto: ["mpg", "horsepower", "cylinders", "displacement", "weight", "acceleration", "year"],
  OJ: ["Purchase", "LoyalCH", "PriceDiff"],
  Portfolio: ["X", "Y"],
};

/** @param {string} name a table of `data/`, which is read by the full engine so that the numbers are its own */
export async function exampleColumns(name, isWhole = false) {
  await init();
  const table = await readTable(readFileSync(join(root, "data", `${name}.csv`), "utf8"));
  const names = isWhole ? table.describe().columns.map((column) => column.name) : LESSON_COLUMNS[name];
  const columns = Object.fromEntries(names.map((column) => [column, table.column(column)]));
  table.free();
  return columns;
}
