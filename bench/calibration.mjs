/**
 * Checks by seeded simulation that tests hold their level and that intervals hold the truth. An argument picks those
 * worlds of `estimate` and `compareGroups` whose names contain it.
 */
import { mean, range } from "d3-array";
import { printLevels } from "./levels/run.mjs";
import { lab } from "./measure.mjs";

/** @import { Model, Population } from "../pkg/engine.js" */

const DATASETS = 2000;
const seed = 1;

/**
 * The mean of a measure over data sets drawn from a population.
 * @param {Population} population
 * @param {number} n
 * @param {(table: import("../js/index.js").Table, dataset: number) => number | boolean} measure
 */
const over = (population, n, measure, datasets = DATASETS) =>
  Number(
    mean(range(datasets), (dataset) => {
      const table = lab.simulate({ population, n, dataset, seed });
      const value = Number(measure(table, dataset));
      table.free();
      return value;
    }),
  );

/** @type {(title: string, ...shares: number[]) => void} */
const print = (title, ...shares) =>
  console.log(title.padEnd(56) + shares.map((share) => `${(100 * share).toFixed(1)}%`.padStart(8)).join(""));

/** @type {(table: import("../js/index.js").Table, name: string) => number[]} */
const numbers = (table, name) => table.column(name).map(Number);

function permutationLevels() {
  console.log("Permutation tests with p ≤ 0.05 when nothing differs (999 repeats)");
  const groups = /** @type {const} */ ({ column: "y", by: "arm" });
  /** @type {[string, number, import("../pkg/engine.js").Statistic][]} */
  const tests = [
    ["means, 15 against 45", 60, { type: "difference", ...groups }],
    ["means, 4 against 10 (exact)", 14, { type: "difference", ...groups }],
    ["medians, 15 against 45", 60, { type: "difference", of: "median", ...groups }],
    ["a correlation, 30 rows", 30, { type: "correlation", x: "y", y: "other" }],
    ["pairs, 30 rows", 30, { type: "paired", x: "y", y: "other" }],
  ];
  for (const [title, n, statistic] of tests) {
    const rate = over({ type: "skewed", skew: 1 }, 2 * n, (drawn, dataset) => {
      const y = numbers(drawn, "y");
      const table = lab.Table.from({ y: y.slice(0, n), other: y.slice(n), arm: range(n).map((row) => row % 4 === 0) });
      const { p } = lab.permutationTest(table, { statistic, repeats: n < 20 ? 2000 : 999, seed: dataset });
      table.free();
      return Number(p) <= 0.05;
    });
    print(`  ${title}`, rate);
  }
}

/** @type {[string, Population, string[], Model][]} */
const REGRESSIONS = [
  ["degree 5, on the moderate curve", { type: "curve", shape: "moderate" }, ["x"], { type: "linear", degree: 5 }],
  ["5-NN, on the wiggly curve", { type: "curve", shape: "wiggly" }, ["x"], { type: "knn", k: 5 }],
  ["a forest of 30, on twins", { type: "twins" }, ["x1", "x2"], { type: "forest", trees: 30 }],
];
const SIZES = [50, 200];
const scheme = /** @type {const} */ ({ method: "kfold", k: 10 });

function predictionIntervals() {
  console.log(`New rows within their 90% CV+ interval (10-fold; n = ${SIZES.join(" and ")})`);
  for (const [title, population, features, model] of REGRESSIONS) {
    /** @type {Parameters<typeof over>[2]} */
    const covered = (table, dataset) => {
      const fitted = lab.fit(table, { target: "y", features, models: [model], scheme, seed: dataset });
      const fresh = lab.simulate({ population, n: 100, dataset, seed: seed + 1 });
      const { low, high } = fitted.predict(fresh, { level: 0.9 });
      const share = mean(numbers(fresh, "y"), (y, row) => Number(Number(low[row]) <= y && y <= Number(high[row])));
      fitted.free();
      fresh.free();
      return Number(share);
    };
    print(`  ${title}`, ...SIZES.map((n) => over(population, n, covered, DATASETS / 4)));
  }
}

function errorIntervals() {
  console.log(`95% intervals that hold the true error of the fit to all rows (10-fold; n = ${SIZES.join(" and ")})`);
  /** @type {typeof REGRESSIONS} */
  const all = [...REGRESSIONS, ["logistic, on the mixture", { type: "mixture" }, ["x1", "x2"], { type: "logistic" }]];
  for (const [title, population, features, model] of all) {
    const atSize = (/** @type {number} */ n) => {
      const study = { population, n, datasets: DATASETS, seed, models: [model] };
      const [{ trueErrors }] = lab.study({ ...study, estimators: [{ type: "training" }] }).candidates;
      return over(population, n, (table, dataset) => {
        const request = { target: "y", features, models: [model], scheme, seed: dataset };
        const [low, high] = lab.crossValidate(table, request).candidates[0].interval ?? [];
        return Number(low) <= Number(trueErrors[dataset]) && Number(trueErrors[dataset]) <= Number(high);
      });
    };
    print(`  ${title}`, ...SIZES.map(atSize));
  }
}

function seriesIntervals() {
  console.log("95% percentile intervals that hold a series' mean (500 rows; row by row, circular, stationary)");
  for (const memory of [0, 0.5, 0.9]) {
    /** @type {(block: import("../pkg/engine.js").Block | undefined) => number} */
    const coverage = (block) =>
      over(
        { type: "noise", features: 1 },
        500,
        (drawn, dataset) => {
          const y = numbers(drawn, "x1");
          y.forEach((shock, t) => (y[t] = t === 0 ? shock / Math.sqrt(1 - memory ** 2) : memory * y[t - 1] + shock));
          const table = lab.Table.from({ y });
          const request = { statistic: /** @type {const} */ ({ type: "mean", column: "y" }), repeats: 500, block };
          const [low, high] = lab.bootstrap(table, { ...request, seed: dataset }).terms[0].percentile ?? [];
          table.free();
          return Number(low) <= 0 && 0 <= Number(high);
        },
        DATASETS / 2,
      );
    print(
      `  lag-1 correlation ${memory}`,
      coverage(undefined),
      coverage({ type: "circular" }),
      coverage({ type: "stationary" }),
    );
  }
}

function falseAlarms() {
  console.log("Independent rows that raise a hazard (n = 30, 200 and 1,000)");
  const HAZARDS = ["time-order", "repeated-measures", "autocorrelated"];
  /** @type {Parameters<typeof over>[2]} */
  const alarms = (drawn) => {
    const [x, y] = [numbers(drawn, "x"), numbers(drawn, "y")];
    const year = range(y.length).map((row) => new Date(Date.UTC(1000 + row, 0)));
    const table = lab.Table.from({ y, x, year, age: x.map((value) => Math.round(40 + 10 * value)) });
    const { warnings } = lab.bootstrap(table, { statistic: { type: "mean", column: "y" }, repeats: 1, seed });
    warnings.push(...lab.checkFeatures(table, { target: "y", features: ["x", "age"] }).warnings);
    table.free();
    return warnings.some(({ code }) => HAZARDS.includes(code));
  };
  print(
    "  a skewed target, a date and an age that predicts it",
    ...[30, 200, 1000].map((n) => over({ type: "skewed", skew: 1 }, n, alarms)),
  );
}

const [wanted] = process.argv.slice(2);
await printLevels(wanted);
if (wanted === undefined) {
  permutationLevels();
  predictionIntervals();
  errorIntervals();
  seriesIntervals();
  falseAlarms();
}
