/** @import { Session } from "../engine/session.js" */
/** @import { Source } from "../engine/sources.js" */
/** @typedef {number | string} Value */

/** @type {WeakMap<object, Map<Value, number>>} A pass runs on every change, and a column can be long. */
const known = new WeakMap();

/** @type {(lab: Session, source: Source, name: string) => Promise<(Value | null)[]>} */
export const cellsOf = async (lab, source, name) => (await lab.run("columns", source, { names: [name] }))[name];

/** @type {(cells: (Value | null)[]) => Map<Value, number>} How many hold each value, in the values' order. */
export function countsOf(cells) {
  const counts = new Map();
  for (const cell of cells) if (cell !== null) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  return new Map([...counts].sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** @type {(lab: Session, source: Source, name: string) => Promise<Map<Value, number>>} Of a whole column. */
export async function tally(lab, source, name) {
  const cells = await cellsOf(lab, source, name);
  const counts = known.get(cells) ?? countsOf(cells);
  known.set(cells, counts);
  return counts;
}

/** @type {(lab: Session, source: Source, name: string) => Promise<Value[]>} A whole column's, in order. */
export const distinctValues = async (lab, source, name) => [...(await tally(lab, source, name)).keys()];

/** @type {(value: unknown) => string} A date is held as days since 1970. */
export const dateText = (value) =>
  (new Date(Math.round(Number(value) * 864e5)).toJSON() ?? String(value))
    .replace(/(T00:00:00)?\.000Z/, "")
    .replace("T", " ");
