/** A table's two classes over a fit's regions, for Explore and for the stage. With one feature, height is the fitted chance. */
import { CHANCE } from "../../charts/scatter.js";
import { shortened, whole } from "../../text/format.js";
import { curve } from "../../stage/plot.js";
import { boundary, sides } from "./plane.js";
import { GOLDEN, thinned } from "../thinning.js";

/** @import { PredictResult } from "../../../pkg/engine.js" */
/** @import { Marks } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */
/**
 * @typedef {{ column: string, label: string, domain: number[], levels?: unknown[] }} Feature
 * @typedef {{ noun: string, source: import("../../engine/sources.js").Source, features: Feature[], y: Feature }} Modelled
 * @typedef {Parameters<typeof import("../../charts/scatter.js").plane>[0]} ClassMap
 */

const MOST_DOTS = 1200;
/** Its multiples fill the span from 0 to 1 evenly. */

/** @type {(count: number, most?: number) => number[]} */
export const rowsToDraw = (count, most = MOST_DOTS) => thinned(count, most);

/** @type {(drawn: number, count: number, noun: string) => string} */
export const thinning = (drawn, count, noun) =>
  drawn < count ? `Only ${whole(drawn)} of the ${whole(count)} ${noun}s are drawn.` : "";

/** @type {(name: string, most?: number) => string} A user's name for a column or a class. */
export const quoted = (name, most = 24) => `“${shortened(name, most)}”`;

/** @type {(share: number) => string} A tick on an axis of errors, which a rare class can keep well under 1%. */
export const shareTick = (share) => `${Number((100 * share).toPrecision(3))}%`;

/** @type {(table: Modelled) => { target: string, features: string[] }} */
export const rolesOf = ({ features, y }) => ({ target: y.column, features: features.map(({ column }) => column) });

/** @type {(table: Modelled, points: number) => { points: number, ranges: [number, number][] }} */
export const gridOf = ({ features }, points) => ({
  points: features.length === 1 ? 200 : points,
  ranges: features.map(({ domain: [low, high] }) => [low, high]),
});

/** @type {(table: Modelled, fit: PredictResult, columns: Record<string, any[]>, most?: number) => ClassMap} */
export function classMap({ features, y }, { axes, classes, candidates: [fit] }, columns, most) {
  const rows = rowsToDraw(columns[y.column].length, most);
  const [xs, ys] = features.map(({ column }) => rows.map((row) => columns[column][row]));
  const targets = rows.map((row) => columns[y.column][row]);
  const chances = fit.probabilities.filter((_, i) => i % 2 === 1);
  // Chances that change smoothly give a smoother outline than the answers do.
  const votes = ["logistic", "lda"].includes(fit.model.type) ? chances : fit.grid;
  const labels = features.map(({ label }) => label);
  if (ys) return { labels, axes, votes, xs, ys, classes, targets };
  const [low, high] = CHANCE.domain;
  return {
    labels: [labels[0], `chance of ${quoted(classes[1], 12)}`],
    axes: [axes[0], axes[0].map((_, i, { length }) => low + ((high - low) * i) / (length - 1))],
    votes: axes[0].flatMap(() => votes),
    chances,
    xs,
    // Each class is spread over a band of its own, beyond the chances.
    ys: targets.map((name, i) => {
      const depth = -low * (0.2 + 0.65 * ((i * GOLDEN) % 1));
      return name === classes[1] ? 1 + depth : -depth;
    }),
    classes,
    targets,
  };
}

/** @type {(map: ClassMap, longest?: number) => import("../ask.js").Data["axes"]} */
export function mapAxes({ labels, axes, chances }, longest = 24) {
  const [x, y] = axes.map((axis, i) => ({
    label: shortened(labels[i], longest),
    domain: [axis[0], axis[axis.length - 1]],
  }));
  return { x, y: chances ? { ...y, ...CHANCE } : y };
}

/** @type {(map: ClassMap) => number[][]} Each drawn row's x, y and class. */
export const mapRows = ({ xs, ys, classes, targets }) => xs.map((x, i) => [x, ys[i], classes.indexOf(targets[i])]);

/** @type {(key: string, plot: Plot, map: ClassMap) => Marks} */
export const mapRegions = (key, plot, { axes, votes, chances }) => [
  sides(key, plot, axes, votes),
  chances
    ? curve(`${key} chance`, plot, axes[0], chances, { tone: "train", style: "bold" })
    : boundary(key, plot, axes, votes),
];
