/** "How sure is this number?" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask } from "./analyst.mjs";
import { line, normals, operators, pigs, survey, table, trial, walk } from "../tables.mjs";

const ASKED = { task: "bootstrap", resamples: 1000 };
const COEFFICIENTS = { ...ASKED, statistic: "coefficients" };
const widthOf = ({ estimate }) => estimate.high - estimate.low;

test("a mean names its method and why, beside its histogram", async () => {
  const view = await ask("y\n2\n4\n4\n5\n5\n7\n9\n4\n", ASKED);
  assert.deepEqual(
    [view.estimate.value, view.stat("Standard error"), view.stat("Method")],
    [5, "0.756", "Studentized bootstrap"],
  );
  assert.ok(view.outcome.how.startsWith("The studentized bootstrap") && view.figure("1,000 replicates"));
  assert.deepEqual((await ask(line(), ASKED)).codes, []);
});

for (const [name, content, code] of [
  ["a series is taken in blocks", walk(), "time-order"],
  ["subjects are taken whole", pigs(), "repeated-measures"],
]) {
  test(`${name}, until one press says otherwise`, async () => {
    const view = await ask(content, ASKED);
    const byRow = await view.press(code);
    assert.ok(widthOf(view) > 2 * widthOf(byRow));
    assert.deepEqual((await byRow.press(code)).estimate, view.estimate);
  });
}

test("a question about subjects has two answers", async () => {
  const view = await ask(operators(), ASKED);
  const [these, any] = [await view.choose(0), await view.choose(1)];
  assert.deepEqual([these.estimate, these.outcome.questions], [view.estimate, []]);
  assert.ok(widthOf(any) > 2 * widthOf(view));
});

test("one press weights a survey, and a share is tested against a percentage", async () => {
  const asked = { ...ASKED, statistic: "proportion", target: "area", against: "50%" };
  const view = await ask(survey(), asked);
  assert.deepEqual([view.stat("Estimate"), view.stat("p-value")], ["50.0%", "1.000"]);
  const weighted = await view.press("possibly-weighted");
  assert.deepEqual([weighted.stat("Estimate"), weighted.stat("p-value")], ["20.0%", "< 0.001"]);
  assert.match((await ask(survey(), { ...asked, against: "50" })).error.message, /Change Test against/);
});

test("odds ratios name the event and the reference level, which can be chosen", async () => {
  const oddsRatio = 52 / 255 / (27 / 268);
  const se = Math.sqrt(1 / 52 + 1 / 255 + 1 / 27 + 1 / 268).toFixed(3);
  const { table } = (await ask(trial, COEFFICIENTS)).outcome;
  assert.equal(table.title, 'Odds ratios for "outcome" being "yes"');
  assert.deepEqual(table.rows[1].slice(0, 2), ["rx: drug", "reference"]);
  assert.deepEqual(table.rows[2].toSpliced(2, 2), ["rx: placebo", oddsRatio.toFixed(2), se]);
  const { rows } = (await ask(trial, { ...COEFFICIENTS, references: '{"rx":"placebo"}' })).outcome.table;
  assert.deepEqual(rows[2].slice(0, 2), ["rx: drug", (1 / oddsRatio).toFixed(3)]);
});

test("a prediction starts at typical values, and follows those that are typed", async () => {
  const asked = { ...ASKED, statistic: "prediction" };
  const [usual, typed] = [await ask(line(), asked), await ask(line(), { ...asked, at: '{"a":"2"}' })];
  assert.ok(Math.abs(usual.estimate.value - 100) < 8 && Math.abs(typed.estimate.value - 160) < 5, typed.answer);
  assert.deepEqual(Object.keys(JSON.parse(typed.controls.at.value)), ["a", "b"]);
});

test("shuffling subjects in one question leaves them whole in another", async () => {
  const { changes } = (await ask(pigs(), { models: ["linear"], repeats: 1 })).notice("repeated-measures").action;
  assert.deepEqual((await ask(pigs(), { ...changes, ...ASKED })).estimate, (await ask(pigs(), ASKED)).estimate);
});

test("a narrow interval far from zero keeps its ends apart", async () => {
  const { answer } = await ask(
    table("year", 300, (i) => 2007 + ((i * i) % 3)),
    ASKED,
  );
  assert.match(answer, /interval 2007\.\d+ to 2007\.\d+/);
});

test("an odds ratio for a small unit is not rounded to 1", async () => {
  const draw = normals(1);
  const content = table("assets,event", 400, () => {
    const a = draw();
    return [Math.round(10_000 * a), Number(a + draw() > 0)];
  });
  const [, oddsRatio, interval] = (await ask(content, COEFFICIENTS)).outcome.table.rows[1];
  const [low, high] = interval.split(" to ").map(Number);
  assert.ok(1 < low && low < Number(oddsRatio) && Number(oddsRatio) < high, `${oddsRatio} (${interval})`);
});
