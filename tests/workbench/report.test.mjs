/** No sentence, table or figure of the report rests on so few rows that it shows one. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { normals, table } from "../tables.mjs";
import { drawn, labelsIn } from "../walks/explorer.mjs";
import { ask } from "./analyst.mjs";

const SECRET = 987.654;
const QUICK = { repeats: 1, models: ["linear", "penalized"] };

/** Three teams of twenty, and one person who is a team alone. */
function teams(alone) {
  const draw = normals(1);
  return table("team,age,won,pay", 61, (i) =>
    i === 30
      ? [`"${alone}"`, 41, "yes", SECRET]
      : [["north", "south", "west"][i % 3], 40 + 9 * draw(), draw() > 0 ? "yes" : "no", 50 + 9 * (i % 3) + 5 * draw()],
  );
}

/** All that the report holds, with each figure as it is drawn. */
async function reported(content, settings) {
  const report = await (await ask(content, settings)).report();
  const figures = report.figures.map(({ title, note, chart }) => [title, note, labelsIn(drawn(chart))]);
  return { ...report, text: JSON.stringify({ ...report, figures }) };
}

// The first is the reference, the second is not, and the third is cut short in a sentence.
for (const alone of ["Abel, Dr. J. Secret", "zoe Secret", `zoe Secret ${"of the long name ".repeat(8)}`.trim()]) {
  for (const settings of [
    { task: "groups", target: "pay", other: "team" },
    { task: "groups", target: "pay", other: "team", of: "median", arm: alone },
    { task: "groups", target: "won", other: "team" },
    { task: "groups", target: "team", other: "won", of: "proportion", value: alone },
    { task: "bootstrap", target: "pay", statistic: "coefficients", features: ["team"] },
    { task: "bootstrap", target: "team", statistic: "proportion", value: alone },
    { task: "models", target: "team", ...QUICK },
    { task: "models", target: "pay", by: "pay", ...QUICK },
  ]) {
    test(`a level with one member, ${alone.slice(0, 14)}: ${Object.values(settings).slice(0, 4)}`, async () => {
      const { text } = await reported(teams(alone), settings);
      assert.doesNotMatch(text, /Secret|\b98[78]\b|\b9[123]\d\.\d\d/);
    });
  }
}

test("the other groups keep their numbers, and their contrasts if the reference is large enough", async () => {
  const settings = { task: "groups", target: "pay", other: "team" };
  const [page, { table, leftOut, lead }] = [await ask(teams("zoe"), settings), await reported(teams("zoe"), settings)];
  assert.deepEqual([lead, table.rows], [page.outcome.lead, page.outcome.table.rows.slice(0, 3)]);
  assert.match(leftOut.join(), /very few rows/);
  assert.deepEqual((await reported(teams("Abel"), settings)).table.head, ["team", "Rows", "Mean"]);
});

test("a list of people, or a number that is one person's, gives no answer", async () => {
  const people = table("name,weight", 12, (i) => [`person ${Math.max(1, i)}`, 60.25 + 3 * i]);
  for (const settings of [
    { task: "groups", target: "weight", other: "name" },
    { task: "bootstrap", target: "weight", statistic: "quantile", quantile: 0.95 },
  ]) {
    const { text, hasAnswer } = await reported(people, settings);
    assert.equal(hasAnswer, false);
    assert.doesNotMatch(text, /person|\d\.25/);
  }
  const pair = table("arm,y", 21, (i) => [i ? "all" : "Secret", i ? i % 7 : SECRET]);
  for (const settings of [{ task: "groups" }, { task: "bootstrap", statistic: "difference", other: "arm" }])
    assert.doesNotMatch((await reported(pair, { ...settings, target: "y" })).text, /Secret|98\d/);
});

test("a rare class is in no figure, and one subject's visits are no group", async () => {
  const draw = normals(3);
  const diagnoses = table("x,dx", 90, (i) => [draw() + (i % 3), i === 40 ? "Secret" : ["flu", "cold", "none"][i % 3]]);
  assert.doesNotMatch((await reported(diagnoses, { task: "models", target: "dx", ...QUICK })).text, /Secret/);
  const visits = table("patient,arm,y", 93, (i) => [
    `p${i % 31}`,
    i % 31 === 30 ? "Secret" : "ab"[(i % 31) % 2],
    ((i % 31) % 7) + draw(),
  ]);
  assert.doesNotMatch(
    (await reported(visits, { task: "groups", target: "y", other: "arm", groups: "patient" })).text,
    /Secret/,
  );
});

test("piles of rows give way to the groups' values", async () => {
  const draw = normals(2);
  const settings = { task: "groups", target: "y", other: "arm" };
  const { figures, lacksFigures } = await reported(
    table("arm,y", 20, (i) => ["ab"[i % 2], draw()]),
    settings,
  );
  assert.deepEqual([figures[0].working().head, lacksFigures], [["group", "rows", "mean"], true]);
});

test("lines that the reader skipped are said to be left out", async () => {
  const content = table("y", 30, (i) => [(i * 7) % 11]);
  assert.deepEqual((await reported(content, { task: "bootstrap" })).leftOut, []);
  const reading = JSON.stringify({ skipLines: [4, 9], skipBottom: 3 });
  assert.match((await reported(content, { task: "bootstrap", reading })).leftOut[0], /last 3 rows and 2 lines/);
});
