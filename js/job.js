import { RawJob, RawModel, RawTable } from "../pkg/engine.js";
import { toBytes, toCount, toEngine } from "./arguments.js";
import { fromEngine, requireStarted } from "./boundary.js";
import { fittedModel } from "./model.js";
import { OwnCode } from "./own/code.js";
import { Table } from "./table.js";
import { given, refusal } from "./wording.js";

/** @import * as Engine from "../pkg/engine.js" */

/**
 * Each call's request and result.
 * @typedef {Omit<Engine.EngineCalls, "fit" | "fitPlan"> & {
 *   fit: [Engine.FitRequest, import("./model.js").FittedModel],
 *   fitPlan: [Engine.AssessRequest, import("./model.js").FittedModel],
 * }} Calls
 */

/**
 * A call as numbered units. Copies of a seeded job may compute any units; the result is the same.
 * @template {keyof Calls} Name
 */
export class Job {
  /** @type {RawJob | undefined} */
  #raw;
  #code = new OwnCode();

  /**
   * @param {Name} call
   * @param {Table | null} table null for a call that takes none
   * @param {Calls[Name][0]} request
   */
  constructor(call, table, request) {
    requireStarted();
    const none = table === null ? new RawTable() : undefined;
    try {
      this.#raw = new RawJob(
        String(call),
        none ?? Table.raw(/** @type {Table} */ (table)),
        toEngine(request, this.#code),
        this.#code.callbacks,
      );
    } finally {
      none?.free();
    }
    this.units = this.#raw.units;
  }

  get #live() {
    if (!this.#raw) throw refusal("job-freed");
    return this.#raw;
  }

  /**
   * Works for about this long, and returns how many units are done.
   * @param {number} [milliseconds]
   */
  advance(milliseconds = Infinity) {
    if (typeof milliseconds !== "number" || Number.isNaN(milliseconds)) {
      throw refusal("not-a-number", "milliseconds", given(milliseconds));
    }
    return this.#live.advance(milliseconds);
  }

  /**
   * The records of units `start` up to `end`, for `absorb`.
   * @param {number} start
   * @param {number} end
   */
  compute(start, end) {
    return this.#live.compute(toCount("start", start), toCount("end", end));
  }

  /** @param {ArrayBufferView | ArrayBufferLike | number[]} records those of the next units */
  absorb(records) {
    this.#live.absorb(toBytes("records", records));
  }

  /** @returns {Calls[Name][1]} the result of the units done so far */
  result() {
    const raw = this.#live.result();
    const result = raw instanceof RawModel ? fittedModel(raw) : fromEngine(raw);
    this.#code.restore(Object(result).plan);
    return /** @type {Calls[Name][1]} */ (result);
  }

  free() {
    this.#raw?.free();
    this.#raw = undefined;
  }
}

/** @typedef {{ signal?: AbortSignal, onProgress?: (done: number, units: number) => void }} RunOptions */

/**
 * A signal in the wrong place would never stop the call.
 * @param {RunOptions} options
 */
function checked(options) {
  if (typeof options !== "object" || options instanceof AbortSignal || options instanceof AbortController) {
    throw refusal("not-run-options", "options", given(options));
  }
  const { signal, onProgress, ...others } = options ?? {};
  const [stray] = Object.entries(others);
  if (stray) throw refusal("unknown-run-option", `options.${stray[0]}`, given(stray[1]));
  if (signal && typeof signal.throwIfAborted !== "function") throw refusal("not-a-signal", "signal", given(signal));
  if (onProgress && typeof onProgress !== "function") {
    throw refusal("not-a-function", "onProgress", given(onProgress));
  }
  return { signal, onProgress };
}

/**
 * Makes a call in short slices, so that the thread stays responsive.
 * @template {keyof Calls} Name
 * @param {Name} call
 * @param {Table | null} table
 * @param {Calls[Name][0]} request
 * @param {RunOptions} [options]
 */
export async function run(call, table, request, options = {}) {
  const { signal, onProgress } = checked(options);
  signal?.throwIfAborted();
  const job = new Job(call, table, request);
  try {
    for (;;) {
      signal?.throwIfAborted();
      const done = job.advance(25);
      onProgress?.(done, job.units);
      if (done === job.units) return job.result();
      await new Promise((resume) => setTimeout(resume));
    }
  } finally {
    job.free();
  }
}
