// What needs neither Python nor R; numbers.test.mjs runs the scripts themselves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Table } from "../../js/index.js";
import { engine, made, script } from "./exporter.mjs";

const table = Table.fromColumns({
  x: [1, 2, null, 4, 5, 6, 7],
  y: [2.5, 3, 777, 1, 8, 4, 9],
  unused: [888, 888, 888, 888, 888, 888, 888],
});
const mean = { statistic: { type: "mean", column: "x" }, repeats: 9 };

for (const language of ["python", "r"]) {
  test(`${language}: holds only the used rows, and those once`, async () => {
    const request = { statistic: { type: "correlation", x: "x", y: "y" }, repeats: 9 };
    const call = await made("bootstrap", table, request);
    const text = await script(
      language,
      [call, { call: "study" }, await made("permutationTest", table, request)],
      engine,
    );
    assert.equal(text.split("2.5 3 1 8 4 9").length, 2);
    assert.doesNotMatch(text, /(?<![\d.])(777|888)\b/);
    assert.ok(text.includes(String(call.result.terms[0].se)));
  });

  test(`${language}: names and levels stay inside strings`, async () => {
    const name = 'MARK"\\\nMARK\'\'\'"""MARK`\r<b>=1+1\u2028é😀MARK\\';
    const odd = Table.fromColumns({ [name]: [name, "b", name, "b", name, "b"], y: [1, 2, 3, 4, 5, 7] });
    const calls = [
      await made("bootstrap", odd, { statistic: { type: "coefficients", target: "y", features: [name] }, repeats: 9 }),
    ];
    const text = await script(language, calls, engine);
    assert.match(text, /^[ -~\n]*$/);
    assert.match(text, /MARK/);
    assert.doesNotMatch(text.replace(/"(\\.|[^"\\\n])*"/g, ""), /MARK/);
  });

  test(`${language}: holds only the functions that its calls need`, async () => {
    const text = await script(language, [await made("bootstrap", table, mean)], engine);
    assert.doesNotMatch(text, /permutation_test|regression <-|def regression/);
  });

  test(`${language}: has no statement of very many lines, which R would take minutes to read`, async () => {
    const call = await made("bootstrap", table, { statistic: { type: "mean", column: "y" }, repeats: 3000 });
    const statements = (await script(language, [call], engine)).split("\n\n");
    assert.ok(statements.every((statement) => statement.split("\n").length < 100));
  });
}

test("a script that would be too large is refused before its splits are listed", async () => {
  const call = {
    call: "bootstrap",
    request: { statistic: { type: "mean", column: "x" }, repeats: 5000 },
    result: { rows: 10000 },
  };
  await assert.rejects(script("r", [call], {}), { code: "limit", message: /fewer rows/ });
});
