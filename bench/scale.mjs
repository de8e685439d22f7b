/** Checks that time and memory grow no faster than each method needs, and that runs leak nothing. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { pairs } from "d3-array";
import { bestTime, lab, madeUp } from "./measure.mjs";

/** @typedef {(data: ReturnType<typeof madeUp>) => unknown} Work */

/** @type {(model: import("../pkg/engine.js").Model, scheme: import("../pkg/engine.js").Scheme) => Work} */
const validate =
  (model, scheme) =>
  ({ table, ...columns }) =>
    lab.crossValidate(table, { ...columns, models: [model], scheme, seed: 0 });

/** @type {(statistic: import("../pkg/engine.js").Statistic, repeats: number) => Work} */
const resample =
  (statistic, repeats) =>
  ({ table }) =>
    lab.bootstrap(table, { statistic, repeats, seed: 0 });

/** @type {(recode: (x: number, row: number) => number, scheme: import("../pkg/engine.js").Scheme) => Work} */
const knnOnRecoded =
  (recode, scheme) =>
  ({ table: original, target }) => {
    const x = original.column("x1").map((value, row) => recode(Number(value), row));
    const table = lab.Table.fromColumns({ x, [target]: original.column(target) });
    validate({ type: "knn", k: 10 }, scheme)({ table, target, features: ["x"] });
    table.free();
  };

const tenFolds = /** @type {const} */ ({ method: "kfold", k: 10 });
const mean = /** @type {const} */ ({ type: "mean", column: "y" });

/** With two resamples, a bootstrap's time is that of its jackknife. */
const growing = [
  { title: "10-fold linear", rows: 1e6, width: 10, work: validate({ type: "linear" }, tenFolds) },
  { title: "10-fold tree", rows: 1e5, width: 5, work: validate({ type: "tree", maxDepth: 8 }, tenFolds) },
  { title: "10-fold KNN", rows: 1e5, width: 2, work: validate({ type: "knn", k: 10 }, tenFolds) },
  { title: "10-fold KNN on a 0/1 feature", rows: 1e5, width: 1, work: knnOnRecoded((x) => Number(x > 0), tenFolds) },
  {
    title: "Rolling-origin KNN on time",
    rows: 1e5,
    width: 1,
    work: knnOnRecoded((_, row) => row, { method: "rollingOrigin", k: 10 }),
  },
  { title: "Leave-one-out linear", rows: 1e5, width: 10, work: validate({ type: "linear" }, { method: "loo" }) },
  { title: "Bootstrap of a mean, B = 1,000", rows: 1e5, width: 1, work: resample(mean, 1000) },
  { title: "Jackknife of a mean", rows: 1e5, width: 1, work: resample(mean, 2) },
  { title: "Jackknife of a median", rows: 1e5, width: 1, work: resample({ type: "median", column: "y" }, 2) },
  {
    title: "Jackknife of a regression",
    rows: 1e5,
    width: 2,
    work: resample({ type: "coefficients", target: "y", features: ["x1", "x2"] }, 2),
  },
];
const cases = [...growing, { title: "Bootstrap of a mean, B = 10,000", width: 1, work: resample(mean, 10_000) }];

const ENSEMBLES = /** @type {const} */ (["forest", "boost"]);

// Starting the binding again only hands back the running instance.
const { memory } = (await import("../pkg/engine.js")).initSync({ module: new Uint8Array() });
const megabytes = () => memory.buffer.byteLength / 1e6;

/**
 * In a fresh process, since wasm memory never shrinks: its size is the peak so far.
 * @param {number | string} index of a case, or an ensemble
 * @param {number} rows
 * @returns {Promise<{ milliseconds: number, wasm: number, resident: number, longestSlice: number }>}
 */
async function measureApart(index, rows) {
  return (await once(fork(new URL(import.meta.url), [String(index), String(rows)]), "message"))[0];
}

