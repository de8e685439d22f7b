/**
 * Times the built site in Chromium: the walk-throughs' motion and dragging, and then Explore's first figure, slider
 * redraws, long tasks and the gain from a second worker. Name lessons to time only their walk-throughs, or say
 * `explore` to leave the walk-throughs out.
 */
import { context } from "esbuild";
import { launchChromium } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";
import { timeWalks } from "./walks.mjs";

/** @import { ResampleLab } from "../www/element/resample-lab.js" */

const server = await context({ absWorkingDir: root });
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1", port: 0 });
const site = `http://127.0.0.1:${port}/index.html`;
const browser = await launchChromium();
const median = (/** @type {number[]} */ values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs in the page. Moves each slider a stop at a time, and times the first redraw of the new numbers. */
async function measure() {
  const lab = /** @type {ResampleLab} */ (document.querySelector("resample-lab"));
  const shadow = /** @type {ShadowRoot} */ (lab.shadowRoot);
  const until = (/** @type {() => unknown} */ holds) =>
    new Promise((done) => {
      const check = () => (holds() ? done(performance.now()) : setTimeout(check, 1));
      check();
    });
  const first = await until(() => shadow.querySelector("svg.chart"));
  let longest = 0;
  new PerformanceObserver((list) =>
    list.getEntries().forEach(({ duration }) => (longest = Math.max(longest, duration))),
  ).observe({ type: "longtask" });
  await until(() => lab.status !== "busy");
  const redraws = [];
  const sliders = /** @type {NodeListOf<HTMLInputElement>} */ (shadow.querySelectorAll("input[type=range]"));
  for (const slider of sliders) {
    for (const step of slider.valueAsNumber >= 2 ? [-1, -1] : [1, 1]) {
      // As a reader would, let the last move's transitions end.
      await new Promise((done) => setTimeout(done, 400));
      const stats = lab.result?.stats;
      const started = performance.now();
      slider.valueAsNumber += step;
      slider.dispatchEvent(new Event("change"));
      await until(() => lab.result?.stats !== stats);
      await lab.updateComplete;
      lab.getBoundingClientRect();
      redraws.push(performance.now() - started);
      await until(() => lab.status !== "busy");
    }
  }
  return { first, redraws, longest };
}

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

const home = await browser.newPage();
await home.goto(site);
const lessons = await home
  .locator("li a")
  .evaluateAll((links) => links.map((link) => String(link.getAttribute("href")).replace(/^#|\?.*/g, "")));
await home.close();
const asked = process.argv.slice(2);
const isOnlyExplore = asked[0] === "explore";
if (!isOnlyExplore) await timeWalks(browser, site, asked.length > 0 ? asked : lessons);
if (asked.length > 0 && !isOnlyExplore) {
  await Promise.all([browser.close(), server.dispose()]);
  process.exit();
}

const links = lessons.map((name) => `#${name}`);
/** @type {Record<string, object>} */
const rows = {};
for (const link of links) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(site + link);
  const { first, redraws, longest } = await page.evaluate(measure);
  const times = {
    "first figure": first,
    "median redraw": median(redraws),
    "slowest redraw": Math.max(...redraws),
    "longest task over 50": longest,
  };
  rows[link] = Object.fromEntries(Object.entries(times).map(([name, time]) => [name, Math.round(Number(time))]));
  await page.close();
}
console.log("Milliseconds:");
console.table(rows);

/** @type {{ time: number, result: string }[][]} */
const rounds = [];
for (let round = 0; round < 3; round++) rounds.push([await timeStudy(1), await timeStudy(2)]);
const [one, two] = [0, 1].map((i) => rounds.map((pair) => pair[i]).toSorted((a, b) => a.time - b.time)[0]);
console.log(
  `One worker ${one.time.toFixed(0)} ms, two ${two.time.toFixed(0)} ms: ${(one.time / two.time).toFixed(2)}×. Same bits: ${one.result === two.result}.`,
);
await Promise.all([browser.close(), server.dispose()]);
