/** Made-up studies whose truth is known, for `estimate` and `compareGroups`. */
import { range } from "d3-array";

/** @import { CompareGroupsRequest, EstimateRequest } from "../../pkg/engine.js" */
/**
 * @typedef {Record<"normal" | "uniform" | "exponential" | "logNormal", () => number>} Draws
 * @typedef {Record<string, (number | string)[]>} Columns
 * @typedef {{ name: string, draw: (draws: Draws) => Columns, request: EstimateRequest, truth: number }} IntervalWorld
 * @typedef {{ name: string, draw: (draws: Draws, gap: number) => Columns, request: CompareGroupsRequest, gap: number }} TestWorld
 */

/** @type {<T>(count: number, make: (i: number) => T) => T[]} */
const times = (count, make) => range(count).map((i) => make(i));

/** @type {(type: string, more?: object, roles?: object) => EstimateRequest} */
const of = (type, more, roles) => ({ statistic: /** @type {any} */ ({ type, column: "y", ...more }), ...roles });
/** @type {(roles?: object) => EstimateRequest} */
const slope = (roles) => ({ statistic: { type: "coefficients", target: "y", features: ["x"] }, ...roles });
const BY_GROUP = { groups: "g" };
const IN_TIME = { time: "t" };
const EVENT = { value: 1 };

/** @type {(kind: keyof Draws, rows: number) => (draws: Draws) => Columns} */
const plain = (kind, rows) => (draws) => ({ y: times(rows, draws[kind]) });

/** @type {(sizes: number[]) => number[]} The place in `sizes` of each row. */
const spread = (sizes) => sizes.flatMap((size, place) => times(size, () => place));

/**
 * Each cluster shifts its x and its y.
 * @param {Draws} draws
 * @param {number[]} sizes
 * @param {number} [between] the SD of the shifts in y; rows have 1
 */
function clusters({ normal }, sizes, between = 1) {
  const [xs, ys, cluster] = [sizes.map(normal), sizes.map(normal), spread(sizes)];
  const [x, y] = [cluster.map((g) => xs[g] + normal()), cluster.map((g) => between * ys[g] + normal())];
  return { g: cluster.map((g) => `g${g}`), x, y };
}

/** @type {(count: number, size: number) => number[]} */
const equal = (count, size) => times(count, () => size);
const UNEQUAL = [2, 2, 3, 4, 5, 6, 8, 10, 14, 20, 30, 45];

/** @type {(draws: Draws, rows: number, memory: number) => number[]} A first-order autoregression. */
function series({ normal }, rows, memory) {
  let last = normal() / Math.sqrt(1 - memory ** 2);
  return times(rows, () => (last = memory * last + normal()));
}

/** @type {(rows: number, memory: number) => (draws: Draws) => Columns} */
const timed = (rows, memory) => (draws) => ({ t: range(rows), y: series(draws, rows, memory) });

/** @type {(kind: keyof Draws, rows: number) => (draws: Draws) => Columns} Their correlation is 0.6. */
const related = (kind, rows) => (draws) => {
  const x = times(rows, draws[kind]);
  return { x, y: x.map((value) => 0.6 * value + 0.8 * draws[kind]()) };
};
const CORRELATION = /** @type {EstimateRequest} */ ({ statistic: { type: "correlation", x: "x", y: "y" } });

