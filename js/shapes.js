/** Turns the shapes that data comes in into columns. */
import { given, refusal, tagOf } from "./wording.js";

/**
 * @typedef {number | bigint | string | boolean | Date | null | undefined} Cell
 * @typedef {Record<string, ArrayLike<Cell>>} Columns
 * @typedef {{ typeId: number, scale?: number, dictionary?: ArrowType }} ArrowType
 * @typedef {(rows: number, columns: number) => void} SizeCheck throws if a table of this size is too large
 * @typedef {object} ArrowTable As much of Apache Arrow's table as is read.
 * @property {{ fields: { name: string, type: ArrowType }[] }} schema
 * @property {number} numRows
 * @property {(index: number) => Iterable<unknown> | null} getChildAt
 */

/** Arrow's numbers for the types whose cells are not plain values. */
const DECIMAL = 7;
const DATE = 8;
const TIMESTAMP = 10;

/**
 * @param {readonly object[] | ArrowTable | Columns} data
 * @param {SizeCheck} checkSize
 * @returns {[string, ArrayLike<Cell>][]}
 */
export function columnsOf(data, checkSize) {
  if (Array.isArray(data)) return fromRows(data, checkSize);
  if (isArrow(data)) {
    checkSize(data.numRows ?? 0, data.schema.fields.length);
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
export const isArrow = (data) =>
  typeof Object(data).getChildAt === "function" && Array.isArray(Object(data).schema?.fields);

/** @type {(cell: unknown, type: ArrowType | undefined) => Cell} */
function fromArrow(cell, { typeId, scale = 0 } = { typeId: 0 }) {
  if (cell == null) return null;
  if (typeId === DATE || typeId === TIMESTAMP) return new Date(Number(cell));
  return typeId === DECIMAL ? Number(`${unscaled(cell)}e${-scale}`) : /** @type {Cell} */ (cell);
}

/** @param {unknown} decimal Its 32-bit words, the lowest first. Arrow's own text is signed only at 128 bits. */
function unscaled(decimal) {
  if (!ArrayBuffer.isView(decimal)) return decimal;
  const words = new Uint32Array(decimal.buffer, decimal.byteOffset, decimal.byteLength / 4);
  return BigInt.asIntN(
    words.length * 32,
    words.reduceRight((sum, word) => (sum << 32n) | BigInt(word), 0n),
  );
}

/**
 * A key that a row lacks is a gap.
 * @param {Record<string, Cell>[]} rows
 * @param {SizeCheck} checkSize
 * @returns {[string, Cell[]][]}
 */
function fromRows(rows, checkSize) {
  /** @type {Set<string>} */
  const names = new Set();
  for (const [index, row] of rows.entries()) {
    if (typeof row !== "object" || row === null || Array.isArray(row)) {
      throw refusal("row-not-an-object", "data", { row: index, ...given(row) });
    }
    for (const name of Object.keys(row)) names.add(name);
    checkSize(rows.length, names.size);
  }
  /** @type {[string, Cell[]][]} */
  const columns = Array.from(names, (name) => [name, []]);
  // Row by row, since visiting every object once for each column is many times slower.
  for (const row of rows) for (const [name, cells] of columns) cells.push(Object.hasOwn(row, name) ? row[name] : null);
  return columns;
}
