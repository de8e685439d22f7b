/** A model, a metric or a statistic that is handed values gets all that a built-in one gets. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { mean, range } from "d3-array";
import init, * as lab from "resample-lab";

await init();

const x = range(60).map((row) => Math.sin(row * row));
const y = x.map((value, row) => 2 * value + Math.cos(row ** 3));
const table = lab.Table.from({ x, y, side: y.map((value) => (value > 0.3 ? "high" : "low")) });
const fresh = lab.Table.from({ x: [0.1, -0.7] });
const shared = { features: ["x"], scheme: { method: "kfold", k: 5 }, seed: 1 };
const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, own) => (typeof own === "number" ? +own.toPrecision(9) : own)));

const nearest = (rows, targets, row) =>
  range(rows.length)
    .sort((a, b) => Math.abs(rows[a].x - row.x) - Math.abs(rows[b].x - row.x))
    .slice(0, 3)
    .map((place) => targets[place]);
const three = lab.customModel(
  "three",
  (rows, targets, { classes }) =>
    (asked) =>
      asked.map((row) => {
        const near = nearest(rows, targets, row);
        return classes.length > 0
          ? Object.fromEntries(classes.map((name) => [name, mean(near, (own) => +(own === name))]))
          : mean(near);
      }),
);
const both = (ask) => [three, { type: "knn", k: 3 }].map((model) => rounded(ask({ ...shared, models: [model] })));

test("it classifies, with metrics of its probabilities", () => {
  const [own, builtIn] = both((request) => {
    const [{ foldErrors, metrics }] = lab.crossValidate(table, {
      ...request,
      target: "side",
      loss: "brier",
      metrics: ["auc"],
    }).candidates;
    return { foldErrors, metrics };
  });
  assert.deepEqual(own, builtIn);
});

test("it has importance, and predicts new rows with intervals", () => {
  const [own, builtIn] = both((request) => [
    lab.importance(table, { ...request, target: "y" }).features,
    lab.fit(table, { ...request, target: "y" }).predict(fresh, { level: 0.8 }),
  ]);
  assert.deepEqual(own, builtIn);
  assert.ok(own[1].low[0] < own[1].high[0]);
});

test("assess names it, and its plan can be fitted", () => {
  const answer = lab.assess(table, { target: "y", features: ["x"], models: [three], seed: 1 });
  assert.equal(answer.ranking[0].kind, "three");
  const { values } = lab.fitPlan(table, answer.plan).predict(fresh);
  assert.deepEqual(
    rounded(values[0]),
    rounded(
      mean(
        nearest(
          x.map((x) => ({ x })),
          y,
          { x: 0.1 },
        ),
      ),
    ),
  );
});

test("a class that the target lacks, and classes alone under a loss of probabilities, are refused", () => {
  const always = (name, loss) => () => {
    const model = lab.customModel("always", () => (rows) => rows.map(() => name));
    return lab.crossValidate(table, { ...shared, target: "side", models: [model], loss });
  };
  assert.throws(always("middle"), { reason: "prediction-not-a-class" });
  assert.throws(always("low", "log"), { reason: "no-probabilities" });
  assert.deepEqual(rounded(always("low")().candidates[0].error), rounded(mean(y, (value) => +(value > 0.3))));
});

test("a metric of one's own is reported, and chooses only once it says which way is better", () => {
  const miss = (truth, said) => mean(truth, (value, row) => Math.abs(value - said[row]));
  const request = { ...shared, target: "y", models: [{ type: "knn", k: [1, 7, 40] }] };
  const { metrics } = lab.crossValidate(table, { ...request, metrics: ["mae", lab.customMetric("miss", miss)] })
    .candidates[0];
  assert.deepEqual(rounded(metrics.miss.folds), rounded(metrics.mae.folds));
  const bestBy = (options) =>
    lab.crossValidate(table, { ...request, selectBy: lab.customMetric("miss", miss, options) }).best;
  assert.deepEqual([bestBy({ higherIsBetter: false }), bestBy({ higherIsBetter: true })], [1, 2]);
  assert.throws(bestBy, { reason: "no-direction" });
});

test("a plan that chooses by one's own metric can be given back", () => {
  const selectBy = lab.customMetric("first miss", (truth, said) => Math.abs(truth[0] - said[0]), {
    higherIsBetter: false,
  });
  const models = [{ type: "tuned", models: [{ type: "knn", k: [1, 9] }], selectBy }];
  const answer = lab.assess(table, { target: "y", features: ["x"], models, seed: 1 });
  assert.deepEqual(lab.assess(table, answer.plan).estimate, answer.estimate);
});

test("estimate finds the subjects for a statistic whose columns it cannot see", () => {
  const subject = range(60).map((row) => `s${Math.floor(row / 5)}`);
  const alike = x.map((value, row) => value + 4 * Math.sin(Math.floor(row / 5) ** 3));
  const statistic = (rows) => mean(rows, (row) => alike[row]);
  const groupsIn = (columns) => lab.estimate(lab.Table.from(columns), { statistic, repeats: 99, seed: 1 }).plan.groups;
  assert.deepEqual([groupsIn({ x, subject, alike }), groupsIn({ x, y })], ["subject", null]);
});

test("a statistic may have terms, and be permuted", () => {
  const statistic = (rows) => ({ x: mean(rows, (row) => x[row]), y: mean(rows, (row) => y[row]) });
  const [{ terms }, builtIn] = [statistic, { type: "mean", column: "y" }].map((own) =>
    lab.bootstrap(table, { statistic: own, repeats: 50, seed: 1 }),
  );
  assert.deepEqual(rounded([terms[1].name, terms[1].replicates]), rounded(["y", builtIn.terms[0].replicates]));

  const product = (rows, donors) => mean(rows, (row, place) => x[row] * y[donors[place]]);
  assert.equal(
    lab.permutationTest(table, {
      statistic: { type: "custom", of: product, shuffle: "y" },
      repeats: 199,
      alternative: "greater",
      seed: 1,
    }).p,
    1 / 200,
  );
});
