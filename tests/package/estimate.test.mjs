/** `estimate`. tests/reference/ has its numbers beside R's, and `npm run bench:calibration` its levels. */
import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Job, Table, bootstrap, estimate, readTable } from "resample-lab";
import * as made from "../tables.mjs";

await init();

const tableOf = (content) => (typeof content === "string" ? readTable(content) : Table.fromColumns(content));
const ask = async (content, statistic, more) => estimate(await tableOf(content), { statistic, seed: 1, ...more });
const of = (type, column = "y", more) => ({ type, column, ...more });
const codes = (notices) => notices.map(({ code }) => code);
const widthOf = ({ terms }) => terms.at(-1).high - terms.at(-1).low;
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const assertNear = (found, wanted, within = 1e-6) =>
  assert.ok(Math.abs(found - wanted) <= within, `${found} is not ${wanted}`);

const SLOPE = { type: "coefficients", target: "y", features: ["a"] };
const STUDIES = [
  ["a mean", made.line(), of("mean"), {}, "studentized"],
  ["a mean of a few", { y: [2, 4, 5, 9] }, of("mean"), {}, "jackknife"],
  ["a mean of a few that are mostly equal", { y: times(12, (i) => (i % 4 ? 0 : i + 5)) }, of("mean"), {}, "jackknife"],
  ["a mean of 0s and 1s", { y: times(30, (i) => Number(i % 7 === 0)) }, of("mean"), {}, "binomial"],
  ["an SD", made.line(), of("sd"), {}, "studentized"],
  ["a quantile", made.line(), of("quantile", "y", { p: 0.8 }), {}, "order-statistics"],
  ["a correlation", made.line(), { type: "correlation", x: "a", y: "y" }, {}, "jackknife"],
  ["a slope", made.line(), SLOPE, {}, "sandwich"],
  ["an odds ratio", made.trial, { type: "coefficients", target: "outcome", features: ["rx"] }, {}, "wald"],
  ["a prediction", made.line(), { ...SLOPE, type: "prediction", degree: 2 }, {}, "sandwich"],
  ["a series' mean", made.walk(), of("mean"), {}, "jackknife"],
  ["subjects' median", made.pigs(), of("median"), {}, "order-statistics"],
  ["a weighted share", made.survey(), of("proportion", "votes", { value: "yes" }), { weights: "weight" }, "binomial"],
  ["a difference", made.pigs(), of("difference", "y", { by: "diet" }), {}, "permutation"],
];

for (const [name, content, statistic, more, method] of STUDIES) {
  test(`${name} gets the ${method} interval, a p-value that agrees with it, and a plan that repeats it`, async () => {
    const table = await tableOf(content);
    const answer = estimate(table, { statistic, seed: 1, ...more });
    const { value, low, high, ...term } = answer.terms.at(-1);
    assert.equal(term.method, method);
    assert.ok(low < value && value < high && term.replicates.length >= 1000, answer.summary);
    assert.deepEqual(estimate(table, JSON.parse(JSON.stringify(answer.plan))).terms, answer.terms);
    const step = 1e-6 * (high - low);
    const p = (against) => estimate(table, { ...answer.plan, against }).terms.at(-1).p;
    assert.deepEqual(
      [low - step, low + step, high - step, high + step].map((own) => p(own) <= 0.05),
      [true, false, false, true],
    );
    assert.ok(widthOf(estimate(table, { ...answer.plan, level: 0.8 })) < high - low);
  });
}

test("units that another copy of the job computed give the same bits", async () => {
  const [table, request] = [await readTable(made.operators()), { statistic: of("mean"), seed: 2 }];
  const [main, helper] = [new Job("estimate", table, request), new Job("estimate", table, request)];
  main.absorb(helper.compute(0, main.units));
  assert.deepEqual(main.result(), estimate(table, request));
});

test("no event in 30 rows is no certainty, and a misspelt value is refused", async () => {
  for (const [cell, value] of [
    [0, 1],
    ["no", "yes"],
  ]) {
    const [{ low, high }] = (await ask({ y: times(30, () => cell) }, of("proportion", "y", { value }))).terms;
    assert.equal(low, 0);
    assertNear(high, 1 - 0.025 ** (1 / 30));
  }
  await assert.rejects(ask(made.trial, of("proportion", "outcome", { value: "Yes" })), { reason: "value-never-held" });
});

