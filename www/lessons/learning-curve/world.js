/** The made-up world of Explore and of the last step, where a learning curve can be worked out exactly. */
import { validatedBy } from "../shared.js";

/** @import { Estimator, Model } from "../../../pkg/engine.js" */
/** @import { Tone } from "../../charts/frame.js" */
/** @import { Session } from "../../engine/session.js" */
/** @typedef {{ n: number, leaves: number, noise: number, seed: number }} World */

const SAMPLES = 500;
export const TRIALS = 1000;

/**
 * `share` is of the rows that each fit sees.
 * @type {{ name: string, share: number, tone: Tone, estimator: Estimator }[]}
 */
export const WAYS = [
  { name: "hold-out", share: 0.5, tone: "a", estimator: validatedBy({ method: "holdout", test: 0.5 }) },
  { name: "bootstrap", share: 0.632, tone: "b", estimator: { type: "bootstrap", estimate: "outOfBag", repeats: 5 } },
  { name: "10-fold", share: 0.9, tone: "validation", estimator: validatedBy({ method: "kfold", k: 10 }) },
];

/** @param {number} noise */
export const populationOf = (noise) => /** @type {const} */ ({ type: "curve", shape: "moderate", noise });

/**
 * Not a spline, whose stiffness would change with the rows that a fit is given.
 * @type {(maxLeaves: number) => Model[]}
 */
export const lineAndTree = (maxLeaves) => [{ type: "linear" }, { type: "tree", maxLeaves }];

/**
 * The mean true and training errors at each size: the line's, and then the tree's.
 * @param {Session} lab
 * @param {World} world
 * @param {number[]} sizes
 * @param {boolean} [partial] whether the first samples will do
 */
export async function trueCurves(lab, { leaves, noise, seed }, sizes, partial) {
  const request = { population: populationOf(noise), seed, datasets: SAMPLES, models: lineAndTree(leaves) };
  const studies = await Promise.all(
    sizes.map((n) => lab.run("study", null, { ...request, n, estimators: [{ type: "training" }] }, partial)),
  );
  return [0, 1].map((model) => ({
    truth: studies.map(({ candidates }) => Number(candidates[model].trueError)),
    training: studies.map(({ candidates }) => Number(candidates[model].estimators[0].mean)),
    floor: studies[0].floor,
    samples: Math.min(...studies.map(({ datasets }) => datasets)),
  }));
}

/**
 * The tree's curve at the rows that each way fits on and, last, at all n; and what each way estimates on many samples.
 * @param {Session} lab
 * @param {World} world
 * @param {boolean} [partial] whether the first samples will do
 */
export async function placesOf(lab, world, partial) {
  const { n, leaves, noise, seed } = world;
  const sizes = [...WAYS.map(({ share }) => Math.round(share * n)), n];
  const request = { population: populationOf(noise), n, seed, datasets: TRIALS, models: lineAndTree(leaves).slice(1) };
  const [[, { truth }], { candidates, datasets }] = await Promise.all([
    trueCurves(lab, world, sizes, partial),
    lab.run("study", null, { ...request, estimators: WAYS.map(({ estimator }) => estimator) }, partial),
  ]);
  return { sizes, truth, datasets, ways: candidates[0].estimators };
}
