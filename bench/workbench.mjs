/**
 * Times the workbench's default analysis in Chromium. With `ranges`, counts how often its 95% range holds the true error
 * of the model that it picked.
 */
import { bisectLeft, bisectRight, mean, range, sort } from "d3-array";
import { csvFormatRows } from "d3-dsv";
import { context } from "esbuild";
import { launchChromium } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";
import { lab as engine } from "./measure.mjs";

/** @import { Table } from "../js/index.js" */
/** @import * as Engine from "../pkg/engine.js" */
/** @import { ResampleLab } from "../www/element/resample-lab.js" */

const DATASETS = 100;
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

/** @param {Table} table Gives the seconds from choosing its file to the first figure, the answer and the last figure. */
async function analyse(table) {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${port}/index.html#workbench?v=2&data=own`);
  await page.locator('[status="ready"]').waitFor();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "t.csv", mimeType: "text/csv", buffer: Buffer.from(asCsv(table)) });
  const outcome = await page.locator("resample-lab").evaluate(async (/** @type {ResampleLab} */ lab) => {
    const started = performance.now();
    const secondsUntil = async (/** @type {() => unknown} */ holds) => {
      while (!holds()) await new Promise((resume) => setTimeout(resume, 10));
      return Math.round((performance.now() - started) / 100) / 10;
    };
    const first = await secondsUntil(() => lab.shadowRoot?.querySelector("svg.chart"));
    const answer = await secondsUntil(() => lab.result?.estimate);
    const all = await secondsUntil(() => lab.status !== "busy");
    const main = lab.result?.calls.find(({ call }) => call === "crossValidate") ?? { request: {}, result: {} };
    const { candidates, best } = /** @type {Engine.CrossValidateResult} */ (main.result);
    return {
      seconds: { first, answer, all },
      estimate: lab.result?.estimate,
      request: main.request,
      winner: candidates[Number(best)].model,
    };
  });
  await page.close();
  return outcome;
}

/** @type {(rows: number, features: number, classes: number) => Table} Noise features, two of which shape the target. */
function shaped(n, features, classes) {
  const drawn = engine.simulate({ population: { type: "noise", features: features + 1 }, n, seed: 1 });
  const [noise, ...xs] = range(features + 1).map((j) => /** @type {number[]} */ (drawn.column(`x${j + 1}`)));
  const ys = noise.map((own, row) => own + xs[0][row] + xs[0][row] * xs[1][row]);
  const y = classes ? ys.map((own) => `c${Math.max(0, Math.min(classes - 1, Math.floor(own + classes / 2)))}`) : ys;
  return engine.Table.fromColumns({ ...Object.fromEntries(xs.map((cells, j) => [`x${j + 1}`, cells])), y });
}

async function time() {
  /** @type {Record<string, object>} */
  const lines = {};
  for (const [rows, features, classes] of [
    [400, 8, 0],
    [5000, 20, 0],
    [5000, 20, 2],
    [5000, 20, 4],
    [50_000, 20, 0],
  ])
    lines[`${rows} × ${features}, ${classes ? `${classes} classes` : "numbers"}`] = (
      await analyse(shaped(rows, features, classes))
    ).seconds;
  console.table(lines);
}

/**
 * The RMSE, or the AUC for the second class.
 * @type {(predicted: Engine.NewPredictions, actual: unknown[]) => number}
 */
function score({ values, classes, probabilities }, actual) {
  if (classes.length === 0) return Math.sqrt(Number(mean(actual, (y, row) => (Number(y) - Number(values[row])) ** 2)));
  const [others, events] = classes.map((name) =>
    sort(probabilities.flatMap((own, row) => (actual[row] === name ? Number(own?.[1]) : []))),
  );
  return Number(mean(events, (p) => (bisectLeft(others, p) + bisectRight(others, p)) / 2)) / others.length;
}

/** @type {(population: Engine.Population, n: number) => Promise<void>} */
async function countHolding(population, n) {
  const fresh = engine.simulate({ population, n: 10_000, seed: 2 });
  let held = 0;
  for (const dataset of range(DATASETS)) {
    const table = engine.simulate({ population, n, dataset, seed: 1 });
    const { estimate, request, winner } = await analyse(table);
    const { target, features, seed } = /** @type {Engine.CrossValidateRequest} */ (request);
    const predicted = engine.fit(table, { target, features, seed, models: [winner] }).predict(fresh);
    const truth = score(predicted, fresh.column(target));
    held += Number(Number(estimate?.low) <= truth && truth <= Number(estimate?.high));
  }
  console.log(`${population.type}, n = ${n}: the range held the truth in ${held} of ${DATASETS}`);
}

if (process.argv[2] === "ranges") {
  await countHolding({ type: "curve", shape: "moderate" }, 100);
  await countHolding({ type: "mixture" }, 100);
} else await time();
await Promise.all([browser.close(), server.dispose()]);
