/** Every step of every lesson, as it is laid out. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { lessonNames, openLesson, turnPage, violations } from "./harness.mjs";
import { labelFaults, stepFaults } from "./layout-faults.mjs";

for (const [width, height, colorScheme] of [
  [1280, 720, "light"],
  [375, 700, "dark"],
]) {
  test(`every step fits ${width} × ${height}, and passes axe in ${colorScheme}`, async (t) => {
    const found = [];
    for (const name of await lessonNames(t)) {
      const page = await openLesson(t, `${name}?step=1`, { colorScheme, viewport: { width, height } });
      const lab = page.locator("resample-lab");
      for (let step; (step = await lab.getAttribute("step")); await turnPage(page)) {
        const isOver = (await page.locator(".next.primary").count()) > 0;
        const own = [
          ...(await lab.evaluate(stepFaults)),
          ...(await lab.evaluate(labelFaults)),
          ...(isOver ? await violations(page) : []),
        ];
        found.push(...own.map((fault) => `${name} ${step}: ${fault}`));
      }
      await page.close();
    }
    assert.deepEqual([...new Set(found)], []);
  });
}
