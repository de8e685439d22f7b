/** The engine's limits, checked here before a table is copied for it. */
import { whole } from "../text/format.js";

const MOST_BYTES = 250e6;
const MOST_CELLS = 60e6;

/** @type {(file: { name: string, size: number }, allowance?: number) => void} */
export function requireSize({ name, size }, allowance = 1) {
  if (size <= MOST_BYTES * allowance) return;
  throw new Error(`${name} has ${whole(size)} bytes, but the limit is ${whole(MOST_BYTES)}; remove rows or columns.`);
}

/** @type {(rows: number, columns: number) => void} */
export function requireCells(rows, columns) {
  if (rows * columns <= MOST_CELLS) return;
  throw new Error(`The table has more than ${whole(MOST_CELLS)} cells, which is the limit; remove rows or columns.`);
}
