/** What a table's columns hold, and which roles they suit. */
import { rollups } from "d3-array";
import { extent } from "../charts/frame.js";
import { counted, whole } from "../text/format.js";

/** @import { Column, Role } from "./needs.js" */
/** @typedef {(number | string | null)[]} Cells */
/** @typedef {{ name: string, isNumber: boolean, isDate: boolean, cells: Cells, distinct: number }} Profile */

/** More than this, and a column of text holds names. */
const MOST_CATEGORIES = 50;
/** Squares of numbers beyond these, and their squares in turn, cannot be held. */
const [LEAST_RANGE, MOST_RANGE] = [1e-50, 1e50];

/** @type {(described: { name: string, isNumber: boolean, isDate: boolean }, cells: Cells) => Profile} */
export const profileOf = (described, cells) => ({
  ...described,
  cells,
  distinct: new Set(cells.filter((cell) => cell !== null)).size,
});

/** @param {Profile} profile Whether it only counts the rows off. */
export const isRowNumber = ({ cells, isDate }) =>
  !isDate && cells.every((cell, row) => cell === Number(cells[0]) + row);

/** @param {Profile} profile Whether using it would cost over a quarter of the rows. */
export const isGappy = ({ cells }) => cells.filter((cell) => cell === null).length > cells.length / 4;

/** @type {(cells: Cells) => number[]} */
const endsOf = (cells) => extent(/** @type {(number | null)[]} */ (cells), 0.04);

/** @type {(role: Role, profile: Profile) => string | undefined} */
export function reasonAgainst({ takes }, { name, isNumber, distinct, cells }) {
  const named = `“${name}”`;
  if (distinct === 0) return `${named} is empty.`;
  if (distinct === 1) return `${named} has the same value in every row, so there is nothing to learn from it.`;
  if (distinct === 2 && (takes.includes("classes") || takes.includes("categories"))) return undefined;
  if (!takes.includes("number"))
    return `${named} has ${whole(distinct)} different values, and this lesson needs exactly two, such as yes and no.`;
  if (isNumber) {
    const [low, high] = endsOf(cells);
    if (high - low < LEAST_RANGE || high - low > MOST_RANGE)
      return `The numbers of ${named} are too ${high - low < 1 ? "small" : "large"} to work with. Change their unit.`;
    return distinct > 2 ? undefined : `${named} has only two different values, and this lesson needs a measurement.`;
  }
  const values = counted(distinct, "different value");
  if (!takes.includes("categories"))
    return `${named} holds text (${values}), and this lesson needs numbers${takes.includes("classes") ? ", or exactly two classes" : ""}.`;
  if (distinct > MOST_CATEGORIES) return `${named} has ${values}, and a category can have ${MOST_CATEGORIES}.`;
}

/** @type {(role: Role, profile: Profile) => boolean} */
export const isTakenAsText = ({ takes }, { isNumber, distinct }) =>
  !isNumber || (distinct === 2 && takes.includes("classes"));

/** @type {(profile: Profile, isText: boolean) => Column} */
export function columnOf({ name, isDate, cells, distinct }, isText) {
  if (isText) {
    const counts = rollups(cells, ({ length }) => length, String).sort(([a], [b]) => (a < b ? -1 : 1));
    const levels = counts.map(([name, count]) => ({ name, count }));
    return { column: name, label: name, domain: [0, 1], digits: 0, distinct, levels };
  }
  const domain = endsOf(cells);
  const digits = Math.max(0, 2 - Math.floor(Math.log10(domain[1] - domain[0])));
  return { column: name, label: isDate ? `${name} (days since 1970)` : name, domain, digits, distinct };
}
