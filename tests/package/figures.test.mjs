/** `resample-lab/figures` draws a result that has been through JSON, with no table and no document. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, * as lab from "resample-lab";
import { figures, report } from "resample-lab/figures";

await init();
const auto = await lab.readTable(readFileSync("data/Auto.csv"));
const modelling = { target: "mpg", features: ["horsepower"], seed: 1 };
const scheme = { method: "kfold", k: 5 };
const STATISTICS = [
  { type: "median", column: "mpg" },
  { type: "proportion", column: "origin", value: 1 },
  { type: "coefficients", target: "mpg", features: ["weight", "year"] },
];

for (const [call, request] of [
  ["assess", { ...modelling, models: [{ type: "linear", degree: [1, 2] }] }],
  ["crossValidate", { ...modelling, models: [{ type: "linear", degree: [1, 2, 3] }], scheme }],
  ["forwardSelect", { target: "mpg", features: ["weight", "year"] }],
  ["compareGroups", { column: "mpg", by: "origin", seed: 1 }],
  ["replicate", { statistic: STATISTICS[0], scheme, seed: 1 }],
  ...STATISTICS.map((statistic) => ["estimate", { statistic, seed: 1 }]),
]) {
  test(`${call} ${request.statistic?.type ?? ""} has figures that stand alone, and a report`, () => {
    const result = JSON.parse(JSON.stringify(lab[call](auto, request)));
    const drawn = figures(result, { width: 500 });
    assert.ok(drawn.length > 0);
    for (const { title, note, svg } of drawn) {
      assert.match(svg, /^<svg [^>]*xmlns=/);
      assert.doesNotMatch(title + note + svg, /NaN|undefined|var\(--|<script/);
    }
    assert.match(report(result), /^<!doctype html>[^]*392 rows/i);
  });
}

test("loading it leaves the caller's globals without a DOM", () => {
  assert.deepEqual([typeof customElements, typeof HTMLElement], ["undefined", "undefined"]);
});

test("a result with nothing to draw has no figures, and no report", () => {
  const splits = lab.split(auto, { scheme });
  assert.deepEqual(figures(splits), []);
  assert.throws(() => report(splits), /no report/);
});
