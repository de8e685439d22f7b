/** How soon each of Explore's sliders redraws its figures. */
import { median } from "d3-array";

/** @import { ResampleLab } from "../www/element/resample-lab.js" */

/** Runs in the page. Moves each slider to three new stops, one at a time, and times the first redraw of each. */
async function redrawTimes() {
  const lab = /** @type {ResampleLab} */ (document.querySelector("resample-lab"));
  const wait = (/** @type {number} */ time) => new Promise((done) => setTimeout(done, time));
  const until = async (/** @type {() => unknown} */ holds) => {
    while (!holds()) await wait(1);
  };
  /** @type {Record<string, number[]>} */
  const times = {};
  const start = lab.settings;
  for (const { id } of lab.shadowRoot?.querySelectorAll("input[type=range]") ?? []) {
    const slider = /** @type {HTMLInputElement} */ (lab.shadowRoot?.getElementById(id));
    const from = slider.valueAsNumber;
    const stops = [-1, 1, -2, 2, -3, 3]
      .map((step) => from + step)
      .filter((stop) => stop >= 0 && stop <= Number(slider.max));
    times[id] = [];
    for (const stop of stops.slice(0, 3)) {
      await until(() => lab.status !== "busy");
      // As a reader would, let the last move's transitions end.
      await wait(400);
      const stats = lab.result?.stats;
      const started = performance.now();
      slider.valueAsNumber = stop;
      slider.dispatchEvent(new Event("change"));
      await until(() => lab.result?.stats !== stats);
      await lab.updateComplete;
      // Forces the layout.
      lab.getBoundingClientRect();
      times[id].push(performance.now() - started);
    }
    lab.settings = start;
    await until(() => lab.status !== "busy");
    await lab.updateComplete;
  }
  return times;
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} site
 * @param {string[]} lessons
 */
export async function timeSliders(browser, site, lessons) {
  console.log("Each slider's median redraw, in milliseconds:");
  for (const lesson of lessons) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(`${site}#${lesson}`);
    await page.locator('[status="ready"]').waitFor();
    const times = Object.entries(await page.evaluate(redrawTimes));
    console.log(lesson.padEnd(18), times.map(([id, own]) => `${id} ${Math.round(Number(median(own)))}`).join(", "));
    await page.close();
  }
}
