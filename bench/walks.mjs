/** Frames a second while each step is acted out, and how soon a dragged point shows its new numbers. */
import { median, quantile } from "d3-array";

/** @import { ResampleLab } from "../www/element/resample-lab.js" */

const MOVES = 20;
/** In milliseconds: a mark's travel, which goes on after its act's last frame. */
const TRAVEL = 600;

/**
 * Runs in the page. Plays the next act, and counts frames until its marks have landed.
 * @param {number} travel
 */
async function framesASecond(travel) {
  const lab = /** @type {ResampleLab} */ (document.querySelector("resample-lab"));
  const offers = () => /** @type {HTMLElement} */ (lab.shadowRoot?.querySelector(".offers"));
  const isPlaying = () => lab.status === "busy" || offers().innerText === "Skip ahead";
  const started = performance.now();
  let frames = 0;
  let end = Infinity;
  lab.advance();
  for (; performance.now() < end; frames++) {
    await new Promise(requestAnimationFrame);
    if (end === Infinity && !isPlaying()) end = performance.now() + travel;
  }
  return (1000 * frames) / (performance.now() - started);
}

/** Runs in the page. Resolves to the time from the next pointer move until its numbers are laid out. */
function watchNextMove() {
  const lab = /** @type {ResampleLab} */ (document.querySelector("resample-lab"));
  const timed = new Promise((done) => {
    const time = (/** @type {PointerEvent} */ { timeStamp }) =>
      lab.addEventListener(
        "change",
        () => {
          // Forces the layout.
          lab.getBoundingClientRect();
          done(performance.now() - timeStamp);
        },
        {
          once: true,
        },
      );
    addEventListener("pointermove", time, { once: true, capture: true });
  });
  Object.assign(window, { timed });
}

/** @param {import("playwright-core").Page} page */
async function dragTimes(page) {
  const point = page.locator('.movable[data-key^="row"]').first();
  if ((await point.count()) === 0) return [];
  const { x, y, width, height } = /** @type {NonNullable<Awaited<ReturnType<typeof point.boundingBox>>>} */ (
    await point.boundingBox()
  );
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  /** @type {number[]} */
  const times = [];
  for (let move = 1; move <= MOVES; move++) {
    await page.evaluate(watchNextMove);
    // Far enough to change even a value in whole minutes.
    await page.mouse.move(x + width / 2 + 15 * (move <= MOVES / 2 ? move : MOVES - move), y + height / 2 + 3 * move);
    const time = await page.evaluate(() =>
      Promise.race([Reflect.get(window, "timed"), new Promise((done) => setTimeout(done, 1000))]),
    );
    if (time) times.push(time);
  }
  await page.mouse.up();
  await page.getByRole("button", { name: "Reset" }).click();
  return times;
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} site
 * @param {string[]} lessons
 */
export async function timeWalks(browser, site, lessons) {
  /** @type {Record<string, object>} */
  const rows = {};
  for (const lesson of lessons) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.goto(`${site}#${lesson}?step=1`);
    const steps = await page.locator("resample-lab").evaluate((/** @type {ResampleLab} */ lab) => lab.steps);
    for (let step = 1; step <= steps; step++) {
      await page
        .locator(".stepper button")
        .nth(step - 1)
        .click();
      await page.locator('[status="ready"]').waitFor();
      await page.waitForTimeout(TRAVEL);
      const rates = [];
      while ((await page.locator(".next.primary").count()) === 0)
        rates.push(await page.evaluate(framesASecond, TRAVEL));
      const times = await dragTimes(page);
      rows[`${lesson} ${step}`] = {
        "slowest act, frames/s": Math.round(Math.min(...rates)),
        ...(times.length > 0 && {
          "median drag, ms": Math.round(Number(median(times))),
          "90th percentile": Math.round(Number(quantile(times, 0.9))),
        }),
      };
    }
    await page.close();
  }
  console.table(rows);
}
