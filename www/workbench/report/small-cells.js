/** How few rows would show one of them, and which levels of a column have so few. */
import { rollup, sum } from "d3-array";

/** @import { Setting } from "../outcome.js" */

/**
 * Two rows can be worked out from their mean and its interval. A share of a few is often all or none, and the interval
 * of a median of under ten runs from the least value to the greatest.
 */
export const FEWEST_ROWS = { mean: 3, proportion: 5, median: 10, inAll: 5 };

/**
 * How many of the cases that a result used hold each value of a column. The rows of a single subject count as one.
 * @param {Pick<Setting, "lab" | "source">} setting
 * @param {{ usedRows: number[], plan: { counts?: string | null, groups?: string | null } }} result
 * @param {string} column
 */
export async function sizesOf({ lab, source }, { usedRows, plan: { counts, groups } }, column) {
  const cells = await lab.once("columns", source, {
    names: [column, counts, groups].filter((name) => typeof name === "string"),
  });
  const cases = (/** @type {number[]} */ rows) => {
    if (groups && rows.every((row) => cells[groups][row] === cells[groups][rows[0]])) return 1;
    return counts ? sum(rows, (row) => cells[counts][row]) : rows.length;
  };
  return rollup(usedRows, cases, (row) => String(cells[column][row]));
}

/** @type {(sizes: Map<string, number>, fewest: number) => string[]} */
export const rareIn = (sizes, fewest) => [...sizes].filter(([, size]) => size < fewest).map(([level]) => level);

/** @type {(sizes: Map<string, number>) => string[]} Of an outcome. The rarer of two is an event, and names no one. */
export const rareOutcomes = (sizes) => (sizes.size > 2 ? rareIn(sizes, FEWEST_ROWS.proportion) : []);
