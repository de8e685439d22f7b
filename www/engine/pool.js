/** The lanes that every element on a page shares. */
import { loadEngine, needsFullEngine } from "./engines.js";
import { failure } from "./failure.js";
import { Lane } from "./lane.js";

/** @import { Engine } from "./engines.js" */

/** @type {Engine | undefined} what every lane in `lanes` runs */
let engine;
/** @type {Lane[]} */
let lanes = [];
/** @type {Promise<void> | undefined} */
let opening;
let users = 0;

/**
 * Loads an engine, unless the one in use will do. The pool moves to the full engine once, and stays there.
 * @param {boolean} mustBeFull
 */
export async function prepareEngine(mustBeFull) {
  const willDo = () => engine && (engine.isFull || !mustBeFull);
  if (willDo()) return;
  const loaded = await loadEngine(mustBeFull);
  // Another call may have loaded one in the meantime.
  if (willDo()) return;
  engine = loaded;
  for (const lane of lanes.splice(0)) lane.retire();
}

/** @param {boolean} inWorker */
async function addLane(inWorker) {
  const lane = await new Lane(/** @type {Engine} */ (engine), inWorker).start();
  // The pool may have moved to the full engine while this lane started.
  if (lane.engine === engine) lanes.push(lane);
  else lane.end();
}

/** @param {Error} error */
function cannotStart(error) {
  const isBlocked = /CSP|Content.Security.Policy|unsafe-eval/i.test(String(error.cause));
  const blocked =
    "This page's security policy blocks WebAssembly. Ask its owner to add 'wasm-unsafe-eval' to script-src.";
  const old = `This browser cannot start the engine, which needs WebAssembly with SIMD (${error.cause ?? error.message}).`;
  throw failure({ code: "no-wasm", message: isBlocked ? blocked : old });
}

/** @param {() => Promise<unknown>} open */
const once = (open) =>
  (opening ??= open()
    .then(() => {})
    .finally(() => (opening = undefined)));

/**
 * The least busy lane that can carry out an order, favouring one that already holds a user's file.
 * @param {import("./client.js").Order} order
 */
export async function idlestLane(order) {
  const { source } = order;
  await prepareEngine(needsFullEngine(order));
  while ((lanes = lanes.filter((lane) => !lane.ended)).length === 0) {
    await once(() => addLane(true).catch(() => addLane(false).catch(cannotStart)));
  }
  const load = (/** @type {Lane} */ lane) =>
    lane.queue.length + (source?.isFile && !lane.tables.has(source.key) ? 9 : 0);
  return lanes.reduce((best, lane) => (load(lane) < load(best) ? lane : best));
}

/**
 * The other lanes that run the same engine, after starting as many as the machine has room for.
 * @param {Lane} lead
 */
export async function helpersOf(lead) {
  const missing = lanes[0]?.worker ? Math.min(4, navigator.hardwareConcurrency) - lanes.length : 0;
  if (missing > 0) await once(() => Promise.allSettled(Array.from({ length: missing }, () => addLane(true))));
  return lanes.filter((lane) => !lane.ended && lane !== lead && lane.engine === lead.engine);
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
