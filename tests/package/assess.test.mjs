/** `assess` on made-up tables whose truth is known: one for each way in which a table can mislead. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, { Job, assess, compare, crossValidate, planAssessment, planTable, readTable } from "../../js/index.js";
import * as made from "../tables.mjs";

await init();

const { line, normals, table } = made;
const answer = async (content, request) => assess(await readTable(content), { target: "y", seed: 1, ...request });
const holds = ({ low, high }, truth) => low < truth && truth < high;
const codes = (notices) => notices.map(({ code }) => code);
const find = (notices, wanted) => notices.find(({ code }) => code === wanted);
const example = (name) => readFileSync(new URL(`../../data/${name}.csv`, import.meta.url));
/** With one more column, from each row's cells. */
const plus = (content, name, cell) =>
  content.replace(/^.+$/gm, (row, at) => `${row},${at === 0 ? name : cell(row.split(",").map(Number))}`);

test("a clean table gets its error, a tight range, and no alarm", async () => {
  const { estimate, baseline, verdict, headline, questions, decisions, warnings } = await answer(line(1, 1000));
  assert.ok(holds(estimate, 10) && estimate.high - estimate.low < 1.3, headline);
  assert.ok(holds(baseline, Math.hypot(30, 10)));
  assert.equal(verdict, "better");
  assert.deepEqual([...questions, ...decisions, ...warnings], []);
});

test("real tables of independent rows raise no question and no hazard", async () => {
  for (const [name, target] of Object.entries({ Carseats: "Sales", Portfolio: "Y" })) {
    const { questions, decisions, warnings } = await answer(example(name), { target });
    assert.deepEqual(codes([...questions, ...decisions, ...warnings]), [], name);
  }
});

test("a plan repeats its answer, as JSON too, and its units may run in any order", async () => {
  for (const content of [made.pigs(), made.seasons(), made.operators()]) {
    const first = await answer(content, { seed: undefined });
    const again = assess(await readTable(content), JSON.parse(JSON.stringify(first.plan)));
    assert.deepEqual([again.estimate, again.summary, again.plan], [first.estimate, first.summary, first.plan]);
  }
  const own = await readTable(made.pigs());
  const request = { target: "y", seed: 1 };
  const [whole, other] = [0, 1].map(() => new Job("assess", own, request));
  const last = whole.units - 1;
  const records = Array.from({ length: whole.units }, (_, i) => other.compute(last - i, last - i + 1));
  for (const record of records.reverse()) whole.absorb(record);
  assert.deepEqual(whole.result(), assess(own, request));
});

test("the estimate is the plain nested cross-validation of the plan", async () => {
  const own = await readTable(line());
  const { plan, estimate } = assess(own, { target: "y", seed: 1 });
  const { innerFolds, ...scheme } = plan.scheme;
  const tuned = {
    type: "tuned",
    models: [...plan.models, { type: "baseline" }],
    scheme: { method: "kfold", k: innerFolds },
  };
  const request = { target: "y", features: plan.features, models: [tuned, { type: "baseline" }], seed: 1 };
  const { candidates } = compare(planTable(own, plan), { ...request, scheme: { ...scheme, strata: undefined } });
  assert.ok(Math.abs(Math.sqrt(candidates[0].error) - estimate.value) < 1e-9);
});

test("a plan from the workbench of ddc0be3 gives that workbench's number", async () => {
  const knn = { type: "knn", k: [25, 15, 9, 5, 3, 1] };
  const linear = (degree) => ({ type: "linear", degree });
  const folds = (k, innerFolds) => ({ k, repeats: 2, innerFolds });
  for (const [content, request, error] of [
    [line(), { models: [linear([1, 2, 3, 4]), knn], scheme: folds(10, 5) }, 80.98421426067989 ** 0.5],
    [made.pigs(), { models: [linear([1, 2, 3]), knn], scheme: folds(10, 3) }, 97.07607947257223 ** 0.5],
    [
      made.rareEvents(),
      { target: "event", models: [{ type: "lda" }, { ...knn, k: [51, ...knn.k] }], scheme: folds(5, 3) },
      0.37439457803951093,
    ],
  ])
    assert.ok(Math.abs((await answer(content, request)).nested.error - error) < 1e-9);
});

