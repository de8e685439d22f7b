/** A statistic or a model of the caller's own gets what a built-in one gets, on the same draws. */
import assert from "node:assert/strict";
import { test } from "node:test";
import init, * as lab from "resample-lab";

await init();

const y = Array.from({ length: 30 }, (_, row) => Math.sin(row * row) + row / 10);
const table = lab.Table.from({
  y,
  x: y.map((_, row) => (row === 2 ? null : row)),
  g: y.map((_, row) => (row === 4 ? null : row % 6)),
});
const meanOf = (rows) => rows.reduce((sum, row) => sum + y[row], 0) / rows.length;
const baseline = {
  type: "custom",
  fit(train) {
    const mean = meanOf(train);
    return (rows) => Array.from(rows, () => mean);
  },
};
const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, own) => (typeof own === "number" ? +own.toFixed(9) + 0 : own)));
const modelling = { target: "y", features: ["x"], seed: 1 };
const folds = { method: "kfold", k: 3 };

test("a function is resampled as the built-in statistic is, by the table's own row numbers", () => {
  for (const roles of [{}, { strata: "g" }, { groups: "g" }, { block: { type: "stationary" }, time: "x" }]) {
    const [own, builtIn] = [meanOf, { type: "mean", column: "y" }].map((statistic) => {
      const [term] = lab.bootstrap(table, { statistic, repeats: 300, seed: 1, ...roles }).terms;
      return rounded({ ...term, name: "", formulaSe: null, studentized: null });
    });
    assert.deepEqual(own, builtIn);
  }
  const { replicates } = lab.replicate(table, { statistic: (rows) => rows.length, scheme: folds }).terms[0];
  assert.deepEqual(replicates, [20, 20, 20]);
});

test("a custom model is judged as the built-in one is, in every call and inside a tuner", () => {
  const tuned = (model) => ({ type: "tuned", models: [model, { type: "knn", k: 1 }], scheme: folds });
  for (const [call, more] of [
    ["crossValidate", { scheme: { method: "loo" }, metrics: ["mae"] }],
    ["crossValidate", { scheme: folds, missing: "impute" }],
    ["bootstrapError", { repeats: 9, metrics: ["r2"] }],
    ["learningCurve", { scheme: folds, sizes: [8, 1] }],
  ]) {
    const [own, builtIn] = [baseline, { type: "baseline" }].map((model) =>
      lab[call](table, { ...modelling, ...more, models: [model, tuned(model)] }).candidates.map((candidate) =>
        rounded({ ...candidate, model: null, choices: candidate.choices?.map(({ index }) => index) }),
      ),
    );
    assert.deepEqual(own, builtIn, call);
  }
  assert.equal(lab.crossValidate(table, { target: "y", models: [baseline], scheme: folds }).rows, 30);
});

test("what a function throws comes out as it is, and the engine goes on", async () => {
  for (const thrown of [new RangeError("mine"), "a string", undefined]) {
    let calls = 0;
    const later = () => {
      if (++calls % 3 === 0) throw thrown;
      return 1;
    };
    const model = { type: "custom", fit: () => (rows) => Array.from(rows, later) };
    const isIt = (error) => error === thrown;
    assert.throws(() => lab.bootstrap(table, { statistic: later, repeats: 9 }), isIt);
    await assert.rejects(lab.run("crossValidate", table, { ...modelling, models: [model], scheme: folds }), isIt);
    assert.throws(() => lab.split(table, { scheme: { ...folds, k: 99 } }), { reason: "more-folds-than-rows" });
  }
});

test("rows are a Uint32Array whose map keeps fractions and signs", () => {
  const statistic = (rows) =>
    rows instanceof Uint32Array ? rows.map((row) => y[row]).reduce((a, b) => a + b) / 30 : NaN;
  assert.equal(lab.bootstrap(table, { statistic, repeats: 1 }).terms[0].estimate, meanOf([...y.keys()]));
});

