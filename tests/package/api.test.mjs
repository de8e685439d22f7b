/** What the JavaScript layer adds to the engine: plain results, coded errors, jobs, progress and cancellation. */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import init, * as lab from "resample-lab";

await init();

const auto = await lab.readTable(await readFile(new URL("../../data/Auto.csv", import.meta.url)));
const modelling = { target: "mpg", features: ["horsepower"], models: [{ type: "linear", degree: [1, 2] }], seed: 1 };
const folds = { ...modelling, scheme: { method: "kfold", k: 5, repeats: 2 } };
const mean = { statistic: { type: "mean", column: "mpg" }, repeats: 500, seed: 1 };
const twins = { population: { type: "twins" }, n: 20, datasets: 4, seed: 1 };
const pair = [{ type: "knn", k: [1, 5] }];

const longCalls = [
  ["crossValidate", auto, { ...folds, keep: ["predictions", "leverages", "splitTrainError", "runningErrors"] }],
  ["crossValidate", auto, { ...folds, models: [{ type: "tuned", models: pair, scheme: { method: "kfold", k: 3 } }] }],
  ["compare", auto, folds],
  ["bootstrap", auto, { ...mean, rng: "r" }],
  ["replicate", auto, { statistic: mean.statistic, scheme: folds.scheme, seed: 1 }],
  ["bootstrapError", auto, { ...modelling, repeats: 7, rng: "python" }],
  ["selectModel", auto, { ...modelling, validation: 0.2, test: 0.2, repeats: 4 }],
  ["study", null, { ...twins, models: pair, estimators: [{ type: "training" }] }],
  ["comparisonStudy", null, { ...twins, models: pair, scheme: folds.scheme }],
  [
    "coverage",
    null,
    { ...twins, population: { type: "skewed", skew: 1 }, statistic: { type: "sd", column: "y" }, repeats: 50 },
  ],
];
const quickCalls = [
  ["split", auto, { scheme: folds.scheme, seed: 1 }],
  ["describeSplits", auto, { scheme: folds.scheme, by: "mpg", seed: 1 }],
  ["predict", auto, { ...modelling, grid: { points: 5 } }],
  ["forwardSelect", auto, { target: "mpg", features: ["weight", "year"], seed: 1 }],
  ["checkFeatures", auto, { target: "mpg", features: ["name"] }],
  ["trueFunction", null, { population: { type: "curve", shape: "wiggly" }, grid: { points: 3, ranges: [[0, 1]] } }],
  ["summarize", null, { series: [[1, 2, null], []] }],
  ["wilcoxon", null, new Float64Array([1, -2, 3])],
];
const direct = (name, table, request) => (table ? lab[name](table, request) : lab[name](request));

test("Auto's leave-one-out errors are the textbook's", () => {
  const { candidates } = lab.crossValidate(auto, { ...modelling, scheme: { method: "loo" } });
  assert.deepEqual(
    candidates.map(({ error }) => error.toFixed(2)),
    ["24.23", "19.25"],
  );
});

for (const [name, table, request] of [...longCalls, ...quickCalls]) {
  test(`${name} gives plain data, and the same through run`, async () => {
    const result = direct(name, table, request);
    assert.ok(Array.isArray(result.warnings));
    assert.deepEqual(JSON.parse(JSON.stringify(result)), result);
    assert.deepEqual(await lab.run(name, table, request), result);
  });
}

for (const [name, table, request] of longCalls) {
  test(`${name} gives the same bits when another job computes its units backwards`, () => {
    const [worker, collector] = [0, 1].map(() => new lab.Job(name, table, request));
    const records = [];
    for (let end = worker.units; end > 0; end -= 3) records.unshift(worker.compute(Math.max(0, end - 3), end));
    assert.ok(records.length > 1);
    for (const chunk of records) {
      assert.ok(Array.isArray(collector.result().warnings));
      collector.absorb(chunk);
    }
    assert.deepEqual(collector.result(), direct(name, table, request));
  });
}

test("a job refuses more records than it has units", () => {
  const job = new lab.Job("bootstrap", auto, mean);
  job.advance(Infinity);
  assert.throws(() => job.absorb(job.compute(0, 1)), { code: "invalid-request" });
  assert.equal(job.result().terms[0].replicates.length, 500);
});

test("a job's result so far is the start of its final one", () => {
  const job = new lab.Job("bootstrap", auto, mean);
  job.absorb(job.compute(0, 2));
  const early = job.result().terms[0].replicates;
  assert.equal(job.advance(Infinity), job.units);
  assert.ok(early.length > 0 && early.length < 500);
  assert.deepEqual(early, job.result().terms[0].replicates.slice(0, early.length));
});

