/** One element's calls. Answers are remembered, so a lesson simply asks again whenever anything changes. */
import { run } from "./client.js";
import { keyOf } from "./task.js";

/** @import { Wait } from "./client.js" */
/** @import { Source } from "./sources.js" */
/** @import { Task } from "./task.js" */
/** @typedef {import("./service.js").Calls} Calls */
/**
 * @typedef {Task & {
 *   controller: AbortController, first: Promise<unknown>, share: number, isOver: boolean,
 *   result: unknown, error?: Error, elapsed?: number, isWatched?: boolean,
 * }} Entry
 */

const REMEMBERED = 60;
/** Results on a user's file can be large. */
const REMEMBERED_ON_FILES = 12;
/** In milliseconds. */
const BETWEEN_PARTIALS = 250;
const BETWEEN_SHARES = 100;
const PREVIEW_WORK = 400;

export class Session {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Set<Entry>} the entries that the latest pass asked for */
  #asked = new Set();
  #onNews;
  #oneOffs = new AbortController();
  /** A preview stops its studies early. */
  isPreview = false;

  /** @param {(hasResult: boolean) => void} onNews called on progress, and when a further result arrives */
  constructor(onNews) {
    this.#onNews = onNews;
  }

  /**
   * Waits for the result.
   * @template {keyof Calls} Name
   * @param {Name} call
   * @param {Source | null} source
   * @param {Calls[Name][0]} request
   * @param {boolean} [partial] whether the first partial result will do; a new pass follows each later one
   * @returns {Promise<Calls[Name][1]>}
   */
  async run(call, source, request, partial = false) {
    const entry = this.#entry({ call, source, request }, partial ? "first partial" : "result");
    await entry.first;
    if (entry.error) throw entry.error;
    return /** @type {Calls[Name][1]} */ (entry.result);
  }

  /**
   * Never waits: there is neither result nor error until a later pass.
   * @template {keyof Calls} Name
   * @param {Name} call
   * @param {Source | null} source
   * @param {Calls[Name][0]} request
   * @param {boolean} [partial] whether to give partial results meanwhile
   * @returns {{ result?: Calls[Name][1], error?: Error, isOver?: boolean }}
   */
  later(call, source, request, partial = false) {
    const entry = this.#entry({ call, source, request }, partial ? "first partial" : "nothing");
    entry.isWatched = true;
    return {
      result: /** @type {Calls[Name][1] | undefined} */ (entry.result),
      error: entry.error,
      isOver: entry.isOver,
    };
  }

  /**
   * Starts nothing.
   * @type {<Name extends keyof Calls>(call: Name, source: Source | null, request: Calls[Name][0]) => boolean}
   */
  hasResult(call, source, request) {
    return this.#entries.get(keyOf({ call, source, request }))?.result !== undefined;
  }

  /**
   * A call outside any pass, such as for a download. It is not remembered.
   * @template {keyof Calls} Name
   * @param {Name} call
   * @param {Source | null} source
   * @param {Calls[Name][0]} request
   * @returns {Promise<Calls[Name][1]>}
   */
  async once(call, source, request) {
    const { result } = await run({ call, source, request }, { signal: this.#oneOffs.signal });
    return /** @type {Calls[Name][1]} */ (result);
  }

  /** Stops the calls made by `once`. */
  cancelOneOffs() {
    this.#oneOffs.abort(new DOMException("Cancelled.", "AbortError"));
    this.#oneOffs = new AbortController();
  }

  /**
   * The engine's time, in milliseconds, for a result of this pass.
   * @param {unknown} result
   */
  elapsed(result) {
    return [...this.#asked].find((entry) => entry.result === result)?.elapsed;
  }

  /** The calls of the latest pass that have results. */
  get calls() {
    return [...this.#asked].filter((entry) => entry.isOver && entry.result);
  }

  /** The share done of the slowest running call, if any is running. */
  get progress() {
    const running = [...this.#asked].filter((entry) => !entry.isOver);
    return running.length > 0 ? Math.min(...running.map((entry) => entry.share)) : undefined;
  }

  beginPass() {
    this.#asked.clear();
  }

  /** Stops the work that the pass no longer asked for. */
  endPass() {
    this.#forget((entry) => !this.#asked.has(entry) && (!entry.isOver || !!entry.error));
    // Entries are in order of use, so the oldest go first.
    this.#forget((entry) => {
      const most = entry.source?.isFile ? REMEMBERED_ON_FILES : REMEMBERED;
      return !this.#asked.has(entry) && this.#entries.size > most;
    });
  }

  /** Stops the calls that are still running. They stay failed until `retry`. */
  cancel() {
    this.cancelOneOffs();
    for (const { controller } of this.#entries.values()) controller.abort(new DOMException("Cancelled.", "AbortError"));
  }

  /** Forgets failures, and with `running` also the calls under way. */
  retry(running = false) {
    this.#forget((entry) => !!entry.error || (running && !entry.isOver));
  }

  /** @param {(entry: Entry) => boolean} isUnwanted */
  #forget(isUnwanted) {
    for (const [key, entry] of this.#entries) {
      if (!isUnwanted(entry)) continue;
      entry.controller.abort();
      this.#entries.delete(key);
    }
  }

  /**
   * @param {Task} task
   * @param {Wait} awaited
   */
  #entry(task, awaited) {
    const key = keyOf(task);
    const entry = this.#entries.get(key) ?? this.#start(task, awaited);
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    this.#asked.add(entry);
    return entry;
  }

  /**
   * @param {Task} task
   * @param {Wait} awaited
   */
  #start(task, awaited) {
    let arrive = () => {};
    const first = new Promise((resolve) => (arrive = () => resolve(undefined)));
    /** @type {Entry} */
    const entry = { ...task, controller: new AbortController(), first, result: undefined, share: 0, isOver: false };
    const update = (/** @type {Partial<Entry>} */ news) => {
      if (entry.isOver) return;
      const isFurther = entry.isWatched || entry.result !== undefined;
      Object.assign(entry, news);
      arrive();
      this.#onNews(isFurther && [...this.#entries.values()].includes(entry));
    };
    let due = 0;
    let shareDue = performance.now() + BETWEEN_SHARES;
    const onProgress = async (/** @type {import("./client.js").Progress} */ { share, elapsed, partial }) => {
      entry.share = share;
      // Drawing takes a core from the workers.
      if (performance.now() >= shareDue) {
        shareDue = performance.now() + BETWEEN_SHARES;
        this.#onNews(false);
      }
      if (awaited !== "first partial" || performance.now() < due) return;
      due = Infinity;
      const result = await partial().catch(() => undefined);
      if (result) update({ result, isOver: this.isPreview && elapsed > PREVIEW_WORK });
      if (entry.isOver) entry.controller.abort();
      // A result of no units shows nothing, so the next is not held back.
      due = share > 0 ? performance.now() + BETWEEN_PARTIALS : 0;
    };
    run(task, { signal: entry.controller.signal, onProgress, awaited }).then(
      ({ result, elapsed }) => update({ result, elapsed, isOver: true }),
      (error) => update({ error, isOver: true }),
    );
    return entry;
  }
}
