/** A made-up farm, whose harvest depends on three of its many features, and the questions put to the engine about it. */
import { fromColumns, simulated } from "../../engine/sources.js";
import { range } from "../../text/format.js";
import { oneSplit } from "../ask.js";

/** @import { Call } from "../../engine/task.js" */
/** @import { Model } from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @typedef {"lasso" | "ridge"} Method */
/** @typedef {Awaited<ReturnType<typeof farmOf>>} Farm */

const LETTERS = [..."ABCDEFGHIJKLMNOPQRST"];
/** @type {Record<string, number>} The true slopes. All others are 0. */
export const EFFECTS = { B: 2, E: -1.5, H: 1 };
const NOISE = 2;

/** Ten notches to a factor of ten, so that a distance in notches is a ratio of penalties. */
export const LAMBDAS = range(-17, 7).map((notch) => Number((10 ** (notch / 10)).toPrecision(2)));
export const LAMBDA_AXIS = { label: "penalty, λ", domain: [0.018, 5.6], log: true, ticks: [0.03, 0.1, 0.3, 1, 3] };
export const SHUFFLES = 40;
export const CHOICES = /** @type {const} */ ([
  { field: "best", name: "minimum", tone: "validation" },
  { field: "oneSe", name: "one-SE choice", tone: "b" },
]);

/** @param {string} name */
export const matters = (name) => name in EFFECTS;

/**
 * @param {Session} lab
 * @param {{ n: number, features: number, seed: number }} size
 * @returns {Promise<{ n: number, names: string[], columns: Record<string, number[]> }>}
 */
export async function farmOf(lab, { n, features, seed }) {
  // Every letter is drawn, so that asking for more features leaves the others as they were.
  const drawn = range(1, LETTERS.length + 1).map((number) => `x${number}`);
  const source = simulated({ population: { type: "noise", features: drawn.length }, n, seed });
  const normals = await lab.run("columns", source, { names: drawn });
  const rounded = (/** @type {number} */ value) => Number(value.toFixed(2));
  const names = LETTERS.slice(0, features);
  const columns = Object.fromEntries(names.map((name, i) => [name, normals[drawn[i + 1]].map(rounded)]));
  const y = normals.x1.map((noise, row) =>
    rounded(Object.entries(EFFECTS).reduce((sum, [name, slope]) => sum + slope * columns[name][row], NOISE * noise)),
  );
  return { n, names, columns: { ...columns, y } };
}

/**
 * Ridge's λ is taken per row, as the lasso's is, so that they share an axis.
 * @type {(method: Method, lambdas: number[], n: number) => Model}
 */
export const penalized = (method, lambdas, n) =>
  method === "lasso" ? { type: "lasso", lambda: lambdas } : { type: "ridge", lambda: lambdas.map((own) => own * n) };

/**
 * The slopes and true error of each straight fit. Both are read from four probe rows for each feature, which together
 * have the population's means and covariances: a straight fit's error on them is exactly its error on all rows.
 * @param {Session} lab
 * @param {Farm} farm
 * @param {Model[]} models
 */
async function probed(lab, { n, names, columns }, models) {
  const reach = Math.sqrt(names.length);
  const probes = names.flatMap((name) =>
    [reach, -reach].flatMap((x) => [NOISE, -NOISE].map((noise) => ({ name, x, noise }))),
  );
  const source = fromColumns({
    ...Object.fromEntries(
      names.map((own) => [own, columns[own].concat(probes.map(({ name, x }) => (name === own ? x : 0)))]),
    ),
    y: columns.y.concat(probes.map(({ name, x, noise }) => (EFFECTS[name] ?? 0) * x + noise)),
  });
  const scheme = oneSplit(range(0, n - 1), range(n, n + probes.length - 1));
  const { candidates } = await lab.run("predict", source, { target: "y", features: names, models, scheme, seed: 0 });
  return candidates.map(({ fitted, testError }) => {
    const slopes = names.map((_, i) => (fitted[n + 4 * i] - fitted[n + 4 * i + 2]) / (2 * reach));
    return { slopes, kept: names.filter((_, i) => slopes[i] !== 0), trueError: Number(testError) };
  });
}

/** @typedef {Awaited<ReturnType<typeof probed>>} Path one fit for each of LAMBDAS */

/** @type {(lab: Session, farm: Farm, method: Method) => Promise<Path>} */
export const pathOf = (lab, farm, method) => probed(lab, farm, [penalized(method, LAMBDAS, farm.n)]);

/**
 * 10-fold on some of the shuffles, which count from 1.
 * @param {Farm} farm
 * @param {Method} method
 * @param {number} seed
 * @param {number[]} shuffles
 * @returns {Call<"batch">}
 */
export function shufflesCall({ n, names, columns }, method, seed, shuffles) {
  const source = fromColumns(columns);
  const request = {
    target: "y",
    features: names,
    models: [penalized(method, LAMBDAS, n)],
    scheme: { method: "kfold", k: 10 },
  };
  const calls = shuffles.map((shuffle) => ({
    call: /** @type {const} */ ("crossValidate"),
    source,
    request: { ...request, seed: (seed + shuffle - 1) % 2 ** 32 },
  }));
  return ["batch", null, { calls }];
}

/**
 * @param {Session} lab
 * @param {Farm} farm
 * @param {Method} method
 * @param {number} seed
 * @param {number} count
 * @returns {Promise<import("../../../pkg/engine.js").CrossValidateResult[]>}
 */
export const shufflesOf = (lab, farm, method, seed, count) =>
  lab.run(...shufflesCall(farm, method, seed, range(1, count)));

/**
 * The notches that each of CHOICES picks.
 * @param {Session} lab
 * @param {import("../../../pkg/engine.js").CrossValidateResult[]} shuffles
 * @returns {Promise<import("../../../pkg/engine.js").Summary>}
 */
export const spreadOf = (lab, shuffles) =>
  lab.run("summarize", null, {
    series: CHOICES.map(({ field }) => shuffles.map((result) => result[field])),
    bins: LAMBDAS.length,
    range: [-0.5, LAMBDAS.length - 0.5],
  });

/**
 * @param {Session} lab
 * @param {Farm} farm
 * @returns {Promise<{ order: string[], errors: number[], trueErrors: number[], best: number }>}
 */
export async function forwardOf(lab, farm) {
  const request = { target: "y", features: farm.names, seed: 0 };
  const { steps, best } = await lab.run("forwardSelect", fromColumns(farm.columns), request);
  const order = steps.map(({ feature }) => feature);
  const fits = await probed(
    lab,
    farm,
    order.map((_, i) => ({ type: "linear", features: order.slice(0, i + 1) })),
  );
  return {
    order,
    errors: steps.map(({ error }) => error),
    trueErrors: fits.map(({ trueError }) => trueError),
    best: Number(best),
  };
}
