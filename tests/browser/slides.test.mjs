/** Every figure on a projector, and alone in a frame. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { COURSE } from "../../www/lessons/course.js";
import { drawn, faultsInFonts, openLesson, settled, turnPage, violations } from "./harness.mjs";
import { labelFaults, slideFaults } from "./layout-faults.mjs";

for (const name of COURSE.keys()) {
  test(`each figure of ${name} fits 1920 × 1080 with no text under 28 px, and fits its own frame`, async (t) => {
    const page = await openLesson(t, `${name}?view=present&figure=1`, { viewport: { width: 1920, height: 1080 } });
    const lab = page.locator("resample-lab");
    const found = new Set();
    const inspect = async (where, least) => {
      await drawn(page);
      for (const fault of await faultsInFonts(page, [slideFaults, labelFaults], least)) found.add(`${where}, ${fault}`);
    };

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
