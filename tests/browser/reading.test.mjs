import assert from "node:assert/strict";
import { test } from "node:test";
import { workbook } from "../package/reading.mjs";
import { click, load, resultOf, table, textOf, valueOf, visits } from "./bench.mjs";
import { choose, openLesson, settled, stat, violations } from "./harness.mjs";

const chosen = (page, name) => page.locator(`#read-${name} option:checked`).textContent();
const preview = (page) => page.getByRole("group", { name: "The first rows" }).innerText();

async function open(t, name, content) {
  const page = await openLesson(t, "workbench?task=bootstrap");
  await load(page, name, content);
  await page.getByText("Check how it was read").click();
  return page;
}

async function type(page, box, text) {
  await box.fill(text);
  await box.press("Enter");
  await settled(page);
}

for (const hash of ["workbench?task=bootstrap", "k-fold"]) {
  test(`a file that is not Unicode shows some labels beside the list of encodings, in ${hash}`, async (t) => {
    const page = await openLesson(t, hash);
    const text = table("größe,town,y", 40, (i) => `${(i * 7) % 41},${["Köln", "Bonn"][i % 2]},${(i * i) % 17}`);
    const check = page.locator(".encoding-check");
    const choose = async (encoding) => {
      await page
        .locator("input[type=file]")
        .first()
        .setInputFiles({ name: `${encoding}.csv`, mimeType: "text/csv", buffer: Buffer.from(text, encoding) });
      await settled(page);
    };
    await choose("utf8");
    assert.equal(await check.count(), 0);
    await choose("latin1");
    assert.match(await check.innerText(), /“größe” and “Köln”/);
    assert.deepEqual(await violations(page), []);
    await check.getByRole("combobox").selectOption("windows-1251");
    await settled(page);
    assert.match(await check.innerText(), /“Kцln”/);
  });
}

test("each guess about a text file is shown, and can be overruled", async (t) => {
  const rows = table("region;y", 30, (i) => `${["Köln", "NA", "Asia"][i % 3]};${i},5`);
  const page = await open(t, "sales.csv", Buffer.from(`Sales\n\n${rows}Total;450\n`, "latin1"));
  assert.deepEqual(
    await Promise.all(["encoding", "delimiter", "decimal", "header"].map((name) => chosen(page, name))),
    ["Detect: ISO-8859-2", "Detect: Semicolon", "Detect: Comma", "Detect: Names"],
  );
  await page.getByText("Skipped line 1 as a title, line 34 as a summary.").waitFor();
  assert.match(await preview(page), /line 4\s+Köln\s+0.5\s+line 5\s+missing/);
  assert.deepEqual(await violations(page), []);

  await page.getByLabel("NA is a real level").click();
  await settled(page);
  await choose(page, "read-encoding", "windows-1251");
  assert.match(await preview(page), /line 4\s+Kцln\s+0.5\s+line 5\s+NA/);
  assert.equal(await stat(page, "Rows used"), 30);
  await type(page, page.getByLabel("Skip last rows"), "0");
  assert.equal(await stat(page, "Rows used"), 31);
  await type(page, page.getByLabel("Also skip lines"), "4, 5");
  assert.equal(await stat(page, "Rows used"), 29);
  await type(page, page.getByLabel("Skip first lines"), "6");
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

const refusal = (page) => page.getByRole("region", { name: "The file that was not read" });
const squares = table("x,y", 20, (i) => `${i % 7},${i * i}`);

test("a refused file gets the reading controls, and the work in hand stays until it is read", async (t) => {
  const page = await openLesson(t, "workbench?task=bootstrap");
  await load(page, "visits.csv", visits);
  await page.getByText("More", { exact: true }).click();
  await choose(page, "groups", "patient");
  const before = await resultOf(page);
  const file = Buffer.from(`${squares}1,2,3\n4,5\n`, "utf16le");
  await load(page, "ragged.csv", file);
  assert.deepEqual(await violations(page), []);
  await choose(page, "retry-encoding", "utf-16le");
  assert.match(await refusal(page).innerText(), /ragged.csv was not read. Line 22 has 3 cells/);
  assert.deepEqual(await resultOf(page), before);
  await type(page, refusal(page).getByLabel("Also skip lines"), "22");
  assert.deepEqual([await stat(page, "Rows used"), await refusal(page).count()], [21, 0]);

  await page.reload();
  await settled(page);
  await load(page, "visits.csv", visits);
  assert.deepEqual(await resultOf(page), before);
  await load(page, "ragged.csv", file);
  assert.equal(await stat(page, "Rows used"), 21);
});

test("a refused workbook can be read from another sheet, or be dismissed", async (t) => {
  const page = await openLesson(t, "workbench?task=bootstrap&data=Portfolio");
  const book = workbook({ Cover: [["name", "date"]], Wait: [[5]] });
  await load(page, "book.xlsx", book);
  await click(page, "Dismiss");
  assert.deepEqual([await stat(page, "Rows used"), await refusal(page).count()], [100, 0]);
  await load(page, "book.xlsx", book);
  await type(page, refusal(page).getByLabel("Sheet"), "wait");
  assert.match(await refusal(page).innerText(), /one of "Cover", "Wait"/);
  await page.locator("#retry-sheet").fill("Wait");
  await page.locator("#retry-sheet").press("Enter");
  await page.getByText("book.xlsx: 1 row, 1 column.").waitFor();
});

test("a new version of a file does not lose the rows on lines that were skipped in the old", async (t) => {
  const page = await open(t, "a.csv", squares);
  await load(page, "b.csv", `${squares}3,3\n`);
  assert.doesNotMatch(await textOf(page), /takes over/);
  await type(page, page.getByLabel("Also skip lines"), "5");
  await type(page, page.getByLabel("Also missing"), "361");
  assert.equal(await stat(page, "Rows used"), 19);
  await load(page, "b.csv", `${squares}3,3\n4,4\n`);
  assert.deepEqual([await stat(page, "Rows used"), await valueOf(page, "read-missing")], [21, "361"]);
  assert.match(await textOf(page), /no longer skipped/);
});

test("a link's corrections that do not fit can be undone", async (t) => {
  const page = await openLesson(t, "workbench?task=bootstrap");
  await page.goto(`${page.url()}&reading=${encodeURIComponent('{"skipTop":999}')}`);
  await click(page, "Undo the corrections");
  assert.equal(await stat(page, "Rows used"), 392);
});