test("copies of a row stay together and count once", async () => {
  const once = made.rareEvents(1, 200);
  const [head, ...rows] = once.trim().split("\n");
  const twice = table(`row,${head}`, 400, (i) => [i, rows[(i * 77) % 200]]);
  const [single, doubled] = await Promise.all([once, twice].map((own) => answer(own, { target: "event" })));
  const width = ({ estimate }) => estimate.high - estimate.low;
  assert.ok(holds(single.estimate, doubled.estimate.value) && width(doubled) > 0.85 * width(single), doubled.summary);
  assert.ok(find(doubled.decisions, "copied-rows").estimate.value > doubled.estimate.high);
});

test("copies are found past a gap in the row numbers, with those as groups, and in counts", async () => {
  const draw = normals(1);
  const rows = Array.from({ length: 60 }, () => [draw(), draw(), draw()]);
  const models = [{ type: "knn", k: 1 }];
  for (const [content, request] of [
    [table("id,a,b,y", 120, (i) => [i === 5 ? "" : i, ...rows[i % 60]]), {}],
    [table("id,a,b,y", 120, (i) => [i, ...rows[i % 60]]), { groups: "id" }],
    [table("a,b,y,n", 60, (i) => [...rows[i], 5]), { counts: "n" }],
  ]) {
    const { verdict, plan } = await answer(content, { models, ...request });
    assert.deepEqual([plan.copies, verdict], [true, "no-better"]);
  }
});

test("rows or subjects that repeat do not make a measurement a copy of the target", async () => {
  const rows = line().trim().split("\n").slice(1);
  for (const content of [table("a,b,y", 125, (i) => rows[i % 120]), table("a,b,y", 150, (i) => rows[i % 30])])
    assert.deepEqual(planAssessment(await readTable(content), { target: "y" }).plan.features, ["a", "b"]);
});

test("an AUC is refused where one class is tested, and is fair where each split has one", async () => {
  const draw = normals(1);
  const models = [{ type: "logistic" }];
  const early = table("year,x,y", 80, (i) => [1940 + i, draw(), i < 12 || (i > 20 && i < 30) ? "war" : "peace"]);
  await assert.rejects(answer(early, { models }), { reason: "one-class-tested" });
  const traits = table("id,x,y", 80, (i) => [`s${Math.floor(i / 10)}`, draw(), "ab"[Math.floor(i / 10) % 2]]);
  const { estimate, baseline, figures } = await answer(traits, { models, groups: "id" });
  assert.deepEqual([baseline.value, figures.hasSkill], [0.5, false]);
  assert.ok(estimate.value > 0.3, String(estimate.value));
});

test("balancing keeps the rarer class as the event, and leaves a series whole", async () => {
  const plan = async (content, request) => planAssessment(await readTable(content), { balance: true, ...request });
  const content = made.rareEvents().replace(/,1$/gm, ",fraud").replace(/,0$/gm, ",usual");
  assert.equal((await plan(content, { target: "event" })).plan.positive, "fraud");
  const { rows, warnings } = await plan(content, { target: "event", horizon: 10 });
  assert.deepEqual([rows, codes(warnings)], [400, ["not-balanced"]]);
});

test("a fold column needs no method, and any number of origins is lowered to fit", async () => {
  const plan = async (content, request) => planAssessment(await readTable(content), { target: "y", ...request }).plan;
  assert.equal((await plan(made.operators(), { scheme: { column: "operator" } })).scheme.method, "custom");
  assert.equal((await plan(made.walk(), { horizon: 0, scheme: { k: 2 ** 32 - 1 } })).horizon, 1);
});

test("rows that repeat because their columns have few levels are no copies", async () => {
  const draw = normals(1);
  const survey = table("a,b,y", 400, () => [draw(), draw(), draw()].map((value) => Math.round(value)));
  assert.ok(!codes((await answer(survey)).decisions).includes("copied-rows"));
});

for (const [kind, cell] of Object.entries({
  logarithm: ([, , y]) => Math.log(y).toFixed(4),
  reciprocal: ([, , y]) => (1000 / y).toFixed(3),
  bands: ([, , y]) => ["low", "mid", "high", "top"][(y > 80) + (y > 100) + (y > 120)],
})) {
  test(`the target's ${kind} is no feature`, async () => {
    const { estimate, decisions, summary } = await answer(plus(line(), "leak", cell));
    assert.equal(find(decisions, "copies-target").column, "leak");
    assert.ok(holds(estimate, 10) && summary.endsWith('This is without "leak".'), summary);
  });
}

test("a subject's trait is not read off its label", async () => {
  const { estimate, plan } = await answer(made.pigs(), { target: "diet" });
  assert.ok(plan.groups === "pig" && estimate.value < 0.8);
});

