/** The answer on the page, new rows and the report. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { line, normals, operators, rareEvents, trial, walk } from "../tables.mjs";
import { QUESTIONS, askQuestion, click, load, resultOf, rowsOf, table } from "./bench.mjs";
import { below, clippedLabels, onDisk, openLesson, saved, settled, site, violations, visit } from "./harness.mjs";

const QUICK = "repeats=1&models=%5B%22linear%22%2C%22penalized%22%5D";

async function open(t, content, settings = QUICK, options = {}) {
  const page = await openLesson(t, `workbench?v=3&data=own&${settings}`, options);
  await load(page, "t.csv", content);
  return page;
}

async function give(page, content) {
  await page
    .locator(".new-rows input")
    .setInputFiles({ name: "new.csv", mimeType: "text/csv", buffer: Buffer.from(content) });
  await settled(page);
}

async function fileFrom(page, content) {
  const [download] = await Promise.all([page.waitForEvent("download"), give(page, content)]);
  return readFileSync(await download.path());
}

const predicted = async (page, content) => rowsOf(await fileFrom(page, content));

const shareHeld = (rows) =>
  rows.filter((row) => +row["95% low"] <= +row.y && +row.y <= +row["95% high"]).length / rows.length;

test("it opens on a few choices, and each question works by keyboard at 375 px", async (t) => {
  const page = await open(t, rareEvents(), QUICK, { viewport: { width: 375, height: 700 }, colorScheme: "dark" });
  below(await page.locator(".choices :is(select, input:not([type=checkbox])):visible").count(), 4);
  const { estimate, warnings } = await resultOf(page);
  assert.deepEqual(Object.keys(estimate), ["metric", "value", "low", "high", "rows"]);
  assert.deepEqual(
    warnings.map(({ code }) => code),
    ["two-values", "rare-class"],
  );
  for (const key of ["End", "ArrowLeft"]) await page.locator("#threshold").press(key);
  await page.getByText("98% or more catches 0 of").waitFor();

  await load(page, "trial.csv", trial);
  await page.getByRole("radio", { name: QUESTIONS.models }).focus();
  for (const words of [/AUC/, /interval/, /27 of 295/]) {
    if (words.source === "interval")
      await page
        .locator("resample-lab")
        .evaluate((lab) => (lab.settings = { ...lab.settings, statistic: "coefficients" }));
    if (words.source !== "AUC") await page.keyboard.press("ArrowRight");
    await settled(page);
    assert.match(await page.locator(".answer").innerText(), words);
    assert.deepEqual([...(await violations(page)), ...(await clippedLabels(page))], []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  }
});

test("a question stands by the headline, and one press answers it", async (t) => {
  const page = await open(t, operators(), QUICK, { viewport: { width: 375, height: 700 } });
  const before = await resultOf(page);
  assert.equal(before.warnings[0].code, "new-group");
  assert.deepEqual([...(await violations(page)), ...(await clippedLabels(page))], []);
  await click(page, 'A new "operator"');
  const { answer, estimate, warnings } = await resultOf(page);
  assert.match(answer, /^For a new "operator"/);
  below(3 * before.estimate.value, estimate.value);
  assert.ok(warnings.every(({ code }) => code !== "new-group"));
});

test("new rows come back with their own cells, a prediction and an interval that holds", async (t) => {
  const page = await open(t, line(1, 300));
  const rows = await predicted(page, line(2, 1000));
  assert.deepEqual(rows.columns.slice(0, 6), ["a", "b", "y", "predicted y", "95% low", "95% high"]);
  below(Math.abs(shareHeld(rows) - 0.95), 0.03);
  const odd = await predicted(page, "note,b,day,a\n=1+1,0,2024-03-31,-1\nplain,0,2024-04-01,\n");
  assert.deepEqual([odd[0].note, odd[0].day, odd[0].a, odd[1].a], ["'=1+1", "2024-03-31", "-1", ""]);
  below(Math.abs(odd[0]["predicted y"] - 70), 3);
  assert.deepEqual([odd[1]["95% low"], odd[1]["prediction note"], odd[0]["prediction note"]], ["", "filled in: a", ""]);
  const german = String(await fileFrom(page, "a;b;share\n-1,5;0,25;45%\n"));
  assert.match(german, /\n-1,5;0,25;45%;\d+,\d+;/);
  assert.equal((await resultOf(page)).estimate.rows, 300);
});

test("new rows are read as the table was, even gzipped, and their cells come back as they were", async (t) => {
  const km = table("km;y", 40, (i) => [`1.${100 + ((i * 37) % 40) * 20};${110 + ((i * 37) % 40) * 2 + (i % 2)},5`]);
  const page = await open(t, km, "repeats=1&models=%5B%22linear%22%5D");
  const file = String(await fileFrom(page, gzipSync("km;note\n1.200;-.5\n1.300;NA\n")));
  assert.match(file, /\n1\.200;-\.5;12[01][,.]\d+;.*\n1\.300;NA;13[01][,.]/s);
});

test("a column that is added on the page is made for new rows too", async (t) => {
  const draw = normals(1);
  const row = (logarithm, z) => [Math.exp(logarithm), z, 10 * logarithm + 9 * z + draw() / 100];
  const page = await open(
    t,
    table("x,z,y", 60, () => row(draw(), draw())),
  );
  await page.getByText("Add a column from a formula").click();
  await page.locator("#formula").fill("lx = log(x)");
  await page.locator("#formula").press("Enter");
  await page.getByRole("checkbox", { name: "lx" }).waitFor();
  await settled(page);
  const [added] = await predicted(page, "x,z\n2.5,0\n");
  below(Math.abs(added["predicted y"] - 10 * Math.log(2.5)), 0.05);
});

test("a missing column and an unseen level are named", async (t) => {
  const draw = normals(1);
  const page = await open(
    t,
    table("x,site,y", 80, (i) => [draw(), ["north", "south"][i % 2], draw() + 2 * (i % 2) > 1 ? "yes" : "no"]),
  );
  await give(page, "x,place\n1,north\n");
  assert.match(await page.locator(".new-rows").innerText(), /new.csv has no column "site"/);
  const rows = await predicted(page, "site,x\nnorth,0\nsouth,0\neast,0\n");
  assert.match(await page.locator(".new-rows").innerText(), /"site" holds "east"/);
  assert.deepEqual(
    rows.slice(0, 2).map((row) => row["predicted y"]),
    ["no", "yes"],
  );
  below(+rows[0]["probability of yes"], +rows[1]["probability of yes"]);
});

test("a series gets the interval of a forecast, and not that of shuffled rows", async (t) => {
  const page = await open(t, walk(), "models=%5B%22knn%22%5D");
  const rows = await predicted(
    page,
    table("month,x", 8, (i) => [`2012-0${8 - i}-01`, 0]),
  );
  below(3 * (await resultOf(page)).estimate.value, rows[1]["95% high"] - rows[1]["95% low"]);
  assert.deepEqual([rows[0]["95% low"], rows[0]["prediction note"]], ["", "further ahead than was tested"]);
});

test("the report of each question is whole, holds no row, and keeps names as text", async (t) => {
  const draw = normals(1);
  const name = "<img src=x onerror=alert(1)>";
  const content = table(`who,${name},arm,y`, 60, (i) => [
    `secret-${i}`,
    draw(),
    "ab"[i % 2],
    i === 3 ? "secret-word" : i === 5 ? 2.71828 : draw(),
  ]);
  const page = await open(t, content, `${QUICK}&seed=77`, { colorScheme: "dark" });
  for (const task of Object.keys(QUESTIONS)) {
    await askQuestion(page, task);
    const file = await saved(page, "Download report");
    const report = await visit(t, onDisk(t, file), { offline: true });
    const text = await report.locator("main").innerText();
    for (const part of [
      await page.locator(".lead").innerText(),
      "1 of 60 rows was left out",
      "Methods",
      "Caveats",
      "Seed 77",
    ])
      assert.ok(text.includes(part), `${task}: ${part}`);
    assert.match(text, /version \d+\.\d+/);
    assert.equal(text.includes(name), task === "models");
    assert.doesNotMatch(String(file), /secret-|2\.71828|Predicted against actual/);
    assert.equal(await report.locator("img, script").count(), 0);
    assert.equal(await report.locator("figure > svg > rect").first().getAttribute("fill"), "rgb(255, 255, 255)");
    assert.deepEqual(await violations(report), []);
  }
});

test("Cancel stops the work, blames nothing on the table, and can be undone", async (t) => {
  const page = await visit(t, `${site}index.html#workbench`);
  await page.getByText("This is not yet the answer").waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await settled(page, "error");
  assert.match((await resultOf(page)).answer, /^When it was stopped.*not yet the answer.*were not tried/);
  await page.getByRole("button", { name: "Run again" }).click();
  await page.getByText("typically off by").waitFor();
});