/** @type {(holds: boolean, finding: string) => void} */
function report(holds, finding) {
  console.log(`${holds ? "ok  " : "MISS"} ${finding}`);
  if (!holds) process.exitCode = 1;
}

async function checkGrowth() {
  for (const [index, { title, rows, width }] of growing.entries()) {
    const small = await measureApart(index, rows / 10);
    const large = await measureApart(index, rows);
    const slower = large.milliseconds / small.milliseconds;
    const larger = large.wasm / small.wasm;
    // Quadratic growth would be 100; sorting and leaving the cache both take it above 10.
    report(
      slower < 30 && larger < 12,
      `${title}, ${rows} × ${width}: ${large.milliseconds.toFixed(0)} ms and ${large.wasm.toFixed(0)} MB, ` +
        `${slower.toFixed(1)} and ${larger.toFixed(1)} times those of a tenth of the rows`,
    );
    if (rows === 1e6) {
      report(large.milliseconds < 5000 && large.resident < 600, `  whole process: ${large.resident.toFixed(0)} MB`);
    }
  }
}

async function checkEnsembles() {
  for (const type of ENSEMBLES) {
    const { milliseconds, longestSlice, resident } = await measureApart(type, 1e5);
    report(
      milliseconds < 60_000 && resident < 600 && longestSlice < 1000,
      `5-fold ${type}, 100000 × 20: ${(milliseconds / 1000).toFixed(1)} s and ${resident.toFixed(0)} MB for the whole ` +
        `process; a cancel would wait at most ${longestSlice.toFixed(0)} ms`,
    );
  }
}

/**
 * @param {(typeof ENSEMBLES)[number]} type
 * @param {number} rows
 * @returns {Promise<{ milliseconds: number, longestSlice: number }>}
 */
async function timeSlices(type, rows) {
  const { table, ...columns } = madeUp(rows, 20);
  const times = [performance.now()];
  const onProgress = () => times.push(performance.now());
  await lab.run(
    "crossValidate",
    table,
    { ...columns, models: [{ type }], scheme: { method: "kfold", k: 5 }, seed: 0 },
    { onProgress },
  );
  onProgress();
  return { milliseconds: performance.now() - times[0], longestSlice: Math.max(...pairs(times, (a, b) => b - a)) };
}

async function checkBootstrapMemory() {
  const few = cases.findIndex(({ title }) => title.endsWith("B = 1,000"));
  const fewer = await measureApart(few, 1e4);
  const more = await measureApart(cases.length - 1, 1e4);
  const finding = `${fewer.wasm.toFixed(1)} MB at B = 1,000 and ${more.wasm.toFixed(1)} MB at B = 10,000`;
  report(more.wasm < fewer.wasm + 2, `Bootstrap of 10000 rows: ${finding}`);
}

function checkLeaks() {
  /** @param {number} runs */
  const sizeAfter = (runs) => {
    for (let run = 0; run < runs; run++) {
      const data = madeUp(100, 2);
      for (const { work } of growing) work(data);
      data.table.free();
    }
    return megabytes();
  };
  const settled = sizeAfter(20);
  const later = sizeAfter(1000);
  report(later === settled, `A thousand runs of each: wasm memory goes from ${settled} MB to ${later} MB`);
}

/** @type {(index: number, rows: number) => { milliseconds: number }} */
function timeCase(index, rows) {
  const data = madeUp(rows, cases[index].width);
  // A first run also pays for compiling and for growing the memory, at either size.
  return { milliseconds: bestTime(() => cases[index].work(data), 500, 3) };
}

if (process.send) {
  const [name, rows] = process.argv.slice(2);
  const ensemble = ENSEMBLES.find((type) => type === name);
  const times = ensemble ? await timeSlices(ensemble, Number(rows)) : timeCase(Number(name), Number(rows));
  process.send({ ...times, wasm: megabytes(), resident: (process.resourceUsage().maxRSS * 1024) / 1e6 });
} else {
  await checkGrowth();
  await checkEnsembles();
  await checkBootstrapMemory();
  checkLeaks();
}
