/** The engine of resample-lab.js is compiled otherwise than the package's, and leaves parsing numbers to its host. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, * as lab from "resample-lab";
import { bundleEngine } from "../../scripts/bundle-engine.mjs";
import { wasmOf } from "../../www/engine/engines.js";

await init();
const engine = await import(`data:text/javascript,${encodeURIComponent((await bundleEngine("compact")).module)}`);
const { handle } = engine.service();

async function ask(method, ...args) {
  const { value, error } = await handle({ id: 1, method, args });
  assert.equal(error, undefined);
  return value;
}
await ask("start", await wasmOf(engine));

async function answer(content, call, request) {
  await ask("load", "table", { content, options: {} });
  const { result } = await ask("open", 1, call, "table", request, Infinity);
  await ask("close", 1);
  await ask("unload", "table");
  return result;
}

test("the compact engine reads numbers as the full one does", async () => {
  const plain = ["1.", ".5", "+1", "-0", "007", "1E5", "1e-400", "5e-324", "2.2250738585072011e-308"];
  const halfway = ["9007199254740993", "9007199254740993.00000000000000000001", "0.1234567890123456789012345"];
  const written = ["12.5%", "$1 234.5", "(5)", "5-", "12:30:01.25"];
  const doubtful = [
    ".",
    "1e",
    "e5",
    "-",
    "1.2.3",
    "1-2",
    "--1",
    "0x10",
    "0b1",
    "1_000",
    "1e400",
    "inf",
    "-Infinity",
    "NaN",
  ];
  for (const cell of [...plain, ...halfway, ...written, ...doubtful]) {
    const content = `x,y\n1.5,1\n${cell},2\n2.5,3\n`;
    const expected = { x: (await lab.readTable(content)).column("x") };
    assert.deepEqual(await answer(content, "columns", { names: ["x"] }), expected, cell);
  }
});

test("the compact engine rounds decimals of every length to the nearest number", async () => {
  const cells = Array.from({ length: 4000 }, (_, row) => (1000 * Math.tan(row)).toFixed(row % 20));
  assert.deepEqual(await answer(`x\n${cells.join("\n")}`, "columns", { names: ["x"] }), { x: cells.map(Number) });
});

test("the compact engine gives the same bits as the full one", async () => {
  const content = readFileSync(new URL("../../data/Auto.csv", import.meta.url), "utf8");
  const table = await lab.readTable(content);
  const roles = { target: "mpg", features: ["horsepower", "weight"] };
  const offered = await answer(content, "listModels", roles);
  assert.deepEqual(offered, lab.listModels(table, roles));
  const models = offered.models.map(({ model }) => model);
  const request = { ...roles, models, scheme: { method: "kfold", k: 3 }, seed: 1 };
  assert.deepEqual(await answer(content, "crossValidate", request), lab.crossValidate(table, request));
});
