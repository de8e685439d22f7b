/** The file that a lesson's code reads. */
import { csvParseRows } from "d3-dsv";
import { withContents } from "../engine/sources.js";
import { csv } from "../export/csv.js";
import { range } from "../text/format.js";

/** @import { Profile } from "./columns.js" */
/** @import { TableFile } from "./needs.js" */
/** @import { Contents } from "./table.js" */

/** @type {(text: string, used: Profile[]) => boolean} Whether a reader that guesses nothing finds the same cells. */
function isPlainCsv(text, used) {
  const [head = [], ...rows] = csvParseRows(text);
  if (rows.some(({ length }) => length !== head.length)) return false;
  return used.every(({ name, isNumber, cells }) => {
    const written = rows.map((row) => row[head.indexOf(name)]);
    return (
      written.length === cells.length &&
      written.every((cell, i) => (isNumber && cell ? Number(cell) : cell) === cells[i])
    );
  });
}

/**
 * A plain file serves as it is. Any other is written afresh under a name of its own, which cannot replace the original.
 * @param {Contents} contents
 * @param {Profile[]} used the lesson's columns, without the rows that have gaps
 * @returns {Promise<TableFile>}
 */
export async function tableFileOf({ name, source }, used) {
  const { recipe } = await withContents(source);
  const content = "content" in recipe ? recipe.content : "";
  const text = typeof content === "string" ? content : new TextDecoder().decode(content);
  const stem = name.replace(/\.\w+$/, "");
  if (isPlainCsv(text, used)) return { name: stem === name ? `${name}.csv` : name, content: async () => content };
  const rows = range(0, used[0].cells.length - 1).map((row) => used.map(({ cells }) => cells[row]));
  const head = used.map(({ name }) => name);
  return { name: `${stem}-as-read.csv`, content: async () => csv({ head, rows }), isRewritten: true };
}
