/** History, the page's own links, and what is downloaded or printed. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { click, rowsOf, valueOf } from "./bench.mjs";
import {
  below,
  choose,
  hostPage,
  near,
  openLesson,
  press,
  saved,
  savedFigure,
  settled,
  site,
  visit,
} from "./harness.mjs";

const hashOf = (page) => new URL(page.url()).hash;

/** Changes a control and presses a button at once, so that no result can arrive in between. */
async function savedAtOnce(page, name, value, label) {
  const downloading = page.waitForEvent("download");
  await page.locator("resample-lab").evaluate(
    ({ shadowRoot }, [name, value, label]) => {
      const button = [...shadowRoot.querySelectorAll("button")].find(({ textContent }) => textContent.includes(label));
      Object.assign(shadowRoot.getElementById(name), { value }).dispatchEvent(new Event("change"));
      button.click();
    },
    [name, value, label],
  );
  const file = readFileSync(await (await downloading).path());
  await settled(page);
  return file;
}

for (const link of ["k-fold", "workbench?data=Portfolio"]) {
  test(`a download just after a change holds the new results, in ${link}`, async (t) => {
    const page = await openLesson(t, link);
    let seed = 1;
    for (const format of ["CSV", "SVG", "PNG"]) {
      seed += 1;
      const early = await savedAtOnce(page, "seed", seed, `${format} of the`);
      assert.ok(early.equals(await savedFigure(page, format)), format);
    }
    await page.getByRole("button", { name: "Code" }).click();
    for (const label of ["Script", ...(link === "k-fold" ? ["Notebook"] : ["folds.csv", "Save analysis"])]) {
      seed += 1;
      const early = await savedAtOnce(page, "seed", seed, label);
      assert.ok(early.equals(await saved(page, label)), label);
    }
  });
}

test("a download during a long study waits for its end", async (t) => {
  const page = await visit(t, `${site}index.html#estimator-race`);
  await page.locator("svg.chart").first().waitFor();
  const early = rowsOf(await savedFigure(page, "CSV"));
  await settled(page);
  assert.deepEqual(early, rowsOf(await savedFigure(page, "CSV")));
});

test("elements that were never scrolled to are ready to print", async (t) => {
  const labs = [2, 3, 4].map((k) => `<resample-lab lesson="k-fold" k="${k}"></resample-lab><p style="height: 200vh">`);
  const page = await visit(t, hostPage(`<script src="${site}resample-lab.js"></script>${labs.join("")}`));
  await page.locator('resample-lab[k="4"][status="ready"]').waitFor({ timeout: 60_000 });
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("svg.chart:visible").count(), 12);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("a run of arrow keys on one control is one history entry", async (t) => {
  const page = await openLesson(t, "k-fold");
  await press(page, "k", "ArrowLeft", "ArrowLeft", "ArrowLeft");
  await press(page, "seed", "ArrowUp", "ArrowUp");
  for (const key of ["ArrowDown", "ArrowDown"]) await page.locator(".pickable").first().press(key);
  await click(page, "New seed");
  await click(page, "New seed");
  const seen = [];
  while (hashOf(page) !== "#k-fold") {
    seen.push(hashOf(page).replace("#k-fold?v=1&", ""));
    await page.goBack();
  }
  assert.deepEqual(seen, ["k=7&fold=3&seed=5", "k=7&fold=3&seed=4", "k=7&fold=3&seed=3", "k=7&seed=3", "k=7"]);
});

test("the page's own links keep the theme, and each lesson's settings", async (t) => {
  const page = await openLesson(t, "k-fold?v=1&k=5&theme=dark");
  await choose(page, "rng", "r");
  await page.getByRole("link", { name: /^Next:/ }).click();
  assert.equal(hashOf(page), "#stratification?v=1&step=1&theme=dark");
  await page.getByRole("link", { name: /^Previous:/ }).click();
  assert.equal(hashOf(page), "#k-fold?v=1&k=5&rng=r&theme=dark");
  await click(page, "Lessons", "link");
  assert.equal(await page.locator("resample-lab:not([theme=dark])").count(), 0);
  assert.equal(await page.locator('a[href="#k-fold?v=1&k=5&rng=r&step=1&theme=dark"]').count(), 1);
  await click(page, "Workbench", "link");
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
});

for (const width of [1280, 375]) {
  test(`Back returns to the same place on the home page at ${width} px`, async (t) => {
    const page = await visit(t, `${site}index.html`, { viewport: { width, height: 700 } });
    await settled(page);
    const link = page.locator('a[href^="#leakage"]');
    await link.scrollIntoViewIfNeeded();
    const place = (await link.boundingBox()).y;
    below(300, await page.evaluate(() => scrollY));
    await link.click();
    await settled(page);
    assert.equal(await page.evaluate(() => scrollY), 0);
    await page.goBack();
    await settled(page);
    near((await link.boundingBox()).y, place, 10);
    assert.ok(await link.evaluate((link) => link === document.activeElement));
  });
}

test("a refused seed leaves its box, and the page says why", async (t) => {
  const page = await openLesson(t, "k-fold?seed=7");
  for (const typed of ["-1", "2.5", "4294967296", ""]) {
    await page.locator("#seed").fill(typed);
    await press(page, "seed", "Tab");
    assert.equal(await valueOf(page, "seed"), "7");
    assert.match(await page.getByRole("alert").innerText(), /whole number from 0 to 4,294,967,295, so it is still 7/);
  }
});
