/** How often the defaults of `estimate`, `score` and `compareGroups` are right, beside SciPy's on the same draws. */
import { mean, median, range } from "d3-array";
import { randomExponential, randomLcg, randomLogNormal, randomNormal } from "d3-random";
import { lab } from "../measure.mjs";
import { startPython } from "../python.mjs";
import { SCORE_WORLDS } from "./scores.mjs";
import { INTERVAL_WORLDS, TEST_WORLDS } from "./worlds.mjs";

/** @import { Columns, Draws } from "./worlds.mjs" */
/** @typedef {(number | null)[]} Ends */

const DATASETS = 1000;

/** @type {(draw: (draws: Draws) => Columns) => Columns[]} */
function datasetsOf(draw) {
  const uniform = randomLcg(1);
  const [normal, logNormal] = [randomNormal, randomLogNormal].map((kind) => kind.source(uniform)());
  const draws = { uniform, normal, logNormal, exponential: randomExponential.source(uniform)(1) };
  return range(DATASETS).map(() => draw(draws));
}

/** @type {<T>(datasets: Columns[], ask: (table: import("../../js/index.js").Table, seed: number) => T) => T[]} */
const onEach = (datasets, ask) =>
  datasets.map((columns, seed) => {
    const table = lab.Table.fromColumns(columns);
    const answer = ask(table, seed);
    table.free();
    return answer;
  });

/** @type {<T>(items: T[], passes: (item: T) => boolean) => string} */
const rate = (items, passes) => `${(100 * Number(mean(items, (item) => Number(passes(item))))).toFixed(1)}%`;

/** @type {(name: string, ...cells: string[]) => void} */
const print = (name, ...cells) => console.log(name.padEnd(50) + cells.map((cell) => cell.padStart(10)).join(""));

/** @type {(ends: Ends, truth: number) => boolean} One missing end leaves that side open, and two are a miss. */
const holds = ([low, high], truth) => (low ?? high) != null && (low ?? truth) <= truth && truth <= (high ?? truth);

/** @type {(intervals: Ends[], truth: number) => string[]} */
function judged(intervals, truth) {
  if (intervals[0].length === 0) return ["", ""];
  const width = Number(median(intervals, ([low, high]) => (low === null || high === null ? 1e9 : high - low)));
  return [rate(intervals, (ends) => holds(ends, truth)), width < 1e8 ? width.toPrecision(3) : "open"];
}

/** @param {string} [wanted] part of a world's name */
export async function printLevels(wanted = "") {
  const scipy = startPython("defaults.py");
  print("95% intervals", "holds", "width", "SciPy", "width");
  for (const { name, draw, request, truth } of INTERVAL_WORLDS.filter(({ name }) => name.includes(wanted))) {
    const datasets = datasetsOf(draw);
    const theirs = await scipy.send([request, datasets]);
    const terms = onEach(datasets, (table, seed) => lab.estimate(table, { ...request, seed }).terms.slice(-1)[0]);
    const ours = terms.map(({ low, high }) => [low, high]);
    print(name, ...judged(ours, truth), ...judged(await theirs(), truth));
  }
  for (const [name, draw, request, truth] of SCORE_WORLDS.filter(([name]) => name.includes(wanted))) {
    const scores = onEach(datasetsOf(draw), (table, seed) => lab.score(table, { ...request, seed }).estimate);
    const ours = scores.map(({ low, high }) => [low, high]);
    print(name, ...judged(ours, truth));
  }
  print("5% tests", "rejects", "contrast", "power", "SciPy");
  const rejects = (/** @type {{ p: number | null }} */ { p }) => p !== null && p <= 0.05;
  for (const { name, draw, request, gap } of TEST_WORLDS.filter(({ name }) => name.includes(wanted))) {
    const [alike, apart] = [0, gap].map((own) => datasetsOf((draws) => draw(draws, own)));
    const theirs = await scipy.send([request, alike]);
    const [none, some] = [alike, apart].map((datasets) =>
      onEach(datasets, (table, seed) => {
        const { p, contrasts } = lab.compareGroups(table, { ...request, seed });
        return { p, misses: contrasts.some(({ low, high }) => !holds([low, high], 0)) };
      }),
    );
    const bySciPy = rate(/** @type {Ends[]} */ (await theirs()), ([p]) => rejects({ p }));
    print(
      name,
      rate(none, rejects),
      rate(none, ({ misses }) => misses),
      rate(some, rejects),
      bySciPy,
    );
  }
  scipy.close();
}
