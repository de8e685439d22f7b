/** Split conformal intervals: a fit's misses on hidden rows set how far its band reaches. */
import { mean } from "d3-array";
import { scaleLinear } from "d3-scale";
import { fromColumns } from "../../engine/sources.js";
import { STRAIGHT, fitsOf, lineOf, oneSplit } from "../ask.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { Data, Fit } from "../ask.js" */
/**
 * @typedef {{ xs: number[], ys: number[], axes: Data["axes"], train: number[] }} Rows
 *
 * @typedef {object} Measured A fit, and how far each row lies from it.
 * @property {Fit} fit
 * @property {number[]} misses without their signs
 * @property {number[]} scores each miss over the size that is expected at its prediction
 * @property {number[]} sizes those expected along the fit's grid; all 1 for a band of one width
 * @property {(row: number) => number} sizeAt
 */

/** As a share of the mean miss. A line through the misses may reach 0, and a band must not. */
export const LEAST_SIZE = 0.2;

/**
 * @param {Session} lab
 * @param {Rows} rows
 * @param {{ isAdaptive?: boolean, model?: import("../../../pkg/engine.js").Model }} [how]
 * @returns {Promise<Measured>}
 */
export async function measure(lab, { xs, ys, axes, train }, { isAdaptive = false, model = STRAIGHT } = {}) {
  /** @type {(x: number[], y: number[], along: Data["axes"]["x"]) => Data} */
  const dataOf = (x, y, along) => ({
    source: fromColumns({ x, y }),
    roles: { target: "y", features: ["x"] },
    axes: { ...axes, x: along },
  });
  const scheme = oneSplit(
    train,
    [...xs.keys()].filter((row) => !train.includes(row)),
  );
  const [fit] = await fitsOf(lab, dataOf(xs, ys, axes.x), [model], { scheme });
  const misses = ys.map((y, row) => Math.abs(y - fit.fitted[row]));
  if (!isAdaptive) return { fit, misses, scores: misses, sizes: fit.grid.map(() => 1), sizeAt: () => 1 };
  // Only the training rows shape the band, so the hidden ones are still as good as new.
  const trend = await lineOf(lab, dataOf(fit.fitted, misses, axes.y), { scheme });
  const least = LEAST_SIZE * Number(mean(train, (row) => misses[row]));
  const line = scaleLinear(trend.axes[0], trend.grid);
  const sizeFor = (/** @type {number} */ prediction) => Math.max(least, line(prediction));
  const sizeAt = (/** @type {number} */ row) => sizeFor(fit.fitted[row]);
  return { fit, misses, scores: misses.map((miss, row) => miss / sizeAt(row)), sizes: fit.grid.map(sizeFor), sizeAt };
}

/** @type {(hidden: number, level: number) => number} From 1. A new row's score is equally likely to take any place among theirs. */
export const rankFor = (hidden, level) => Math.ceil(((hidden + 1) * level) / 100);

/**
 * @param {Measured} measured
 * @param {number[]} hidden
 * @param {number} level in percent
 */
export function bandOf({ fit, scores, sizes, sizeAt }, hidden, level) {
  const ranked = hidden.toSorted((a, b) => scores[a] - scores[b]);
  const margin = scores[ranked[rankFor(hidden.length, level) - 1]];
  const holds = (/** @type {number} */ row) => scores[row] <= margin;
  return {
    ranked,
    margin,
    holds,
    /** @param {number[]} rows */
    coverageOf: (rows) => rows.filter(holds).length / rows.length,
    /** @param {number[]} rows */
    widthAt: (rows) => 2 * margin * Number(mean(rows, sizeAt)),
    edges: () =>
      fit.axes[0].map((at, i) => ({ at, low: fit.grid[i] - margin * sizes[i], high: fit.grid[i] + margin * sizes[i] })),
  };
}

/** @typedef {ReturnType<typeof bandOf>} Band */
