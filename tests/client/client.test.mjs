/** Each job gets its own answer, however late and disordered the replies, with workers and without. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, * as lab from "resample-lab";
import { newHost } from "./host.mjs";

await init();

const recipe = { population: { type: "twins" }, n: 300, seed: 1 };
const source = { key: "twins", recipe, isFile: false };
const race = (degree, datasets = 60) => ({
  call: "study",
  source: null,
  request: {
    population: { type: "curve", shape: "moderate" },
    n: 200,
    datasets,
    models: [{ type: "linear", degree }],
    estimators: [{ type: "bootstrap", estimate: "e632", repeats: 100 }],
    seed: 1,
  },
});
const mean = (seed) => ({
  call: "bootstrap",
  source,
  request: { statistic: { type: "mean", column: "y" }, repeats: 200, seed },
});
const expected = ({ call, source, request }) =>
  source ? lab[call](lab.simulate(source.recipe), request) : lab[call](request);

for (const hasWorkers of [true, false]) {
  const where = hasWorkers ? "in workers" : "on the main thread";

  test(`${where}, jobs that overlap each get their own result`, async () => {
    const orders = [race(1), mean(1), race(3), mean(2), mean(3)];
    const results = orders.map(expected);
    for (const seed of [1, 2, 3]) {
      const { run, counts } = newHost({ hasWorkers, seed });
      const answers = await Promise.all(orders.map((order) => run(order)));
      assert.deepEqual(
        answers.map(({ result }) => result),
        results,
      );
      assert.ok(counts.overtaken > 0, "no reply came out of order");
    }
  });

  test(`${where}, changing the model during a study gives the new model's result`, async () => {
    const { Session } = newHost({ hasWorkers });
    const session = new Session(() => {});
    const pass = async ({ call, source, request }, partial) => {
      session.beginPass();
      const result = session.run(call, source, request, partial);
      session.endPass();
      return result;
    };
    const early = await pass(race(5, 2000), true);
    assert.ok(early.datasets < 2000);
    assert.deepEqual(await pass(race(1), false), expected(race(1)));
  });

  test(`${where}, a batch gives the fields asked for, and stops when it is abandoned`, async () => {
    const { run } = newHost({ hasWorkers });
    const batch = { call: "batch", source: null, request: { calls: [1, 2, 3].map(mean), fields: ["seed"] } };
    assert.deepEqual((await run(batch)).result, [{ seed: 1 }, { seed: 2 }, { seed: 3 }]);
    const [controller, shares] = [new AbortController(), []];
    const onProgress = ({ share }) => {
      shares.push(share);
      controller.abort();
    };
    await assert.rejects(run(batch, { signal: controller.signal, onProgress }), { name: "AbortError" });
    assert.deepEqual(shares, [1 / 3]);
  });

  test(`${where}, a refusal reaches only the job that earned it`, async () => {
    const { run, counts } = newHost({ hasWorkers });
    const [refused, fine] = await Promise.allSettled([run(mean(-1)), run(mean(1))]);
    assert.equal(refused.reason.code, "invalid-request");
    assert.deepEqual(fine.value.result, expected(mean(1)));
    assert.equal(counts.engines, 1);
  });

  test(`${where}, a file is read while work under way goes on`, async () => {
    const { run } = newHost({ hasWorkers });
    const file = { key: "file", recipe: { content: "x\n1\n2\n", options: {} }, isFile: true };
    let reading;
    const onProgress = () => (reading ??= run({ call: "describe", source: file, request: {} }));
    const study = await run(race(2, 300), { onProgress });
    assert.equal((await reading).result.rows, 2);
    assert.deepEqual(study.result, expected(race(2, 300)));
  });

  test(`${where}, a job that breaks the engine fails alone`, async () => {
    const { run } = newHost({ hasWorkers, traps: ({ method, args }) => method === "open" && args[3].seed === 13 });
    const [before, culprit, after] = await Promise.allSettled([race(1), mean(13), mean(2)].map((order) => run(order)));
    assert.equal(culprit.reason.code, "worker-died");
    assert.deepEqual([before.value?.result, after.value?.result], [expected(race(1)), expected(mean(2))]);
  });
}

test("a page's engine is the package's: it resamples blocks, and gives coefficients", async () => {
  const { run } = newHost({ hasWorkers: true });
  const table = await lab.readTable(readFileSync(new URL("../../data/Auto.csv", import.meta.url)));
  const source = { key: "Auto", recipe: { example: "Auto" }, isFile: false };

  const inBlocks = { ...mean(1).request, statistic: { type: "mean", column: "mpg" }, block: { type: "circular" } };
  const { result: blocks } = await run({ call: "bootstrap", source, request: inBlocks });
  assert.deepEqual(blocks, lab.bootstrap(table, inBlocks));
  assert.ok(blocks.blockLength > 1);

  const line = { target: "mpg", features: ["horsepower"], models: [{ type: "linear" }], seed: 1 };
  const { result: fit } = await run({ call: "fit", source, request: line });
  assert.deepEqual(fit, { ...lab.fit(table, line) });
  assert.equal(fit.coefficients[1].value.toFixed(4), "-0.1578");
});

test("errors and warnings keep their fields on the way from a worker", async () => {
  const { run } = newHost({ hasWorkers: true });
  const fieldsOf = ({ code, reason, path, values, message }) => ({ code, reason, path, values, message });
  const request = { target: "y", features: ["x1"], models: [{ type: "linear" }], scheme: { method: "kfold", k: NaN } };
  const refused = { call: "crossValidate", source, request };
  const arrived = await run(refused).catch(fieldsOf);
  assert.equal(arrived.path, "scheme.k");
  assert.throws(() => expected(refused), arrived);
  assert.ok(!Object.values(arrived).includes(undefined));

  const risky = { ...mean(1), request: { ...mean(1).request, repeats: 10 } };
  const { warnings } = (await run(risky)).result;
  assert.ok(warnings[0].reason);
  assert.deepEqual(warnings, expected(risky).warnings);
});
