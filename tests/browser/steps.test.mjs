/** Every step of every lesson, as it is laid out. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { lessonNames, openLesson, turnPage, violations } from "./harness.mjs";

/** Runs in the page. What does not fit, is cut off, or lies on something else. */
function faults(lab) {
  const [root, found] = [lab.shadowRoot, []];
  const boxOf = (selector) => root.querySelector(selector).getBoundingClientRect();
  const [stage, words, moves] = ["resample-lab-stage", ".words", ".moves"].map(boxOf);
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth) found.push("the page scrolls sideways");
  if (innerWidth > 700 && scrollHeight > innerHeight) found.push("the page scrolls");
  if (stage.top < 0 || stage.bottom > innerHeight || moves.bottom > innerHeight + 1)
    found.push("the stage or buttons are off the first screen");
  const told = innerWidth > 700 ? boxOf(".telling > :last-child") : words;
  if (told.bottom > moves.top + 6)
    found.push(`the words run ${Math.round(told.bottom - moves.top)} px under the buttons`);
  const labels = [...root.querySelectorAll("resample-lab-stage text:not(.reversed)")]
    .filter((label) => label.textContent)
    .map((label) => ({ text: label.textContent, ...label.getBoundingClientRect().toJSON() }));
  for (const [i, a] of labels.entries()) {
    if (a.left < stage.left - 4 || a.right > stage.right + 4 || a.top < stage.top - 4 || a.bottom > stage.bottom + 4)
      found.push(`“${a.text}” sticks out`);
    const overlaps = (b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.35 * a.height;
    for (const b of labels.slice(0, i).filter(overlaps)) found.push(`“${a.text}” lies on “${b.text}”`);
  }
  return found;
}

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
        const own = [...(await lab.evaluate(faults)), ...(isOver ? await violations(page) : [])];
        found.push(...own.map((fault) => `${name} ${step}: ${fault}`));
      }
      await page.close();
    }
    assert.deepEqual([...new Set(found)], []);
  });
}
