import { contours } from "d3-contour";
import { nothing, svg } from "lit";
import { percent, shortened } from "../text/format.js";
import { edgeArrows, isBeyond } from "./edge.js";
import { frame, linePath, pointsOf } from "./frame.js";

/** @import { Axis, Chart, KeyItem, Plot, Tone } from "./frame.js" */
/** @typedef {{ at: number, low: number, high: number }} Range of y, at one x */

/**
 * Points with fitted curves. Held-out points stand out, with their residuals if `fitted` is given.
 * @param {{ x: Axis, y: Axis, xs: number[], ys: number[], key?: KeyItem[], tone?: Tone, heldOut?: number[], fitted?: number[],
 *   radius?: (row: number) => number, pickable?: boolean, band?: Range[], whiskers?: Range[],
 *   curves?: { xs: number[], ys: number[], tone: Tone, dash?: boolean, wide?: boolean }[] }} spec
 * @returns {Chart}
 */
export const scatter =
  ({
    x,
    y,
    xs,
    ys,
    key,
    tone = "train",
    heldOut = [],
    fitted,
    radius = () => 2.6,
    pickable,
    curves = [],
    band = [],
    whiskers = [],
  }) =>
  (size) =>
    frame(size, { x, y, key }, (plot) => {
      const held = new Set(heldOut);
      const at = (/** @type {number} */ row) => [plot.x(xs[row]), plot.y(ys[row])];
      const disc = (/** @type {number} */ row) => circle(at(row), radius(row));
      const diamond = (/** @type {number} */ row) => lozenge(at(row), radius(row) + (held.size === 1 ? 4.5 : 1.4));
      const residual = (/** @type {number} */ row) => (fitted ? `M${at(row).join(" ")}V${plot.y(fitted[row])}` : "");
      const ends = (/** @type {Range} */ { at, low, high }) => [low, high].map((end) => `${plot.x(at)} ${plot.y(end)}`);
      const outline = [...band.map((range) => ends(range)[0]), ...band.map((range) => ends(range)[1]).reverse()];
      return {
        inside: svg`${band.length > 0 ? svg`<path class="wash band still validation" d="M${outline.join("L")}z"/>` : nothing}
        ${whiskers.length > 0 ? svg`<path class="line soft still ${tone}" d=${whiskers.map((range) => `M${ends(range).join("L")}`).join("")}/>` : nothing}
        <path class="fill soft still ${tone}" d=${xs.map((_, row) => (held.has(row) ? "" : disc(row))).join("")}/>
        <path class="line thin still validation ${held.size > 60 ? "soft" : ""}" d=${heldOut.map(residual).join("")}/>
        <path class="fill still validation" d=${heldOut.map(diamond).join("")}/>
        ${curves.map((curve) => svg`<path class="line ${curve.wide ? "wide soft" : "bold"} ${curve.tone} ${curve.dash ? "dash" : ""}" d=${linePath(plot, curve.xs, curve.ys)}/>`)}
        ${pickable ? xs.map((_, row) => svg`<path class="hit" data-pick=${row + 1} d=${circle(at(row), 6)}/>`) : nothing}`,
        over: [
          edgeArrows(
            plot,
            xs.flatMap((_, row) => (held.has(row) ? [] : [at(row)])),
            tone,
            3.5,
          ),
          edgeArrows(plot, heldOut.map(at), "validation", 3.5),
          curves.map((curve) => edgeArrows(plot, exits(plot, pointsOf(plot, curve.xs, curve.ys)), curve.tone)),
        ],
      };
    });

/**
 * A curve's first points beyond the plot, on the way out and the way back.
 * @type {(plot: Plot, points: number[][]) => number[][]}
 */
const exits = (plot, points) =>
  points.filter(
    (point, i) => isBeyond(plot, point) && [points[i - 1], points[i + 1]].some((next) => next && !isBeyond(plot, next)),
  );

/** @type {(centre: number[], radius: number) => string} */
const circle = ([x, y], r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @type {(centre: number[], radius: number) => string} */
const lozenge = ([x, y], r) => `M${x - r} ${y}l${r} ${-r}l${r} ${r}l${-r} ${r}z`;

/**
 * The rings round where a square grid of values reaches one half, in the units of its axes.
 * @param {number[][]} axes
 * @param {number[]} values
 */
export function outlines(axes, values) {
  const count = axes[0].length;
  // d3 puts a value at the middle of its cell, so an outline's edge falls outside the axes.
  const along = (/** @type {number[]} */ axis, /** @type {number} */ cell) =>
    axis[0] + (cell - 0.5) * (axis[1] - axis[0]);
  const rings = contours().size([count, count]).contour(values, 0.5).coordinates.flat();
  return rings.map((ring) => ring.map(([i, j]) => [along(axes[0], i), along(axes[1], j)]));
}

/** @type {(plot: Plot, axes: number[][], values: number[]) => string} */
const region = ({ x, y }, axes, values) =>
  outlines(axes, values)
    .map((ring) => `M${ring.map(([across, up]) => `${x(across)} ${y(up)}`).join("L")}z`)
    .join("");

/** An upright axis of chances, with room for each class's dots beyond its ends. */
export const CHANCE = {
  domain: [-0.25, 1.25],
  ticks: [0, 0.5, 1],
  format: (/** @type {number} */ chance) => percent(chance, 0),
};

/**
 * Two classes in the plane, over the regions that a model assigns to them.
 * @param {{ labels: string[], axes: number[][], votes: number[], bayes?: number[], xs: number[], ys: number[],
 *   classes: string[], targets: string[], chances?: number[] }} spec `votes` is the chance of the second class at each
 *   grid point. With `chances`, the plane is one feature against CHANCE, and they are drawn in place of the boundary
 * @returns {Chart}
 */
export const plane =
  ({ labels, axes, votes, bayes, xs, ys, classes, targets, chances }) =>
  (size) => {
    const [x, y] = axes.map((axis, i) => ({ label: labels[i], domain: [axis[0], axis[axis.length - 1]] }));
    /** @type {KeyItem[]} */
    const key = [
      { label: shortened(classes[0], 24), tone: "a", shape: "dot" },
      { label: shortened(classes[1], 24), tone: "b", shape: "ring" },
      { label: "fitted", tone: "train", shape: "line" },
    ];
    if (bayes) key.push({ label: "Bayes", tone: "truth", shape: "dash" });
    return frame(size, { x, y: chances ? { ...y, ...CHANCE } : y, key }, (plot) => {
      const { left, right, top, bottom } = plot;
      const second = region(plot, axes, votes);
      const points = classes.map((name) => pointsOf(plot, xs, ys).filter((_, row) => targets[row] === name));
      const dots = (/** @type {number} */ which) =>
        points[which].map((point) => circle(point, xs.length > 500 ? 2 : 2.8)).join("");
      return {
        inside: svg`<path class="wash still a" d="M${left} ${top}H${right}V${bottom}H${left}z${second}"/><path class="wash still b" d=${second}/>
        <path class="fill still a" d=${dots(0)}/><path class="ring thin still b" d=${dots(1)}/>
        <path class="line still train" d=${chances ? linePath(plot, axes[0], chances) : second}/>
        ${bayes ? svg`<path class="line dash still truth" d=${region(plot, axes, bayes)}/>` : nothing}`,
        over: [edgeArrows(plot, points[0], "a", 3.5), edgeArrows(plot, points[1], "b", 3.5)],
      };
    });
  };
