/** Links, accessibility, layout and downloads. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  below,
  clippedLabels,
  lessonNames,
  openLesson,
  press,
  savedFigure,
  settled,
  site,
  stat,
  violations,
  visit,
} from "./harness.mjs";

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 375],
]) {
  test(`every page passes axe and fits ${width} px in ${colorScheme}`, async (t) => {
    const page = await visit(t, `${site}index.html`, { colorScheme, viewport: { width, height: 800 } });
    await page.locator(".hero resample-lab-stage text").first().waitFor();
    const links = [...(await lessonNames(t)), "workbench"].map((name) => `${site}index.html#${name}`);
    assert.equal(links.length, 23);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    assert.deepEqual(await violations(page), []);
    for (const link of links) {
      await page.goto(link);
      await page.locator('main > resample-lab[status="ready"]').waitFor();
      await page.locator(".disclose").first().click();
      await page.locator(".menu summary").first().click();
      assert.deepEqual([...(await violations(page)), ...(await clippedLabels(page))], [], link);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, link);
    }
  });
}

test("the link holds the settings, and Back restores them", async (t) => {
  const page = await openLesson(t, "k-fold");
  const before = await stat(page, "Cross-validated error");
  await press(page, "k", "Home");
  const after = await stat(page, "Cross-validated error");
  assert.equal(new URL(page.url()).hash, "#k-fold?v=1&k=2");
  await page.goBack();
  await page.getByText("10 folds put the error").waitFor();
  assert.equal(await stat(page, "Cross-validated error"), before);
  assert.equal(await stat(await openLesson(t, "k-fold?v=1&k=2"), "Cross-validated error"), after);
});

test("a damaged link says what it ignored, as text", async (t) => {
  const page = await openLesson(t, "k-fold?k=1e9&degree=3&<img src=x>=%E0%A4%A&constructor=1");
  assert.match(await page.getByRole("alert").innerText(), /Ignored k=1e9, <img src=x>=.*constructor=1/);
  assert.match(await page.locator(".answer").innerText(), /10 folds put the error of degree 3/);
  await page.goto(`${site}index.html#k-flod`);
  await page.getByText("Ignored “k-flod”").waitFor();
});

test("the working fills in the formula", async (t) => {
  const page = await openLesson(t, "k-fold?k=2");
  await page.locator(".disclose").first().click();
  const [, first, second, error] = /196 × ([\d.]+) \+ 196 × ([\d.]+)\) \/ 392 = ([\d.]+\d)/
    .exec(await page.locator("figure .note").innerText())
    .map(Number);
  assert.equal(error, await stat(page, "Cross-validated error"));
  below(Math.abs((first + second) / 2 - error), 0.011);
  assert.equal(await page.locator("math mfrac").count(), 1);
});

test("figures download as SVG, PNG and CSV", async (t) => {
  const page = await openLesson(t, "k-fold?k=4");
  const svg = String(await savedFigure(page, "SVG"));
  assert.match(svg, /^<svg[^>]+xmlns=.*Which rows each fold holds out/s);
  assert.doesNotMatch(svg, /var\(|currentcolor/i);
  assert.equal(String((await savedFigure(page, "PNG")).subarray(1, 4)), "PNG");
  const lines = String(await savedFigure(page, "CSV"))
    .trim()
    .split("\n");
  assert.equal(lines.length, 393);
  assert.ok(lines.slice(1).every((line) => line.split("held out").length === 2));
});

test("a long study can be cancelled and run again", async (t) => {
  const page = await visit(t, `${site}index.html#estimator-race?n=200`);
  await page.locator("svg.chart").first().waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await settled(page, "error");
  await page.getByRole("button", { name: "Run again" }).click();
  await press(page, "n", "Home");
  assert.match(await page.locator(".answer").innerText(), /over 300 data sets/);
});

test("a fast drag ends on the last value's result", async (t) => {
  const page = await openLesson(t, "coverage");
  const expected = await stat(page, "Coverage");
  await press(page, "n", ..."Right Right Right Left Left Left Left Right".split(" ").map((side) => `Arrow${side}`));
  assert.equal(await stat(page, "Coverage"), expected);
});
