/** Two classes in the plane, and the regions that a fit gives them. */
import { outlines } from "../../charts/scatter.js";
import { clamp, heightOf, inset, widthOf } from "../../stage/boxes.js";
import { area, box, dot, line } from "../../stage/marks.js";
import { legend, plot } from "../../stage/plot.js";
import { range } from "../../text/format.js";
import { CLASS_LOOKS } from "../../walk/points.js";

/** @import { Box } from "../../stage/boxes.js" */
/** @import { Mark, Marks, Options } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */
/** @import { PointSet } from "../../walk/points.js" */
/** @import { Fit } from "../ask.js" */

/** Grid points along each axis for a boundary with corners, which a coarser grid would show as stairs. */
export const FINE = 90;

/**
 * Where the second class's chance is one half.
 * @type {(key: string, plot: Plot, axes: number[][], chances: number[], options?: Options) => Mark}
 */
export function boundary(key, plot, axes, chances, options) {
  const isInside = (/** @type {number[]} */ [x, y]) =>
    x >= plot.left && x <= plot.right && y >= plot.top && y <= plot.bottom;
  const path = outlines(axes, chances).flatMap((ring) => {
    const points = ring.map(([x, y]) => plot.at(x, y));
    return points.map((point, i) => (isInside(point) ? `${i > 0 && isInside(points[i - 1]) ? "L" : "M"}${point}` : ""));
  });
  return area(key, path.join(""), { tone: "train", style: "ring", ...options });
}

/**
 * Each side of a boundary, washed in its class's colour.
 * @type {(key: string, plot: Plot, axes: number[][], chances: number[]) => Marks}
 */
export function sides(key, plot, axes, chances) {
  const { left, top, right, bottom } = plot;
  const corner = (/** @type {number[]} */ [x, y]) => [clamp(plot.x(x), left, right), clamp(plot.y(y), top, bottom)];
  const second = outlines(axes, chances)
    .map((ring) => `M${ring.map(corner).join("L")}z`)
    .join("");
  return [
    area(`${key} first`, `M${left} ${top}H${right}V${bottom}H${left}z${second}`, { tone: "a", style: "wash" }),
    area(`${key} second`, second, { tone: "b", style: "wash" }),
  ];
}

/** @type {(key: string, plot: Plot, fit: Pick<Fit, "model" | "axes" | "grid" | "probabilities">) => Marks} */
export function regions(key, plot, { model, axes, grid, probabilities }) {
  // Chances that change smoothly give a smoother outline than the answers do.
  const chances = model.type === "logistic" ? probabilities.filter((_, i) => i % 2 === 1) : grid;
  return [sides(key, plot, axes, chances), boundary(key, plot, axes, chances)];
}

/**
 * The cut that takes a tree to one more leaf. It parts the only box whose chances change, and leaves each part its own.
 * @type {(key: string, plot: Plot, before: Pick<Fit, "probabilities">, after: Pick<Fit, "axes" | "probabilities">) => Marks}
 */
export function newCut(key, plot, before, { axes: [xs, ys], probabilities }) {
  const changed = range(0, xs.length * ys.length - 1).filter(
    (i) => probabilities[2 * i] !== before.probabilities[2 * i],
  );
  if (changed.length === 0) return [];
  const pointAt = (/** @type {number} */ i) => [xs[i % xs.length], ys[Math.floor(i / xs.length)]];
  const other = Number(changed.find((i) => probabilities[2 * i] !== probabilities[2 * changed[0]]));
  const [[left, bottom], [right, top], [x, y]] = [changed[0], Number(changed.at(-1)), other].map(pointAt);
  // The cut lies between two points of the grid, as do the sides of its box.
  const [across, up] = [xs, ys].map(([first, second]) => (second - first) / 2);
  const ends =
    y === bottom
      ? [
          [x - across, bottom - up],
          [x - across, top + up],
        ]
      : [
          [left - across, y - up],
          [right + across, y - up],
        ];
  return line(
    key,
    ends.map(([x, y]) => plot.at(x, y)),
    { tone: "train", within: plot },
  );
}

/** @type {(outside: Box, names: string[]) => Marks} */
export const classKey = (outside, names) =>
  legend(
    "classes",
    outside,
    names.map((text, which) => ({ text, ...CLASS_LOOKS[which] })),
  );

/**
 * Not much wider than it is high, so that what is near looks near.
 * @type {(outside: Box, points: Pick<import("../ask.js").Data, "axes"> & { spec: { classes?: string[] } }) => Plot}
 */
export function classPlot(outside, points) {
  const spare = Math.max(0, widthOf(outside) - (outside.isNarrow ? 1.9 : 1.25) * heightOf(outside)) / outside.em / 2;
  const own = inset(outside, { left: spare, right: spare });
  const scatter = plot("data", own, points.axes);
  return {
    ...scatter,
    axes: [
      scatter.axes,
      box("data frame", scatter, { style: "guide frame" }),
      classKey(own, points.spec.classes ?? []),
    ],
  };
}

/** @type {(plot: Plot, points: PointSet, rows: number[], options?: Options) => Marks} */
export const ringed = (plot, points, rows, options) =>
  rows.map((row) =>
    dot(`${points.key(row)} ring`, plot.at(points.xs[row], points.ys[row]), 0.95 * plot.em, {
      tone: "truth",
      style: "ring",
      parts: "mistakes",
      ...options,
    }),
  );

/** @type {(fit: Pick<Fit, "losses">, rows: number[]) => number[]} */
export const mistakesOf = ({ losses }, rows) => rows.filter((row) => losses[row] > 0);

/**
 * Rows of x, y and class that cannot be moved.
 * @type {(key: string, plot: Plot, rows: number[][], radius: number) => Marks}
 */
export const classDots = (key, plot, rows, radius) =>
  rows.map(([x, y, which], row) =>
    dot(`${key} ${row}`, plot.at(x, y), radius * plot.em, {
      ...CLASS_LOOKS[which],
      style: rows.length > 100 ? "soft" : "",
    }),
  );
