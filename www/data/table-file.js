/** The file that a lesson's code reads. */
import { csvParseRows } from "d3-dsv";
import { withContents } from "../engine/sources.js";
import { csv } from "../export/csv.js";
import { range } from "../text/format.js";

/** @import { Profile } from "./columns.js" */
/** @import { TableFile } from "./needs.js" */
/** @import { Contents } from "./table.js" */

/** What a decoder leaves in place of a byte that is not UTF-8. */
const UNREADABLE = "\ufffd";
const QUOTED_CELL = /(?<=^|,)"(?:[^"]|"")*"/gm;

/** @type {(text: string, used: Profile[]) => boolean} Whether a reader that guesses nothing finds the same cells. */
function isPlainCsv(text, used) {
  // R takes any other quote, as in `5" wide`, for the start of a quoted cell.
  if (text.includes(UNREADABLE) || text.replace(QUOTED_CELL, "").includes('"')) return false;
  const [head = [], ...rows] = csvParseRows(text);
  if (rows.some(({ length }) => length !== head.length)) return false;
  return used.every(({ name, isNumber, cells }) => {
    const column = head.indexOf(name);
    const written = rows.map((row) => row[column]);
    return (
      written.length === cells.length &&
      written.every((cell, i) => (isNumber && cell ? Number(cell) : cell) === cells[i])
    );
  });
}

/**
 * A plain file serves as it is. Any other is written afresh under a name of its own, which cannot replace the original.
 * @type {(name: string, content: string | Uint8Array, used: Profile[]) => TableFile}
 */
function fileOf(name, content, used) {
  const text = typeof content === "string" ? content : new TextDecoder().decode(content);
  const stem = name.replace(/\.\w+$/, "");
  if (isPlainCsv(text, used)) return { name: stem === name ? `${name}.csv` : name, content: async () => content };
  const rows = range(0, used[0].cells.length - 1).map((row) => used.map(({ cells }) => cells[row]));
  const head = used.map(({ name }) => name);
  return { name: `${stem}-as-read.csv`, content: async () => csv({ head, rows }), isRewritten: true };
}

/**
 * @param {Contents} contents
 * @param {Profile[]} used the lesson's columns, without the rows that have gaps
 * @returns {Promise<() => TableFile>} A large file is slow to check, so that waits until code is asked for.
 */
export async function tableFileOf({ name, source }, used) {
  const { recipe } = await withContents(source);
  /** @type {TableFile | undefined} */
  let file;
  return () => (file ??= fileOf(name, "content" in recipe ? recipe.content : "", used));
}
