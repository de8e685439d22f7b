/** Calls on awkward tables: ties, gaps, lone levels, and names that would break careless code. */
import { readFileSync } from "node:fs";
import init, { Table, readTable } from "../js/index.js";
import { uniforms } from "./random.mjs";

await init();

const [y, x, z, kind, two, three] = ['y "\\', "=1+1\n#", "<b>`z`</b> ${z}", "'''k\"\"\"", "é𝛼 %s", "'); stop() #"];
const levels = ['a"\\', "NA\n", "😀", "\uff21<i>"];
const uniform = uniforms(1);
const rows = Array.from({ length: 90 }, (_, i) => {
  const [a, b] = [uniform() * 4, uniform() * 50];
  return {
    [x]: i === 5 ? null : a,
    [z]: b,
    [y]: Math.sin(a) + b / 40 + uniform(),
    [kind]: levels[i % 4],
    [two]: levels[a + 6 * uniform() > 5.5 ? 2 : 3],
    [three]: levels[Math.floor((a + 8 * uniform()) / 4)],
    rare: i === 7 ? "lone" : levels[i % 2],
    twice: 2 * b,
    group: i % 15,
    time: (i * 7) % 45,
  };
});
const tableOf = (rows) =>
  Table.fromColumns(Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])])));
const table = tableOf(rows);
const [auto, carseats] = await Promise.all(
  ["Auto", "Carseats"].map((name) => readTable(readFileSync(new URL(`../data/${name}.csv`, import.meta.url)))),
);

// Few values everywhere, so that distances, cuts and votes tie, and levels go missing from nodes and from training.
const upTo = (count) => Math.floor(uniform() * count);
const survey = tableOf(
  Array.from({ length: 60 }, (_, i) => {
    const [town, shop, visits] = [upTo(14), upTo(5), upTo(4)];
    return {
      town: i === 0 ? "a dropped row's own" : `t${town}`,
      shop: i === 9 ? "lone" : `s${shop}`,
      visits: i === 0 ? null : visits,
      copy: visits,
      flat: i % 2 ? 0.3 : 0.1 + 0.2,
      one: "only",
      member: upTo(2) ? "yes" : "no",
      spend: 10 * (town % 2) + shop + upTo(3),
      left: (town + upTo(2)) % 3 ? "no" : "yes",
      grade: i === 4 ? "F" : "ABCD"[(town + shop + upTo(2)) % 4],
      day: 20000 + i,
      five: i % 5,
      three: i % 3,
      far: i === 20 ? 1e9 : (i * 7) % 13,
      halves: "ab"[Math.floor(i / 30)],
      thirds: "abc"[Math.floor(i / 20)],
    };
  }),
);

const kfold = { method: "kfold", k: 4 };
const line = { type: "linear", degree: [1, 2] };
const scale = ["train", "all", "none"];
const either = [
  { type: "baseline" },
  { type: "knn", k: [1, 5], scale },
  { type: "tree", maxDepth: [0, 2], minLeaf: 8 },
  { type: "tree", maxLeaves: 3, minSplit: 20 },
];
const regressions = [
  ...either,
  { type: "linear", degree: [0, 1, 3] },
  { type: "linear", features: [z, "twice", "rare"] },
  { type: "ridge", lambda: [0, 3], degree: [1, 2], scale },
  { type: "kernelRidge", lambda: 0.5, gamma: 0.2, intercept: [true, false], scale },
  { type: "spline", df: [2, 5], features: [x] },
  { type: "spline", lambda: 30, features: [z] },
  { type: "tuned", models: [line, { type: "ridge", lambda: 9 }], scheme: { ...kfold, groups: "group" } },
];
const classifiers = [
  ...either,
  { type: "logistic", lambda: [0, 2] },
  { type: "logistic", degree: 2, lambda: [0, 2], features: [x] },
  { type: "lda" },
  { type: "qda", features: [x, z, "twice"] },
];
const schemes = [
  { method: "holdout", test: 0.3, strata: two },
  { method: "monteCarlo", test: 20, repeats: 6, groups: "group" },
  { ...kfold, repeats: 5, strata: y },
  { ...kfold, shuffle: false },
  { method: "loo" },
  { method: "loo", groups: "group" },
  { method: "bootstrap", repeats: 8 },
  { method: "rollingOrigin", k: 3, gap: 2, time: "time" },
  { method: "custom", column: kind },
  { method: "custom", splits: [{ train: [0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10], test: [20, 30] }] },
];
const statistics = [
  ...["mean", "median", "sd"].map((type) => ({ type, column: x })),
  { type: "quantile", column: y, p: 0.8 },
  { type: "proportion", column: kind, value: levels[2] },
  { type: "proportion", column: "group", value: 3 },
  { type: "difference", column: y, by: two },
  ...["correlation", "portfolio"].map((type) => ({ type, x, y })),
  { type: "coefficients", target: y, features: [kind, x, z, "twice", "rare"] },
];
const features = [x, kind, z];
const numeric = { target: y, features, models: regressions };
const simple = { target: y, features: [x], models: [line] };
const classing = (target) => ({ target, features, models: classifiers });
const curve = { target: "mpg", features: ["horsepower"], scheme: { method: "kfold", k: 10 } };