test("run reports progress that rises to the last unit", async () => {
  const reports = [];
  await lab.run("bootstrap", auto, { ...mean, repeats: 100_000 }, { onProgress: (...report) => reports.push(report) });
  assert.ok(reports.every(([done], i) => done > (reports[i - 1]?.[0] ?? 0)));
  assert.equal(...reports.at(-1));
});

test("run lets timers fire, stops when aborted, and leaves the engine usable", async () => {
  const [controller, reports] = [new AbortController(), []];
  const options = { signal: controller.signal, onProgress: (done, units) => reports.push(done / units) };
  setTimeout(() => controller.abort());
  await assert.rejects(lab.run("bootstrap", auto, { ...mean, repeats: 4e6 }, options), { name: "AbortError" });
  assert.ok(reports.length > 0 && reports.at(-1) < 1);
  await assert.rejects(lab.run("bootstrap", auto, mean, options), { name: "AbortError" });
  assert.equal(lab.bootstrap(auto, mean).terms[0].replicates.length, 500);
});

test("an undefined value is null, in fields and in lists", () => {
  const table = lab.Table.fromColumns({ x: [1, 2, 4, 7, 11, 12], y: [..."aaaabb"] });
  const request = { target: "y", features: ["x"], models: [{ type: "qda" }], scheme: { method: "loo" } };
  const { best, candidates } = lab.crossValidate(table, request);
  assert.deepEqual([best, candidates[0].error, candidates[0].foldErrors], [null, null, [0, 0, 0, 0, null, null]]);
});

test("a table gives back the columns that it was made from", () => {
  const table = lab.Table.fromColumns({ x: [1.5, null, NaN], site: ["b", undefined, "a"], ill: [true, false, null] });
  assert.deepEqual(
    ["x", "site", "ill"].map((name) => table.column(name)),
    [
      [1.5, null, null],
      ["b", null, "a"],
      ["true", "false", null],
    ],
  );
  assert.deepEqual(
    table.describe().columns.map(({ type, missing }) => `${type} ${missing}`),
    ["number 2", "category 1", "category 1"],
  );
});

test("every seed up to 2³² − 1 is echoed, and a drawn one repeats its call", () => {
  assert.equal(lab.bootstrap(auto, { ...mean, seed: 2 ** 32 - 1 }).seed, 2 ** 32 - 1);
  const first = lab.bootstrap(auto, { ...mean, seed: undefined });
  assert.deepEqual(lab.bootstrap(auto, { ...mean, seed: first.seed }), first);
});

test("a refusal is a coded Error, after which the engine gives the same answers", () => {
  const [before, freed] = [lab.crossValidate(auto, folds), lab.Table.fromColumns({ x: [1, 2] })];
  freed.free();
  const changed = (change) => () => lab.crossValidate(auto, { ...folds, ...change });
  for (const [attempt, code, message] of [
    [changed({ scheme: { method: "kfold", k: 393 } }), "invalid-request", /scheme\.k is 393.*use 392 or fewer/],
    [changed({ scheme: { method: "kfold", k: NaN } }), "invalid-request", /k is NaN.*finite/],
    [changed({ seed: 2 ** 32 }), "invalid-request", /seed is 4294967296.*whole number/],
    [changed({ sead: 1 }), "invalid-request", /sead is 1.*`seed`/],
    [changed({ target: "MPG" }), "unknown-column", /"MPG".*"mpg"/],
    [() => lab.bootstrap(auto, { ...mean, repeats: 4e9 }), "limit", /4,000,000,000.*lower/],
    [() => lab.crossValidate(auto), "invalid-request", /request is null/],
    [() => lab.crossValidate(freed, folds), "invalid-request", /freed/],
    [() => lab.wilcoxon([1, Infinity]), "invalid-request", /Item 1.*Infinity/],
    [() => new lab.Job("crossvalidate", auto, folds), "invalid-request", /"crossvalidate".*"crossValidate"/],
    [() => lab.Table.fromColumns({ x: [1, "two"] }), "invalid-request", /"x" holds "two" in row 1/],
    [() => lab.Table.fromColumns({ x: [1, 2], y: [1] }), "invalid-request", /"y" has 1 values.*equal/],
  ]) {
    assert.throws(attempt, { name: "Error", code, message });
    assert.deepEqual(lab.crossValidate(auto, folds), before);
  }
});
