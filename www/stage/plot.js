/** Axes, and the marks that are placed by them. */
import { max } from "d3-array";
import { scaleLinear, scaleLog } from "d3-scale";
import { pixel, ticksOf } from "../charts/frame.js";
import { clamp, heightOf, inset, labelWidth, rows, widthOf } from "./boxes.js";
import { box, dot, label, line } from "./marks.js";

/** @import { Axis } from "../charts/frame.js" */
/** @import { Maybe } from "../text/format.js" */
/** @import { Box } from "./boxes.js" */
/** @import { Mark, Marks, Options, Point } from "./marks.js" */
/**
 * @typedef {object} Scales
 * @property {(value: Maybe) => number} x
 * @property {(value: Maybe) => number} y
 * @property {(x: Maybe, y: Maybe) => Point} at
 * @property {(point: Point) => number[]} valuesAt kept within the axes
 * @property {Marks} axes
 * @property {number} [nameEnd] where a lane's name ends, so that other labels keep clear of it
 *
 * @typedef {Box & Scales} Plot the box is the part inside the axes
 */

/** @type {(inside: Box, xAxis: Axis, yAxis?: Axis) => Omit<Plot, "axes">} */
export function scaled(inside, xAxis, yAxis) {
  /** @type {(axis: Axis | undefined, range: number[]) => import("d3-scale").ScaleContinuousNumeric<number, number>} */
  const scaleOf = (axis, range) => (axis?.log ? scaleLog : scaleLinear)(axis?.domain ?? [0, 1], range);
  const scales = [scaleOf(xAxis, [inside.left, inside.right]), scaleOf(yAxis, [inside.bottom, inside.top])];
  const [x, y] = scales.map((scale) => (/** @type {Maybe} */ value) => pixel(scale(value ?? NaN)));
  return {
    ...inside,
    x,
    y,
    at: (across, up) => [x(across), y(up)],
    valuesAt: (point) => scales.map((scale, i) => scale.copy().clamp(true).invert(point[i])),
  };
}

/** @type {(key: string, plot: Omit<Plot, "axes">, axis?: Axis) => Marks} Without an axis, only its line. */
function baseline(key, plot, axis) {
  const { left, right, bottom, em, x } = plot;
  const rule = line(
    `${key} axis`,
    [
      [left, bottom],
      [right, bottom],
    ],
    { style: "guide axis" },
  );
  if (!axis) return rule;
  const ticks = ticksOf(axis, Math.max(2, Math.round(widthOf(plot) / em / 5.5))).map(({ value, text }) => [
    line(
      `${key} notch ${text}`,
      [
        [x(value), bottom],
        [x(value), bottom + 0.3 * em],
      ],
      { style: "guide axis" },
    ),
    label(`${key} x ${text}`, [x(value), bottom + em], text, { style: "guide middle small" }),
  ]);
  const name = label(`${key} x`, [(left + right) / 2, bottom + (ticks.length > 0 ? 2.15 : 1) * em], axis.label, {
    style: "guide middle",
  });
  return [rule, ticks, name];
}

/**
 * @param {string} key
 * @param {Box} outside
 * @param {{ x: Axis, y: Axis }} axes
 * @returns {Plot}
 */
export function plot(key, outside, { x, y }) {
  const { em } = outside;
  const ticks = ticksOf(y, Math.max(2, Math.round(heightOf(outside) / em / 5)));
  const left = 0.6 + (max(ticks, ({ text }) => labelWidth(text, 0.87)) ?? 0);
  const own = scaled(
    inset(outside, { left, top: 1.9, right: 0.8, bottom: x.label && x.ticks?.length !== 0 ? 2.8 : 1.7 }),
    x,
    y,
  );
  const levels = ticks.map(({ value, text }) => [
    line(
      `${key} grid ${text}`,
      [
        [own.left, own.y(value)],
        [own.right, own.y(value)],
      ],
      { style: "guide grid" },
    ),
    label(`${key} y ${text}`, [own.left - 0.5 * em, own.y(value)], text, { style: "guide end small" }),
  ]);
  const name = label(`${key} y`, [outside.left, outside.top + 0.7 * em], y.label, { style: "guide" });
  return { ...own, axes: [levels, name, baseline(key, own, x)] };
}

/**
 * A small plot in a frame, with a title in place of ticks.
 * @param {string} key
 * @param {Box} outside
 * @param {{ x: Axis, y: Axis }} axes
 * @param {string} title
 * @returns {Plot}
 */
export function panel(key, outside, { x, y }, title) {
  const frame = inset(outside, { top: 1.5 });
  const heading = label(`${key} title`, [frame.left + 2, frame.top - 0.75 * frame.em], title, { style: "strong" });
  return { ...scaled(frame, x, y), axes: [box(`${key} frame`, frame, { style: "guide frame" }), heading] };
}

/**
 * Number lines, one above another, that share the ticks of the last.
 * @param {Box} outside
 * @param {Axis} axis
 * @param {{ key: string, name?: string, tone?: Options["tone"], share?: number }[]} kinds
 * @returns {Plot[]}
 */
