/** The script of an interval or a test runs for every method, and prints the page's numbers: exactly, wherever it says so. */
import assert from "node:assert/strict";
import { test } from "node:test";
import * as made from "../tables.mjs";
import { ask } from "../workbench/analyst.mjs";
import { runAll, skipped } from "./runner.mjs";

const sure = (content, statistic, more) => [content, { task: "bootstrap", statistic, ...more }];
const differ = (content, more) => [content, { task: "groups", ...more }];
const WEIGHTED = { weights: "weight" };
const ODD = { target: "y", without: ["class"] };
const CASES = [
  ...["mean", "sd", "median", "correlation", "portfolio"].map((type) => sure(made.line(), type)),
  ...["mean", "sd", "quantile", "coefficients"].flatMap((type) =>
    [made.walk(), made.pigs()].map((own) => sure(own, type)),
  ),
  sure(made.line(1, 5), "mean"),
  ...[15, 30].map((rows) => sure(made.line(1, rows), "quantile")),
  sure(made.survey(), "mean", { target: "income", ...WEIGHTED }),
  sure(made.survey(), "proportion", WEIGHTED),
  sure(made.survey(), "coefficients", { features: ["income"], ...WEIGHTED }),
  sure(made.voyage, "proportion", { target: "Survived" }),
  sure(made.pigs(), "difference"),
  sure(made.oddlyNamed(), "coefficients", { ...ODD, degree: 2, references: `{"k')":"é"}` }),
  sure(made.oddlyNamed(), "prediction", { ...ODD, degree: 3 }),
  ...["coefficients", "prediction"].map((type) => sure(made.rareEvents(), type)),
  ...[{}, { adjust: ["before"] }, { of: "median" }, { effect: "ratio" }, { of: "paired" }].map((more) =>
    differ(made.threeArms(), more),
  ),
  differ("arm,y\na,1\na,2\na,4\nb,7\nb,8\nb,11\n"),
  differ(made.trial),
  differ(made.table("arm,y", 90, (i) => ["abc"[i % 3], (i * i) % 7 < 2])),
  differ(
    made.table("before,after", 40, (i) => [Number(i % 3 === 0), Number(i % 3 === 0 || i % 5 === 1)]),
    { of: "paired" },
  ),
  differ(
    made.table("id,arm,y", 60, (i) => [i % 20, "abc"[i % 3], (i * i) % 7 < 2]),
    { groups: "id" },
  ),
  differ(
    made.table("block,arm,y", 24, (i) => [1 + (i % 4), "abb"[i % 3], (i * i) % 11]),
    { adjust: ["block"] },
  ),
  differ(made.oddlyNamed(), { target: "class", other: "k')" }),
  differ(made.schools()),
  differ(made.pigs(), { other: "week", adjust: ["start"] }),
  differ(made.survey(), { target: "income", ...WEIGHTED }),
];

/** The page's last term, on the scale that the script prints. */
function lastTerm(view) {
  const { terms, contrasts, event, plan } = (view.lastCall("estimate") ?? view.lastCall("compareGroups")).result;
  const { value, low, high } = (terms ?? contrasts).findLast((term) => term.value !== null);
  const areOdds = event && plan.statistic.type === "coefficients";
  return [value, low, high].map((number) => (areOdds ? Math.exp(number) : (number ?? NaN)));
}

const views = [];

for (const language of ["python", "r"]) {
  test(`an interval's script in ${language}`, { skip: skipped(language) }, async () => {
    for (const own of CASES.slice(views.length)) views.push(await ask(...own));
    const codes = views.map(({ code }) => code());
    for (const [i, { printed }] of (await runAll(language, "inference", codes)).entries()) {
      const [table, said] = printed.split("The page says:");
      const [script, wanted] = [codes[i][language], lastTerm(views[i])];
      const where = `${wanted} in case ${i + 1}:\n${printed}`;
      const slack = script.includes("should be the page's") ? 1e-4 : script.includes("more careful") ? 0.3 : 0.08;
      const scale = wanted[2] - wanted[1] || Math.abs(wanted[0]);
      for (const [place, found] of table.trim().split(/\s+/).slice(-3).map(Number).entries()) {
        const isNear = Math.abs(found - wanted[place]) <= (place ? slack : 1e-4) * scale;
        assert.ok(Number.isNaN(wanted[place]) ? Number.isNaN(found) : isNear, where);
      }
      assert.ok(said.includes(views[i].outcome.lead), where);
      assert.ok(script.trimEnd().split("\n").length <= 50, `too long for ${where}`);
    }
  });
}
