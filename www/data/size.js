import { whole } from "../text/format.js";

/** The engine's limit, checked here before the file is read into memory. */
const MOST_BYTES = 250e6;

/** @type {(file: { name: string, size: number }, allowance?: number) => void} */
export function requireSize({ name, size }, allowance = 1) {
  if (size <= MOST_BYTES * allowance) return;
  throw new Error(`${name} has ${whole(size)} bytes, but the limit is ${whole(MOST_BYTES)}; remove rows or columns.`);
}
