/** "Do these groups differ?" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask } from "./analyst.mjs";
import { normals, pigs, table, trial } from "../tables.mjs";

const ASKED = { task: "groups" };
const pOf = (view) => view.lastCall("permutationTest").result.p;

test("a trial gets each arm's count, the difference or ratio against the placebo, and Fisher's p", async () => {
  const view = await ask(trial, ASKED);
  assert.match(view.answer, /27 of 295 \(9.2%\) with "drug", against 52 of 307 \(16.9%\) with "placebo"/);
  assert.ok(Math.abs(view.estimate.value - (27 / 295 - 52 / 307)) < 1e-12 && view.estimate.high < 0);
  // Twice the hypergeometric tail is 0.0064.
  assert.ok(Math.abs(pOf(view) - 0.0064) < 0.002, view.answer);
  const ratio = await ask(trial, { ...ASKED, effect: "ratio", reference: "drug" });
  assert.ok(Math.abs(ratio.estimate.value - 52 / 307 / (27 / 295)) < 1e-12);
});

test("every group is summarized, without its gaps, and two are compared", async () => {
  const content = "dose,y\n0,1\n0,2\n0,9\n0,\n5,10\n5,11\n5,30\n9,4\n";
  const view = await ask(content, { ...ASKED, of: "median" });
  assert.deepEqual(
    view.outcome.table.rows.map(([name, rows, mean, , median]) => [name, rows, mean, median]),
    [
      ["0 (reference)", "3", "4", "2"],
      ["5", "3", "17", "11"],
      ["9", "1", "4", "4"],
    ],
  );
  assert.deepEqual([view.estimate.value, view.estimate.rows], [9, 6]);
  // Of the 20 ways to part six rows, only ours gives so large a difference of means.
  assert.equal(pOf(await ask(content, ASKED)), 2 / 20);
});

test("pairs are compared within each row", async () => {
  const content = table("before,after", 8, (i) => [((i * 5) % 8) * 100, ((i * 5) % 8) * 100 + 1 + (i % 2)]);
  const view = await ask(content, { ...ASKED, of: "paired" });
  assert.deepEqual([view.estimate.value, pOf(view)], [1.5, 2 / 256]);
});

test("a diet given to whole pigs is not judged as if each weighing were a pig", async () => {
  const view = await ask(pigs(), { ...ASKED, other: "diet" });
  const byRow = await view.press("repeated-measures");
  assert.ok(view.estimate.high - view.estimate.low > 2 * (byRow.estimate.high - byRow.estimate.low));
  assert.deepEqual([view.stat("Permutation p"), view.codes.includes("no-p-value")], [undefined, true]);
  assert.ok(view.codes.includes("few-units"));
  const withinPigs = await ask(pigs(), { ...ASKED, other: "week" });
  assert.equal(withinPigs.lastCall("permutationTest").request.strata, "pig");
  assert.ok(withinPigs.stat("Permutation p"));
});

test("a table with no groups, or an arm with no events, is told so", async () => {
  assert.match((await ask("y\n1\n2\n3\n", ASKED)).error.message, /no column of groups/);
  const content = table("rx,outcome", 40, (i) => [i % 2 ? "drug" : "placebo", i % 8 === 1 ? "yes" : "no"]);
  const view = await ask(content, { ...ASKED, effect: "ratio" });
  assert.match(view.answer, /cannot be worked out.*0 of 20/);
  assert.ok(view.codes.includes("thin-evidence") && !view.estimate);
});

test("a small group that varies more, or tied medians, do not pass for certainty", async () => {
  const draw = normals(3);
  const lopsided = await ask(
    table("arm,y", 108, (i) => (i % 14 === 0 ? ["b", 4 + 5 * draw()] : ["a", draw()])),
    ASKED,
  );
  assert.match(lopsided.answer, /overstates the evidence/);
  assert.ok(lopsided.codes.includes("unequal-spread") && lopsided.codes.includes("few-units"));
  const tied = await ask(
    table("arm,y", 80, (i) => ["ab"[i % 2], i % 11 === 0 ? i % 3 : 3]),
    { ...ASKED, of: "median" },
  );
  assert.deepEqual([tied.estimate.low, tied.codes.includes("no-spread")], [null, true]);
});

test("a ratio near 1 keeps its interval's ends apart", async () => {
  const content = table("arm,y", 200, (i) => ["ab"[i % 2], 1000 + (i % 2) + ((i * i) % 7)]);
  const { stat } = await ask(content, { task: "groups", target: "y", other: "arm", of: "mean", effect: "ratio" });
  const [low, high] = stat("95% interval").split(" to ").map(Number);
  assert.ok(low < high, stat("95% interval"));
});
