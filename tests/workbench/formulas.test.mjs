/** Added columns, simulated tables and the examples, as the workbench shows them. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask } from "./analyst.mjs";

const MEAN = { task: "bootstrap", statistic: "mean" };
const columnsOf = ({ outcome }) => outcome.loaded.table.columns.map(({ name }) => name);

test("every example opens on its usual target", async () => {
  const targets = { Default: "default", Weekly: "Direction", Boston: "medv", Bank: "y" };
  for (const [data, target] of Object.entries(targets)) {
    const page = await ask(undefined, {
      data,
      task: "bootstrap",
      statistic: "coefficients",
      features: [],
      resamples: 200,
    });
    assert.equal(page.controls.target.value, target);
  }
});

test("an added column can be asked about, and the report says how it was made", async () => {
  const page = await ask("a,b\n1,2\n3,4\n5,10\n7,8\n9,6\n", {
    ...MEAN,
    formulas: "r = a / b; twice = 2r",
    target: "twice",
  });
  assert.ok(Math.abs(page.estimate.value - (2 * (0.5 + 0.75 + 0.5 + 0.875 + 1.5)) / 5) < 1e-12);
  assert.match(page.report().source, /with r = a \/ b and twice = 2r$/);
});

test("a column that is made from the target is no feature, unless it is asked for", async () => {
  const given = { data: "Auto", formulas: "thrift = mpg / weight", target: "mpg", models: ["linear"] };
  const page = await ask(undefined, given);
  assert.match(page.notice("copies-target").message, /A formula ties "thrift"/);
  assert.ok(!page.controls.features.value.includes("thrift"));
  assert.ok((await page.press("copies-target")).controls.features.value.includes("thrift"));
});

test("a simulated table follows its own seed, and not that of the splits", async () => {
  const meanAt = async (given) =>
    (await ask(undefined, { ...MEAN, data: "simulated", rng: "r", ...given })).estimate.value;
  // set.seed(1); x <- rnorm(100); mean(x - 2 * x^2 + rnorm(100))
  assert.ok(Math.abs((await meanAt({})) + 1.550023) < 1e-6);
  assert.equal(await meanAt({ seed: 2 }), await meanAt({}));
  assert.notEqual(await meanAt({ draw: 2 }), await meanAt({}));
  assert.deepEqual(
    columnsOf(await ask(undefined, { ...MEAN, data: "simulated", simulate: "u = uniform(0, 1); v = u + w" })),
    ["u", "w", "v"],
  );
});

test("a formula that does not fit is an error that names it", async () => {
  assert.match((await ask(undefined, { formulas: "z = log(mpg" })).error.message, /"z = log\(mpg"/);
  assert.match(
    (await ask(undefined, { data: "simulated", simulate: "y = log(x)" })).error.message,
    /undefined in \d+ of the rows/,
  );
});