const tied = {
  features: ["town", "shop", "visits", "copy", "member", "flat", "one"],
  models: [
    { type: "tree" },
    { type: "tree", maxLeaves: [2, 5, 12] },
    { type: "tree", maxDepth: 3, maxLeaves: 6, minLeaf: 4 },
    { type: "knn", k: [1, 4, 99], scale: ["train", "none"] },
    { type: "knn", k: [2, 6], features: ["visits", "member"] },
    ...["knn", "tree"].map((type) => ({ type, k: type === "knn" ? 3 : undefined, features: ["one"] })),
  ],
};
const flat = ["flat", "one"];
const few = ["shop", "visits", "copy", ...flat];
const fiveGroups = { method: "kfold", k: 5, repeats: 4, groups: "five" };

// Gaps in numbers and in a category. Only one row lacks `seldom`, so most training sets mark it and some do not.
const gappy = tableOf(
  rows.map((row, i) => ({
    ...row,
    [y]: i === 11 ? null : row[y],
    [z]: i % 9 ? row[z] : null,
    [kind]: i % 7 ? row[kind] : null,
    seldom: i === 30 ? null : row.group ** 2,
  })),
);
const imputing = { features: [x, kind, z, "seldom"], missing: "impute", keep: ["predictions"] };
const ofNumbers = ["rmse", "mae", "r2"];
const ofClasses = ["auc", "averagePrecision", "balancedAccuracy"];
const lasso = { type: "lasso", lambda: [0, 0.01, 0.1, 9], mix: [1, 0.4, 0] };
const rolling = { method: "rollingOrigin", k: 4, time: "time", horizon: 10 };
const risk = { column: two, by: "rare", of: "proportion", value: levels[2], levels: [levels[1], levels[0]] };
const contrasts = [
  { type: "difference", column: x, by: kind, of: "median", levels: [levels[3], levels[0]] },
  { type: "ratio", column: y, by: "group", levels: [9, "2"] },
  { type: "difference", ...risk },
  { type: "ratio", ...risk },
  { type: "paired", x, y },
];
const small = Table.fromColumns({
  before: [1.1, 2.2, 2.2, 0.4, 3.3, 5, 0.3, 1.2],
  after: [1.3, 2.1, 2.4, 0.4, 4.4, 5.3, 0.2, 2],
  arm: [..."abababba"],
  ward: [..."uuuvvvvv"],
  event: [..."ynynnnny"],
  dose: [1, 1, 2, 2, 3, 3, 3, 1],
});
const eventRatio = { type: "ratio", column: "event", by: "arm", of: "proportion", value: "y" };

