// What needs neither Python nor R; numbers.test.mjs runs the scripts themselves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Table, split } from "../../js/index.js";
import { canScript, engine, made, script } from "./exporter.mjs";

const table = Table.fromColumns({
  x: [1, 2, null, 4, 5, 6, 7],
  y: [2.5, 3, 777, 1, 8, 4, 9],
  unused: [888, 888, 888, 888, 888, 888, 888],
});
const scheme = { method: "kfold", k: 3 };
const request = { target: "y", features: ["x"], models: [{ type: "linear" }], scheme, seed: 1 };

test("only some calls can be scripted", () => {
  assert.equal(canScript([{ call: "study" }, { call: "constructor" }]), false);
  assert.equal(canScript([{ call: "study" }, { call: "bootstrap" }]), true);
});

for (const language of ["python", "r"]) {
  test(`${language}: holds the used rows, the page's splits and its numbers, once`, async () => {
    const call = await made("crossValidate", table, request);
    const other = await made("crossValidate", table, { ...request, loss: "absolute" });
    const text = await script(language, [call, { call: "study", source: null }, other], engine);
    assert.equal(text.split("2.5 3 1 8 4 9").length, 2);
    assert.doesNotMatch(text, /\b(777|888)\b/);
    assert.ok(text.includes(String(call.result.candidates[0].error)));
    assert.ok(text.includes(String(other.result.candidates[0].error)));
    const { splits } = split(table, { scheme, columns: ["x"], seed: 1 });
    const marks = splits.map(({ test }) => `"${[0, 1, 3, 4, 5, 6].map((i) => (test.includes(i) ? "." : 1)).join("")}"`);
    assert.equal(text.split(marks.join(",\n")).length, 2);
  });

  test(`${language}: leave-one-out is generated, not listed`, async () => {
    const call = await made("crossValidate", table, { ...request, scheme: { method: "loo" } });
    assert.match(await script(language, [call], engine), /^splits\d (=|<-) leave_one_out\(6\)$/m);
  });

  test(`${language}: names and levels stay inside strings`, async () => {
    const name = 'MARK"\\\nMARK\'\'\'"""MARK`\r<b>=1+1\u2028é😀MARK\\';
    const odd = Table.fromColumns({ [name]: [name, "b", name, "b", name, "b"], y: [1, 2, 3, 4, 5, 7] });
    const calls = [
      await made("crossValidate", odd, { ...request, features: [name] }),
      await made("bootstrap", odd, { statistic: { type: "coefficients", target: "y", features: [name] }, repeats: 9 }),
    ];
    const text = await script(language, calls, engine);
    assert.match(text, /^[ -~\n]*$/);
    assert.match(text, /MARK/);
    assert.doesNotMatch(text.replace(/"(\\.|[^"\\\n])*"/g, ""), /MARK/);
  });

  test(`${language}: holds only the functions that its calls need`, async () => {
    const written = async (call, request) => script(language, [await made(call, table, request)], engine);
    const tree = /^(def )?fit_tree\b/m;
    assert.match(await written("crossValidate", { ...request, models: [{ type: "tree" }] }), tree);
    assert.doesNotMatch(await written("crossValidate", request), tree);
    const mean = await written("bootstrap", { statistic: { type: "mean", column: "y" }, repeats: 9 });
    assert.doesNotMatch(mean, /fit_|cross_validate|regression <-|def regression/);
  });

  test(`${language}: names only the packages that its calls need`, async () => {
    const needs = async (call, request) =>
      /^# Needs (.*)/m.exec(await script(language, [await made(call, table, request)], engine))[1];
    const found = [
      await needs("permutationTest", { statistic: { type: "paired", x: "x", y: "y" }, repeats: 9 }),
      await needs("crossValidate", { ...request, models: [{ type: "forest" }] }),
    ];
    const expected = language === "r" ? [/later$/, /c\("ranger"\)/] : [/install numpy$/, /numpy scipy scikit-learn$/];
    for (const [i, line] of found.entries()) assert.match(line, expected[i]);
  });

  test(`${language}: keeps the rows with gaps that are imputed`, async () => {
    const call = await made("crossValidate", table, { ...request, missing: "impute" });
    assert.match(await script(language, [call], engine), /^1 2 (nan|NA) 4 5 6 7"/m);
  });

  test(`${language}: has no statement of very many lines, which R would take minutes to read`, async () => {
    const call = await made("bootstrap", table, { statistic: { type: "mean", column: "y" }, repeats: 3000 });
    const statements = (await script(language, [call], engine)).split("\n\n");
    assert.ok(statements.every((statement) => statement.split("\n").length < 100));
  });

  test(`${language}: says where separated classes leave no one fit to repeat`, async () => {
    const apart = Table.fromColumns({ x: [1, 2, 3, 4, 5, 6], y: [..."aaabbb"] });
    const call = await made("crossValidate", apart, { ...request, models: [{ type: "logistic" }] });
    assert.match(await script(language, [call], engine), /classes separate/);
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
