/** Times the engine, in wasm and native, beside its Python peers. Name workloads to run only those: `npm run bench -- ridge`. */
import { cpus } from "node:os";
import { max, mean, median, min } from "d3-array";
import { stop } from "../scripts/shell.mjs";
import { bestTime, lab } from "./measure.mjs";
import { startPeers } from "./python.mjs";
import { libraryWorkloads, workloads } from "./workloads.mjs";

const ENGINES = /** @type {const} */ (["wasm", "native"]);
const ROUNDS = 10;
const MILLISECONDS_PER_TURN = 100;
/** A peer that takes seconds sits out the later rounds. */
const MOST_MILLISECONDS = 3000;
const TOLERANCE = 1e-8;
/** These have no wasm side, so `peers/analysis.py` races them by itself. */
const ANALYSES = ["assess", "threads", "overhead"];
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
  const { title, data, call, request, answer, tolerance } = all[name];
  const { table, ...roles } = data;
  const columns = { x: data.features.map((each) => numbers(table, each)), y: numbers(table, data.target) };
  const seeded = { ...request(roles), seed: 0 };
  const inWasm = (/** @type {object} */ own) => answer(Object(lab)[call](table, own));
  // The Python stream draws the peers' splits, so the answers can be compared. Permutations have no such stream.
  const expected = inWasm({ ...seeded, rng: call === "permutationTest" ? "default" : "python" }).map(
    (value) => value ?? NaN,
  );
  const cells = Object.fromEntries([...data.features, data.target].map((column) => [column, table.column(column)]));
  const best = { wasm: Infinity, native: Infinity, tuned: Infinity, usual: Infinity, library: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    best.wasm = Math.min(
      best.wasm,
      bestTime(() => inWasm(seeded), MILLISECONDS_PER_TURN),
    );
    const native = await peers.time({
      peer: "native",
      call,
      request: seeded,
      cells,
      milliseconds: MILLISECONDS_PER_TURN,
    });
    best.native = Math.min(best.native, native.milliseconds);
    if (String(answer(native.answer)) !== String(inWasm(seeded))) stop(`${title}: native and wasm differ.`);
    for (const peer of rivals) {
      if (round > 0 && round * best[peer] > MOST_MILLISECONDS) continue;
      const reply = await peers.time({ peer, workload: name, ...columns, milliseconds: MILLISECONDS_PER_TURN });
      best[peer] = Math.min(best[peer], reply.milliseconds);
      const gap = Math.max(
        ...reply.answer.map((/** @type {number} */ value, /** @type {number} */ i) =>
          Math.abs(value / expected[i] - 1),
        ),
      );
      if (!(gap <= (tolerance?.[peer] ?? TOLERANCE)) || reply.answer.length !== expected.length) {
        stop(`${title}: the ${peer} peer gives ${reply.answer}, but the engine gives ${expected}.`);
      }
    }
  }
  return { title, ...best };
}

const known = [...Object.keys(all), ...ANALYSES];
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
if (!names.every((name) => known.includes(name))) stop(`The workloads are ${known.join(", ")}.`);
const peers = startPeers();
console.log(`${cpus()[0]?.model}, Node ${process.versions.node}, ${peers.versions}\n`);

/** @type {(title: string, cells: string[]) => void} */
const print = (title, cells) => console.log(title.padEnd(38) + cells.map((cell) => cell.padStart(15)).join(""));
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
  const pairs = rivals.flatMap((rival) => ENGINES.map((engine) => ({ engine, rival })));
  const timed = /** @type {const} */ ([...ENGINES, ...rivals]);
  print("", [...timed.map((name) => `${name} ms`), ...pairs.map(({ engine, rival }) => `${rival} ÷ ${engine}`)]);
  /** @type {number[][]} For each workload, of each pair. */
  const ratios = [];
  for (const name of names) {
    const best = await race(name, rivals);
    const own = pairs.map(({ engine, rival }) => best[rival] / best[engine]);
    print(best.title, [...timed.map((contender) => best[contender].toFixed(2)), ...own.map(times)]);
    ratios.push(own);
  }
  for (const [title, summary] of Object.entries(SUMMARIES)) {
    print(title, [...timed.map(() => ""), ...pairs.map((_, i) => times(Number(summary(ratios.map((own) => own[i])))))]);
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
for (const workload of names.filter((name) => ANALYSES.includes(name))) {
  console.log(`${(await peers.time({ peer: "analysis", workload })).answer}\n`);
}
console.log("All answers agree.");
peers.close();
