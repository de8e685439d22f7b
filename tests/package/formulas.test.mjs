import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Table, addColumns, simulateFormulas } from "resample-lab";

await init();

test("an added column leaves its table as it was, and names its sources", () => {
  const table = Table.fromColumns({ a: [1, 4, null], b: [2, 0, 1] });
  const wider = addColumns(table, ["ratio = a / b"]);
  const { columns, warnings } = wider.describe();
  assert.deepEqual([wider.column("ratio"), table.describe().columns.length], [[0.5, null, null], 2]);
  assert.deepEqual([columns[2].madeFrom, warnings.map(({ code }) => code)], [["a", "b"], ["undefined-formula"]]);
});

test("a simulation draws what R's rnorm draws", () => {
  const table = simulateFormulas({ formulas: ["y = x - 2x^2 + noise"], n: 100, seed: 1, rng: "r" });
  assert.equal(table.column("x")[0].toFixed(7), "-0.6264538");
});
