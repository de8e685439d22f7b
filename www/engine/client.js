/** Runs one call on the pool, sharing its units among the workers if it proves long. */
import { hasCode } from "./failure.js";
import { helpersOf, idlestWorker } from "./pool.js";
import { withContents } from "./sources.js";

/** @import { EngineWorker } from "./worker.js" */
/** @import { Batch, Task } from "./task.js" */
/** @typedef {"result" | "first partial" | "nothing"} Wait */
/** @typedef {{ share: number, elapsed: number, partial: () => Promise<unknown> }} Progress */
/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal]
 * @property {(progress: Progress) => void} [onProgress]
 * @property {Wait} [awaited] what the next redraw waits for
 */

/** In milliseconds: short enough that other work soon gets its turn. */
const SLICE = 20;
const BRIEF_SLICE = 5;
const PAUSE_FOR_REDRAW = 40;
const STUCK_AFTER = 500;
let lastId = 0;

/**
 * @param {Task} task
 * @param {Options} [options]
 * @returns {Promise<{ result: unknown, elapsed: number }>} `elapsed` is the engine's own time
 */
export async function run(task, options = {}) {
  if (task.call === "batch") return runBatch(/** @type {Batch} */ (task.request), options);
  const { signal } = options;
  const id = ++lastId;
  /** @type {EngineWorker[]} */
  const used = [];
  const finished = new AbortController();
  const aborted = new Promise((_, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
  });
  try {
    signal?.throwIfAborted();
    return await Promise.race([aborted, work(id, task, used, { ...options, signal: finished.signal })]);
  } catch (error) {
    if (!hasCode(error, "restart")) throw error;
  } finally {
    finished.abort();
    for (const worker of used) {
      if (signal?.aborted) replaceIfStuck(worker, id);
      worker.close(id);
    }
  }
  return run(task, options);
}

/**
 * One call at a time, so that a redraw never waits behind the rest of them.
 * @type {(batch: Batch, options: Options) => ReturnType<typeof run>}
 */
async function runBatch({ calls, fields }, { signal, onProgress }) {
  /** @type {unknown[]} */
  const results = [];
  let elapsed = 0;
  for (const task of calls) {
    const answer = await run(task, { signal });
    results.push(
      fields ? Object.fromEntries(fields.map((name) => [name, Object(answer.result)[name]])) : answer.result,
    );
    elapsed += answer.elapsed;
    onProgress?.({ share: results.length / calls.length, elapsed, partial: async () => [...results] });
  }
  return { result: results, elapsed };
}

/**
 * A unit cannot be interrupted, so a worker that stays on abandoned work is replaced.
 * @param {EngineWorker} worker
 * @param {number} id
 */
function replaceIfStuck(worker, id) {
  if (!worker.thread || !worker.queue.some(({ job }) => job === id)) return;
  const [current] = worker.queue;
  const isStuck = () => worker.queue[0] === current && current.job === id;
  setTimeout(() => (isStuck() ? worker.end() : replaceIfStuck(worker, id)), STUCK_AFTER);
}

/**
 * @param {number} id
 * @param {Task} task
 * @param {EngineWorker[]} used collects the workers that hold the job
 * @param {Options & { signal: AbortSignal }} options
 */
async function work(id, task, used, { signal, onProgress, awaited = "result" }) {
  const { call, request } = task;
  const source = task.source && (await withContents(task.source));
  /** @type {(worker: EngineWorker, budget: number, wantsPartial?: boolean) => ReturnType<EngineWorker["open"]>} */
  const open = async (worker, budget, wantsPartial = false) => {
    signal.throwIfAborted();
    used.push(worker);
    // Other jobs want the table too, unless this is its first reading.
    const loading = source && worker.load(source, call === "describe" ? id : undefined);
    return (await Promise.all([loading, worker.open(id, task, { budget, wantsPartial })]))[1];
  };
  const lead = await idlestWorker(source);
  // A redraw may wait for the starts of many calls, so they share the time.
  const budget = awaited === "result" ? SLICE : BRIEF_SLICE / (1 + lead.queue.length);
  let { value: first, elapsed } = await open(lead, budget, awaited === "first partial");
  if (first.done === first.units) return { result: first.result, elapsed };

  const { units } = first;
  let absorbed = first.done;
  let handedOut = absorbed;
  /** @type {Map<number, { end: number, records: Uint8Array }>} */
  const early = new Map();
  const partial = async () => {
    // An abandoned job has been closed.
    signal.throwIfAborted();
    return (await lead.ask("result", [id], id)).value;
  };
  onProgress?.({ share: absorbed / units, elapsed, partial: async () => first.result ?? partial() });

  // The first partial result is about to be drawn, which needs the cores more.
  if (awaited === "first partial") await new Promise((resume) => setTimeout(resume, PAUSE_FOR_REDRAW));
  signal.throwIfAborted();

  // Each share of units is a trip through a main thread that is busy drawing, so what fits in one more slice goes as one.
  const firstSize = units - absorbed <= absorbed ? absorbed : 1;

  await new Promise((resolve, reject) => {
    const take = async (/** @type {EngineWorker} */ worker) => {
      for (let size = firstSize; handedOut < units && !signal.aborted;) {
        const start = handedOut;
        const end = Math.min(units, start + size);
        handedOut = end;
        const reply = await worker.ask("compute", [id, start, end], id);
        if (signal.aborted) return;
        elapsed += reply.elapsed;
        // A quick unit may be followed by a few slow ones, which the other workers should share.
        size = Math.max(1, Math.ceil(Math.min(size * Math.min(4, SLICE / reply.elapsed), (units - handedOut) / 8)));
        early.set(start, { end, records: reply.value });
        for (let next = early.get(absorbed); next; next = early.get(absorbed)) {
          early.delete(absorbed);
          lead.ask("absorb", [id, next.records], id).catch(reject);
          absorbed = next.end;
        }
        if (absorbed === units) resolve(undefined);
        else onProgress?.({ share: absorbed / units, elapsed, partial });
      }
    };
    take(lead).catch(reject);
    // Copies agree only if the seed is fixed.
    const isWorthSharing = "seed" in request && request.seed !== undefined && units - absorbed > 2 * absorbed;
    const help = (/** @type {EngineWorker} */ worker) => open(worker, 0).then(() => take(worker));
    if (isWorthSharing)
      helpersOf(lead)
        .then((workers) => Promise.all(workers.map(help)))
        .catch(reject);
  });
  return { result: await partial(), elapsed };
}