test("a smooth series is forecast from its time, which is no copy of it", async () => {
  const content = table("year,y", 60, (i) => [1960 + i, Math.round(5000 * 1.013 ** i + 20 * Math.sin(i / 5))]);
  const { plan, estimate, baseline } = await answer(content);
  assert.equal(plan.time, "year");
  assert.ok(estimate.value < baseline.value);
});

test("a season is a feature, and last period's value a baseline", async () => {
  const { estimate, baseline, decisions, plan, summary } = await answer(made.seasons());
  assert.deepEqual([plan.seasons, codes(decisions).includes("seasonal")], [[12], true]);
  assert.ok(estimate.value < 1.35 && Math.abs(baseline.value - Math.SQRT2) < 0.25, summary);
});

test("lags respect the horizon, so a random walk is never beaten", async () => {
  for (const horizon of [1, 12]) {
    const { estimate, verdict, summary } = await answer(made.walk(2, 400), { horizon });
    assert.ok(estimate.value > 0.8 * Math.sqrt((horizon + 1) / 2), summary);
    assert.notEqual(verdict, "better");
  }
});

test("a gain is never claimed where the best model is the baseline, or the two numbers read alike", async () => {
  for (const seed of [1, 2, 3, 4, 5, 6]) {
    const models = [{ type: "linear" }, { type: "knn", k: [3, 9] }];
    const { verdict, ranking, written, summary } = await answer(made.walk(seed), { models });
    assert.ok(verdict === "no-better" || !ranking[0].baseline, summary);
    assert.ok(written[0] !== written[1] || !summary.includes("is better"), summary);
  }
});

test("a series of classes has the last class as a baseline", async () => {
  const draw = normals(1);
  let isWet = false;
  const content = table("month,y", 300, (i) => {
    if (draw() > 1.2) isWet = !isWet;
    return [made.monthOf(i), isWet ? "wet" : "dry"];
  });
  const { ranking, baseline } = await answer(content, { horizon: 1 });
  assert.match(ranking.find((own) => own.baseline).baseline, /last known class/);
  assert.ok(baseline.value > 0.75);
});

for (const [code, content, target, assumed, isMuchWorse] of [
  ["new-group", made.operators(), "y", /these 6/, (first, other) => first < 1.4 && other > 5],
  ["new-place", made.sites(), "y", /places/, (first, other) => other > 1.5 * first],
  ["known-in-advance", made.members(), "member", /"spent"/, (first, other) => first > 0.95 && other < 0.88],
  ["later-time", made.regions(), "y", /a new "region"/, (first, other) => other < first / 3],
]) {
  test(`${code} is asked with both numbers, and the headline says what it assumes`, async () => {
    const first = await answer(content, { target });
    const question = find(first.questions, code);
    assert.ok(isMuchWorse(first.estimate.value, question.estimate.value), question.message);
    assert.match(first.headline, assumed);
    assert.deepEqual((await answer(content, { target, ...question.changes })).estimate, question.estimate);
    const settled = await answer(content, { target, ask: { [code]: false } });
    assert.deepEqual([find(settled.questions, code), settled.estimate], [undefined, first.estimate]);
  });
}

test("a target that is the ratio of two features is asked about, however badly the models find it", async () => {
  const draw = normals(1);
  const content = table("eligible,joined,age,y", 200, () => {
    const eligible = Math.round(Math.exp(7 + 1.5 * draw())) + 20;
    const joined = Math.round(eligible / (1 + Math.exp(draw())));
    return [eligible, joined, draw(), ((100 * joined) / eligible).toFixed(1)];
  });
  const { questions, warnings } = await answer(content);
  assert.deepEqual(find([...questions, ...warnings], "known-in-advance").changes, { exclude: ["eligible", "joined"] });
});

test("a series of weekdays repeats in days, and looks ahead in its own steps", async () => {
  const draw = normals(1);
  const content = table("day,y", 300, (i) => {
    const day = new Date(Date.UTC(2024, 0, 1 + 7 * Math.floor(i / 5) + (i % 5)));
    return [day.toJSON().slice(0, 10), (10 * [3, 1, 4, 1, 5][i % 5] + draw()).toFixed(2)];
  });
  const { decisions, headline, warnings } = await answer(content);
  assert.match(
    `${find(decisions, "seasonal").message} ${headline}`,
    /every (7 days|1 week|week).*the next \d+ time steps/,
  );
  assert.deepEqual(warnings, []);
});

test("what shuffling would have claimed is what shuffling then shows", async () => {
  for (const [content, code] of [
    [made.pigs(), "repeated-measures"],
    [made.walk(), "time-order"],
  ]) {
    const { estimate, changes, message } = find((await answer(content)).decisions, code);
    const shuffled = await answer(content, changes);
    assert.deepEqual(shuffled.estimate, estimate);
    assert.ok(message.includes(shuffled.written[0]), message);
  }
});

