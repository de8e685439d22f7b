/**
 * Counts how often the 95% range of `assess` holds the true error of the model that it picked, and how often it calls a
 * model of pure noise better.
 */
import { bisectLeft, bisectRight, mean, range, sort } from "d3-array";
import { lab as engine } from "./measure.mjs";

/** @import * as Engine from "../pkg/engine.js" */

const DATASETS = 100;

/**
 * The RMSE, or the AUC for the second class.
 * @type {(predicted: Engine.NewPredictions, actual: unknown[]) => number}
 */
function score({ values, classes, probabilities }, actual) {
  if (classes.length === 0) return Math.sqrt(Number(mean(actual, (y, row) => (Number(y) - Number(values[row])) ** 2)));
  const [others, events] = classes.map((name) =>
    sort(probabilities.flatMap((own, row) => (actual[row] === name ? Number(own?.[1]) : []))),
  );
  return Number(mean(events, (p) => (bisectLeft(others, p) + bisectRight(others, p)) / 2)) / others.length;
}

/** @type {(population: Engine.Population, n: number) => void} */
function countHolding(population, n) {
  const fresh = engine.simulate({ population, n: 10_000, seed: 2 });
  const holds = (/** @type {number} */ dataset) => {
    const table = engine.simulate({ population, n, dataset, seed: 1 });
    const { estimate, plan } = engine.assess(table, { target: "y", seed: dataset });
    const truth = score(engine.fitPlan(table, plan).predict(fresh), fresh.column("y"));
    return Number(estimate.low) <= truth && truth <= Number(estimate.high);
  };
  const held = range(DATASETS).filter(holds).length;
  console.log(`${population.type}, n = ${n}: the range held the truth in ${held} of ${DATASETS}`);
}

/** @param {number} n */
function countFalseGains(n) {
  const isBetter = (/** @type {number} */ dataset) => {
    const table = engine.simulate({ population: { type: "noise", features: 4 }, n, dataset, seed: 1 });
    return engine.assess(table, { target: "x1", seed: dataset }).verdict === "better";
  };
  console.log(`noise, n = ${n}: "better" in ${range(DATASETS).filter(isBetter).length} of ${DATASETS}`);
}

for (const n of [30, 100]) {
  countHolding({ type: "curve", shape: "moderate" }, n);
  countHolding({ type: "mixture" }, n);
}
countFalseGains(50);