/** @type {[string, IntervalWorld["draw"], EstimateRequest, number][]} */
const INTERVALS = [
  ["mean of 10 normal values", plain("normal", 10), of("mean"), 0],
  ["mean of 5 normal values", plain("normal", 5), of("mean"), 0],
  ["mean of 15 log-normal values", plain("logNormal", 15), of("mean"), Math.exp(0.5)],
  [
    "mean of 12 ratings from 1 to 5",
    (r) => ({ y: times(12, () => Math.ceil(5 * r.uniform() ** 0.5)) }),
    of("mean"),
    3.8,
  ],
  [
    "mean of 30 values, 80% of them 0",
    (r) => ({ y: times(30, () => (r.uniform() < 0.8 ? 0 : r.logNormal())) }),
    of("mean"),
    0.2 * Math.exp(0.5),
  ],
  [
    "proportion of 4% in 30 rows",
    (r) => ({ y: times(30, () => Number(r.uniform() < 0.04)) }),
    of("proportion", EVENT),
    0.04,
  ],
  ["median of 15 exponential values", plain("exponential", 15), of("median"), Math.LN2],
  ["0.9 quantile of 15", plain("normal", 15), of("quantile", { p: 0.9 }), 1.2816],
  ["0.9 quantile of 40", plain("normal", 40), of("quantile", { p: 0.9 }), 1.2816],
  ["SD of 20 normal values", plain("normal", 20), of("sd"), 1],
  ["SD of 40 log-normal values", plain("logNormal", 40), of("sd"), Math.sqrt(Math.E * (Math.E - 1))],
  ["correlation of 15 normal pairs", related("normal", 15), CORRELATION, 0.6],
  ["correlation of 30 exponential pairs", related("exponential", 30), CORRELATION, 0.6],
  [
    "slope on 25 rows with uneven noise",
    ({ normal }) => {
      const x = times(25, normal);
      return { x, y: x.map((value) => value + (0.3 + Math.abs(value)) * normal()) };
    },
    slope(),
    1,
  ],
  [
    "log odds ratio on 60 rows",
    ({ normal, uniform }) => {
      const x = times(60, normal);
      return { x, y: x.map((value) => Number(uniform() < 1 / (1 + Math.exp(1 - value)))) };
    },
    slope(),
    1,
  ],
  [
    "mean of 60 rows with survey weights",
    (r) => ({ y: times(60, r.exponential), w: times(60, r.logNormal) }),
    of("mean", {}, { weights: "w" }),
    1,
  ],
  [
    "proportion of 10% in 100, weighted",
    (r) => ({ y: times(100, () => Number(r.uniform() < 0.1)), w: times(100, r.logNormal) }),
    of("proportion", EVENT, { weights: "w" }),
    0.1,
  ],
  ["mean of 8 clusters", (r) => clusters(r, equal(8, 10)), of("mean", {}, BY_GROUP), 0],
  ["mean of 12 clusters of 2 to 45 rows", (r) => clusters(r, UNEQUAL), of("mean", {}, BY_GROUP), 0],
  ["mean of 10 clusters, not named", (r) => clusters(r, equal(10, 10), 0.5), of("mean"), 0],
  ["median of 12 clusters", (r) => clusters(r, equal(12, 8)), of("median", {}, BY_GROUP), 0],
  [
    "proportion of 24% in 12 clusters",
    (r) => {
      const { g, y } = clusters(r, equal(12, 10));
      return { g, y: y.map((value) => Number(value > 1)) };
    },
    of("proportion", EVENT, BY_GROUP),
    0.23975,
  ],
  ["slope on 10 clusters", (r) => clusters(r, equal(10, 10)), slope(BY_GROUP), 0],
  ["slope on 12 clusters of 2 to 45 rows", (r) => clusters(r, UNEQUAL), slope(BY_GROUP), 0],
  ["mean of a series of 60, lag-1 correlation 0.8", timed(60, 0.8), of("mean", {}, IN_TIME), 0],
  ["mean of a series of 60, at 0.9", timed(60, 0.9), of("mean", {}, IN_TIME), 0],
  ["mean of a series of 500, at 0.9", timed(500, 0.9), of("mean", {}, IN_TIME), 0],
  ["median of a series of 200, at 0.7", timed(200, 0.7), of("median", {}, IN_TIME), 0],
  [
    "slope between two series of 200, at 0.8",
    (r) => ({ ...timed(200, 0.8)(r), x: series(r, 200, 0.8) }),
    slope(IN_TIME),
    0,
  ],
  ["trend of a series of 100, at 0.7", (r) => ({ ...timed(100, 0.7)(r), x: range(100) }), slope(IN_TIME), 0],
];

/** @type {IntervalWorld[]} */
export const INTERVAL_WORLDS = INTERVALS.map(([name, draw, request, truth]) => ({ name, draw, request, truth }));

/**
 * The first arm has the gap.
 * @type {(sizes: number[], value: (draws: Draws, arm: number, gap: number) => number) => TestWorld["draw"]}
 */
const arms = (sizes, value) => (draws, gap) => ({
  arm: spread(sizes).map((arm) => "abcdef"[arm]),
  y: spread(sizes).map((arm) => value(draws, arm, arm === 0 ? gap : 0)),
});
/** @type {Parameters<typeof arms>[1]} */
const firstVariesMore = ({ normal }, arm, gap) => gap + (arm === 0 ? 3 : 1) * normal();
/** @type {(chance: number) => Parameters<typeof arms>[1]} */
const events = (chance) => (draws, _, gap) => Number(draws.uniform() < chance + gap);

/** @type {(sizes: number[], between?: number) => TestWorld["draw"]} Clusters take turns between two arms. */
const clusterTrial = (sizes, between) => (draws, gap) => {
  const { g, y } = clusters(draws, sizes, between);
  const arm = spread(sizes).map((cluster) => "ab"[cluster % 2]);
  return { g, arm, y: y.map((value, row) => value + (arm[row] === "a" ? gap : 0)) };
};

