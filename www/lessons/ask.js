/** Questions that many steps put to the engine. */
import { fromColumns } from "../engine/sources.js";
import { range } from "../text/format.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Axis } from "../charts/frame.js" */
/** @import { Session } from "../engine/session.js" */
/** @import { Source } from "../engine/sources.js" */
/** @import { Maybe } from "../text/format.js" */
/** @typedef {{ source: Source, roles: { target: string, features: string[] }, axes: { x: Axis, y: Axis } }} Data */
/** @typedef {Engine.Fit & { axes: number[][], hidden: number[] }} Fit */

/** @type {Engine.Model} */
export const STRAIGHT = { type: "linear" };
export const MEAN = /** @type {const} */ ({ type: "mean", column: "x" });

/**
 * @param {{ source: Source, x: Axis & { column: string }, y: Axis & { column: string }, target?: string }} table
 * @returns {Data}
 */
export const dataOf = ({ source, x, y, target }) => ({
  source,
  axes: { x, y },
  roles: target ? { target, features: [x.column, y.column] } : { target: y.column, features: [x.column] },
});

/** @type {(lab: Session, values: Maybe[]) => Promise<{ mean: number, sd: number, min: number, max: number }>} */
export async function summaryOf(lab, values) {
  const { series } = await lab.run("summarize", null, { series: [values.map((value) => value ?? null)], bins: 1 });
  const [{ mean, sd, min, max }] = series;
  return { mean: mean ?? NaN, sd: sd ?? NaN, min: min ?? NaN, max: max ?? NaN };
}

/** @type {(lab: Session, series: number[][]) => Promise<number[]>} */
export const meansOf = async (lab, series) =>
  (await lab.run("summarize", null, { series, bins: 1 })).series.map(({ mean }) => mean ?? NaN);

/**
 * Fits, on a grid that spans the axes.
 * @param {Session} lab
 * @param {Data} data
 * @param {Engine.Model[]} models
 * @param {{ scheme?: Engine.Scheme, split?: number, seed?: number, rng?: Engine.Rng, points?: number }} [how]
 * @returns {Promise<Fit[]>}
 */
export async function fitsOf(lab, { source, roles, axes }, models, { points = 60, seed = 0, ...how } = {}) {
  const ranges = /** @type {[number, number][]} */ ([axes.x.domain, axes.y.domain].slice(0, roles.features.length));
  const result = await lab.run("predict", source, { ...roles, ...how, models, seed, grid: { points, ranges } });
  return result.candidates.map((fit) => ({ ...fit, axes: result.axes, hidden: result.test }));
}

/** @type {(lab: Session, data: Data, how?: Parameters<typeof fitsOf>[3]) => Promise<Fit>} */
export const lineOf = async (lab, data, how) => (await fitsOf(lab, data, [STRAIGHT], { points: 2, ...how }))[0];

/**
 * @param {Session} lab
 * @param {Data} data
 * @param {Engine.Scheme} scheme
 * @param {number} seed
 * @param {Engine.Model} [model]
 * @returns {Promise<Engine.Candidate>}
 */
export async function validate(lab, { source, roles }, scheme, seed, model = STRAIGHT) {
  const request = { ...roles, models: [model], scheme, seed };
  return (await lab.run("crossValidate", source, { ...request, keep: ["runningErrors"] })).candidates[0];
}

/**
 * One for each of the first splits.
 * @type {(lab: Session, data: Data, scheme: Engine.Scheme, seed: number, count: number) => Promise<Fit[]>}
 */
export const linesOf = (lab, data, scheme, seed, count) =>
  Promise.all(range(0, count - 1).map((split) => lineOf(lab, data, { scheme, seed, split })));

/**
 * A plain split depends on the number of rows alone, so a drag need not ask for it again.
 * @type {(size: number) => Source}
 */
export const anyRows = (size) => fromColumns({ x: range(1, size) });

/** @type {(lab: Session, size: number, seed: number) => Promise<number[]>} So many rows, in a random order. */
export async function shuffled(lab, size, seed) {
  const { splits } = await lab.run("split", anyRows(size), { scheme: { method: "kfold", k: size }, seed });
  return splits.map(({ test: [row] }) => row);
}

/** @type {(train: number[], test: number[]) => Engine.Scheme} */
export const oneSplit = (train, test) => ({ method: "custom", splits: [{ train, test }] });

/**
 * The rows of `points` and then some others, with the split that trains on `train` and scores the others.
 * @param {import("../walk/points.js").PointSet} points
 * @param {{ xs: number[], ys: number[] }} others
 * @param {number[]} [train]
 */
export function withOthers(points, others, train = points.rows) {
  const xs = points.xs.concat(others.xs);
  const ys = points.ys.concat(others.ys);
  const added = range(points.size, xs.length - 1);
  const key = (/** @type {number} */ row) => (row < points.size ? points.key(row) : `other ${row - points.size}`);
  const { roles, axes } = points;
  return { xs, ys, key, added, roles, axes, source: fromColumns({ x: xs, y: ys }), scheme: oneSplit(train, added) };
}
