import assert from "node:assert/strict";
import { test } from "node:test";
import { workbook } from "../package/reading.mjs";
import { load, table } from "./bench.mjs";
import { choose, openLesson, settled, stat, violations } from "./harness.mjs";

const chosen = (page, name) => page.locator(`#read-${name} option:checked`).textContent();
const preview = (page) => page.getByRole("group", { name: "The first rows" }).innerText();

async function open(t, name, content) {
  const page = await openLesson(t, "workbench?task=bootstrap");
  await load(page, name, content);
  await page.getByText("Check how it was read").click();
  return page;
}

async function type(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).press("Enter");
  await settled(page);
}

test("each guess about a text file is shown, and can be overruled", async (t) => {
  const rows = table("region;y", 30, (i) => `${["Köln", "NA", "Asia"][i % 3]};${i},5`);
  const page = await open(t, "sales.csv", Buffer.from(`Sales\n\n${rows}Total;450\n`, "latin1"));
  assert.deepEqual(
    await Promise.all(["encoding", "delimiter", "decimal", "header"].map((name) => chosen(page, name))),
    ["Detect: ISO-8859-1", "Detect: Semicolon", "Detect: Comma", "Detect: Names"],
  );
  await page.getByText("Skipped line 1 as a title, line 34 as a summary.").waitFor();
  assert.match(await preview(page), /line 4\s+Köln\s+0.5\s+line 5\s+missing/);
  assert.deepEqual(await violations(page), []);

  await page.getByLabel("NA is a real level").click();
  await settled(page);
  await choose(page, "read-encoding", "windows-1251");
  assert.match(await preview(page), /line 4\s+Kцln\s+0.5\s+line 5\s+NA/);
  assert.equal(await stat(page, "Rows used"), 30);
  await type(page, "Skip last rows", "0");
  assert.equal(await stat(page, "Rows used"), 31);
  await type(page, "Also skip lines", "4, 5");
  assert.equal(await stat(page, "Rows used"), 29);
  await type(page, "Skip first lines", "6");
  assert.match(await preview(page), /column 1[^]*missing\s+line 7\s/);
  await page.getByLabel("Skip first lines").fill("99");
  await page.getByLabel("Skip first lines").press("Enter");
  await page.getByText("skip fewer").waitFor();
  assert.equal(await page.getByLabel("Skip first lines").inputValue(), "6");
});

test("a workbook's sheets are offered as a list", async (t) => {
  const sheet = (name, rows) => [[name], ...Array.from({ length: rows }, (_, i) => [i * i])];
  const page = await open(t, "book.xlsx", workbook({ Pilot: sheet("a", 12), Trial: sheet("b", 20) }));
  assert.equal(await chosen(page, "sheet"), "Detect: Trial");
  await choose(page, "read-sheet", "Pilot");
  assert.equal(await stat(page, "Rows used"), 12);
});
