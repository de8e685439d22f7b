/** The comparison of every estimate of error, and what all questions share. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, { crossValidate, readTable } from "resample-lab";
import { COMPARISON, askQuestion, click, load, resultOf, set } from "./bench.mjs";
import { choose, near, openLesson, press, saved, savedFigure, settled, stat } from "./harness.mjs";

const carseats = readFileSync(new URL("../../data/Carseats.csv", import.meta.url), "utf8");

/** The quickest page from which to open a file. */
const openBench = (t) => openLesson(t, "workbench?data=Portfolio&task=bootstrap");
const query = (settings) => new URLSearchParams({ ...COMPARISON, ...settings });

/** Opens a file, and compares every estimate of error on it. */
async function compare(page, name, content, settings) {
  await load(page, name, content);
  await set(page, { ...COMPARISON, task: "models", ...settings });
}

test("a picked file gets the package's own numbers, and nothing leaves the page", async (t) => {
  const page = await openBench(t);
  const requests = [];
  page.on("request", (request) => /^https?:/.test(request.url()) && requests.push(request.url()));
  await compare(page, "seats.csv", carseats.replaceAll(",", ";").replaceAll(".", ","), { target: "Sales" });
  const { request, result } = (await resultOf(page)).calls.find(({ call }) => call === "crossValidate");
  await init();
  assert.deepEqual(result, crossValidate(await readTable(carseats), request));
  assert.deepEqual(request.scheme, { method: "kfold", k: 10, repeats: 1 });
  near(await stat(page, "Nested estimate"), 1.08, 0.1);
  assert.equal(await page.locator("figure").count(), 6);
  assert.deepEqual(requests, []);
});

test("every scheme and statistic gives a result", async (t) => {
  const page = await openLesson(
    t,
    `workbench?${query({ data: "Carseats", target: "US", deep: "off", models: '["lda"]', loss: "misclassification" })}`,
  );
  for (const scheme of ["holdout", "monteCarlo", "loo", "bootstrap", "rollingOrigin", "custom"]) {
    await choose(page, "scheme", scheme);
    near(await stat(page, "Best held-out error"), 0.15, 0.07);
  }
  await askQuestion(page, "bootstrap");
  await choose(page, "target", "Sales");
  const expected = { mean: 7.496, median: 7.49, quantile: 11.3, sd: 2.824, difference: 0.09541, correlation: 0.06408 };
  for (const [statistic, estimate] of Object.entries(expected)) {
    await choose(page, "statistic", statistic);
    near((await resultOf(page)).estimate.value, estimate, 0.001);
  }
  await choose(page, "statistic", "proportion");
  await choose(page, "target", "US");
  assert.equal(await stat(page, "Estimate"), 35.5);
  await choose(page, "statistic", "coefficients");
  await choose(page, "target", "Sales");
  assert.equal(await page.locator(".findings tbody tr").count(), 15);
});

