/** Lessons on other tables: examples, a teacher's file, and what a host page assigns. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { cumsum } from "d3-array";
import {
  choose,
  hostPage,
  onDisk,
  openLesson,
  saved,
  savedFigure,
  settled,
  site,
  stat,
  violations,
  visit,
} from "./harness.mjs";

const script = `<script src="${site}resample-lab.js"></script>`;
const ROWS = Array.from({ length: 60 }, (_, i) => ({ hours: i / 4, "<b>mark</b>": 40 + i / 2 + ((i * 7) % 11) }));
const CSV = ["hours;<b>mark</b>", ...ROWS.map((row) => Object.values(row).join(";").replaceAll(".", ","))].join("\r\n");

/** The leave-one-out error of a straight line through ROWS, by its closed form. */
function lineError() {
  const [xs, ys] = [0, 1].map((i) => ROWS.map((row) => Object.values(row)[i]));
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const [dx, dy] = [xs, ys].map((values) => values.map((value) => value - mean(values)));
  const variance = mean(dx.map((x) => x * x));
  const slope = mean(dx.map((x, i) => x * dy[i])) / variance;
  return Number(
    mean(dx.map((x, i) => ((dy[i] - slope * x) / (1 - (1 + (x * x) / variance) / 60)) ** 2)).toPrecision(4),
  );
}

async function upload(page, name, text) {
  await page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
  await page.locator('resample-lab:not([status="busy"])').waitFor();
}

async function oneFile(t, page) {
  await page.getByRole("button", { name: "Embed" }).click();
  const copy = await visit(t, onDisk(t, await saved(page, "Download one HTML file")));
  await settled(copy);
  return copy;
}

test("a link names a table and its columns, and an unsuitable column gets a reason and a way out", async (t) => {
  const page = await openLesson(t, "leave-one-out?data=Carseats&x=Price&y=Sales");
  assert.equal(await stat(page, "Least squares, degree 1"), 6.444);
  assert.deepEqual(await violations(page), []);
  await page.locator("#y").selectOption("ShelveLoc");
  await settled(page, "error");
  assert.match(await page.getByRole("alert").innerText(), /“ShelveLoc” holds text/);
  await choose(page, "data", "");
  assert.match(page.url(), /#leave-one-out$/);
  assert.equal(await stat(page, "Least squares, degree 1"), 24.23);
});

test("a teacher's file is read, survives a bad one, goes on to the next lesson, and travels in the HTML file", async (t) => {
  const page = await openLesson(t, "leave-one-out");
  await upload(page, "marks.csv", CSV);
  await upload(page, "empty.csv", "");
  assert.notEqual(await page.getByRole("alert").innerText(), "");
  for (const scope of [page, await oneFile(t, page)]) {
    assert.equal(await stat(scope, "Least squares, degree 1"), lineError());
    assert.match(await scope.locator("svg.chart").first().textContent(), /<b>mark<\/b>/);
  }
  await page.evaluate(() => (location.hash = "k-fold?data=own"));
  await page.getByText("Leave-one-out, degree 1").waitFor();
  assert.equal(await stat(page, "Leave-one-out, degree 1"), lineError());
  await page.locator("#k").fill("3");
  await page.reload();
  await settled(page, "error");
  await upload(page, "marks.csv", CSV);
  assert.match(page.url(), /k=5/);
  assert.equal(await stat(page, "Leave-one-out, degree 1"), lineError());
});

test("a host page assigns rows before the script has run, and then columns, nonsense and nothing", async (t) => {
  const early = `<resample-lab lesson="leave-one-out" x="hours"></resample-lab>
    <script>document.querySelector("resample-lab").data = ${JSON.stringify(ROWS)}</script>`;
  const page = await visit(t, hostPage(early + script));
  await settled(page);
  assert.equal(await stat(page, "Least squares, degree 1"), lineError());
  const assign = async (data) => {
    await page.locator("resample-lab").evaluate((element, data) => (element.data = data), data);
    await settled(page);
    return stat(page, "Least squares, degree 1");
  };
  const doubled = await assign({ hours: ROWS.map(({ hours }) => hours), y: ROWS.map((row) => 2 * row["<b>mark</b>"]) });
  assert.ok(Math.abs(doubled / lineError() - 4) < 0.01, String(doubled));
  assert.equal(await assign(42), doubled);
  assert.match(await page.getByRole("alert").innerText(), /data must be a list of objects/);
  assert.equal(await assign(null), 24.23);
  await page.locator("resample-lab").evaluate((element, rows) => {
    element.data = rows;
    element.data = "Carseats";
  }, ROWS);
  await settled(page);
  assert.equal(await stat(page, "Least squares, degree 1"), 6.444);
});

test("an example table loads on demand, and the HTML file and the script have it too", async (t) => {
  const page = await openLesson(t, "k-fold");
  const loaded = () =>
    page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => /Boston/.test(name)).length);
  assert.equal(await loaded(), 0);
  await choose(page, "data", "Boston");
  assert.equal(await loaded(), 1);
  assert.equal(await stat(await oneFile(t, page), "Cross-validated error"), await stat(page, "Cross-validated error"));

  const host = await visit(t, hostPage(`${script}<resample-lab lesson="k-fold" data="Boston"></resample-lab>`));
  await settled(host);
  assert.equal(await stat(host, "Cross-validated error"), await stat(page, "Cross-validated error"));
});

test("left-out rows and a series are noted wherever the table's numbers show, and rows keep their numbers", async (t) => {
  const levels = cumsum(Array.from({ length: 120 }, (_, i) => Math.sin(i * i)));
  const rows = Array.from(levels, (y, i) => ({ x: i === 1 ? null : i, y }));
  for (const place of ['step="6"', 'figure="1"', 'view="present"', ""]) {
    const page = await visit(
      t,
      hostPage(`${script}<resample-lab lesson="k-fold" x="x" y="y" ${place}></resample-lab>`),
    );
    await page.locator("resample-lab").evaluate((lab, rows) => (lab.data = rows), rows);
    await page.getByText("1 row of 120 is left out").waitFor();
    await page.getByText("look like a series in time").waitFor();
    if (place) continue;
    await settled(page);
    const folds = String(await savedFigure(page, "CSV", "Which rows each fold"));
    assert.deepEqual(
      folds
        .split("\n")
        .slice(1, 4)
        .map((line) => line.split(",")[0]),
      ["0", "2", "3"],
    );
  }
});
