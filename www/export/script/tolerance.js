/** How far a script's number may lie from the page's and still be called close. */

/** @import { Term } from "../../../pkg/engine.js" */

/** Chance alone takes two simulations this many standard errors apart about once in 15,000 times. */
const REACH = 4;

/**
 * A tolerance for each of the page's numbers. Two digits are all that one deserves.
 * @param {object} page
 * @param {(key: string) => number} of
 */
export const tolerances = (page, of) =>
  Object.fromEntries(Object.keys(page).map((key) => [key, Number(of(key).toPrecision(2)) || 0]));

/**
 * Of the gap between two estimates of a share, each from so many draws.
 * @param {number} share
 * @param {number} draws
 */
export const shareNoise = (share, draws) => REACH * (((2 * share * (1 - share)) / draws) ** 0.5 + 1 / draws);

/**
 * Of the gap between a term's numbers and those from as many other resamples, judged from its own replicates.
 * @param {Term} term
 * @param {number} level
 * @returns {Record<string, number>}
 */
export function resamplingNoise({ replicates, normal, ...term }, level) {
  const sorted = Float64Array.from(replicates).sort();
  const [count, se, tail] = [sorted.length, Number(term.se), (1 - level) / 2];
  const centre = Number(term.estimate) + Number(term.bias);
  const kurtosis = sorted.reduce((sum, value) => sum + ((value - centre) / se) ** 4, 0) / count;
  const at = (/** @type {number} */ share) => sorted[Math.round(Math.min(Math.max(share, 0), 1) * (count - 1))];
  const reach = shareNoise(tail, count);
  const ends = Math.max(...[tail, 1 - tail].flatMap((p) => [at(p + reach) - at(p), at(p) - at(p - reach)]));
  const bias = REACH * se * (2 / count) ** 0.5;
  const relative = REACH * ((kurtosis - 1) / (2 * count)) ** 0.5;
  const margin = normal ? (normal[1] - normal[0]) / 2 : 0;
  return { bias, se: relative * se, normal: bias + relative * margin, basic: ends, percentile: ends, bca: ends };
}
