/** What the workbench says of rows, time and refusals. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { COMPARISON, askQuestion, load, resultOf, rowsOf, table, textOf, valueOf, visits } from "./bench.mjs";
import { choose, near, openLesson, saved, savedFigure, settled, stat, violations } from "./harness.mjs";

const ENGINE_WORDS = /scheme\.|statistic\.|\brng\b|raise repeats|lambda|\btuned\b|\b(test|df) is\b/;

/** A later setting overrules an earlier one. */
const query = (settings) => `data=own&${new URLSearchParams({ ...COMPARISON, horizon: 0 })}&${settings}`;

async function open(t, content, settings = "", status = "ready") {
  const page = await openLesson(t, `workbench?file=t.csv&${query(settings)}`);
  await load(page, "t.csv", content, status);
  assert.doesNotMatch(await textOf(page), ENGINE_WORDS);
  return page;
}

const nestedOf = async (page) =>
  (await resultOf(page)).calls.find(({ request }) => request.models?.[0].type === "tuned");
const yearly = (years, each) =>
  table("year,x,y", years * each, (i) => `${2019 + (i % years)},${(i * 7) % 13},${2 * ((i * 7) % 13) + ((i * 5) % 7)}`);

test("left-out rows are listed by their lines, and the downloads join back to the file", async (t) => {
  const row = (i) => `${i === 2 ? "" : (i * 7) % 13},${i === 9 ? "NA" : 100 + ((i * 17) % 40)}${i === 5 ? "\n" : ""}`;
  const content = table("x,y", 40, row);
  const lines = ["", ...content.split("\n")];
  const page = await open(t, content, "deep=off");
  await page.getByText(/2 of 40 rows were left out.*lines 4, 12\./).click();
  assert.deepEqual(await page.locator(".left-out td").allInnerTexts(), ["4", "no value in x", "12", "no value in y"]);
  assert.deepEqual(await violations(page), []);
  const predictions = rowsOf(await savedFigure(page, "CSV", "Held-out"));
  assert.equal(predictions.length, 38);
  for (const { line, actual } of predictions) assert.equal(lines[line].split(",")[1], actual);
  const labels = await page.locator('svg[aria-label^="The splits"] text').allTextContents();
  assert.ok(
    ["line", "20", "40"].every((label) => labels.includes(label)),
    labels.join(),
  );
  const folds = rowsOf(await savedFigure(page, "CSV", "The splits"));
  assert.deepEqual(
    folds.map(({ line }) => line),
    predictions.map(({ line }) => line),
  );
  await askQuestion(page, "bootstrap");
  assert.match(await textOf(page), /1 of 40 rows was left out.*line 12\./);
});

test("with thousands left out, some by balancing, every line is in one CSV or the other", async (t) => {
  const content = table("x,y", 4000, (i) => `${i % 3 === 0 ? "" : (i * 7) % 13},${i % 5 === 0 ? "ill" : "well"}`);
  const lines = ["", ...content.split("\n")];
  const page = await open(t, content, "deep=off&balance=true&models=%5B%22lda%22%5D");
  await page.locator(".left-out summary").click();
  const leftOut = rowsOf(await saved(page, "Download the list"));
  const used = rowsOf(await savedFigure(page, "CSV", "Held-out"));
  assert.deepEqual([new Set([...leftOut, ...used].map(({ line }) => line)).size, used.length], [4000, 2 * 533]);
  assert.equal(leftOut.length, 4000 - used.length);
  for (const { line, actual } of used) assert.equal(lines[line].split(",")[1], actual);
  for (const { line, "why it was left out": why } of leftOut)
    assert.equal(why, lines[line].startsWith(",") ? "no value in x" : "not drawn by Balance classes");
});

