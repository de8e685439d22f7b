/** What a first visit to each hosted lesson downloads. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { COURSE } from "../../www/lessons/course.js";
import { settled, site, visit } from "./harness.mjs";

/** In bytes, gzipped. */
const BUDGET = 400_000;

const weightOf = (path) => gzipSync(readFileSync(new URL(`../../dist/${path}`, import.meta.url))).length;
const totalOf = (paths) => paths.reduce((sum, path) => sum + weightOf(path), 0);

for (const name of COURSE.keys()) {
  test(`${name} loads at most ${BUDGET / 1000} kB, from its first step to Explore`, async (t) => {
    const page = await visit(t, "about:blank");
    const paths = [];
    page.on(
      "request",
      (request) => /^http/.test(request.url()) && paths.push(request.url().replace(site, "").split("#")[0]),
    );
    await page.goto(`${site}index.html#${name}?step=1`);
    await settled(page);
    const lab = page.locator("resample-lab");
    for (const step of [await lab.evaluate(({ steps }) => steps), null]) {
      await lab.evaluate((element, step) => (element.step = step), step);
      await settled(page);
    }
    await page.locator("svg.chart").first().waitFor();

    assert.deepEqual(
      paths.flatMap((path) => /lesson-(.*)-/.exec(path)?.[1] ?? []),
      [name],
    );
    const total = totalOf(paths);
    const engine = totalOf(paths.filter((path) => path.includes("engine-")));
    t.diagnostic(`${total} bytes in ${paths.length} files, of which the engine's is ${engine}`);
    assert.ok(total <= BUDGET, `${total} bytes:\n${paths.map((path) => `${weightOf(path)} ${path}`).join("\n")}`);
  });
}
