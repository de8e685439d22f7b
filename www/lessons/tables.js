/** The walk-throughs' data, by role. A step names roles, never columns. */
import { example, fromColumns, simulated } from "../engine/sources.js";
import { range } from "../text/format.js";

/** @import { Session } from "../engine/session.js" */
/** @import { PointsSpec } from "../walk/points-format.js" */

export const CARS = {
  source: example("Auto"),
  noun: "car",
  x: { column: "horsepower", label: "horsepower", domain: [40, 240], digits: 0 },
  y: { column: "mpg", label: "miles per gallon", domain: [5, 48], digits: 1 },
};

export const SHOPPERS = {
  source: example("OJ"),
  noun: "shopper",
  x: { column: "LoyalCH", label: "loyalty to A so far", domain: [-0.02, 1.02], digits: 2 },
  y: { column: "PriceDiff", label: "B's price less A's", domain: [-0.72, 0.7], digits: 2 },
  target: "Purchase",
};

export const RETURNS = {
  source: example("Portfolio"),
  noun: "day",
  x: { column: "X", label: "gain on X", domain: [-3, 3], digits: 2 },
  y: { column: "Y", label: "gain on Y", domain: [-3, 3], digits: 2 },
};

/** @type {(lab: Session, table: typeof CARS) => Promise<{ xs: number[], ys: number[] }>} */
export async function valuesOf(lab, { source, x, y }) {
  const columns = await lab.run("columns", source, { names: [x.column, y.column] });
  return { xs: columns[x.column], ys: columns[y.column] };
}

/** @type {(table: typeof CARS, rows: number[], most: number) => PointsSpec} */
const someOf = (table, rows, most) => ({
  ...table,
  y: { ...table.y, domain: [5, 42] },
  fewest: 10,
  most,
  async start(lab) {
    const { xs, ys } = await valuesOf(lab, table);
    return rows.map((row) => [xs[row], ys[row]]);
  },
});

/** Rows that span the range, with no horsepower twice. Links hold changes to them, so they stay as they are. */
const TWENTY_ROWS = [193, 346, 373, 76, 238, 166, 364, 49, 31, 256, 337, 274, 283, 4, 211, 67, 103, 229, 5, 13];
export const TWENTY_CARS = someOf(CARS, TWENTY_ROWS, 30);
export const TWELVE_CARS = {
  ...someOf(CARS, [193, 346, 373, 76, 166, 364, 31, 256, 274, 283, 211, 103], 16),
  x: { ...CARS.x, domain: [40, 190] },
  y: { ...CARS.y, domain: [0, 40] },
  fewest: 5,
};

/** Every car but the twenty, to stand for the cars still to come. @param {Session} lab */
export async function otherCars(lab) {
  const { xs, ys } = await valuesOf(lab, CARS);
  const rows = range(0, xs.length - 1).filter((row) => !TWENTY_ROWS.includes(row));
  const others = { xs: rows.map((row) => xs[row]), ys: rows.map((row) => ys[row]) };
  return { ...others, source: fromColumns({ x: others.xs, y: others.ys }) };
}

export const MINUTES = { label: "minutes to get to work", domain: [0, 60], digits: 0 };

/** A made-up town, which is the same at every seed. @param {Session} lab */
export async function town(lab) {
  const draws = simulated({ population: { type: "skewed", skew: 0.3 }, n: 400, seed: 277 });
  const { y } = await lab.run("columns", draws, { names: ["y"] });
  const minutes = y.map((value) => Math.round(240 + 90 * value) / 10);
  return { minutes, source: fromColumns({ x: minutes }) };
}

/** @type {PointsSpec} */
export const EIGHT_COMMUTES = {
  noun: "answer",
  x: MINUTES,
  fewest: 3,
  most: 12,
  start: async (lab) => (await town(lab)).minutes.slice(0, 8).map((minutes) => [Math.round(minutes)]),
};

/** A made-up orchard with two kinds of fruit, which overlap. */
export const FRUIT = {
  noun: "fruit",
  population: /** @type {const} */ ({ type: "mixture" }),
  x: { column: "x1", label: "size", domain: [-3.2, 3.2], digits: 2, ticks: [] },
  y: { column: "x2", label: "firmness", domain: [-3, 3], digits: 2, ticks: [] },
  classes: ["apple", "pear"],
};

/**
 * x, y and class.
 * @type {(lab: Session, request: import("../../pkg/engine.js").SimulateRequest) => Promise<number[][]>}
 */
export async function classedRows(lab, request) {
  const { x1, x2, y } = await lab.run("columns", simulated(request), { names: ["x1", "x2", "y"] });
  /** @type {(value: number, most: number) => number} */
  const onAxis = (value, most) => Math.max(-most, Math.min(most, Number(value.toFixed(2))));
  return y.map((level, row) => [onAxis(x1[row], 3.2), onAxis(x2[row], 3), level === "b" ? 1 : 0]);
}

/**
 * The same fruit at every seed of the lesson.
 * @type {(draw: { n: number, seed: number }, most: number) => PointsSpec}
 */
export const someFruit = (draw, most) => ({
  ...FRUIT,
  fewest: 16,
  most,
  start: (lab) => classedRows(lab, { population: FRUIT.population, ...draw }),
});