test("one huge subject does not turn an overwhelming gain into chance", async () => {
  const draw = normals(1);
  const content = table("firm,x,y", 200, (i) => {
    const size = i < 5 ? 400 : 20 + ((Math.floor(i / 5) * 37) % 60);
    return [`f${Math.floor(i / 5)}`, (size + draw()).toFixed(1), (size * (1 + 0.15 * draw())).toFixed(1)];
  });
  assert.equal((await answer(content, { groups: "firm" })).verdict, "better");
});

test("a wide table is answered by a penalized model, and what is left out is named", async () => {
  const { estimate, decisions } = await answer(made.genes(), { target: "tissue" });
  assert.ok(estimate.value > 0.9);
  assert.match(find(decisions, "model-left-out").message, /logistic|LDA/);
  const widest = planAssessment(await readTable(made.genes(1, 30, 20_000)), { target: "tissue" });
  assert.ok(widest.plan.models.some(({ type }) => type === "penalized"));
});

test("the rarer class is looked for, with bands round its curves and a reason for the loss", async () => {
  const content = made.rareEvents().replace(/,1$/gm, ",fraud").replace(/,0$/gm, ",usual");
  const { plan, figures, decisions } = await answer(content, { target: "event" });
  assert.deepEqual([plan.positive, codes(decisions)], ["fraud", ["rare-class"]]);
  for (const bands of [figures.rocBand, figures.calibrationBands]) {
    assert.ok(bands.length > 2 && bands.every(({ low, high }) => 0 <= low && low <= high && high <= 1));
    assert.ok(bands.some(({ low, high }) => high - low > 0.1));
  }
});

test("the error by subgroup finds the noisy one", async () => {
  const draw = normals(1);
  const content = table("x,shift,y", 400, () => {
    const [x, isNight] = [draw(), draw() > 0];
    return [x, isNight ? "night" : "day", (5 * x + (isNight ? 3 : 1) * draw()).toFixed(2)];
  });
  const { groups } = (await answer(content)).figures.subgroups.find(({ column }) => column === "shift");
  assert.deepEqual(
    groups.map(({ estimate }, i) => holds(estimate, [1, 3][i])),
    [true, true],
  );
});

test("a table of counts is read as its cases", async () => {
  const counts = [40, 10, 5, 45, 30, 20, 15, 35];
  const content = table("sex,deck,y,Freq", 8, (i) => [
    "fm"[(i >> 1) & 1],
    "ab"[i >> 2],
    i % 2 ? "yes" : "no",
    counts[i],
  ]);
  const { estimate, plan } = await answer(content);
  assert.deepEqual([plan.counts, plan.features], ["Freq", ["sex", "deck"]]);
  assert.ok(estimate.rows === 200 && estimate.value > 0.7);
});

test("a file that is sorted by its classes is not said to drift", async () => {
  const draw = normals(1);
  const content = table("a,b,y", 200, (i) => [draw() + 2 * (i >= 120), draw(), i < 120 ? "p" : "q"]);
  const { warnings, decisions } = await answer(content);
  assert.deepEqual([...warnings, ...decisions], []);
});

test("a plain call says where rows are not independent, and a tuned model keeps the outer groups", async () => {
  const scheme = { method: "kfold", k: 5 };
  const plain = async (content, request) =>
    crossValidate(await readTable(content), { target: "y", models: [{ type: "linear" }], scheme, seed: 1, ...request });
  const twice = line() + line().replace(/.*\n/, "");
  for (const [content, features, code] of [
    [made.pigs(), ["start"], "repeated-measures"],
    [made.walk(), ["x"], "time-order"],
    [twice, ["a"], "copied-rows"],
    [line(), ["a"], undefined],
  ])
    assert.deepEqual(codes((await plain(content, { features })).warnings), code ? [code] : []);

  const nested = async (inner) => {
    const models = [{ type: "tuned", models: [{ type: "knn", k: [1, 40] }], scheme: inner }];
    const { candidates } = await plain(made.pigs(), {
      features: ["start"],
      models,
      scheme: { ...scheme, groups: "pig" },
    });
    return candidates[0].error;
  };
  const kept = await nested({ ...scheme, groups: "pig" });
  assert.deepEqual([await nested(undefined), await nested(scheme)], [kept, kept]);
  assert.ok((await nested({ ...scheme, groups: null })) > 1.2 * kept);
});
