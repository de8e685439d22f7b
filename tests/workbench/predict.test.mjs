/** "How well can I predict this?" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask } from "./analyst.mjs";
import { line, members, normals, operators, pigs, rareEvents, regions, sites, table, walk } from "../tables.mjs";

const QUICK = { models: ["linear", "knn", "logistic", "penalized"], repeats: 2 };
const holds = ({ low, high }, truth) => low < truth && truth < high;
const claimOf = ({ message }) => Number(/claimed a typical error of ([\d.]+)\./.exec(message)[1]);

test("the answer is in the target's units, from a nested estimate", async () => {
  const view = await ask(line());
  const { plan, nested } = view.lastCall("assess").result;
  assert.deepEqual([view.estimate.metric, view.estimate.rows], ["rmse", 120]);
  assert.equal(view.estimate.value, nested.error);
  assert.ok(holds(view.estimate, 10), view.answer);
  assert.match(
    view.answer,
    /^For new rows, predictions of "y" are typically off by [\d.]+ \([\d.]+ to [\d.]+\)\. That is clearly better/,
  );
  const kinds = plan.models.map(({ type }) => type);
  assert.ok(["lasso", "forest", "boost"].every((kind) => kinds.includes(kind)) && plan.scheme.repeats > 1);
  assert.match(view.figure("Which features").note, /^Shuffling "a" clearly/);
});

test("on noise, no seed finds a model that is clearly better", async () => {
  for (const seed of [1, 2, 3, 4, 5, 6]) {
    const draw = normals(seed);
    const { answer, figures } = await ask(
      table("a,b,c,y", 60, () => [draw(), draw(), draw(), draw()]),
      { ...QUICK, seed },
    );
    assert.match(answer, /No model did better|no better than|could be chance/);
    assert.doesNotMatch(figures.map(({ note }) => note).join(), /would probably help|Shuffling "/);
  }
});

test("a series is tested on later rows against its last value, and one press shuffles it", async () => {
  const view = await ask(walk(), QUICK);
  assert.match(view.answer, /^For the next 7 months.*repeating the last known value/);
  assert.ok(claimOf(view.notice("time-order")) < view.estimate.value);
  const near = await ask(walk(), { ...QUICK, horizon: 1 });
  assert.ok(holds(near.estimate, 1) && near.estimate.value < view.estimate.value, near.answer);
  assert.ok(!near.codes.includes("partial-metric"));

  const shuffled = await view.press("time-order");
  assert.match(shuffled.answer, /^For rows held out at random/);
  assert.match(shuffled.notice("time-order").message, /too good/);
  assert.deepEqual((await shuffled.press("time-order")).estimate, view.estimate);
});

test("every estimate of a series' error is set beside its last value", async () => {
  const view = await ask(walk(), { ...QUICK, show: "comparison", horizon: 1 });
  assert.ok(Number(view.stat("Baseline")) < 1.5, view.stat("Baseline"));
});

test("many rows at each time still get a horizon that works", async () => {
  const draw = normals(1);
  const content = table("year,x,y", 240, (i) => [
    2000 + Math.floor(i / 40),
    draw(),
    (3 * Math.floor(i / 40) + draw()).toFixed(2),
  ]);
  const view = await ask(content, { ...QUICK, scheme: "rollingOrigin", time: "year" });
  assert.deepEqual([view.error, view.estimate.metric], [undefined, "rmse"]);
  assert.match(view.answer, /^For the next year/);
});

test("subjects are held out whole, under any scheme that is then chosen", async () => {
  const view = await ask(pigs(), QUICK);
  const { plan } = view.lastCall("assess").result;
  assert.deepEqual([plan.groups, plan.features.includes("pig")], ["pig", false]);
  assert.match(view.answer, /^For a new "pig"/);
  assert.ok(holds(view.estimate, 5) && claimOf(view.notice("repeated-measures")) < view.estimate.low, view.answer);
  assert.equal(view.controls.scheme.changes("holdout").groups, "pig");
  const shuffled = await view.press("repeated-measures");
  assert.deepEqual(shuffled.lastCall("assess").result.plan.features, plan.features);
  assert.equal(shuffled.stat("Typical error"), String(claimOf(view.notice("repeated-measures"))));
  assert.ok(shuffled.estimate.value < view.estimate.low && shuffled.codes.includes("repeated-measures"));
});

test("each answer to a question gives the number that the question showed", async () => {
  for (const content of [operators(), regions(), sites(), members()]) {
    const view = await ask(content, QUICK);
    const [question] = view.lastCall("assess").result.questions;
    const [assumed, other] = [await view.choose(0), await view.choose(1)];
    assert.deepEqual([assumed.estimate, other.estimate], [view.estimate, question.estimate]);
    for (const { outcome } of [assumed, other])
      assert.ok(outcome.questions.every(({ code }) => code !== question.code));
  }
});

test("0 and 1 are classes, judged by log loss and reported by AUC", async () => {
  const view = await ask(rareEvents(), QUICK);
  assert.deepEqual([view.estimate.metric, view.lastCall("assess").result.loss], ["auc", "log"]);
  assert.ok(view.estimate.low > 0.5 && view.estimate.high < 0.9, view.answer);
  assert.equal((await view.press("two-values")).estimate.metric, "rmse");

  const events = rareEvents().match(/,1$/gm).length;
  const caughtAt = async (threshold) => {
    const { rows } = (await ask(rareEvents(), { models: ["logistic"], threshold })).figure("When to call").working();
    assert.deepEqual([rows[0][1] + rows[0][2], rows[1][1] + rows[1][2]], [events, 400 - events]);
    return rows[0][1];
  };
  assert.deepEqual([await caughtAt(0.1), await caughtAt(99)], [events, 0]);
});

test("rows with a gap in a feature are kept, and only those without a target go", async () => {
  const content = line()
    .split("\n")
    .map((row, i) => (i % 4 === 1 ? row.replace(/^[^,]+/, "") : i === 2 ? row.replace(/[^,]+$/, "") : row))
    .join("\n");
  const view = await ask(content, QUICK);
  assert.equal(view.estimate.rows, 119);
  assert.ok(view.codes.includes("imputed") && view.codes.includes("missing-values"));
  assert.equal((await ask(content, { ...QUICK, missing: "drop" })).estimate.rows, 89);
});

test("one feature gets the data with its fit, and the learning curve tells a starved model from a fed one", async () => {
  const fed = await ask(line(1, 400), { models: ["linear"], features: ["a"], repeats: 1 });
  const [[least, first], [most, last]] = [0, -1].map((end) => fed.figure("The data").working().rows.at(end));
  assert.ok(Math.abs((last - first) / (most - least) - 30) < 5);
  assert.match(fed.figure("Would more").note, /add little/);
  assert.match((await ask(line(1, 60), { models: ["knn"] })).figure("Would more").note, /would probably help/);
});

test("a large table says what it left out", async () => {
  const view = await ask(line(1, 90_000), { k: 2 });
  assert.match(view.notice("model-left-out").message, /leaves out forest and deep boosting/);
  assert.ok(Math.abs(view.estimate.value - 10) < 0.2);
});

test("awkward tables and every scheme get an answer or a reason", async () => {
  const schemes = ["holdout", "monteCarlo", "loo", "bootstrap", "rollingOrigin", "custom"];
  const cases = [
    ...schemes.flatMap((scheme) =>
      [line(1, 40), rareEvents(1, 60)].map((content) => [content, { scheme, splits: 5, folds: "b" }]),
    ),
    ...[2, 3, 5].map((rows) => [line(1, rows)]),
    [table("x,y", 20, (i) => [i % 7, 4])],
    [table("x,y", 20, (i) => [i % 7, "same"])],
    [table("x,y", 20, (i) => [i % 7, i === 3 ? "odd" : "usual"])],
    [table("x,y", 20, (i) => [i % 7, ""]), { target: "y" }],
  ];
  for (const [content, settings] of cases) {
    const view = await ask(content, { ...QUICK, ...settings });
    const words = [
      view.answer,
      view.error?.message,
      ...view.warnings.map(({ message }) => message),
      ...view.figures.map(({ note }) => note),
    ];
    assert.doesNotMatch(words.join(" "), /NaN|undefined|null|Infinity|–|scheme\./, JSON.stringify(settings));
    assert.ok(view.estimate || view.error || view.codes.includes("not-nested"), view.answer);
    for (const figure of view.figures) assert.ok(figure.chart({ width: 400, height: 280 }) && figure.working().rows);
  }
});

test("a single feature with gaps gets an answer on all its rows", async () => {
  const content = table("x,y", 40, (i) => `${i === 2 ? "" : (i * 7) % 13},${2 * ((i * 7) % 13) + (i % 3)}`);
  const { error, estimate } = await ask(content);
  assert.deepEqual([error, estimate.rows], [undefined, 40]);
});