test("an end that the rows cannot support is null, however many resamples are drawn", async () => {
  const upTo = (rows) => ({ y: times(rows, (i) => ((i * 7) % rows) + 1) });
  const { terms, warnings, summary } = await ask(upTo(15), of("quantile", "y", { p: 0.9 }), { repeats: 20_000 });
  assert.deepEqual([terms[0].low, terms[0].high, codes(warnings)], [11, null, ["few-rows"]]);
  assert.match(summary, /from 11\S* up/);
  // With 30 rows the greatest value misses 4.2% of the time, which leaves 0.8% to the other end.
  const [borrowing] = (await ask(upTo(30), of("quantile", "y", { p: 0.9 }))).terms;
  assert.deepEqual([borrowing.low, borrowing.high], [22, 30]);
  const [constant] = (await ask({ y: [3, 3, 3, 3] }, of("mean"))).terms;
  assert.deepEqual([constant.value, constant.low, constant.high], [3, null, null]);
});

test("rows that cannot show a spread give no end", async () => {
  const sparse = await ask({ y: times(30, (i) => (i % 15 ? 0 : i + 5)) }, of("mean"));
  assert.deepEqual([sparse.terms[0].high, codes(sparse.warnings).includes("few-rows")], [null, true]);
  const [sd] = (await ask({ y: times(20, (i) => 1.1 + 2.2 * (i % 2)) }, of("sd"), { series: false })).terms;
  assert.deepEqual([sd.low, sd.high], [null, null]);
});

test("odds ratios that could not be fitted are not reported as no effect", async () => {
  const rows = { a: times(20, (i) => (i * 7) % 20), b: times(20, (i) => i % 3) };
  const statistic = { type: "coefficients", target: "y", features: ["a", "b"] };
  const { headline, warnings } = await ask({ ...rows, y: rows.a.map((a) => Number(a > 9)) }, statistic);
  assert.match(headline, /no interval can be worked out for any of the 2 odds ratios/);
  assert.deepEqual(codes(warnings), ["separation"]);
});

test("a tied median has an interval of no length, which is explained", async () => {
  const { terms, summary, warnings } = await ask({ y: times(60, (i) => [28, 28, 27, 28, 30][i % 5]) }, of("median"));
  assert.deepEqual([terms[0].low, terms[0].high, warnings], [28, 28, []]);
  assert.match(summary, /Both ends are the same/);
});

test("a term that rests on one row has no interval, nor have those that are measured against it", async () => {
  const sites = (lone) => ({
    site: times(41, (i) => (i === 7 ? lone : "mn"[i % 2])),
    y: times(41, (i) => (i * i) % 11),
  });
  const open = async (lone, references) => {
    const { terms } = await ask(sites(lone), { type: "coefficients", target: "y", features: ["site"], references });
    return terms.filter(({ low }) => low === null).map(({ name }) => name);
  };
  assert.deepEqual(await open("z"), ["site: z"]);
  assert.deepEqual(await open("a"), ["intercept", "site: m", "site: n"]);
  assert.deepEqual(await open("a", { site: "n" }), ["site: a"]);
});

test("subjects, a series and copies widen the interval, until the request denies them", async () => {
  const [head, ...rows] = made.line().trim().split("\n");
  const fourfold = [head, ...rows, ...rows, ...rows, ...rows].join("\n");
  for (const [content, code] of [
    [made.pigs(), "repeated-measures"],
    [made.walk(), "time-order"],
    [fourfold, "copied-rows"],
  ]) {
    const answer = await ask(content, of("mean"));
    assert.deepEqual(codes(answer.decisions), [code]);
    const denied = await ask(content, of("mean"), answer.decisions[0].changes);
    assert.ok(widthOf(answer) > 1.8 * widthOf(denied), code);
    assert.deepEqual(codes(denied.warnings), [code]);
    assert.deepEqual((await ask(content, of("mean"), denied.warnings[0].changes)).terms, answer.terms);
  }
});

