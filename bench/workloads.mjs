/** The engine's side of each workload. Its peers are the functions of the same name in `peers/`. */
import { readFileSync } from "node:fs";
import { deviation } from "d3-array";
import { lab, madeUp } from "./measure.mjs";

/** @import * as Engine from "../pkg/engine.js" */
/**
 * @typedef {{ table: import("../js/index.js").Table, target: string, features: string[] }} Data
 * @typedef {"tuned" | "usual" | "library"} Peer a file of `peers/`
 * @typedef {object} Workload
 * @property {string} title
 * @property {Data} data
 * @property {keyof import("../js/job.js").Calls} call
 * @property {(columns: Omit<Data, "table">) => object} request without its seed
 * @property {(result: any) => (number | null)[]} answer the numbers that a peer must match
 * @property {Partial<Record<Peer, number>>} [tolerance] relative, where a peer cannot meet the default
 */

/**
 * @param {string} name
 * @param {string} target
 * @param {string[]} [features] all other columns unless given
 */
async function read(name, target, features) {
  const table = await lab.readTable(readFileSync(new URL(`../data/${name}.csv`, import.meta.url)));
  const columns = table.describe().columns.map((column) => column.name);
  return { table, target, features: features ?? columns.filter((column) => column !== target) };
}

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

/**
 * @param {Pick<Engine.CrossValidateRequest, "models" | "scheme" | "loss">} request
 * @returns {Pick<Workload, "call" | "request" | "answer">}
 */
const meansOfFolds = (request) => ({
  call: "crossValidate",
  request: (columns) => ({ ...columns, ...request, perSplit: false }),
  answer: (/** @type {Engine.CrossValidateResult} */ { candidates }) => candidates.map((each) => each.meanOfFolds),
});

const auto = await read("Auto", "mpg", ["horsepower"]);
const tenFolds = /** @type {const} */ ({ method: "kfold", k: 10 });
const penalties = upTo(100).map((i) => 10 ** (-2 + (6 * (i - 1)) / 99));

/** @type {Record<string, Workload>} */
export const workloads = {
  polynomials: {
    title: "Auto, degrees 1-10, 10 × 10-fold",
    data: auto,
    ...meansOfFolds({ models: [{ type: "linear", degree: upTo(10) }], scheme: { ...tenFolds, repeats: 10 } }),
  },
  neighbours: {
    title: "KNN, 2,000 × 2, k = 1-50, 10-fold",
    data: madeUp(2000, 2),
    ...meansOfFolds({ models: [{ type: "knn", k: upTo(50), scale: "none" }], scheme: tenFolds }),
  },
  logistic: {
    title: "Default, logistic, 10-fold",
    data: await read("Default", "default"),
    ...meansOfFolds({ models: [{ type: "logistic" }], scheme: tenFolds, loss: "log" }),
    // scikit-learn's solver stops early.
    tolerance: { usual: 1e-3 },
  },
  tree: {
    title: "OJ, tree, .632+, B = 100",
    data: await read("OJ", "Purchase"),
    call: "bootstrapError",
    request: (columns) => ({ ...columns, models: [{ type: "tree", minLeaf: 5 }], repeats: 100 }),
    answer: (/** @type {Engine.BootstrapErrorResult} */ { candidates }) => candidates.map((each) => each.e632plus),
    // scikit-learn chooses among equally good cuts at random.
    tolerance: { usual: 0.02, tuned: 0.02 },
  },
  mean: {
    title: "Mean of 1,000 rows, B = 10,000, BCa",
    data: madeUp(1000, 1),
    call: "bootstrap",
    request: ({ target }) => ({ statistic: { type: "mean", column: target }, repeats: 10_000 }),
    answer: (/** @type {Engine.BootstrapResult} */ { terms }) =>
      terms.flatMap((term) => [term.se, ...(term.bca ?? [])]),
  },
  coefficients: {
    title: "Auto, coefficients, B = 2,000",
    data: auto,
    call: "bootstrap",
    request: (columns) => ({ statistic: { type: "coefficients", ...columns }, repeats: 2000 }),
    answer: (/** @type {Engine.BootstrapResult} */ { terms }) => terms.map((term) => term.se),
  },
  ridge: {
    title: "Ridge, 2,000 × 50, 100 penalties, LOO",
    data: madeUp(2000, 50),
    ...meansOfFolds({ models: [{ type: "ridge", lambda: penalties, scale: "none" }], scheme: { method: "loo" } }),
  },
};

const fiveFolds = /** @type {const} */ ({ method: "kfold", k: 5 });
const trial = madeUp(2000, 1).table;
const arms = trial.column("x1").map((x) => Number(Number(x) > 0.5));

/** @type {Record<string, Workload>} Raced against `peers/library.py` alone. */
export const libraryWorkloads = {
  forest: {
    title: "Forest, 100 trees, 3,000 × 8, 5-fold",
    data: madeUp(3000, 8),
    ...meansOfFolds({ models: [{ type: "forest" }], scheme: fiveFolds }),
    // Its bags and features are other random draws.
    tolerance: { library: 0.02 },
  },
  boosting: {
    title: "Boosting, 100 trees of depth 3, same",
    data: madeUp(3000, 8),
    ...meansOfFolds({ models: [{ type: "boost" }], scheme: fiveFolds }),
    // Its bins have other edges.
    tolerance: { library: 0.02 },
  },
  lasso: {
    title: "Lasso, 100 λ, 2,000 × 50, 10-fold",
    data: madeUp(2000, 50, 0.5),
    ...meansOfFolds({
      models: [{ type: "lasso", lambda: upTo(100).map((i) => 10 ** ((-3 * (i - 1)) / 99)), scale: "none" }],
      scheme: tenFolds,
    }),
    // Its coordinate descent stops early.
    tolerance: { library: 1e-2 },
  },
  permutation: {
    title: "Permutation, 2,000 rows, B = 10,000",
    data: { table: lab.Table.fromColumns({ arm: arms, y: trial.column("y") }), target: "y", features: ["arm"] },
    call: "permutationTest",
    request: () => ({ statistic: { type: "difference", column: "y", by: "arm" }, repeats: 10_000 }),
    answer: (/** @type {Engine.PermutationTestResult} */ { estimate, replicates }) => [
      estimate,
      deviation(replicates) ?? null,
    ],
    tolerance: { library: 0.03 },
  },
};
