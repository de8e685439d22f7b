/** Answers the pool's messages, in a worker or else on the main thread. */
import { start } from "../../js/boundary.js";
import { Job } from "../../js/job.js";
import { faultOf } from "./failure.js";
import { predictRows, readRows } from "./new-rows.js";
import { tableOf } from "./tables.js";

/** @import { Table } from "../../js/table.js" */
/** @import { Calls as EngineCalls } from "../../js/job.js" */
/**
 * Only the caller of `columns` knows whether those that it names hold numbers or text. A `batch` never gets here.
 * @typedef {Omit<EngineCalls, "fit"> & {
 *   fit: [EngineCalls["fit"][0], import("../../pkg/engine.js").FitSummary],
 *   describe: [{}, import("../../pkg/engine.js").Description],
 *   batch: [import("./task.js").Batch, any[]],
 *   lines: [{}, number[]],
 *   columns: [{ names: string[], most?: number }, Record<string, any[]>],
 *   readRows: [import("./new-rows.js").NewFile, import("./new-rows.js").NewRows],
 *   predictRows: [import("./new-rows.js").NewRowsRequest, import("../../pkg/engine.js").NewPredictions],
 * }} Calls
 * @typedef {{ done: number, units: number, result?: unknown }} Opened `result` is there if all units are done, or a partial one is wanted
 * @typedef {{ budget: number, wantsPartial: boolean }} Start `budget` is the milliseconds to work before replying
 */

/** @type {Map<string, Table>} */
const tables = new Map();
/** @type {Map<number, Job<keyof EngineCalls>>} */
const jobs = new Map();

/** @param {string} key */
const loaded = (key) => /** @type {Table} */ (tables.get(key));
/** @param {number} id */
const jobOf = (id) => /** @type {Job<keyof EngineCalls>} */ (jobs.get(id));

/** @type {(result: unknown) => Opened} */
const atOnce = (result) => ({ done: 0, units: 0, result });

/** @param {Job<keyof EngineCalls>} job A fitted model cannot leave its worker: its numbers go, and it is freed. */
function resultOf(job) {
  const result = job.result();
  if (!("free" in result)) return result;
  result.free();
  return { ...result };
}

const methods = {
  start,
  /** @type {(key: string, recipe: import("./sources.js").Recipe) => Promise<void>} */
  async load(key, recipe) {
    tables.set(key, await tableOf(recipe));
  },
  /** @param {string} key */
  unload(key) {
    tables.get(key)?.free();
    tables.delete(key);
  },
  /**
   * @param {number} id
   * @param {keyof Calls} call
   * @param {string | undefined} key
   * @param {unknown} request
   * @param {Start} start
   * @returns {Promise<Opened>}
   */
  async open(id, call, key, request, { budget, wantsPartial }) {
    const table = key === undefined ? null : loaded(key);
    if (call === "describe") return atOnce(table?.describe());
    if (call === "lines") return atOnce(table?.lines());
    if (table && call === "readRows")
      return atOnce(await readRows(table, /** @type {Calls["readRows"][0]} */ (request)));
    if (table && call === "predictRows")
      return atOnce(await predictRows(table, /** @type {Calls["predictRows"][0]} */ (request)));
    if (call === "columns") {
      const { names, most } = /** @type {Calls["columns"][0]} */ (request);
      return atOnce(Object.fromEntries(names.map((name) => [name, table?.column(name, most)])));
    }
    const job = new Job(
      /** @type {keyof EngineCalls} */ (call),
      table,
      /** @type {EngineCalls[keyof EngineCalls][0]} */ (request),
    );
    jobs.set(id, job);
    const done = budget > 0 ? job.advance(budget) : 0;
    return { done, units: job.units, result: done === job.units || wantsPartial ? resultOf(job) : undefined };
  },
  /** @type {(id: number, start: number, end: number) => Uint8Array} */
  compute: (id, start, end) => jobOf(id).compute(start, end),
  /** @type {(id: number, records: Uint8Array) => void} */
  absorb: (id, records) => jobOf(id).absorb(records),
  /** @param {number} id */
  result: (id) => resultOf(jobOf(id)),
  /** @param {number} id */
  close(id) {
    jobs.get(id)?.free();
    jobs.delete(id);
  },
};

/** @typedef {typeof methods} Methods */
/** @typedef {{ id: number, method: keyof Methods, args: unknown[] }} Message */
/** @typedef {{ id: number, value?: unknown, elapsed?: number, error?: import("./failure.js").Fault }} Reply */

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * Handles messages one at a time, in the order that they come.
 * @param {Message} message
 * @returns {Promise<Reply>}
 */
export function handle({ id, method, args }) {
  const answer = async () => {
    const started = performance.now();
    const value = await /** @type {Function} */ (methods[method])(...args);
    return { id, value, elapsed: performance.now() - started };
  };
  const reply = last.then(answer).catch((error) => ({ id, error: faultOf(error) }));
  last = reply;
  return reply;
}

export function serve() {
  self.onmessage = async ({ data }) => self.postMessage(await handle(data));
}