/** @type {(subjects: number, rows: number) => TestWorld["draw"]} Each subject has its own level and its own effect. */
const crossover = (subjects, rows) => (draws, gap) => {
  const { g, y } = clusters(draws, equal(subjects, rows));
  const effects = times(subjects, () => gap + 0.5 * draws.normal());
  const arm = y.map((_, row) => "ab"[row % 2]);
  return { g, arm, y: y.map((value, row) => value + (row % 2) * effects[Math.floor(row / rows)]) };
};

const MEDIANS = /** @type {const} */ ({ of: "median" });
const SHARES = /** @type {const} */ ({ of: "proportion", value: 1 });

/** @type {[string, TestWorld["draw"], Partial<CompareGroupsRequest>, number][]} */
const TESTS = [
  ["a small arm that varies more", arms([10, 40], firstVariesMore), {}, 3],
  ["a small arm, both log-normal", arms([8, 40], (r, _, gap) => gap + r.logNormal()), {}, 2],
  ["four against four", arms([4, 4], (r, _, gap) => gap + r.normal()), {}, 2.5],
  ["four arms", arms([12, 12, 12, 12], (r, _, gap) => gap + r.normal()), {}, 1.3],
  ["five arms, the smallest varying more", arms([6, 10, 15, 20, 30], firstVariesMore), {}, 5],
  [
    "whole numbers, in arms of 20, 20, 2 and 3",
    arms([20, 20, 2, 3], (r, _, gap) => Math.round(gap + r.normal())),
    {},
    1.2,
  ],
  ["medians, a small arm varying more", arms([10, 40], firstVariesMore), MEDIANS, 3.5],
  ["medians of three skewed arms", arms([20, 20, 20], (r, _, gap) => gap + r.exponential()), MEDIANS, 1],
  ["proportions of 5%, 20 against 100", arms([20, 100], events(0.05)), SHARES, 0.25],
  ["proportions of 30%, four arms of 30", arms(equal(4, 30), events(0.3)), SHARES, 0.35],
  [
    "proportions of 10%, 20 against 300, adjusted",
    (r, gap) => ({ ...arms([20, 300], events(0.1))(r, gap), x: times(320, r.normal) }),
    { ...SHARES, adjust: ["x"] },
    0.25,
  ],
  [
    "proportions of 30 subjects in both arms",
    (r, gap) => {
      const { y, ...design } = crossover(30, 2)(r, gap);
      return { ...design, y: y.map((value) => Number(Number(value) > 0)) };
    },
    { ...BY_GROUP, ...SHARES },
    1.5,
  ],
  [
    "four arms in each of six blocks",
    (r, gap) => {
      const { g, y } = clusters(r, equal(6, 4));
      return { g, arm: y.map((_, row) => "abcd"[row % 4]), y: y.map((value, row) => value + (row % 4 ? 0 : gap)) };
    },
    BY_GROUP,
    2,
  ],
  [
    "adjusted for a baseline",
    (r, gap) => {
      const { arm, y } = arms([10, 25], firstVariesMore)(r, gap);
      const x = times(35, r.normal);
      return { arm, x, y: x.map((value, row) => 2 * value + Number(y[row])) };
    },
    { adjust: ["x"] },
    3,
  ],
  ["subjects in both arms, effects varying about 0", crossover(16, 20), BY_GROUP, 0.5],
  ["medians of 16 subjects in both arms", crossover(16, 6), { ...BY_GROUP, ...MEDIANS }, 1],
  ["twelve clusters, each in one arm", clusterTrial(equal(12, 8)), BY_GROUP, 2],
  ["twelve clusters of 2 to 45 rows", clusterTrial(UNEQUAL), BY_GROUP, 2.5],
  ["six clusters, not named", clusterTrial(equal(6, 15), 0.5), {}, 1.7],
  ["twenty clusters, not named", clusterTrial(equal(20, 10), 0.3), {}, 0.6],
  [
    "before and after, in a series of 120 at 0.6",
    (r, gap) => {
      const { arm, y } = arms([80, 40], (_, __, own) => own)(r, gap);
      return { arm, t: range(120), y: series(r, 120, 0.6).map((value, row) => value + Number(y[row])) };
    },
    IN_TIME,
    2,
  ],
];

/** @type {TestWorld[]} */
export const TEST_WORLDS = TESTS.map(([name, draw, more, gap]) => ({
  name,
  draw,
  request: { column: "y", by: "arm", ...more },
  gap,
}));
