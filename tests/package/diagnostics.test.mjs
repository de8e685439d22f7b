/** The package's own errors and warnings have the engine's shape, so that a program never needs to read a sentence. */
import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Job, Table, crossValidate, readTable, run, wilcoxon } from "resample-lab";
import { wasmBytes } from "../../js/wasm-bytes.js";
import { workbook } from "./reading.mjs";

await init();

const table = Table.fromColumns({ x: [1, 2, 3, 4], y: [1, 3, 2, 5] });
const request = { target: "y", features: ["x"], models: [{ type: "linear" }], scheme: { method: "loo" } };
const validate = (change) => crossValidate(table, { ...request, ...change });
const runWith = (options) => run("crossValidate", table, request, options);
const job = new Job("crossValidate", table, request);
const freed = new Job("crossValidate", table, request);
freed.free();
const endless = { ...request };
endless.models = [endless];
const twoSheets = workbook({ short: [["a"], [1]], long: [["b"], [1], [2]] });
const bytes = Uint8Array.of(0x61, 0x0a, 0xff, 0x0a);

/** By code, each error's reason, path and values, and how to cause it. */
// prettier-ignore
const ERRORS = {
  "invalid-request": [
    ["not-finite", "models[0].k[1]", { found: "NaN" }, () => validate({ models: [{ type: "knn", k: [1, NaN] }] })],
    ["not-finite", "[1]", { found: "2n" }, () => wilcoxon([1, 2n])],
    ["not-plain-data", "features", { found: "a Set" }, () => validate({ features: new Set() })],
    ["nested-too-deep", "", { limit: 64 }, () => validate(endless)],
    ["not-a-table", "table", {}, () => crossValidate({}, request)],
    ["blocking-call", "", { call: "crossValidate" }, () => crossValidate(table, request, { onProgress() {} })],
    ["not-a-count", "most", { value: -1 }, () => table.column("x", -1)],
    ["not-a-number", "milliseconds", { value: "soon" }, () => job.advance("soon")],
    ["not-bytes", "records", { value: null }, () => job.absorb(null)],
    ["job-freed", "", {}, () => freed.result()],
    ["not-run-options", "options", { found: "an AbortController" }, () => runWith(new AbortController())],
    ["unknown-run-option", "options.timeout", { value: 5 }, () => runWith({ timeout: 5 })],
    ["not-a-signal", "signal", { value: true }, () => runWith({ signal: true })],
    ["not-a-function", "onProgress", { value: 1 }, () => runWith({ onProgress: 1 })],
    ["no-columns", "columns", {}, () => Table.fromColumns({})],
    ["column-not-a-list", "columns", { column: "x" }, () => Table.fromColumns({ x: 1 })],
    ["mixed-cells", "columns", { column: "x", row: 1, value: "b" }, () => Table.fromColumns({ x: [1, "b"] })],
    ["not-text-or-bytes", "input", {}, () => readTable(5)],
    ["unknown-sheet", "sheet", { value: "c", sheets: ["long", "short"] }, () => readTable(twoSheets, { sheet: "c" })],
  ],
  unreadable: [
    ["unknown-encoding", "encoding", { encoding: "runic" }, () => readTable(bytes, { encoding: "runic" })],
    ["invalid-text", "encoding", { encoding: "utf-8" }, () => readTable(bytes, { encoding: "utf-8" })],
    ["empty-workbook", "", {}, () => readTable(workbook({ blank: [] }))],
    ["damaged-archive", "", {}, () => readTable(twoSheets.slice(0, 100))],
  ],
};

for (const [code, cases] of Object.entries(ERRORS)) {
  for (const [reason, path, values, cause] of cases) {
    test(`the error ${reason}, at "${path}"`, () =>
      assert.rejects(async () => cause(), { name: "Error", code, reason, path, values, message: /^(?!.*undefined)/ }));
  }
}

test("a fault in a workbook's XML is the cause of a plainer error", async () => {
  const error = await readTable(workbook({ data: [[{ xml: ' t="s"><v>7</v>' }]] })).catch((error) => error);
  assert.deepEqual([error.reason, error.cause.reason], ["damaged-workbook", "missing-shared-string"]);
});

test("an engine that cannot be fetched", async ({ mock }) => {
  mock.method(globalThis, "fetch", async () => ({ ok: false, url: "engine_bg.wasm", status: 404 }));
  await assert.rejects(wasmBytes(), { reason: "engine-not-fetched", values: { url: "engine_bg.wasm", status: 404 } });
});

const unsaved = workbook({ data: [["a", "b"], [1, 2], [3, { xml: "><f>A3</f><v/>" }]] }); // prettier-ignore
const tokyo = Buffer.from(`610a${"82c682a482ab82e582a40a".repeat(5)}`, "hex");

// prettier-ignore
const WARNINGS = [
  ["code-column", "long-bigint", "columns", { column: "id", value: "9007199254740993" }, () => Table.fromColumns({ id: [2n ** 53n + 1n] })],
  ["several-sheets", "several-sheets", "sheet", { sheets: ["long", "short"] }, () => readTable(twoSheets)],
  ["unsaved-formula", "unsaved-formula", "", { line: 3 }, () => readTable(unsaved)],
  ["guessed-encoding", "guessed-encoding", "encoding", { encoding: "Shift_JIS", word: "とうきょう" }, () => readTable(tokyo)],
];

for (const [code, reason, path, values, make] of WARNINGS) {
  test(`the warning ${reason}`, async () => {
    const [{ message, column, ...fields }] = (await make()).describe().warnings;
    assert.equal(column, values.column);
    assert.deepEqual(fields, { code, reason, path, values });
    for (const fact of Object.values(values).flat()) assert.ok(message.includes(fact), message);
  });
}