test("pasted and dropped cells are read, and a type can be corrected", async (t) => {
  const page = await openBench(t);
  const cells = `x\ty\n${Array.from({ length: 40 }, (_, i) => `${i === 3 ? "NA" : (i * 7) % 11}\t${i % 2}`).join("\n")}`;
  await page.getByLabel("Paste cells here").evaluate((box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, cells);
  await settled(page);
  await set(page, { ...COMPARISON, task: "models" });
  assert.equal(await stat(page, "Rows used"), 39);
  await page.getByText("Check how it was read").click();
  await page.getByText("1 missing").waitFor();
  await page.getByLabel("Type of y").selectOption("category");
  await settled(page);
  assert.equal(await page.locator("#loss").inputValue(), "log");
  await page.locator(".lesson").evaluate((lesson, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.csv"));
    lesson.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, carseats);
  await settled(page);
  assert.equal(await stat(page, "Rows used"), 400);
});

test("a failed load keeps the table and the settings", async (t) => {
  const page = await openBench(t);
  await compare(page, "seats.csv", carseats, { models: ["lda"] });
  await press(page, "k", "Home");
  const before = await resultOf(page);
  for (const [name, content, message] of [
    ["ragged.csv", "a,b\n1,2\n3,4\n5,6,7\n", /Line 4/],
    ["other.json", "{}", /not a saved analysis/],
    ["later.json", '{"format":"resample-lab-analysis","version":99}', /version 99/],
  ]) {
    await load(page, name, content);
    assert.match((await page.getByRole("alert").allInnerTexts()).join(), message);
    assert.deepEqual(await resultOf(page), before);
  }
});

test("it warns of an identifier, a copy of the target and a rare class", async (t) => {
  const page = await openBench(t);
  const row = (_, i) => `${i + 1},${(i * 7) % 13},${Number(i % 20 === 0)},${i % 20 === 0 ? "ill" : "well"}`;
  await compare(page, "trial.csv", `id,x,flag,outcome\n${Array.from({ length: 100 }, row).join("\n")}`);
  assert.match(await page.locator(".notices").innerText(), /"ill" has only 5.*"id" looks like.*"flag" is all but/s);
  assert.deepEqual((await resultOf(page)).calls.find(({ call }) => call === "crossValidate").request.features, ["x"]);
});

test("an analysis saves with its data and opens again", async (t) => {
  const page = await openBench(t);
  await compare(page, "seats.csv", carseats, { models: ["lda"] });
  await page.getByLabel("Balance classes").check();
  await press(page, "k", "Home");
  const [file, before] = [await saved(page, "Save analysis"), await resultOf(page)];
  const again = await openBench(t);
  await load(again, "analysis.json", file);
  assert.equal(await stat(again, "Rows used"), 284);
  assert.deepEqual(await resultOf(again), before);
});

test("a saved analysis keeps its corrections to how the file is read", async (t) => {
  const page = await openBench(t);
  const file = { name: "waits.csv", options: { missing: ["-9"] }, base64: btoa("wait\n1\n2\n-9\n9\n") };
  await load(
    page,
    "old.json",
    JSON.stringify({ format: "resample-lab-analysis", version: 1, settings: { task: "bootstrap" }, file }),
  );
  assert.equal(await stat(page, "Estimate"), 4);
});

test("markup and formulas in a table stay text", async (t) => {
  const page = await openBench(t);
  const levels = ["=1+1", '"<b>""\\</b>"'];
  const rows = Array.from({ length: 40 }, (_, i) => `${(i * 7) % 11},${levels[i % 2]}`);
  await compare(page, "odd.csv", `<img src=x onerror=alert(1)>,</script><!--\n${rows.join("\n")}`);
  await page.getByText("Check how it was read").click();
  assert.equal(await page.locator("resample-lab img").count(), 0);
  assert.equal(await page.locator("th").nth(1).innerText(), "<img src=x onerror=alert(1)>");
  assert.match(String(await savedFigure(page, "CSV", "Held-out")), /\n2,'=1\+1,/);
  const svg = String(await savedFigure(page, "SVG", "Held-out"));
  const text = await page.evaluate(
    (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent,
    svg,
  );
  assert.ok(text.includes('<b>"\\</b>'), text);
});

test("when a worker dies the page says so and carries on", async (t) => {
  const page = await openLesson(
    t,
    `workbench?${query({ data: "OJ", deep: "off", models: '["lda"]', loss: "misclassification" })}`,
  );
  for (const worker of page.workers()) await worker.evaluate(() => (self.onmessage = () => Reflect.get(null, "crash")));
  await page.locator("#k").press("Home");
  await settled(page, "error");
  assert.match(await page.getByRole("alert").innerText(), /The engine stopped unexpectedly/);
  // Each broken worker dies once.
  while ((await page.locator("resample-lab:not([status=busy])").getAttribute("status")) === "error") {
    await page.getByRole("button", { name: "Run again" }).click();
  }
  near(await stat(page, "Best held-out error"), 0.17, 0.03);
});

test("grouped rows get a hint, and grouping them takes the false skill away", async (t) => {
  const page = await openBench(t);
  const row = (_, i) => `p${i % 20},${(i * 7) % 13},${(((i % 20) * 37) % 41) + (i % 3) / 10}`;
  await compare(page, "visits.csv", `patient,x,y\n${Array.from({ length: 120 }, row).join("\n")}`, {
    with: ["patient"],
  });
  await page.getByText('Rows with the same "patient" are alike').waitFor();
  near(await stat(page, "Best held-out error"), 0, 1);
  await choose(page, "groups", "patient");
  assert.match(await page.locator(".answer").innerText(), /^No model/);
});

test("a table with fewer rows than folds still gets a result", async (t) => {
  const page = await openBench(t);
  await compare(page, "tiny.csv", "x,y\n1,2.1\n2,3.9\n3,6.2\n4,8\n5,9.7\n6,12.3\n7,14\n8,16.1\n");
  near(await stat(page, "Nested estimate"), 0, 0.3);
});

test("subjects and series are pointed out from the data, until the scheme respects them", async (t) => {
  const page = await openBench(t);
  const text = () => page.locator("resample-lab").locator("div").first().innerText();
  const csv = (header, row) => [header, ...Array.from({ length: 120 }, (_, i) => row(i))].join("\n");
  const wobble = (i) => Math.sin(i * i);

  await compare(
    page,
    "pigs.csv",
    csv("Pig,week,y", (i) => [700 + Math.floor(i / 6), i % 6, (i % 6) + 3 * wobble(Math.floor(i / 6)) + wobble(i)]),
  );
  assert.match(await text(), /Rows with the same "Pig" are alike/);
  await choose(page, "groups", "Pig");
  assert.doesNotMatch(await text(), /too good/);

  await compare(
    page,
    "homes.csv",
    csv("persons,y", (i) => [i % 4, wobble(i)]),
  );
  assert.doesNotMatch(await text(), /are alike|under Groups|the one before/);

  await compare(
    page,
    "years.csv",
    csv("year,y", (i) => [1900 + i, 5 * Math.sin(i / 9) + wobble(i)]),
  );
  assert.match(await text(), /In order of "year".*too good/);
  await click(page, "Test on later rows");
  assert.doesNotMatch(await text(), /too good/);
});
