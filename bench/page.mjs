/**
 * Times the built site in Chromium: the walk-throughs' motion and dragging, Explore's sliders, and the gain from a second
 * worker. Say `walks`, `sliders` or `workers` to time only that, and name lessons to time only those.
 */
import { context } from "esbuild";
import { launchChromium } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";
import { COURSE } from "../www/lessons/course.js";
import { timeSliders } from "./sliders.mjs";
import { timeWalks } from "./walks.mjs";

/** @import { ResampleLab } from "../www/element/resample-lab.js" */

const server = await context({ absWorkingDir: root });
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1", port: 0 });
const site = `http://127.0.0.1:${port}/index.html`;
const browser = await launchChromium();

/** @param {number} workers */
async function timeStudy(workers) {
  const page = await browser.newPage();
  await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), workers);
  await page.goto(`${site}#estimator-race?n=20`);
  await page.locator('[status="ready"]').waitFor();
  const outcome = await page.locator("resample-lab").evaluate(async (/** @type {ResampleLab} */ lab) => {
    const started = performance.now();
    lab.settings = { n: 200, model: "knn" };
    await new Promise((done) => lab.addEventListener("change", done));
    return { time: performance.now() - started, result: JSON.stringify(lab.result) };
  });
  await page.close();
  return outcome;
}

async function timeWorkers() {
  /** @type {{ time: number, result: string }[][]} */
  const rounds = [];
  for (let round = 0; round < 3; round++) rounds.push([await timeStudy(1), await timeStudy(2)]);
  const [one, two] = [0, 1].map((i) => rounds.map((pair) => pair[i]).toSorted((a, b) => a.time - b.time)[0]);
  console.log(
    `One worker ${one.time.toFixed(0)} ms, two ${two.time.toFixed(0)} ms: ${(one.time / two.time).toFixed(2)}×. Same bits: ${one.result === two.result}.`,
  );
}

const PARTS = { walks: timeWalks, sliders: timeSliders, workers: timeWorkers };

/** @param {string[]} names Those that the command names, or else all. */
function askedOf(names) {
  const asked = names.filter((name) => process.argv.includes(name));
  return asked.length > 0 ? asked : names;
}

for (const part of askedOf(Object.keys(PARTS)))
  await PARTS[/** @type {keyof typeof PARTS} */ (part)](browser, site, askedOf([...COURSE.keys()]));
await Promise.all([browser.close(), server.dispose()]);
