// What needs neither Python nor R; scripts/check-exports.mjs runs the scripts themselves.
import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Table, run, split } from "../../js/index.js";
import { canScript, script } from "../../www/export/script.js";

await init();
const engine = { run, columns: async (table, names) => Object.fromEntries(names.map((n) => [n, table.column(n)])) };
const made = async (call, source, request) => ({ call, source, request, result: await run(call, source, request) });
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

  test(`${language}: says where the peer's model is not the same`, async () => {
    const call = await made("crossValidate", table, { ...request, models: [{ type: "tree", maxLeaves: 2 }] });
    assert.match(await script(language, [call], engine), language === "r" ? /No equal model/ : /may differ/);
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
