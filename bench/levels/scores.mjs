/** Made-up predictions whose true score is known, for `score`. */
import { range } from "d3-array";

/** @import { ScoreRequest } from "../../pkg/engine.js" */
/** @import { Columns, Draws } from "./worlds.mjs" */

/** @type {(rows: number, miss: (draws: Draws) => number, size?: number) => (draws: Draws) => Columns} Clusters share half of a miss's variance. */
const numbers =
  (rows, miss, size = 1) =>
  (draws) => {
    const [said, shifts] = [range(rows).map(draws.normal), range(rows).map(draws.normal)];
    const cluster = range(rows).map((row) => Math.floor(row / size));
    const y = said.map(
      (value, row) => value + (size > 1 ? (miss(draws) + shifts[cluster[row]]) / Math.SQRT2 : miss(draws)),
    );
    return { said, y, g: cluster.map((own) => `g${own}`) };
  };

/** @type {(rows: number, events: number, gap: number) => (draws: Draws) => Columns} Scores are normal, and events' lie `gap` higher. */
const classes = (rows, events, gap) => (draws) => {
  const order = range(rows)
    .map((row) => [draws.uniform(), Number(row < events)])
    .sort(([a], [b]) => a - b);
  return { y: order.map(([, own]) => own), said: order.map(([, own]) => gap * own + draws.normal()) };
};

const normal = (/** @type {Draws} */ draws) => draws.normal();
const laplace = (/** @type {Draws} */ draws) => draws.exponential() - draws.exponential();
const SAID = { target: "y", predictions: "said" };
const RANKED = { target: "y", probabilities: { 1: "said" } };

/** @type {[name: string, draw: (draws: Draws) => Columns, request: ScoreRequest, truth: number][]} */
export const SCORE_WORLDS = [
  ["score: RMSE of 30 normal misses", numbers(30, normal), SAID, 1],
  ["score: RMSE of 50 Laplace misses", numbers(50, laplace), SAID, Math.SQRT2],
  ["score: RMSE of 20 clusters", numbers(160, normal, 8), { ...SAID, groups: "g" }, 1],
  ["score: MAE of 30 normal misses", numbers(30, normal), { ...SAID, metric: "mae" }, Math.sqrt(2 / Math.PI)],
  ["score: R² of 40 rows", numbers(40, normal), { ...SAID, metric: "r2" }, 0.5],
  ["score: R² of 20 clusters", numbers(160, normal, 8), { ...SAID, metric: "r2", groups: "g" }, 0.5],
  ["score: AUC of 0.76, 30 events in 60", classes(60, 30, 1), RANKED, 0.76025],
  ["score: AUC of 0.92, 10 events in 200", classes(200, 10, 2), RANKED, 0.92135],
];
