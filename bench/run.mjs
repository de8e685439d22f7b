/** Times the package beside its Python peers. Name workloads to run only those: `npm run bench -- ridge`. */
import { cpus } from "node:os";
import { max, mean, median, min } from "d3-array";
import { stop } from "../scripts/shell.mjs";
import { bestTime } from "./measure.mjs";
import { startPeers } from "./python.mjs";
import { libraryWorkloads, workloads } from "./workloads.mjs";

const ROUNDS = 10;
const MILLISECONDS_PER_TURN = 100;
/** A peer that takes seconds sits out the later rounds. */
const MOST_MILLISECONDS = 3000;
const TOLERANCE = 1e-8;
const all = { ...workloads, ...libraryWorkloads };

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
 * @param {import("./workloads.mjs").Peer[]} rivals
 */
async function race(name, rivals) {
  const { title, data, answer, tolerance } = all[name];
  const columns = { x: data.features.map((each) => numbers(data.table, each)), y: numbers(data.table, data.target) };
  // The Python stream draws the peers' splits, so the answers can be compared.
  const expected = answer(data, { seed: 0, rng: "python" }).map((value) => value ?? NaN);
  const best = { engine: Infinity, tuned: Infinity, usual: Infinity, library: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    const own = bestTime(() => answer(data, { seed: 0, rng: "default" }), MILLISECONDS_PER_TURN);
    best.engine = Math.min(best.engine, own);
    for (const peer of rivals) {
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

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(all);
if (!names.every((name) => name in all)) stop(`The workloads are ${Object.keys(all).join(", ")}.`);
const peers = startPeers();
console.log(`${cpus()[0]?.model}, Node ${process.versions.node}, ${peers.versions}\n`);

/** @type {(title: string, cells: string[]) => void} */
const print = (title, cells) => console.log(title.padEnd(38) + cells.map((cell) => cell.padStart(11)).join(""));
/** @param {number} ratio */
const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`;

/** @type {Record<string, (ratios: number[]) => number | undefined>} */
const SUMMARIES = {
  Least: min,
  Median: median,
  Greatest: max,
  "Geometric mean": (ratios) => Math.exp(Number(mean(ratios, Math.log))),
};

/** @type {(names: string[], rivals: import("./workloads.mjs").Peer[]) => Promise<void>} */
async function printRaces(names, rivals) {
  if (names.length === 0) return;
  print("", [...["engine", ...rivals].map((name) => `${name} ms`), ...rivals.map((name) => `vs ${name}`)]);
  /** @type {number[][]} For each workload, against each rival. */
  const ratios = [];
  for (const name of names) {
    const best = await race(name, rivals);
    const own = rivals.map((rival) => best[rival] / best.engine);
    print(best.title, [
      ...[best.engine, ...rivals.map((rival) => best[rival])].map((ms) => ms.toFixed(2)),
      ...own.map(times),
    ]);
    ratios.push(own);
  }
  for (const [title, summary] of Object.entries(SUMMARIES)) {
    print(title, [
      "",
      ...rivals.map(() => ""),
      ...rivals.map((_, i) => times(Number(summary(ratios.map((own) => own[i]))))),
    ]);
  }
  console.log();
}

await printRaces(
  names.filter((name) => name in workloads),
  ["tuned", "usual"],
);
await printRaces(
  names.filter((name) => name in libraryWorkloads),
  ["library"],
);
console.log("All answers agree.");
peers.close();
