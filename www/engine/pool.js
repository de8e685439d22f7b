/** The lanes that every element on a page shares. */
import { Lane, failure } from "./lane.js";

/** @type {Lane[]} */
let lanes = [];
/** @type {Promise<void> | undefined} */
let opening;
let users = 0;

/** @param {boolean} inWorker */
async function addLane(inWorker) {
  const lane = await new Lane(inWorker).start();
  lanes.push(lane);
}

/** @param {Error} error */
function cannotStart(error) {
  const isBlocked = /CSP|Content.Security.Policy|unsafe-eval/i.test(String(error.cause));
  const blocked =
    "This page's security policy blocks WebAssembly. Ask its owner to add 'wasm-unsafe-eval' to script-src.";
  const old = `This browser cannot start the engine, which needs WebAssembly with SIMD (${error.cause ?? error.message}).`;
  throw failure("no-wasm", isBlocked ? blocked : old);
}

/** @param {() => Promise<unknown>} open */
const once = (open) =>
  (opening ??= open()
    .then(() => {})
    .finally(() => (opening = undefined)));

/**
 * The least busy lane, favouring one that already holds a user's file.
 * @param {import("./sources.js").Source | null} source
 */
export async function idlestLane(source) {
  while ((lanes = lanes.filter((lane) => !lane.ended)).length === 0) {
    await once(() => addLane(true).catch(() => addLane(false).catch(cannotStart)));
  }
  const load = (/** @type {Lane} */ lane) =>
    lane.queue.length + (source?.isFile && !lane.tables.has(source.key) ? 9 : 0);
  return lanes.reduce((best, lane) => (load(lane) < load(best) ? lane : best));
}

/** Every lane, after starting as many as the machine has room for. */
export async function allLanes() {
  const missing = lanes[0]?.worker ? Math.min(4, navigator.hardwareConcurrency) - lanes.length : 0;
  if (missing > 0) await once(() => Promise.allSettled(Array.from({ length: missing }, () => addLane(true))));
  return lanes.filter((lane) => !lane.ended);
}

/** Keeps the pool open until the returned function is called. */
export function holdPool() {
  users += 1;
  return () => {
    users -= 1;
    // The wait lets a page swap one element for another without restarting the engine.
    setTimeout(() => users === 0 && lanes.splice(0).forEach((lane) => lane.end()), 1000);
  };
}
