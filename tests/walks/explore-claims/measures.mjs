/**
 * Each other file here lists what one Explore page asserts, as [a pattern of its sentences, what must then be true].
 * The check gets the page, and then the pattern's groups, as numbers where they are numbers.
 * Every claim must be made by some page of explore.test.mjs, so that rewording its sentence fails the test.
 */
import { valueOf } from "../player.mjs";

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const isNear = (value, target, margin) => Math.abs(value - target) <= margin + 1e-9;
export const stat = ({ stats }, name) => valueOf(stats.find(({ label }) => label === name).value.replace("%", ""));
export const column = (figure, name) => {
  const { head, rows } = figure.working();
  return rows.map((row) => row[head.indexOf(name)]);
};
export const leastAt = (values) => values.indexOf(Math.min(...values));
/** Whether the value at this place is the least, allowing for ties that rounding has parted. */
export const isLeast = (values, place) => values[place] <= Math.min(...values) + 1e-12;
