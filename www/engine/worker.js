/** One copy of the engine: on a thread of its own, or on the main one where Web Workers are blocked. */
import { failure } from "./failure.js";

/** @import { Engine } from "./load.js" */
/** @import { Recipe, Source } from "./sources.js" */
/** @import { Message, Methods, Reply } from "./service.js" */

const KEPT_TABLES = 12;

/** @param {string} [cause] */
const crashError = (cause) =>
  Object.assign(
    failure({ code: "worker-died", message: "The engine stopped unexpectedly, perhaps for lack of memory." }),
    { cause },
  );

const restart = () => failure({ code: "restart", message: "The engine was replaced." });

/**
 * @template [Value=unknown]
 * @typedef {{ value: Value, elapsed: number }} Answer
 */
/** @typedef {{ id: number, job?: number, resolve: (answer: Answer) => void, reject: (error: Error) => void }} Pending */

export class EngineWorker {
  /** @type {Pending[]} the messages that await a reply, oldest first */
  queue = [];
  /** @type {Map<string, { isFile: boolean, loading: Promise<unknown> }>} */
  tables = new Map();
  ended = false;
  /** @type {Worker | undefined} */
  thread;
  /** @type {(message: Message) => void} */
  #post;
  #lastId = 0;
  #wasm;

  /**
   * @param {Engine} engine
   * @param {boolean} hasThread
   */
  constructor(engine, hasThread) {
    this.#wasm = engine.wasm;
    const receive = (/** @type {Reply} */ reply) => this.#receive(reply);
    if (hasThread) {
      // A classic Blob worker is the only kind that starts from file:// and in a sandboxed frame.
      const url = URL.createObjectURL(new Blob([`(${engine.service})().serve()`], { type: "text/javascript" }));
      const thread = new Worker(url);
      this.thread = thread;
      thread.addEventListener("message", () => URL.revokeObjectURL(url), { once: true });
      thread.onmessage = ({ data }) => receive(data);
      thread.onerror = (event) => {
        event.preventDefault();
        this.#crash(this.queue[0], event.message);
      };
      this.#post = (message) => thread.postMessage(message);
    } else {
      const { handle } = engine.service();
      /** @type {Message[]} Timers may fire out of order, but a table must be loaded before it is used. */
      const waiting = [];
      this.#post = (message) => {
        waiting.push(message);
        setTimeout(() => {
          if (!this.ended) handle(/** @type {Message} */ (waiting.shift())).then(receive);
        });
      };
    }
  }

  async start() {
    await this.ask("start", [this.#wasm]);
    return this;
  }

  /**
   * @template {keyof Methods} Name
   * @param {Name} method
   * @param {Parameters<Methods[Name]>} args
   * @param {number} [job] whose work this is
   * @returns {Promise<Answer<Awaited<ReturnType<Methods[Name]>>>>}
   */
  ask(method, args, job) {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(restart());
      const id = ++this.#lastId;
      this.#post({ id, method, args });
      this.queue.push({ id, job, resolve: /** @type {Pending["resolve"]} */ (resolve), reject });
    });
  }

  /**
   * @param {number} job
   * @param {import("./task.js").Task} task
   * @param {import("./service.js").Start} start
   */
  open(job, { call, source, request }, start) {
    return this.ask("open", [job, call, source?.key, request, start], job);
  }

  /** @param {number} job */
  close(job) {
    this.ask("close", [job]).catch(() => {});
  }

  /** @param {Reply} reply */
  #receive({ id, value, elapsed = 0, error }) {
    const position = this.queue.findIndex((pending) => pending.id === id);
    if (position < 0) return;
    const [pending] = this.queue.splice(position, 1);
    if (!error) pending.resolve({ value, elapsed });
    else if (error.code) pending.reject(failure(error));
    // Only a trap has no code, and it leaves the engine's memory unusable.
    else this.#crash(pending, error.message);
  }

  /**
   * Fails the work that broke the engine. The rest starts again in another worker.
   * @param {Pending | undefined} culprit
   * @param {string} cause
   */
  #crash(culprit, cause) {
    for (const pending of culprit ? [culprit, ...this.queue] : []) {
      const isSameJob = pending.job !== undefined && pending.job === culprit?.job;
      if (pending === culprit || isSameJob) pending.reject(crashError(cause));
    }
    this.end();
  }

  /**
   * Makes sure that the table is loaded, dropping those used longest ago.
   * @param {Source & { recipe: Recipe }} source
   * @param {number} [job]
   */
  load({ key, recipe, isFile }, job) {
    const entry = this.tables.get(key) ?? { isFile, loading: this.ask("load", [key, recipe], job) };
    this.tables.delete(key);
    this.tables.set(key, entry);
    const alike = [...this.tables].filter(([, other]) => other.isFile === isFile);
    for (const [old] of alike.slice(0, isFile ? -2 : -KEPT_TABLES)) {
      this.tables.delete(old);
      this.ask("unload", [old]).catch(() => {});
    }
    return entry.loading;
  }

  end() {
    this.ended = true;
    this.thread?.terminate();
    for (const { reject } of this.queue.splice(0)) reject(restart());
  }
}
