/** "Do these groups differ?" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { pigs, table, threeArms, trial } from "../tables.mjs";
import { ask } from "./analyst.mjs";

const ASKED = { task: "groups" };
const widthOf = ({ estimate }) => estimate.high - estimate.low;

test("a trial gets each arm's share, the difference or ratio against the placebo, and Fisher's p", async () => {
  const view = await ask(trial, ASKED);
  assert.deepEqual(view.outcome.table.rows, [
    ["drug", "295", "9.2%", "−7.8", "−13.2 to −2.4", "0.005"],
    ["placebo", "307", "16.9%", "reference", "", ""],
  ]);
  const ratio = await ask(trial, { ...ASKED, effect: "ratio", reference: "drug" });
  assert.ok(Math.abs(ratio.estimate.value - 52 / 307 / (27 / 295)) < 1e-12);
  assert.equal(ratio.stat("p-value"), "0.005");
});

test("every arm is compared, and one press allows for the baseline", async () => {
  const view = await ask(threeArms(), ASKED);
  assert.match(view.answer, /mean of "after" differs among the 3 groups of "arm"/);
  assert.deepEqual(view.figures.length, 4);
  const adjusted = await view.press("baseline");
  assert.match(adjusted.answer, /allowing for "before"/);
  assert.ok(widthOf(adjusted) < widthOf(view) && !adjusted.notice("baseline"));
  const other = await ask(threeArms(), { ...ASKED, arm: "low" });
  assert.ok(other.figure('9,999 replicates of "low"') && other.estimate.value < view.estimate.value);
});

test("a before-and-after table opens as pairs, whatever else it holds", async () => {
  const content = table("name,pre score,post score,sex", 12, (i) => [
    `p${i}`,
    1 + (i % 4),
    2 + (i % 4) + (i % 2),
    "fm"[i % 2],
  ]);
  const view = await ask(content, ASKED);
  assert.deepEqual([view.controls.of.value, view.stat("Mean difference")], ["paired", "1.50"]);
  assert.equal((await ask(content, { ...ASKED, other: "sex" })).controls.of.value, "mean");
});

test("a word for before is found wherever it stands in a name", async () => {
  const opensAs = async (head) =>
    (
      await ask(
        table(`${head},sex`, 12, (i) => [(i * 5) % 13, (i * 7) % 17, "fm"[i % 2]]),
        ASKED,
      )
    ).controls.of.value;
  assert.deepEqual([await opensAs("pressure_pre,pressure_post"), await opensAs("N,n")], ["paired", "mean"]);
});

test("a table that ends with its design opens on what was measured", async () => {
  const measure = (i) => 10 + ((i * i * 7) % 23);
  for (const [content, target, by] of [
    [table("weight,feed", 30, (i) => [measure(i), "abc"[i % 3]]), "weight", "feed"],
    [table("length,supp,dose", 30, (i) => [measure(i), "ab"[i % 2], 1 + (i % 3)]), "length", "supp"],
    [table("age,sex,died", 30, (i) => [measure(i), "fm"[i % 2], i % 7 < 2]), "died", "sex"],
    [table("sex,admitted,Freq", 4, (i) => ["fm"[i % 2], i < 2, 30 + i * i]), "admitted", "sex"],
  ]) {
    const { controls } = await ask(content, ASKED);
    assert.deepEqual([controls.target.value, controls.other.value], [target, by]);
  }
});

test("numbered blocks can be taken as amounts", async () => {
  const content = table("block,arm,y", 24, (i) => [1 + (i % 4), "ab"[i % 3 === 0 ? 1 : 0], (i * i) % 11]);
  const view = await ask(content, { ...ASKED, adjust: ["block"] });
  const asAmounts = await view.press("numbered-levels");
  assert.deepEqual(
    [view, asAmounts].map((own) => own.lastCall("compareGroups").result.plan.categories),
    [["block"], []],
  );
});

test("a column of names is never the default arms", async () => {
  for (const name of [(i) => `p${i}`, (i) => `p${Math.min(i, 9)}`]) {
    const view = await ask(
      table("name,weight", 12, (i) => [name(i), 60 + ((i * 7) % 12)]),
      ASKED,
    );
    assert.match(view.error.message, /no column of groups/);
  }
});

test("a diet given to whole pigs is not judged as if each weighing were a pig", async () => {
  const view = await ask(pigs(), { ...ASKED, other: "diet" });
  assert.ok(Number(view.stat("p-value")) > 0);
  const byRow = await view.press("possibly-clustered");
  assert.ok(widthOf(view) > 2 * widthOf(byRow));
  assert.deepEqual((await byRow.press("possibly-clustered")).estimate, view.estimate);
  assert.match((await ask(pigs(), { ...ASKED, other: "week" })).answer, /within each "pig"/);
});

test("a ratio near 1 keeps its interval's ends apart", async () => {
  const content = table("arm,y", 200, (i) => ["ab"[i % 2], 1000 + (i % 2) + ((i * i) % 7)]);
  const { stat } = await ask(content, { ...ASKED, of: "mean", effect: "ratio" });
  const [low, high] = stat("95% interval").split(" to ").map(Number);
  assert.ok(low < high, stat("95% interval"));
});
