/** The Code panel follows Explore, and what it shows can be taken away. tests/code/ runs the code itself. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { click, resultOf } from "./bench.mjs";
import { below, choose, openLesson, press, saved, settled, violations } from "./harness.mjs";

const shown = (page) => page.locator(".code-panel pre").textContent();

test("the panel stands beside the figures, and follows the settings in both languages", async (t) => {
  const page = await openLesson(t, "k-fold?k=5", { permissions: ["clipboard-read", "clipboard-write"] });
  await click(page, "Code");
  assert.equal(await shown(page), (await resultOf(page)).code.python);
  assert.match(await shown(page), /KFold\(5, .*cross_val_score/s);
  const [figures, panel] = await Promise.all([".figures", ".code-panel"].map((box) => page.locator(box).boundingBox()));
  below(figures.x + figures.width, panel.x);
  assert.deepEqual(await violations(page), []);

  await press(page, "k", "ArrowRight");
  await click(page, "R");
  assert.match(await shown(page), /Set Random stream to R.*k <- 6/s);
  await choose(page, "rng", "r");
  assert.match(await shown(page), /the page's own folds.*cv\.glm/s);
  await click(page, "Copy");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), (await resultOf(page)).code.r);

  await page.setViewportSize({ width: 375, height: 800 });
  await page.locator(".narrow .code-panel").waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await click(page, "Code");
  assert.equal(await page.locator(".code-panel").count(), 0);
});

test("the code downloads as a script, a notebook and a Quarto file, beside its table", async (t) => {
  const page = await openLesson(t, "k-fold");
  await click(page, "Code");
  const { python } = (await resultOf(page)).code;
  assert.equal(String(await saved(page, "Script")), python);

  const { nbformat, metadata, cells } = JSON.parse(await saved(page, "Notebook"));
  assert.deepEqual([nbformat, metadata.kernelspec.language], [4, "python"]);
  const sources = cells.filter((cell) => cell.cell_type === "code").map((cell) => cell.source);
  assert.equal(`${sources.join("\n\n")}\n`, python);

  const chunks = [...String(await saved(page, "Quarto")).matchAll(/^```\{python\}\n(.*?)\n```$/gms)];
  assert.deepEqual(
    chunks.map(([, chunk]) => chunk),
    sources,
  );
  assert.deepEqual(await saved(page, "Auto.csv"), readFileSync(new URL("../../data/Auto.csv", import.meta.url)));
});

test("a plain file is read by its own name, and any other by a name that cannot replace it", async (t) => {
  const page = await openLesson(t, "k-fold");
  await click(page, "Code");
  const rows = Array.from({ length: 40 }, (_, i) => [(i * 7) % 41, `${(i * i) % 17}.5`]);
  const plain = `x,y\n${rows.map((row) => row.join(",")).join("\n")}\n`;
  for (const [content, name] of [
    [plain, "mine.csv"],
    [plain.replaceAll(",", ";").replaceAll(".", ","), "mine-as-read.csv"],
  ]) {
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(content) });
    await settled(page);
    assert.ok((await shown(page)).includes(`read_csv("${name}")`));
    assert.equal(String(await saved(page, name)).replace("\uFEFF", ""), plain);
  }
});
