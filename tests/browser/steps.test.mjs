/** Every step of every lesson is played once, and each of its screens is measured in every layout and font. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { COURSE } from "../../www/lessons/course.js";
import { drawn, faultsInFonts, openLesson, settled, turnPage, violations } from "./harness.mjs";
import { labelFaults, slideFaults, stepFaults } from "./layout-faults.mjs";

/** In pixels, for the back row of a lecture hall. */
const LEAST_PROJECTED = 28;
/** The lowest window that is promised, at the ends of each layout's widths. The third is Moodle's frame. */
const LAYOUTS = [
  { viewport: { width: 1366, height: 640 }, colorScheme: "light", checksAccess: true },
  { viewport: { width: 800, height: 640 }, colorScheme: "light" },
  { viewport: { width: 714, height: 640 }, colorScheme: "light" },
  { viewport: { width: 375, height: 640 }, colorScheme: "dark", checksAccess: true },
  { viewport: { width: 1920, height: 1080 }, colorScheme: "light", isPresented: true },
];
const FOLLOW_UP_PRESSES = 8;

async function faultsIn(page, { viewport, colorScheme, isPresented, checksAccess }, isStepOver) {
  await Promise.all([
    page.setViewportSize(viewport),
    page.emulateMedia({ colorScheme }),
    page.locator("resample-lab").evaluate((lab, isPresented) => {
      if (isPresented) lab.setAttribute("view", "present");
      else lab.removeAttribute("view");
    }, isPresented),
  ]);
  await drawn(page);
  const checks = [stepFaults, labelFaults, ...(isPresented ? [slideFaults] : [])];
  const faults = await faultsInFonts(page, checks, LEAST_PROJECTED);
  const barriers = isStepOver && checksAccess ? await violations(page) : [];
  return [...faults, ...barriers].map((fault) => `at ${viewport.width} px, ${fault}`);
}

test("the course lists its lessons", () => assert.equal(COURSE.size, 22));

for (const name of COURSE.keys()) {
  test(`every step of ${name} fits a laptop, a phone and a projector, and passes axe`, async (t) => {
    const page = await openLesson(t, `${name}?step=1`);
    const lab = page.locator("resample-lab");
    const [found, finished, layouts] = [new Set(), new Set(), [...LAYOUTS]];
    for (let step = "1"; step; step = await lab.getAttribute("step")) {
      const isStepOver = (await page.locator(".next.primary").count()) > 0;
      if (isStepOver) finished.add(Number(step));
      else assert.ok((await page.locator(".offers button").count()) > 0, `step ${step} has no button to act with`);
      // Back and forth, so that each screen starts in the layout that the last one ended in.
      const measure = async (when) => {
        for (const layout of layouts.reverse())
          for (const fault of await faultsIn(page, layout, isStepOver && !when))
            found.add(`step ${step}${when}, ${fault}`);
      };
      await measure("");
      const followUps = isStepOver
        ? await page.locator(".offers button").filter({ hasNotText: "Start again" }).all()
        : [];
      for (const button of followUps) {
        for (let press = 0; press < FOLLOW_UP_PRESSES; press++) {
          await button.click();
          await settled(page);
          await measure(" after a follow-up");
        }
      }
      await turnPage(page);
    }
    const steps = await lab.evaluate(({ steps }) => steps);
    assert.ok(steps > 0);
    assert.equal(finished.size, steps, `only steps ${[...finished]} ended on a Next button`);
    assert.deepEqual([...found], []);
  });
}