const one = (name, call, request, source = table) => ({ name, call, request, table: source });
export const CASES = [
  one(
    "a tree on a text category",
    "crossValidate",
    { target: "spend", features: ["town"], models: [{ type: "tree", maxLeaves: 2 }], scheme: kfold },
    survey,
  ),
  ...[
    ["spend", "squared"],
    ["left", "misclassification"],
    ["grade", "misclassification"],
    ["grade", "brier"],
  ].flatMap(([target, loss]) => [
    one(`ties in folds: ${target}, ${loss}`, "crossValidate", { ...tied, target, loss, scheme: kfold }, survey),
    one(`ties in resamples: ${target}, ${loss}`, "bootstrapError", { ...tied, target, loss, repeats: 2 }, survey),
  ]),
  ...[few, flat].flatMap((features) => [
    one(
      `regressions on ${features}`,
      "crossValidate",
      {
        target: "spend",
        features,
        models: [line, { type: "ridge", lambda: 2 }, { type: "kernelRidge", lambda: 1, gamma: 0.3 }],
        scheme: kfold,
      },
      survey,
    ),
    one(
      `a class that training lacks, on ${features}`,
      "crossValidate",
      {
        target: "grade",
        features,
        models: [{ type: "lda" }, { type: "logistic", lambda: 1 }],
        loss: "brier",
        scheme: kfold,
      },
      survey,
    ),
  ]),
  ...["halves", "thirds"].map((target) =>
    one(
      `classes that separate into ${target}`,
      "crossValidate",
      { target, features: ["day", "visits"], models: [{ type: "logistic" }], loss: "log", scheme: kfold },
      survey,
    ),
  ),
  one(
    "a fit that fails",
    "compare",
    { target: "grade", features: ["day"], models: [{ type: "qda" }, { type: "lda" }], scheme: kfold },
    survey,
  ),
  ...[
    fiveGroups,
    { ...fiveGroups, k: 4, repeats: 30 },
    { method: "monteCarlo", test: 12, repeats: 12, groups: "five" },
    { method: "bootstrap", repeats: 12, groups: "three" },
  ].map((scheme) =>
    one(
      `repeats that coincide: ${JSON.stringify(scheme)}`,
      "compare",
      { target: "spend", features: ["day"], models: [line], scheme },
      survey,
    ),
  ),
  one(
    "a slope with one far value",
    "bootstrap",
    { statistic: { type: "coefficients", target: "spend", features: ["far"] }, repeats: 50 },
    survey,
  ),
  one(
    "coefficients on a date",
    "bootstrap",
    { statistic: { type: "coefficients", target: "spend", features: ["day", "member", "visits", "one"] }, repeats: 50 },
    survey,
  ),
  ...["squared", "absolute"].flatMap((loss) => [
    one(`${loss} loss in folds`, "crossValidate", { ...numeric, loss, scheme: kfold, keep: ["splitTrainError"] }),
    one(`${loss} loss in resamples`, "bootstrapError", {
      ...numeric,
      models: regressions.slice(0, -1),
      loss,
      repeats: 4,
    }),
  ]),
  ...["misclassification", "log", "brier"].flatMap((loss) => [
    one(`${loss} loss of two classes`, "crossValidate", { ...classing(two), loss, scheme: kfold }),
    one(`${loss} loss of three classes`, "crossValidate", { ...classing(three), loss, scheme: kfold }),
    one(`${loss} loss in resamples`, "bootstrapError", { ...classing(two), loss, repeats: 4, strata: two }),
  ]),
  ...schemes.map((scheme) => one(`a comparison by ${JSON.stringify(scheme)}`, "compare", { ...simple, scheme })),
  ...["r", "python"].flatMap((rng) => [
    one(`folds from the ${rng} stream`, "crossValidate", { ...simple, scheme: kfold, rng }),
    one(`a model's resamples from the ${rng} stream`, "bootstrapError", { ...simple, repeats: 5, rng }),
    one(`a mean's resamples from the ${rng} stream`, "bootstrap", { statistic: statistics[0], repeats: 50, rng }),
  ]),
  ...[kfold, { method: "loo" }].map((scheme) =>
    one(`${scheme.method} on balanced classes`, "crossValidate", { ...simple, scheme, balance: two }),
  ),
  one("tied differences", "compare", { ...classing(two), models: [{ type: "lda" }, either[0]], scheme: schemes[2] }),
  one("over 200 differences", "compare", { ...simple, scheme: { method: "monteCarlo", test: 9, repeats: 210 } }),
  one("listed resamples", "bootstrapError", {
    ...simple,
    resamples: [rows.map((_, i) => i >> 1), rows.map((_, i) => 89 - (i >> 2))],
  }),
  ...statistics.map((statistic) =>
    one(JSON.stringify(statistic), "bootstrap", { statistic, repeats: 200, level: 0.9 }),
  ),
  one("a mean within strata", "bootstrap", { statistic: statistics[0], repeats: 200, strata: two }),
  one("a mean over groups", "bootstrap", { statistic: statistics[0], repeats: 200, groups: "group" }),
  one(
    "high degrees on Auto",
    "crossValidate",
    { ...curve, models: [{ type: "linear", degree: [1, 2, 10, 15] }] },
    auto,
  ),
  one(
    "splines and neighbours on Auto",
    "crossValidate",
    {
      ...curve,
      models: [
        { type: "spline", df: [4, 30] },
        { type: "knn", k: 5 },
      ],
    },
    auto,
  ),
  one(
    "trees on Carseats",
    "crossValidate",
    {
      target: "Sales",
      features: ["ShelveLoc", "Price", "Age", "Urban", "Education"],
      models: [{ type: "tree", maxLeaves: [8, 64] }],
      scheme: kfold,
    },
    carseats,
  ),
  one(
    "imputed regressions, with metrics",
    "crossValidate",
    {
      ...imputing,
      target: y,
      models: [...either, line, lasso, regressions[6], regressions[7]],
      metrics: ofNumbers,
      scheme: { ...kfold, repeats: 2, groups: "group" },
    },
    gappy,
  ),
  ...[
    [two, levels[3]],
    [two, undefined],
    [three, levels[0]],
  ].map(([target, positive]) =>
    one(
      `imputed classifiers of ${target}, with metrics for ${positive}`,
      "crossValidate",
      {
        ...imputing,
        target,
        positive,
        models: [...either, { type: "logistic", lambda: [0.1, 10] }, { type: "lda" }],
        loss: "log",
        metrics: ofClasses,
        scheme: kfold,
      },
      gappy,
    ),
  ),
  one(
    "imputed resamples",
    "bootstrapError",
    { ...imputing, keep: undefined, target: y, models: [line], repeats: 4 },
    gappy,
  ),
  one("metrics that single rows lack", "crossValidate", { ...simple, metrics: ofNumbers, scheme: { method: "loo" } }),
  one(
    "a lasso on redundant features",
    "crossValidate",
    { target: "spend", features: few, models: [lasso], scheme: kfold },
    survey,
  ),
  ...[
    [y, ofNumbers, rolling],
    [three, ofClasses, { ...rolling, time: undefined }],
  ].map(([target, metrics, scheme]) =>
    one(
      `a tuned model against the last value of ${target}`,
      "compare",
      {
        ...imputing,
        target,
        metrics,
        models: [
          { type: "tuned", models: [target === y ? lasso : either[2], either[1]], scheme: { ...scheme, k: 2 } },
          { type: "lastValue" },
        ],
        scheme,
      },
      gappy,
    ),
  ),
  // One feature of few values leaves no bins and no tied cuts, so the libraries' boosting must be the engine's.
  ...[y, two, three].map((target) =>
    one(`boosting of ${target} on one feature`, "crossValidate", {
      target,
      features: [z],
      models: [{ type: "boost", trees: [8, 3], rate: 0.3, maxDepth: 1, minLeaf: 5 }],
      loss: target === y ? "squared" : "log",
      scheme: kfold,
    }),
  ),
  ...contrasts.flatMap((statistic) => [
    one(JSON.stringify(statistic), "bootstrap", { statistic, repeats: 100, strata: statistic.by }),
    one(`a test of ${JSON.stringify(statistic)}`, "permutationTest", { statistic, repeats: 499 }),
  ]),
  one("two levels over groups", "bootstrap", { statistic: contrasts[0], repeats: 100, groups: "group" }),
  one("two levels, with a jackknife", "bootstrap", { statistic: contrasts[0], repeats: 100 }),
  one(
    "a ratio that is often infinite",
    "bootstrap",
    { statistic: { ...eventRatio, value: "n", levels: ["b", "a"] }, repeats: 100, strata: "arm", level: 0.2 },
    small,
  ),
  one("log-odds", "bootstrap", {
    statistic: { type: "coefficients", target: two, features: [x, kind, z, "twice"] },
    repeats: 100,
  }),
  one("log-odds of a level that one row holds", "bootstrap", {
    statistic: { type: "coefficients", target: two, features: [x, "rare"] },
    repeats: 100,
  }),
  ...[
    [statistics[0], { type: "stationary" }, "time"],
    [{ type: "coefficients", target: "time", features: [x] }, { type: "stationary", length: 6.5 }, "time"],
    [{ type: "mean", column: "time" }, { type: "circular", length: 12 }, "time"],
    [contrasts[4], { type: "stationary", length: 4 }],
  ].map(([statistic, block, time]) =>
    one(`blocks of ${JSON.stringify([statistic, block])}`, "bootstrap", { statistic, block, time, repeats: 500 }),
  ),
  // Shuffling across these strata would give a p near 0, and within them one of 1.
  one(
    "a test within strata that explain all",
    "permutationTest",
    { statistic: { type: "difference", column: "day", by: "halves" }, strata: "halves", repeats: 99 },
    survey,
  ),
  one(
    "a sampled test within strata",
    "permutationTest",
    {
      statistic: { type: "difference", column: "day", by: "halves" },
      strata: "thirds",
      repeats: 999,
      alternative: "greater",
    },
    survey,
  ),
  ...[
    { statistic: { type: "difference", column: "before", by: "arm" } },
    {
      statistic: { type: "difference", column: "after", by: "arm", of: "median" },
      strata: "ward",
      alternative: "less",
    },
    { statistic: eventRatio, alternative: "greater" },
    { statistic: { type: "paired", x: "after", y: "before" } },
    { statistic: { type: "correlation", x: "before", y: "dose" } },
  ].map((request) =>
    one(`an exact test of ${JSON.stringify(request)}`, "permutationTest", { ...request, repeats: 999 }, small),
  ),
  ...[{ scheme: rolling }, { scheme: rolling, shuffle: false }, { scheme: kfold, shuffle: false }].map((request) =>
    one(`a learning curve that draws nothing: ${JSON.stringify(request)}`, "learningCurve", {
      ...simple,
      ...request,
      metrics: ofNumbers,
      sizes: [15, 1],
    }),
  ),
];
