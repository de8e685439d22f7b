/** Turns the shapes that data comes in into columns. */
import { given, refusal, tagOf } from "./wording.js";

/**
 * @typedef {number | bigint | string | boolean | Date | null | undefined} Cell
 * @typedef {Record<string, ArrayLike<Cell>>} Columns
 * @typedef {{ typeId: number, scale?: number, dictionary?: ArrowType }} ArrowType
 * @typedef {object} ArrowTable As much of Apache Arrow's table as is read.
 * @property {{ fields: { name: string, type: ArrowType }[] }} schema
 * @property {(index: number) => Iterable<unknown> | null} getChildAt
 */

/** Arrow's numbers for the types whose cells are not plain values. */
const DECIMAL = 7;
const DATE = 8;
const TIMESTAMP = 10;

/**
 * @param {readonly object[] | ArrowTable | Columns} data
 * @returns {[string, ArrayLike<Cell>][]}
 */
export function columnsOf(data) {
  if (Array.isArray(data)) return fromRows(data);
  if (isArrow(data)) {
    return data.schema.fields.map(({ name, type }, index) => [
      name,
      Array.from(data.getChildAt(index) ?? [], (cell) => fromArrow(cell, type?.dictionary ?? type)),
    ]);
  }
  if (tagOf(data) !== "Object") throw refusal("not-table-data", "data", given(data));
  return Object.entries(/** @type {Columns} */ (data));
}

/**
 * @param {unknown} data
 * @returns {data is ArrowTable}
 */
const isArrow = (data) => typeof Object(data).getChildAt === "function" && Array.isArray(Object(data).schema?.fields);

/** @type {(cell: unknown, type: ArrowType | undefined) => Cell} */
function fromArrow(cell, { typeId, scale = 0 } = { typeId: 0 }) {
  if (cell == null) return null;
  if (typeId === DATE || typeId === TIMESTAMP) return new Date(Number(cell));
  return typeId === DECIMAL ? Number(`${cell}e${-scale}`) : /** @type {Cell} */ (cell);
}

/**
 * A key that a row lacks is a gap.
 * @param {Record<string, Cell>[]} rows
 * @returns {[string, Cell[]][]}
 */
function fromRows(rows) {
  /** @type {Map<string, Cell[]>} */
  const columns = new Map();
  for (const [index, row] of rows.entries()) {
    if (typeof row !== "object" || row === null || Array.isArray(row)) {
      throw refusal("row-not-an-object", "data", { row: index, ...given(row) });
    }
    for (const [name, cell] of Object.entries(row)) {
      const cells = columns.get(name) ?? new Array(rows.length).fill(null);
      cells[index] = cell;
      columns.set(name, cells);
    }
  }
  return [...columns];
}
