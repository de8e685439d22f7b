/** Each job gets its own answer, however late and disordered the replies, with workers and without. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, * as lab from "resample-lab";
import { LESSON_COLUMNS } from "../../scripts/example-columns.mjs";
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

  test(`${where}, a refusal reaches only the job that earned it`, async () => {
    const { run, counts } = newHost({ hasWorkers });
    const [refused, fine] = await Promise.allSettled([run(mean(-1)), run(mean(1))]);
    assert.equal(refused.reason.code, "invalid-request");
    assert.deepEqual(fine.value.result, expected(mean(1)));
    assert.equal(counts.engines, 1);
  });

  test(`${where}, a file brings the full engine, and work under way goes on`, async () => {
    const { run, counts, loaded } = newHost({ hasWorkers });
    const file = { key: "file", recipe: { content: "x\n1\n2\n", options: {} }, isFile: true };
    let reading;
    const onProgress = () => (reading ??= run({ call: "describe", source: file, request: {} }));
    await run(mean(1));
    assert.deepEqual(loaded, ["lessons"]);
    const study = await run(race(2, 300), { onProgress });
    assert.equal((await reading).result.rows, 2);
    assert.deepEqual(study.result, expected(race(2, 300)));
    assert.deepEqual((await run(mean(2))).result, expected(mean(2)));
    assert.deepEqual(loaded, ["lessons", "full"]);
    assert.equal(counts.jobsOpened, 4, "a job started again");
    if (hasWorkers) assert.equal(counts.workersEnded, counts.engines - 1, "a worker of the lessons' engine is left");
  });

  test(`${where}, a job that breaks the engine fails alone`, async () => {
    const { run } = newHost({ hasWorkers, traps: ({ method, args }) => method === "open" && args[3].seed === 13 });
    const [before, culprit, after] = await Promise.allSettled([race(1), mean(13), mean(2)].map((order) => run(order)));
    assert.equal(culprit.reason.code, "worker-died");
    assert.deepEqual([before.value?.result, after.value?.result], [expected(race(1)), expected(mean(2))]);
  });
}

test("an example's columns give the lessons' engine the numbers that the reader gives the full one", async () => {
  const { run, loaded } = newHost({ hasWorkers: true });
  for (const [example, names] of Object.entries(LESSON_COLUMNS)) {
    const table = await lab.readTable(readFileSync(new URL(`../../data/${example}.csv`, import.meta.url)));
    const source = { key: example, recipe: { example }, isFile: false };
    const columns = await run({ call: "columns", source, request: { names } });
    assert.deepEqual(columns.result, Object.fromEntries(names.map((name) => [name, table.column(name)])));
    const [target, ...features] = names;
    const request = { target, features, models: [{ type: "knn", k: 5 }], scheme: { method: "kfold", k: 5 }, seed: 1 };
    assert.deepEqual((await run({ call: "crossValidate", source, request })).result, lab.crossValidate(table, request));
  }
  assert.deepEqual(loaded, ["lessons"]);
});

test("the two engines give the same bits", async () => {
  const { run, loaded } = newHost({ hasWorkers: true });
  const modelsOf = {
    twins: [
      { type: "linear", degree: [1, 4] },
      { type: "ridge", lambda: [0.1, 10] },
      { type: "kernelRidge", lambda: 1, gamma: 1 },
      { type: "spline", df: 5, features: ["x1"] },
      { type: "knn", k: [1, 7] },
      { type: "tree" },
      { type: "lasso", lambda: [0.01, 1] },
      { type: "forest", trees: 10 },
    ],
    mixture: [
      { type: "logistic", degree: [1, 3] },
      { type: "lda" },
      { type: "qda" },
      { type: "knn", k: 5 },
      { type: "tree" },
    ],
  };
  const orders = [race(2), mean(1)];
  for (const [type, models] of Object.entries(modelsOf)) {
    const source = { key: `both ${type}`, recipe: { population: { type }, n: 150, seed: 1 }, isFile: false };
    const { columns } = lab.simulate(source.recipe).describe();
    const features = columns.map(({ name }) => name).filter((name) => name !== "y");
    const request = { target: "y", features, models, seed: 1 };
    orders.push(
      { call: "crossValidate", source, request: { ...request, scheme: { method: "kfold", k: 5 } } },
      { call: "crossValidate", source, request: { ...request, scheme: { method: "loo" } } },
      { call: "bootstrapError", source, request: { ...request, repeats: 20 } },
    );
  }
  const question = { target: "y", features: ["x1", "x2"], seed: 1 };
  const models = [{ type: "forest", trees: 10 }];
  const classes = { key: "classes", recipe: { population: { type: "mixture" }, n: 40, seed: 1 }, isFile: false };
  const difference = { type: "difference", column: "x1", by: "y" };
  const skewed = { population: { type: "skewed", skew: 1 }, n: 15, statistic: { type: "mean", column: "y" } };
  const coverage = { call: "coverage", source: null, request: { ...skewed, datasets: 20, repeats: 200, seed: 1 } };
  assert.ok(expected(coverage).methods.some(({ method, coverage }) => method === "studentized" && coverage > 0));
  orders.push(
    coverage,
    { call: "forwardSelect", source, request: { ...question, model: { type: "linear" } } },
    {
      call: "learningCurve",
      source,
      request: { ...question, models, sizes: [20, 80], scheme: { method: "kfold", k: 5 } },
    },
    { call: "permutationTest", source: classes, request: { statistic: difference, repeats: 200, seed: 1 } },
  );
  for (const order of orders) assert.deepEqual((await run(order)).result, expected(order));
  const fit = { call: "fit", source, request: { ...question, models } };
  assert.deepEqual({ ...(await run(fit)).result }, { ...expected(fit) });
  assert.deepEqual(loaded, ["lessons"]);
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
