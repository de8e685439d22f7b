/** What a caller passes is either used or refused by name, never silently ignored. */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import init, * as lab from "resample-lab";

await init();

const auto = await lab.readTable(await readFile(new URL("../../data/Auto.csv", import.meta.url)));
const scheme = { method: "kfold", k: 5 };
const folds = { target: "mpg", features: ["horsepower"], models: [{ type: "linear" }], scheme, seed: 1 };
const mean = { statistic: { type: "mean", column: "mpg" }, repeats: 500, seed: 1 };
const refusal = (message) => ({ name: "Error", code: "invalid-request", message });

test("what JSON would drop or empty is refused, with its path", async () => {
  const endless = { ...folds };
  endless.models = [endless];
  for (const [change, message] of [
    [{ scheme: { ...scheme, groups: (row) => row.year } }, /^scheme\.groups is a function/],
    [{ loss: (a, b) => Math.abs(a - b) }, /^loss is a function/],
    [{ balance: Symbol("origin") }, /^balance is a symbol/],
    [{ models: [{ type: "knn", k: [1, () => 2] }] }, /^models\[0\]\.k\[1\] is a function/],
    [{ models: [{ type: "linear", degree: 2n }] }, /^models\[0\]\.degree is 2n/],
    [{ features: new Set(["weight"]) }, /^features is a Set/],
    [{ scheme: Promise.resolve(scheme) }, /^scheme is a Promise/],
    [endless, /nested more than 64 deep/],
  ]) {
    assert.throws(() => lab.crossValidate(auto, { ...folds, ...change }), refusal(message));
  }
  await assert.rejects(lab.readTable("a\n1\n", { types: new Map([["a", "category"]]) }), refusal(/^types is a Map/));
  await assert.rejects(lab.readTable("a\n1\n", { sheet: (names) => names[0] }), refusal(/^sheet is a function/));
});

test("a signal is obeyed or refused, wherever it is put", async () => {
  const signal = AbortSignal.abort();
  for (const [options, message] of [
    [signal, /^options is an AbortSignal/],
    [{ abortSignal: signal }, /^options\.abortSignal is/],
    [{ signal: new AbortController() }, /^signal is an AbortController/],
    [{ onProgress: 3 }, /^onProgress is 3/],
  ]) {
    await assert.rejects(lab.run("bootstrap", auto, mean, options), refusal(message));
  }
  assert.throws(() => lab.bootstrap(auto, mean, { signal }), refusal(/use run\("bootstrap"/));
  await assert.rejects(lab.run("bootstrap", auto, "never read", { signal }), { name: "AbortError" });
});

test("inherited options and getters count, and methods do not", () => {
  class Request {
    get loss() {
      return "absolute";
    }
    describe() {}
  }
  const expected = lab.crossValidate(auto, { ...folds, loss: "absolute" });
  for (const request of [new Request(), Object.create({ loss: "absolute", describe() {} })]) {
    assert.deepEqual(lab.crossValidate(auto, Object.assign(request, folds)), expected);
  }
});

test("BigInts are numbers, unless rounding would change them", () => {
  const table = lab.Table.fromColumns({
    typed: new BigInt64Array([10n, -2n, 3n]),
    mixed: [1n, null, 2.5],
    id: [2n ** 53n, 2n ** 53n + 1n, 7n],
  });
  assert.deepEqual(table.column("typed"), [10, -2, 3]);
  assert.deepEqual(table.column("mixed"), [1, null, 2.5]);
  assert.deepEqual(table.column("id"), ["9007199254740992", "9007199254740993", "7"]);
  assert.deepEqual(
    table.describe().warnings.map(({ code }) => code),
    ["code-column"],
  );
  assert.throws(() => lab.Table.fromColumns({ x: ["a", 1n] }), refusal(/holds 1n in row 1/));
  assert.throws(() => lab.Table.fromColumns({ x: [Math.abs] }), refusal(/holds a function in row 0/));
});

test("a count may be as large as it likes, but must be a count", () => {
  for (const most of [Infinity, 2 ** 32]) assert.equal(auto.column("mpg", most).length, 392);
  for (const most of [-1, 1.5, NaN, "3"]) assert.throws(() => auto.column("mpg", most), refusal(/^most is/));
  const job = new lab.Job("bootstrap", auto, mean);
  assert.throws(() => job.compute(-1, 2), refusal(/^start is -1/));
  assert.throws(() => job.advance("soon"), refusal(/^milliseconds is "soon"/));
  job.absorb(job.compute(0, Infinity));
  assert.deepEqual(job.result(), lab.bootstrap(auto, mean));
});

test("freeing twice is harmless, and a freed job says so", () => {
  const [job, table] = [new lab.Job("bootstrap", auto, mean), lab.Table.fromColumns({ x: [1] })];
  for (const held of [job, job, table, table]) held.free();
  assert.throws(() => job.result(), refusal(/freed/));
});

test("a job takes only its own next records, and is unharmed by others", () => {
  const job = new lab.Job("crossValidate", auto, folds);
  const recordsOf = (call, table, request) => new lab.Job(call, table, request).compute(2, 3);
  const [mpg, horsepower] = [auto.column("mpg"), auto.column("horsepower")];
  const [first, next] = [job.compute(0, 2), job.compute(2, 3)];
  job.absorb(first.buffer);
  for (const [records, message] of [
    [first, /unit 0 already/],
    [job.compute(3, 4), /unit 3, but unit 2 is next/],
    [Uint8Array.of(...next, ...next), /unit 2 already/],
    [next.slice(0, -1), /cut short/],
    [next.with(-9, next.at(-9) ^ 1), /damaged/],
    [recordsOf("bootstrap", auto, mean), /another job's/],
    [recordsOf("crossValidate", auto, { ...folds, seed: 2 }), /another job's/],
    [recordsOf("crossValidate", auto, { ...folds, seed: undefined }), /another job's/],
    [recordsOf("crossValidate", auto, { ...folds, loss: "absolute" }), /another job's/],
    [recordsOf("crossValidate", lab.Table.fromColumns({ mpg: mpg.with(9, 1), horsepower }), folds), /another job's/],
    ["records", /^records is "records"/],
  ]) {
    assert.throws(() => job.absorb(records), refusal(message));
  }
  const { seed, ...rest } = folds;
  job.absorb(recordsOf("crossValidate", lab.Table.fromColumns({ horsepower, mpg }), { seed, ...rest }));
  job.advance(Infinity);
  assert.deepEqual(job.result(), lab.crossValidate(auto, folds));
});

test("a copy may take its seed from an unseeded job's result", () => {
  const job = new lab.Job("bootstrap", auto, { ...mean, seed: undefined });
  const request = { ...mean, seed: job.result().seed };
  job.absorb(new lab.Job("bootstrap", auto, request).compute(0, job.units));
  assert.deepEqual(job.result(), lab.bootstrap(auto, request));
});
