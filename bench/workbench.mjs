/** Times the workbench's default analysis in Chromium, and how soon it can be cancelled. */
import { range } from "d3-array";
import { csvFormatRows } from "d3-dsv";
import { context } from "esbuild";
import { launchChromium } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";
import { lab as engine } from "./measure.mjs";

/** @import { Table } from "../js/index.js" */
/** @import { ResampleLab } from "../www/element/resample-lab.js" */

const SHAPES = [
  [400, 8, 0],
  [400, 8, 2],
  [5000, 20, 0],
  [5000, 20, 2],
  [5000, 20, 4],
  [50_000, 20, 0],
  [250, 750, 0],
  [250, 750, 2],
  [60, 20_000, 0],
  [60, 20_000, 2],
];

const server = await context({ absWorkingDir: root });
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1", port: 0 });
const browser = await launchChromium();

/** @param {Table} table */
function asCsv(table) {
  const { rows, columns } = table.describe();
  const cells = columns.map(({ name }) => table.column(name));
  return csvFormatRows([
    columns.map(({ name }) => name),
    ...range(rows).map((row) => cells.map((own) => String(own[row]))),
  ]);
}

/** @type {(rows: number, features: number, classes: number) => Table} Noise features, two of which shape the target. */
function shaped(n, features, classes) {
  const draw = (/** @type {number} */ dataset) =>
    /** @type {number[]} */ (
      engine.simulate({ population: { type: "noise", features: 1 }, n, dataset, seed: 1 }).column("x1")
    );
  const [noise, ...xs] = range(features + 1).map(draw);
  const ys = noise.map((own, row) => own + xs[0][row] + xs[0][row] * xs[1][row]);
  const y = classes ? ys.map((own) => `c${Math.max(0, Math.min(classes - 1, Math.floor(own + classes / 2)))}`) : ys;
  return engine.Table.fromColumns({ ...Object.fromEntries(xs.map((cells, j) => [`x${j + 1}`, cells])), y });
}

/** @param {string} content */
async function pageWith(content) {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${port}/index.html#workbench?v=3&data=own`);
  await page.locator('[status="ready"]').waitFor();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "t.csv", mimeType: "text/csv", buffer: Buffer.from(content) });
  return page;
}

/** @param {string} content Gives the seconds from choosing the file to the first figure, and to the answer. */
async function timeAnswer(content) {
  const page = await pageWith(content);
  const seconds = await page.locator("resample-lab").evaluate(async (/** @type {ResampleLab} */ lab) => {
    const started = performance.now();
    const secondsUntil = async (/** @type {() => unknown} */ holds) => {
      while (!holds()) await new Promise((resume) => setTimeout(resume, 10));
      return Math.round((performance.now() - started) / 100) / 10;
    };
    const first = await secondsUntil(() => lab.shadowRoot?.querySelector("svg.chart"));
    const answer = await secondsUntil(() => lab.result?.estimate);
    return { first, answer };
  });
  await page.close();
  return seconds;
}

/** @param {string} content Gives the seconds from pressing Cancel until the page is at rest, if it is busy for long enough. */
async function timeCancel(content) {
  const page = await pageWith(content);
  await page.locator("svg.chart").first().waitFor();
  const seconds = await page.locator("resample-lab").evaluate(async (/** @type {ResampleLab} */ lab) => {
    const pause = () => new Promise((resume) => setTimeout(resume, 10));
    const button = () =>
      [...(lab.shadowRoot?.querySelectorAll("button") ?? [])].find((own) => own.innerText === "Cancel");
    while (lab.status === "busy" && !button()) await pause();
    if (!button()) return undefined;
    const started = performance.now();
    button()?.click();
    while (lab.status === "busy") await pause();
    return Math.round((performance.now() - started) / 10) / 100;
  });
  await page.close();
  return seconds;
}

for (const [rows, features, classes] of SHAPES) {
  const content = asCsv(shaped(rows, features, classes));
  const name = `${rows} × ${features}, ${classes ? `${classes} classes` : "numbers"}`;
  console.log(name, { ...(await timeAnswer(content)), cancel: await timeCancel(content) });
}
await Promise.all([browser.close(), server.dispose()]);
