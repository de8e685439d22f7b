/** How few rows would show one of them, and which levels of a column have so few. */

/**
 * Two rows can be worked out from their mean and its interval. A share of a few is often all or none, and the interval
 * of a median of under ten runs from the least value to the greatest.
 */
export const FEWEST_ROWS = { mean: 3, proportion: 5, median: 10, inAll: 5 };

/** @type {(result: { levelSizes: Record<string, Record<string, number>> }, column: string) => Map<string, number>} */
export const sizesOf = ({ levelSizes }, column) =>
  new Map(Object.hasOwn(levelSizes, column) ? Object.entries(levelSizes[column]) : []);

/** @type {(sizes: Map<string, number>, fewest: number) => string[]} */
export const rareIn = (sizes, fewest) => [...sizes].filter(([, size]) => size < fewest).map(([level]) => level);

/** @type {(sizes: Map<string, number>) => string[]} Of an outcome. The rarer of two is an event, and names no one. */
export const rareOutcomes = (sizes) => (sizes.size > 2 ? rareIn(sizes, FEWEST_ROWS.proportion) : []);