export function lanes(outside, axis, kinds) {
  const strips = rows(
    inset(outside, { bottom: 2.8 }),
    kinds.map(({ share = 1 }) => share),
    0.4,
  );
  return kinds.map(({ key, name = "", tone }, i) => {
    const own = scaled(inset(strips[i], { left: 0.9, right: 0.9, top: 1.7 }), axis);
    const at = [strips[i].left + 0.6 * own.em, strips[i].top + 0.95 * own.em];
    const band = box(`${key} band`, strips[i], { tone: tone ?? "muted", style: "guide band" });
    const heading = label(`${key} name`, at, name, { tone, style: "strong plain" });
    const axes = [band, baseline(key, own, i === kinds.length - 1 ? axis : undefined), heading];
    return { ...own, axes, nameEnd: at[0] + labelWidth(name, own.em) };
  });
}

/** @type {(key: string, lane: Plot, text: string, options?: Options) => Mark} Opposite the lane's name. */
export const aside = (key, lane, text, options) =>
  label(key, [lane.right + 0.3 * lane.em, lane.top - 0.75 * lane.em], text, { style: "end strong plain", ...options });

/** @type {(key: string, plot: Plot, xs: number[], ys: Maybe[], options?: Options) => Mark} */
export const curve = (key, plot, xs, ys, options) =>
  line(
    key,
    ys.flatMap((y, i) => (y == null ? [] : [plot.at(xs[i], y)])),
    { within: plot, ...options },
  );

/**
 * Beyond an edge, an arrow on it.
 * @type {(key: string, plot: Plot, at: Point, radius: number, options?: Options) => Mark}
 */
export function pinned(key, { left, top, right, bottom }, [x, y], radius, options) {
  const shape = x < left ? "left" : x > right ? "right" : y < top ? "up" : y > bottom + 1 ? "down" : options?.shape;
  return dot(key, [clamp(x, left, right), clamp(y, top, bottom)], radius, { ...options, shape });
}

/**
 * An upright line at a value, named at its top.
 * @param {string} key
 * @param {Plot} plot
 * @param {Maybe} value
 * @param {string} text
 * @param {Options & { top?: number }} [options]
 * @returns {Marks}
 */
export function rule(key, plot, value, text, { top = plot.top, tone = "truth", style = "", parts, front = true } = {}) {
  const x = clamp(plot.x(value), plot.left, plot.right);
  const beyond = plot.x(value) > x ? " →" : plot.x(value) < x ? " ←" : "";
  const clear = top > plot.top ? 0 : (plot.nameEnd ?? 0) + labelWidth(text, plot.em) / 2 + 0.4 * plot.em;
  return [
    line(
      key,
      [
        [x, top],
        [x, plot.bottom],
      ],
      { tone, style, parts, front },
    ),
    label(`${key} label`, [Math.max(x, clear), top - 0.75 * plot.em], text + beyond, {
      tone,
      style: "middle strong",
      parts,
    }),
  ];
}

/**
 * A bracket between two values, named beside it.
 * @param {string} key
 * @param {Plot} plot
 * @param {number[]} ends
 * @param {number} level its height on the stage
 * @param {string} text
 * @param {Options & { prefersLeft?: boolean }} [options] the name goes on the right, if it fits, unless told otherwise
 * @returns {Marks}
 */
export function bracket(key, plot, ends, level, text, { tone = "truth", parts, prefersLeft = false } = {}) {
  const [low, high] = ends.map((end) => clamp(plot.x(end), plot.left, plot.right));
  const upright = (/** @type {number} */ x) => [-0.35, 0.35, 0].map((ems) => [x, level + ems * plot.em]);
  const width = labelWidth(text, plot.em);
  const suitsRight = high + width < plot.right || plot.right - high > low - plot.left;
  const goesRight = suitsRight && !(prefersLeft && low - width > plot.left);
  const at = [goesRight ? high + 0.5 * plot.em : low - 0.5 * plot.em, level];
  return [
    line(key, [...upright(low), ...upright(high).reverse()], { tone, parts, front: true }),
    label(`${key} label`, at, text, { tone, parts, style: goesRight ? "strong" : "strong end" }),
  ];
}

/**
 * A key along the top right of a box, for marks too many to label one by one.
 * @param {string} key
 * @param {Box} outside
 * @param {(Options & { text: string })[]} items
 * @returns {Marks}
 */
export function legend(key, { right, top, em }, items) {
  let x = right;
  return items.toReversed().map(({ text, ...options }, i) => {
    x -= labelWidth(text, 0.9 * em) + 1.7 * em;
    return [
      dot(`${key} ${items.length - i} swatch`, [x + 0.8 * em, top + 0.7 * em], 0.35 * em, options),
      label(`${key} ${items.length - i}`, [x + 1.5 * em, top + 0.7 * em], text, {
        tone: options.tone,
        parts: options.parts,
        style: "small strong",
      }),
    ];
  });
}
