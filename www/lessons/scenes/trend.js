/** Errors along an axis, such as flexibility. */
import { percent } from "../../text/format.js";
import { label, line } from "../../stage/marks.js";
import { curve, pinned } from "../../stage/plot.js";

/** @import { Maybe } from "../../text/format.js" */
/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks, Options } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */

/** @type {(share: Maybe) => string} */
export const wholePercent = (share) => percent(share, 0);

/**
 * Dots joined in order. Each piece grows out of the one before, so a longer list draws itself on.
 * @param {string} key
 * @param {Plot} plot
 * @param {number[]} xs
 * @param {Maybe[]} ys
 * @param {Options & { current?: number }} options `current` is the place of the larger dot
 * @returns {Marks}
 */
export const trend = (key, plot, xs, ys, { current, shape, ...options }) =>
  ys.map((y, i) => {
    const from = i > 0 ? plot.at(xs[i - 1], ys[i - 1]) : undefined;
    return [
      i > 0 && curve(`${key} piece ${i}`, plot, xs.slice(i - 1, i + 1), ys.slice(i - 1, i + 1), { from, ...options }),
      pinned(`${key} ${i}`, plot, plot.at(xs[i], y), (i === current ? 0.5 : 0.27) * plot.em, {
        ...options,
        style: "",
        shape,
        from,
      }),
    ];
  });

/**
 * A dashed level, named at its left end.
 * @type {(key: string, plot: Plot, value: Maybe, text: string, options?: Options) => Marks}
 */
export const level = (key, plot, value, text, { tone = "truth", parts } = {}) => [
  line(
    key,
    [
      [plot.left, plot.y(value)],
      [plot.right, plot.y(value)],
    ],
    { tone, parts, style: "dash", within: plot },
  ),
  label(`${key} label`, [plot.left + 0.4 * plot.em, Math.max(plot.top, plot.y(value)) + 0.8 * plot.em], text, {
    tone,
    parts,
    style: "small strong",
  }),
];

/** @type {(key: string, plot: Plot, x: number, y: Maybe, options?: Options) => Marks} */
export const lowest = (key, plot, x, y, options) =>
  pinned(key, plot, plot.at(x, y), 0.75 * plot.em, { style: "ring", ...options });

/**
 * One large number in a box's top right corner.
 * @type {(box: Box, name: string, value: string, options?: Options) => Marks}
 */
export const headline = ({ right, top, em }, name, value, { tone = "truth", parts = "total" } = {}) => [
  label("headline name", [right - 0.3 * em, top + 0.8 * em], name, { tone, style: "end" }),
  label("headline", [right - 0.3 * em, top + 2.35 * em], value, { tone, style: "end large", parts }),
];
