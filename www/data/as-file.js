/** A table as a file, whichever way a page gave it. One path then reads it, and carries it into a download. */
import { csvFormatRows } from "d3-dsv";
import { columnsOf, isArrow } from "../../js/shapes.js";
import { counted, range } from "../text/format.js";
import { fromDisk } from "./from-disk.js";
import { requireCells } from "./size.js";

/** @import { UserFile } from "../engine/sources.js" */

const UNNAMED = "Your table";
/** What we write ourselves needs no guessing. */
const AS_WRITTEN = /** @type {const} */ ({ delimiter: ",", decimal: "point", header: true, skipTop: 0, skipBottom: 0 });

/** @type {(name: string, columns: [string, ArrayLike<unknown>][]) => UserFile} */
function fileOfColumns(name, columns) {
  const [[first, { length }]] = columns;
  const uneven = columns.find(([, cells]) => cells.length !== length);
  if (uneven)
    throw new Error(`Column “${uneven[0]}” has ${counted(uneven[1].length, "value")}, but “${first}” has ${length}.`);
  const rows = range(0, length - 1).map((row) => columns.map(([, cells]) => cells[row]));
  const content = csvFormatRows(/** @type {string[][]} */ ([columns.map(([name]) => name), ...rows]));
  return { name, content, options: AS_WRITTEN };
}

/** @param {unknown} cells */
const isList = (cells) => Array.isArray(cells) || ArrayBuffer.isView(cells);

/** @type {(data: unknown) => [string, ArrayLike<unknown>][]} None if it is no table. */
function columnsIn(data) {
  if (isArrow(data)) return columnsOf(data, requireCells);
  if (typeof data !== "object" || data === null) return [];
  if (!(Symbol.iterator in data)) return Object.entries(data);
  const rows = [.../** @type {Iterable<object>} */ (data)];
  const areObjects = rows.every((row) => typeof row === "object" && row !== null && !Array.isArray(row));
  return areObjects ? columnsOf(rows, requireCells) : [];
}

/** @type {(data: unknown) => Promise<UserFile>} */
export async function fileOf(data) {
  if (typeof data === "string") return { name: UNNAMED, content: data, options: {} };
  if (data instanceof ArrayBuffer || data instanceof Uint8Array) return fileOf(new Blob([new Uint8Array(data)]));
  if (data instanceof Blob) return fromDisk(data instanceof File ? data.name : UNNAMED, data);
  const columns = columnsIn(data);
  if (columns.length > 0 && columns.every(([, cells]) => isList(cells))) return fileOfColumns(UNNAMED, columns);
  throw new Error("data must be a list of objects, an object of columns, the text of a CSV file, or a File.");
}
