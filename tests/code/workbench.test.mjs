/** The script of an answer runs for every kind of model, and prints the page's number: exactly, wherever it says so. */
import assert from "node:assert/strict";
import { test } from "node:test";
import * as made from "../tables.mjs";
import { ask } from "../workbench/analyst.mjs";
import { runAll, skipped } from "./runner.mjs";

const each = (content, settings, kinds) => kinds.map((kind) => [content, { ...settings, models: [kind], repeats: 2 }]);
const ANY = ["knn", "tree", "forest", "boost"];
const CASES = [
  ...each(made.oddlyNamed(), { target: "y", without: ["class"] }, ["linear", "ridge", "lasso", "kernelRidge", ...ANY]),
  ...each(made.oddlyNamed(), { target: "class", without: ["y"] }, ["logistic", "penalized", "lda", "qda", ...ANY]),
  ...each(made.rareEvents(), { loss: "brier" }, ["logistic", "penalized", "boost"]),
  ...each(made.line(), { features: ["a"], loss: "absolute" }, ["linear", "spline"]),
  ...each(made.genes(1, 45, 120), { target: "g0", without: ["tissue"] }, ["screened"]),
  [made.genes(1, 45, 120), {}],
  [made.pigs(), {}],
  [made.seasons(), {}],
  [made.walk(), {}],
];

const numberIn = (text) => parseFloat(text.replaceAll(",", ""));
const views = [];

for (const language of ["python", "r"]) {
  test(`an answer's script in ${language}`, { skip: skipped(language) }, async () => {
    for (const own of CASES.slice(views.length)) views.push(await ask(...own));
    const codes = views.map(({ code }) => code());
    for (const [i, { printed }] of (await runAll(language, "workbench", codes)).entries()) {
      const { lead, answer } = views[i].outcome;
      const script = codes[i][language];
      const where = `${JSON.stringify(answer.result.ranking[0].model)}, in case ${i + 1}:\n${printed}`;
      const [, page, caveat] = /# The page has (\S+) for this model(, which)?/.exec(script);
      const found = /: (\S+)/.exec(printed)[1];
      if (caveat) assert.ok(Math.abs(numberIn(found) / numberIn(page) - 1) < 0.25, `${page} for ${where}`);
      else assert.equal(found, page, `${page} for ${where}`);
      assert.ok(printed.includes(`The page says: ${lead}`), where);
      assert.ok(script.trimEnd().split("\n").length <= 50, `too long for ${where}`);
    }
  });
}