test("a scheme says when it does not use Groups or Time, and when it uses the file's order", async (t) => {
  const page = await open(t, visits, "deep=off&groups=patient&scheme=rollingOrigin");
  assert.match(await textOf(page), /using the file's order as time/);
  await choose(page, "time", "x");
  assert.doesNotMatch(await textOf(page), /file's order/);
  await choose(page, "scheme", "custom");
  await choose(page, "folds", "z");
  assert.match(await textOf(page), /Fold column does not use Groups.*does not use Time/s);
  await choose(page, "scheme", "kfold");
  assert.doesNotMatch(await textOf(page), /does not use Groups/);
});

test("five years get three origins, and a nested estimate that always chooses on the past", async (t) => {
  const page = await open(t, yearly(5, 30), "scheme=rollingOrigin&time=year");
  assert.match(await textOf(page), /only 3 of the 10 folds/);
  const { request, result } = await nestedOf(page);
  const { method, k, time } = request.models[0].scheme;
  assert.deepEqual([method, k, time], ["rollingOrigin", 1, "year"]);
  const { candidates } = (await resultOf(page)).calls.find(({ call }) => call === "crossValidate").result;
  const errorOf = ({ model }, i) => candidates.find((each) => isDeepStrictEqual(each.model, model)).foldErrors[i];
  const [first, second, third] = result.candidates[0].choices.map(errorOf);
  near(await stat(page, "Nested estimate"), (first + second + third) / 3, 0.001);
  assert.deepEqual(
    result.warnings.filter(({ code }) => /^inner|failed/.test(code)),
    [],
  );
});

test("a nested estimate in time covers every split, and too few times are refused", async (t) => {
  const page = await open(t, yearly(60, 2), "scheme=rollingOrigin&time=year");
  assert.equal((await nestedOf(page)).result.testSizes.length, 10);
  await load(page, "t.csv", yearly(5, 1));
  assert.equal((await nestedOf(page)).result.testSizes.length, 3);
  await load(page, "t.csv", yearly(2, 30), "error");
  assert.match(await page.getByRole("alert").innerText(), /three different times.*Choose another column under Time/);
});

test("the nested estimate keeps groups whole under every scheme, however few they are", async (t) => {
  const page = await open(t, yearly(4, 12), "groups=year&folds=year&splits=5&models=%5B%22linear%22%5D");
  for (const scheme of ["kfold", "holdout", "monteCarlo", "loo", "bootstrap", "custom"]) {
    await choose(page, "scheme", scheme);
    const { request, result } = await nestedOf(page);
    assert.equal(request.models[0].scheme?.groups ?? request.scheme.groups ?? request.scheme.column, "year", scheme);
    assert.ok(!result.warnings.some(({ code }) => code.startsWith("inner")), scheme);
    assert.doesNotMatch(await textOf(page), ENGINE_WORDS);
  }
  await load(page, "t.csv", yearly(2, 12));
  assert.match(await textOf(page), /no nested estimate.*too few rows, groups or times/);
});

test("Proportion offers every value of its column", async (t) => {
  const content = table("kind,serial", 12_000, (i) => `${i < 11_880 ? `k${i % 300}` : "late"},${i * 2}`);
  const page = await open(t, content, "task=bootstrap&statistic=proportion&target=kind&resamples=200");
  assert.equal(await page.locator("#value option").count(), 301);
  await choose(page, "value", "late");
  near((await resultOf(page)).estimate.value, 0.01, 1e-12);
  await choose(page, "target", "serial");
  for (const typed of ["23998", "7"]) {
    await page.locator("#value").fill(typed);
    await page.locator("#value").press("Enter");
    await settled(page);
    assert.equal(await valueOf(page, "value"), "23998");
  }
  assert.match(await page.locator(".answer").innerText(), /"serial" is "23998" is 0.008/);
});

test("refusals and warnings name the controls", async (t) => {
  const tiny = table("g,x,y", 8, (i) => `a,${i % 3},${i * i}`);
  const page = await open(t, tiny);
  for (const [settings, status, message] of [
    ["scheme=holdout&test=5", "error", /Move Held out/],
    ["groups=g", "error", /the same "g". Choose another column under Groups/],
    ["scheme=loo&groups=g", "error", /the same "g". Choose another column under Groups/],
    ["scheme=custom&folds=g", "error", /the same "g". Choose another column under Fold labels/],
    ["rng=r&groups=x", "error", /Set Random stream to Default/],
    ["rng=r&strata=y", "error", /Set Random stream to Default/],
    ["task=bootstrap&statistic=difference&other=x", "error", /two values of "x". Choose another column under By/],
    ["task=bootstrap&resamples=200&level=99", "ready", /Raise Resamples, B/],
    ["groups=x", "ready", /allows only 3 of the 10 folds/],
    ["reading=%7B%22types%22%3A%7B%22w%22%3A%22number%22%7D%7D", "error", /Choose a file/],
  ]) {
    await page.goto(`${page.url().split("?")[0]}?${query(settings)}`);
    await settled(page, status);
    assert.match(await textOf(page), message);
    assert.doesNotMatch(await textOf(page), ENGINE_WORDS);
  }
});

test("a stored link with numbered groups keeps its nested estimate", async (t) => {
  const models = encodeURIComponent(JSON.stringify(["baseline", "linear", "ridge", "knn", "tree"]));
  const link = `workbench?v=2&target=mpg&groups=year&strata=mpg&scheme=kfold&k=10&repeats=1&show=comparison&models=${models}`;
  assert.equal(await stat(await openLesson(t, link), "Nested estimate"), 16.71);
});

test("a request past a limit gets advice in the controls' names", async (t) => {
  const content = table("town,x,y", 5000, (i) => `t${i % 1200},${(i * 7) % 13},${(i * 5) % 17}`);
  const page = await open(t, content, "deep=off&models=%5B%22linear%22%5D");
  for (const [settings, advice] of [
    ["target=town", /compute\. Choose another Target than "town" \(1,200 categories\)\./],
    ["strata=town", /compute\. Choose other Strata than "town" \(1,200 categories\)\./],
    ["with=%5B%22town%22%5D", /Untick "town" \(1,200 categories\) under Features/],
    ["models=%5B%22kernelRidge%22%5D", /Untick Kernel ridge, or use a table with fewer rows/],
  ]) {
    await page.goto(`${page.url().split("?")[0]}?${query(settings)}`);
    await page.getByRole("alert").getByText(advice).waitFor();
    assert.match(await page.locator(".limit").textContent(), /but the limit is \d/);
  }
});

test("a cell that is too large is not taken for too large a request", async (t) => {
  const content = table("x,y", 30, (i) => `${(i * 7) % 13},${i === 4 ? "1e200" : i % 5}`);
  const page = await open(t, content, "deep=off", "error");
  assert.match(await page.getByRole("alert").innerText(), /^Column "y" holds .* on line 6.*rescale it/);
});

test("where training sets differ in size, the number shown says whose it is", async (t) => {
  const page = await open(t, yearly(5, 30), "scheme=rollingOrigin&time=year&deep=off");
  assert.equal(await page.locator('.stats div:has(dt:text-is("Training rows")) dd').innerText(), "60 in split 1");
});
