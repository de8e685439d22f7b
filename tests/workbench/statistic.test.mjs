/** "How sure is this number?" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask } from "./analyst.mjs";
import { line, normals, pigs, table, trial, walk } from "../tables.mjs";

const ASKED = { task: "bootstrap", resamples: 1000 };
const COEFFICIENTS = { ...ASKED, statistic: "coefficients" };
const widthOf = ({ estimate }) => estimate.high - estimate.low;

test("a mean has the formula's SE beside ours", async () => {
  const view = await ask("y\n2\n4\n4\n4\n5\n5\n7\n9\n", ASKED);
  assert.deepEqual([view.estimate.value, view.stat("Formula's SE")], [5, "0.7559"]);
  assert.deepEqual((await ask(line(), ASKED)).codes, []);
});

for (const [name, content, code, field] of [
  ["a series is resampled in blocks", walk(), "time-order", "block"],
  ["subjects are resampled whole", pigs(), "repeated-measures", "groups"],
]) {
  test(`${name}, until one press says otherwise`, async () => {
    const view = await ask(content, ASKED);
    const byRow = await view.press(code);
    assert.ok(widthOf(view) > 2 * widthOf(byRow));
    assert.equal(byRow.lastCall("bootstrap").request[field], undefined);
    assert.ok(view.notice(code).message.includes(byRow.stat("95% BCa interval")));
    assert.deepEqual((await byRow.press(code)).estimate, view.estimate);
  });
}

test("odds ratios name the event and the reference level", async () => {
  const { outcome } = await ask(trial, COEFFICIENTS);
  assert.equal(outcome.table.title, 'Odds ratios for "outcome" being "yes"');
  const oddsRatio = 52 / 255 / (27 / 268);
  const formulaSe = Math.sqrt(1 / 52 + 1 / 255 + 1 / 27 + 1 / 268);
  const [, reference, term] = outcome.table.rows;
  assert.deepEqual(reference.slice(0, 2), ["rx: drug", "reference"]);
  assert.deepEqual(
    [term[0], term[1], term[3], term[5]],
    ["rx: placebo", oddsRatio.toFixed(2), "excludes 1", formulaSe.toFixed(3)],
  );
});

test("a term that rests on one row is never a finding, nor are those measured against such a level", async () => {
  for (const [lone, findings] of [
    ["z", "2 of the 3"],
    ["a", "1 of the 3"],
  ]) {
    const draw = normals(1);
    const content = table("x,site,y", 60, (i) => {
      const x = draw();
      return [x, i === 7 ? lone : "mn"[i % 2], (3 * x + 5 * (i % 2) + (i === 7 ? 50 : 0) + draw()).toFixed(2)];
    });
    const view = await ask(content, COEFFICIENTS);
    assert.ok(view.answer.startsWith(findings) && view.codes.includes("thin-evidence"), view.answer);
  }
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
  assert.match(answer, /interval of 2007\.\d+ to 2007\.\d+/);
});

test("an odds ratio for a small unit is not rounded to 1", async () => {
  const draw = normals(1);
  const content = table("assets,event", 400, () => {
    const a = draw();
    return [Math.round(10_000 * a), Number(a + draw() > 0)];
  });
  const [, oddsRatio, interval, verdict] = (await ask(content, COEFFICIENTS)).outcome.table.rows[1];
  const [low, high] = interval.split(" to ").map(Number);
  assert.equal(verdict, "excludes 1");
  assert.ok(1 < low && low < Number(oddsRatio) && Number(oddsRatio) < high, `${oddsRatio} (${interval})`);
});
