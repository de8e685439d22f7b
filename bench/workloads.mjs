/** The engine's side of each workload. Its peers are the functions of the same name in `peers/`. */
import { readFileSync } from "node:fs";
import { lab, madeUp } from "./measure.mjs";

/**
 * @typedef {{ table: import("../js/index.js").Table, target: string, features: string[] }} Data
 * @typedef {{ seed: number, rng: "default" | "python" }} Seeding
 * @typedef {object} Workload
 * @property {string} title
 * @property {Data} data
 * @property {(data: Data, seeding: Seeding) => (number | null)[]} answer
 * @property {{ usual?: number, tuned?: number }} [tolerance] relative, where a peer cannot meet the default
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
 * @param {Pick<import("../pkg/engine.js").CrossValidateRequest, "models" | "scheme" | "loss">} request
 * @returns {Workload["answer"]}
 */
const meansOfFolds =
  (request) =>
  ({ table, ...columns }, seeding) =>
    lab
      .crossValidate(table, { ...columns, ...request, ...seeding, perSplit: false })
      .candidates.map((each) => each.meanOfFolds);

const auto = await read("Auto", "mpg", ["horsepower"]);
const tenFolds = /** @type {const} */ ({ method: "kfold", k: 10 });
const penalties = upTo(100).map((i) => 10 ** (-2 + (6 * (i - 1)) / 99));

/** @type {Record<string, Workload>} */
export const workloads = {
  polynomials: {
    title: "Auto, degrees 1-10, 10 × 10-fold",
    data: auto,
    answer: meansOfFolds({ models: [{ type: "linear", degree: upTo(10) }], scheme: { ...tenFolds, repeats: 10 } }),
  },
  neighbours: {
    title: "KNN, 2,000 × 2, k = 1-50, 10-fold",
    data: madeUp(2000, 2),
    answer: meansOfFolds({ models: [{ type: "knn", k: upTo(50), scale: "none" }], scheme: tenFolds }),
  },
  logistic: {
    title: "Default, logistic, 10-fold",
    data: await read("Default", "default"),
    answer: meansOfFolds({ models: [{ type: "logistic" }], scheme: tenFolds, loss: "log" }),
    // scikit-learn's solver stops early.
    tolerance: { usual: 1e-3 },
  },
  tree: {
    title: "OJ, tree, .632+, B = 100",
    data: await read("OJ", "Purchase"),
    answer: ({ table, ...columns }, seeding) =>
      lab
        .bootstrapError(table, { ...columns, models: [{ type: "tree", minLeaf: 5 }], repeats: 100, ...seeding })
        .candidates.map((each) => each.e632plus),
    // scikit-learn chooses among equally good cuts at random.
    tolerance: { usual: 0.02, tuned: 0.02 },
  },
  mean: {
    title: "Mean of 1,000 rows, B = 10,000, BCa",
    data: madeUp(1000, 1),
    answer: ({ table, target }, seeding) =>
      lab
        .bootstrap(table, { statistic: { type: "mean", column: target }, repeats: 10_000, ...seeding })
        .terms.flatMap((term) => [term.se, ...(term.bca ?? [])]),
  },
  coefficients: {
    title: "Auto, coefficients, B = 2,000",
    data: auto,
    answer: ({ table, ...columns }, seeding) =>
      lab
        .bootstrap(table, { statistic: { type: "coefficients", ...columns }, repeats: 2000, ...seeding })
        .terms.map((term) => term.se),
  },
  ridge: {
    title: "Ridge, 2,000 × 50, 100 penalties, LOO",
    data: madeUp(2000, 50),
    answer: meansOfFolds({ models: [{ type: "ridge", lambda: penalties, scale: "none" }], scheme: { method: "loo" } }),
  },
};
