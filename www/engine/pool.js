/** The workers that every element on a page shares. */
import { failure } from "./failure.js";
import { loadEngine } from "./load.js";
import { EngineWorker } from "./worker.js";

/** @import { Engine } from "./load.js" */

const MOST_WORKERS = 4;
/** Reading a user's file again costs about as much as waiting behind so many messages. */
const COST_OF_READING = 9;

/** @type {EngineWorker[]} */
let workers = [];
/** @type {Promise<unknown> | undefined} set while workers are starting */
let starting;
let users = 0;

/** @type {(engine: Engine, hasThread: boolean) => Promise<void>} */
async function addWorker(engine, hasThread) {
  const worker = await new EngineWorker(engine, hasThread).start();
  workers.push(worker);
}

/** @param {Error} error */
function cannotStart(error) {
  const isBlocked = /CSP|Content.Security.Policy|unsafe-eval/i.test(String(error.cause));
  const blocked =
    "This page's security policy blocks WebAssembly. Ask its owner to add 'wasm-unsafe-eval' to script-src.";
  const old = `This browser cannot start the engine, which needs WebAssembly with SIMD (${error.cause ?? error.message}).`;
  throw failure({ code: "no-wasm", message: isBlocked ? blocked : old });
}

/** @param {() => Promise<unknown>} start is not called if workers are starting already */
function startOnce(start) {
  starting ??= start().finally(() => (starting = undefined));
  return starting;
}

function dropEnded() {
  workers = workers.filter((worker) => !worker.ended);
}

/**
 * The least busy worker, favouring one that already holds a user's file.
 * @param {import("./sources.js").Source | null} source
 */
export async function idlestWorker(source) {
  const engine = await loadEngine();
  dropEnded();
  while (workers.length === 0) {
    await startOnce(() => addWorker(engine, true).catch(() => addWorker(engine, false).catch(cannotStart)));
    dropEnded();
  }
  const load = (/** @type {EngineWorker} */ worker) =>
    worker.queue.length + (source?.isFile && !worker.tables.has(source.key) ? COST_OF_READING : 0);
  return workers.reduce((best, worker) => (load(worker) < load(best) ? worker : best));
}

/**
 * The other workers, after starting as many as the machine has room for.
 * @param {EngineWorker} lead
 */
export async function helpersOf(lead) {
  const engine = await loadEngine();
  const missing = lead.thread ? Math.min(MOST_WORKERS, navigator.hardwareConcurrency) - workers.length : 0;
  const startMissing = () => Promise.allSettled(Array.from({ length: missing }, () => addWorker(engine, true)));
  if (missing > 0) await startOnce(startMissing);
  return workers.filter((worker) => !worker.ended && worker !== lead);
}

/** Keeps the pool open until the returned function is called. */
export function holdPool() {
  users += 1;
  return () => {
    users -= 1;
    // The wait lets a page swap one element for another without restarting the engine.
    setTimeout(() => users === 0 && workers.splice(0).forEach((worker) => worker.end()), 1000);
  };
}