test("a few labels that may be subjects raise a question, with the other answer", async () => {
  const { questions, decisions } = await ask(made.operators(), of("mean"));
  assert.deepEqual([codes(questions), decisions], [["new-group"], []]);
  const [{ low, high }] = (await ask(made.operators(), of("mean"), questions[0].changes)).terms;
  assert.deepEqual([questions[0].estimate.low, questions[0].estimate.high], [low, high]);
});

test("counts are cases, and unused weights or censoring stand in the headline", async () => {
  const counted = await ask(made.voyage, of("proportion", "Survived", { value: "Yes" }));
  assertNear(counted.terms[0].value, 711 / 2201);
  assert.equal(counted.rows, 2201);
  const rural = of("proportion", "area", { value: "rural" });
  const unweighted = await ask(made.survey(), rural);
  assert.match(unweighted.headline, /50\.0%.*not weighted by "weight"/);
  assertNear((await ask(made.survey(), rural, unweighted.warnings[0].changes)).terms[0].value, 0.2);
  const followed = { time: times(40, (i) => (i * 17) % 41), status: times(40, (i) => i % 2) };
  assert.match((await ask(followed, of("median", "time"))).headline, /cut short where "status"/);
});

test("a mean of sorted dates is a date, and no series", async () => {
  const { headline, decisions } = await ask(
    made.table("admitted", 31, (i) => `2024-01-${String(i + 1).padStart(2, "0")}`),
    of("mean", "admitted"),
  );
  assert.match(headline, /is 2024-01-16 \(95% interval 2024-01-1\d to 2024-01-\d\d\)/);
  assert.deepEqual(decisions, []);
});

test("of two numbers as classes, 10 comes after 9", async () => {
  const rows = { a: times(40, (i) => i % 8), y: times(40, (i) => ((i % 8) + (i % 5) > 5 ? 10 : 9)) };
  for (const y of [rows.y, rows.y.map(String)]) {
    const { event, terms } = await ask({ ...rows, y }, SLOPE);
    assert.deepEqual([event, terms[1].low > 0], ["10", true]);
  }
});

test("the plain bootstrap takes a degree, references and a point too", async () => {
  for (const target of ["y", "high"]) {
    const draw = made.normals(2);
    const a = times(80, draw);
    const y = a.map((value) => value * value + draw());
    const table = Table.fromColumns({ a, y, kind: times(80, (i) => "pqr"[i % 3]), high: y.map((value) => value > 1) });
    const formula = { target, features: ["a", "kind"], degree: 2, references: { kind: "q" } };
    for (const statistic of [
      { type: "coefficients", ...formula },
      { type: "prediction", ...formula, at: { a: 0.5, kind: "r" } },
    ]) {
      const [plain, decided] = [bootstrap(table, { statistic, repeats: 400, seed: 1 }), estimate(table, { statistic })];
      assert.deepEqual(
        plain.terms.map(({ name }) => name),
        decided.terms.map(({ name }) => name),
      );
      plain.terms.forEach((term, i) => assertNear(term.estimate, decided.terms[i].value));
      assertNear(plain.terms.at(-1).jackknifeSe / decided.terms.at(-1).se, 1, 0.35);
    }
  }
});

test("a statistic of your own gets an interval near the one for its formula", async () => {
  const table = await readTable(made.line());
  const y = table.column("y");
  const own = estimate(table, {
    statistic: (rows) => rows.reduce((sum, row) => sum + y[row], 0) / rows.length,
    seed: 1,
  });
  assertNear(widthOf(own) / widthOf(estimate(table, { statistic: of("mean"), seed: 1 })), 1, 0.05);
});

test("a request that cannot be met is refused by its field", async () => {
  const point = { ...SLOPE, type: "prediction" };
  for (const [statistic, more, path] of [
    [of("median"), { weights: "y" }, "weights"],
    [of("mean"), { weights: "a" }, "weights"],
    [of("mean"), { method: "fisher" }, "method"],
    [of("mean"), { level: 95 }, "level"],
    [of("mean"), { groups: "c" }, "groups"],
    [{ ...SLOPE, degree: 0 }, {}, "statistic.degree"],
    [{ ...SLOPE, references: { a: 1 } }, {}, "statistic.references"],
    [{ ...point, at: { b: 1 } }, {}, "statistic.at"],
    [{ ...point, at: { a: "high" } }, {}, "statistic.at"],
  ])
    await assert.rejects(ask(made.line(), statistic, more), { path });
});
