/** A fitted curve among its rows. */
import { dot, line } from "../../stage/marks.js";
import { curve } from "../../stage/plot.js";

/** @import { Mark, Marks, Options } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */
/** @import { Fit } from "../ask.js" */

/** How each role is drawn: by shape as well as colour. */
export const TRAINING = /** @type {const} */ ({ tone: "train", shape: "circle" });
export const HIDDEN = /** @type {const} */ ({ tone: "validation", shape: "diamond" });
export const UNSEEN = /** @type {const} */ ({ tone: "test", shape: "square" });
export const ROLE_KEY = [
  { text: "training", ...TRAINING },
  { text: "hidden", ...HIDDEN },
];

/** @type {(key: string, plot: Plot, fit: Pick<Fit, "axes" | "grid">, options?: Options) => Mark} */
export const fitted = (key, plot, { axes: [xs], grid }, options) =>
  curve(key, plot, xs, grid, { tone: "train", style: "bold", ...options });

/**
 * Residuals, which grow out of their dots.
 * @param {Plot} plot
 * @param {{ xs: number[], ys: number[], key: (row: number) => string }} points
 * @param {Pick<Fit, "fitted">} fit
 * @param {number[]} rows
 * @param {Options} [options]
 * @returns {Marks}
 */
export const misses = (plot, points, fit, rows, options) =>
  rows.map((row) => {
    const [from, to] = [points.ys[row], fit.fitted[row]].map((y) => plot.at(points.xs[row], y));
    const parts = `misses miss-${row}`;
    return line(`${points.key(row)} miss`, [from, to], { tone: "validation", from, within: plot, parts, ...options });
  });

/**
 * Many small dots.
 * @param {string} key
 * @param {Plot} plot
 * @param {{ xs: number[], ys: number[], drawn?: number[] }} values
 * @param {(row: number) => Options} [each]
 * @returns {Marks}
 */
export const cloud = (key, plot, { xs, ys, drawn = [...xs.keys()] }, each) =>
  drawn.map((row) =>
    dot(`${key} ${row}`, plot.at(xs[row], ys[row]), 0.2 * plot.em, { tone: "muted", style: "soft", ...each?.(row) }),
  );

/** @type {(regression: { isCurve: boolean }) => Options} Any other line than a curve is only a guide to the eye. */
export const lineLook = ({ isCurve }) => ({ front: true, ...(!isCurve && { tone: "truth", style: "dash" }) });
