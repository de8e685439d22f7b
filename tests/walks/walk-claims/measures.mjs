/**
 * Each other file here lists what one walk-through asserts, as [a pattern of its words, what must then be true].
 * The check gets the screen, and then the pattern's groups, as numbers where they are numbers.
 */
import { marksOf } from "../player.mjs";

export const resultsOf = ({ calls }, name) => calls.filter(({ call }) => call === name).map(({ result }) => result);
export const resultOf = (screen, name) => resultsOf(screen, name).at(-1);
export const fitsOf = (screen) =>
  resultsOf(screen, "predict").flatMap(({ candidates, test }) => candidates.map((fit) => ({ ...fit, test })));
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const sd = (values) =>
  Math.sqrt((mean(values.map((value) => (value - mean(values)) ** 2)) * values.length) / (values.length - 1));
export const isNear = (value, target, margin) => Math.abs(value - target) <= margin;
export const falls = (values) => values.every((value, i) => i === 0 || value <= values[i - 1] + 1e-9);
export const numbersIn = (text) =>
  text
    .replaceAll("−", "-")
    .match(/-?\d+(\.\d+)?/g)
    .map(Number);
export const count = (screen, pattern) => marksOf(screen).filter(({ key }) => pattern.test(key)).length;
export const replicatesOf = (screen) => resultsOf(screen, "replicate")[0].terms[0].replicates;

/** The mean of the squares of the fit's misses on its hidden rows, worked out from the points. */
export const scoreOf = ({ points }, { test, fitted }) => mean(test.map((row) => (points.ys[row] - fitted[row]) ** 2));
