/** Times the package beside its Python peers. Name workloads to run only those: `npm run bench -- ridge`. */
import { cpus } from "node:os";
import { max, mean, median, min } from "d3-array";
import { stop } from "../scripts/shell.mjs";
import { bestTime } from "./measure.mjs";
import { startPeers } from "./python.mjs";
import { workloads } from "./workloads.mjs";

const ROUNDS = 10;
const MILLISECONDS_PER_TURN = 100;
/** A peer that takes seconds sits out the later rounds. */
const MOST_MILLISECONDS = 3000;
const TOLERANCE = 1e-8;

/**
 * A column for Python, where a category of two levels is 0 or 1.
 * @param {import("../js/index.js").Table} table
 * @param {string} name
 */
function numbers(table, name) {
  const cells = table.column(name);
  const levels = [...new Set(cells)].sort();
  return cells.map((cell) => (typeof cell === "number" ? cell : levels.indexOf(cell)));
}

/**
 * The contenders take turns, so that a busy spell of the machine falls on all of them.
 * @param {string} name
 */
async function race(name) {
  const { title, data, answer, tolerance } = workloads[name];
  const columns = { x: data.features.map((each) => numbers(data.table, each)), y: numbers(data.table, data.target) };
  // The Python stream draws the peers' splits, so the answers can be compared.
  const expected = answer(data, { seed: 0, rng: "python" }).map((value) => value ?? NaN);
  const best = { engine: Infinity, tuned: Infinity, usual: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    const own = bestTime(() => answer(data, { seed: 0, rng: "default" }), MILLISECONDS_PER_TURN);
    best.engine = Math.min(best.engine, own);
    for (const peer of /** @type {const} */ (["tuned", "usual"])) {
      if (round > 0 && round * best[peer] > MOST_MILLISECONDS) continue;
      const reply = await peers.time({ peer, workload: name, ...columns, milliseconds: MILLISECONDS_PER_TURN });
      best[peer] = Math.min(best[peer], reply.milliseconds);
      const gap = Math.max(...reply.answer.map((value, i) => Math.abs(value / expected[i] - 1)));
      if (!(gap <= (tolerance?.[peer] ?? TOLERANCE)) || reply.answer.length !== expected.length) {
        stop(`${title}: the ${peer} peer gives ${reply.answer}, but the engine gives ${expected}.`);
      }
    }
  }
  return { title, ...best };
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(workloads);
if (!names.every((name) => name in workloads)) stop(`The workloads are ${Object.keys(workloads).join(", ")}.`);
const peers = startPeers();
console.log(`${cpus()[0]?.model}, Node ${process.versions.node}, ${peers.versions}\n`);

/** @type {(title: string, cells: string[]) => void} */
const print = (title, cells) => console.log(title.padEnd(38) + cells.map((cell) => cell.padStart(11)).join(""));
/** @param {number} ratio */
const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`;

print("", ["engine ms", "tuned ms", "usual ms", "vs tuned", "vs usual"]);
/** @type {[number[], number[]]} Against the tuned peers, and the usual ones. */
const ratios = [[], []];
for (const name of names) {
  const { title, engine, tuned, usual } = await race(name);
  print(title, [...[engine, tuned, usual].map((ms) => ms.toFixed(2)), times(tuned / engine), times(usual / engine)]);
  ratios[0].push(tuned / engine);
  ratios[1].push(usual / engine);
}
/** @type {Record<string, (ratios: number[]) => number | undefined>} */
const SUMMARIES = {
  Least: min,
  Median: median,
  Greatest: max,
  "Geometric mean": (ratios) => Math.exp(Number(mean(ratios, Math.log))),
};
for (const [title, summary] of Object.entries(SUMMARIES)) {
  print(title, ["", "", "", ...ratios.map((own) => times(Number(summary(own))))]);
}
console.log("\nAll answers agree.");
peers.close();