test("a function may call the engine", () => {
  const statistic = (rows) => lab.bootstrap(table, { statistic: () => meanOf(rows), repeats: 1 }).terms[0].estimate;
  assert.equal(lab.bootstrap(table, { statistic, repeats: 3 }).terms[0].estimate, meanOf([...y.keys()]));
});

test("a wrong return is refused by name, and never read as a number", () => {
  const validate = (fit, more) => () =>
    lab.crossValidate(table, { ...modelling, models: [{ type: "custom", fit }], scheme: folds, ...more });
  for (const [call, reason, path] of [
    [() => lab.bootstrap(table, { statistic() {}, repeats: 9 }), "statistic-not-a-number", "statistic"],
    [() => lab.bootstrap(table, { statistic: async () => 1, repeats: 9 }), "statistic-not-a-number", "statistic"],
    [validate(() => [1, 2]), "fit-not-a-function", "models[0].fit"],
    [validate(() => () => [1]), "predictions-not-a-list", "models[0].fit"],
    [validate(() => (rows) => Array.from(rows, String)), "prediction-not-a-number", "models[0].fit"],
    [validate("mean"), "wrong-type", "models[0].fit"],
    [validate(baseline.fit, { metrics: [meanOf] }), "not-plain-data", "metrics[0]"],
    [validate(baseline.fit, { models: [{ type: "linear", fit: meanOf }] }), "not-plain-data", "models[0].fit"],
    [
      () => lab.importance(table, { ...modelling, models: [baseline], scheme: folds }),
      "custom-needs-row-numbers",
      "models",
    ],
  ]) {
    assert.throws(call, { code: "invalid-request", reason, path });
  }
});

test("eachSplit yields the splits of split, even where they are too many to list", () => {
  const request = { scheme: { method: "bootstrap", repeats: 4, groups: "g" } };
  const splits = lab.eachSplit(table, request);
  assert.deepEqual([...splits], lab.split(table, { ...request, seed: splits.seed }).splits);
  assert.throws(() => lab.eachSplit(table, { scheme: { ...folds, k: 99 } }), { path: "scheme.k" });

  const long = lab.Table.from({ x: new Float64Array(100_000) });
  assert.throws(() => lab.split(long, { scheme: { method: "loo" } }), { code: "limit" });
  const [, second] = lab.eachSplit(long, { scheme: { method: "loo" } });
  assert.deepEqual([second.test, second.train.length], [[1], 99_999]);
});

test("a fitted model outlives its table and its job, until it is freed", async () => {
  const own = lab.Table.from({ x: [1, 2, 3], y: [3, 5, 7] });
  const model = await lab.run("fit", own, { ...modelling, models: [{ type: "linear" }] });
  own.free();
  assert.deepEqual(rounded(structuredClone(model).coefficients), [
    { name: "intercept", value: 1 },
    { name: "x", value: 2 },
  ]);
  const rows = lab.Table.from([{ x: 10 }, { other: 1 }]);
  assert.deepEqual(rounded(model.predict(rows).values), [21, null]);
  model.free();
  assert.throws(() => model.predict(rows), { reason: "model-freed" });
});

test("a job stops within a fit, and may still be finished by another copy's records", () => {
  const request = { ...modelling, models: [{ type: "forest", trees: 50 }], scheme: folds };
  const [job, worker] = [0, 1].map(() => new lab.Job("crossValidate", table, request));
  for (let step = 0; step < 40; step++) assert.equal(job.advance(0), 0);
  job.absorb(worker.compute(0, 2));
  job.advance();
  assert.deepEqual(job.result(), lab.crossValidate(table, request));
});

test("a function may call the engine, but not without end, and the engine outlives it", () => {
  const resample = (statistic) => lab.bootstrap(table, { statistic, repeats: 2, seed: 1 });
  const endless = () => resample(endless);
  const fit = () => lab.crossValidate(table, { ...modelling, models: [{ type: "custom", fit }], scheme: folds });
  for (const call of [endless, fit]) assert.throws(call, { code: "limit", reason: "calls-nested-too-deep" });
  assert.equal(resample(() => resample(meanOf).terms[0].estimate).terms[0].estimate, meanOf([...y.keys()]));
});
