/** Predictions made elsewhere. tests/python has scikit-learn's value for each metric, and bench/levels their coverage. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { range } from "d3-array";
import init, { Table, score } from "resample-lab";

await init();

test("14 right of 16 has the interval and the p-value of R's binom.test", () => {
  const truth = range(16).map((row) => (row % 2 ? "a" : "b"));
  const table = Table.from({ truth, said: truth.map((own, row) => (row < 14 ? own : "c")) });
  const { estimate } = score(table, {
    target: "truth",
    predictions: "said",
    against: 0.5,
    copies: false,
    series: false,
  });
  assert.deepEqual(
    [estimate.low, estimate.high, estimate.p].map((value) => value.toFixed(5)),
    ["0.61652", "0.98449", "0.00418"],
  );
});

test("subjects are found, and widen the interval", () => {
  const subject = range(240).map((row) => `s${Math.floor(row / 12)}`);
  const said = range(240).map((row) => Math.sin(row * row));
  const truth = said.map((value, row) => value + 3 * Math.sin(Math.floor(row / 12) ** 3) + 0.2 * Math.cos(row ** 3));
  const [found, ignored] = [{}, { groups: null, series: false }].map((roles) =>
    score(Table.from({ subject, said, truth }), { target: "truth", predictions: "said", seed: 1, ...roles }),
  );
  const width = ({ estimate }) => estimate.high - estimate.low;
  assert.equal(found.plan.groups, "subject");
  assert.ok(width(found) > 2 * width(ignored));
});

test("what cannot be scored is refused by its cause", () => {
  const table = Table.from({ truth: ["a", "b", "a", "c"], share: [0.2, 0.9, 1.4, 0.5] });
  for (const [request, reason] of [
    [{}, "nothing-to-score"],
    [{ predictions: "share" }, "unlike-predictions"],
    [{ predictions: "truth", metric: "auc" }, "unscorable"],
    [{ probabilities: { a: "share" } }, "unscored-classes"],
    [{ probabilities: { a: "share" }, metric: "brier" }, "not-a-probability"],
  ]) {
    assert.throws(() => score(table, { target: "truth", ...request }), { reason });
  }
});
