/** Every step and figure on a projector, and every figure alone in a frame. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { COURSE } from "../../www/lessons/course.js";
import { openLesson, settled, turnPage, violations } from "./harness.mjs";
import { labelFaults, slideFaults, stepFaults } from "./layout-faults.mjs";

/** A chart is drawn once its box has been measured. */
const drawn = (page) =>
  page.evaluate(() => new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume))));

for (const name of COURSE.keys()) {
  test(`${name} fits 1920 × 1080 with no text under 28 px, and each figure fits its own frame`, async (t) => {
    const page = await openLesson(t, `${name}?view=present&step=1`, { viewport: { width: 1920, height: 1080 } });
    const lab = page.locator("resample-lab");
    const found = new Set();
    const inspect = async (where, least, ...others) => {
      await drawn(page);
      for (const faults of [slideFaults, labelFaults, ...others])
        for (const fault of await lab.evaluate(faults, least)) found.add(`${where}: ${fault}`);
    };
    for (let step; (step = await lab.getAttribute("step")); await turnPage(page))
      await inspect(`step ${step}`, 28, stepFaults);

    const figures = await page.locator(".pager button").count();
    assert.ok(figures > 1);
    assert.deepEqual(await violations(page), []);
    for (let figure = 1; figure <= figures; figure++) {
      if (figure > 1) await turnPage(page);
      assert.equal(await page.locator(".pager [aria-current]").innerText(), String(figure));
      await inspect(`figure ${figure}`, 28);
    }

    await page.evaluate((hash) => (location.hash = hash), `${name}?view=embed&figure=1`);
    for (const [width, least] of [
      [960, 15],
      [375, 13],
    ]) {
      await page.setViewportSize({ width, height: 540 });
      for (let figure = 1; figure <= figures; figure++) {
        await lab.evaluate((element, figure) => element.setAttribute("figure", figure), figure);
        await drawn(page);
        await settled(page);
        await inspect(`figure ${figure} at ${width} px`, least - 0.1);
      }
    }
    assert.deepEqual([...found], []);
  });
}
