/** One copy of the engine: in a worker, or on the main thread where workers are blocked. */
import service from "built:service";
import packedWasm from "built:wasm";
import { fromBase64 } from "../base64.js";

/** @import { Message, Reply } from "./service.js" */

const KEPT_TABLES = 12;

/**
 * @param {string} code
 * @param {string} message
 */
export const failure = (code, message) => Object.assign(new Error(message), { code });

const death = () => failure("worker-died", "The engine stopped unexpectedly, perhaps for lack of memory.");

export class Lane {
  /** @type {{ job?: number, settle: (reply: Reply) => void }[]} */
  queue = [];
  /** @type {Map<string, { isFile: boolean, loading: Promise<unknown> }>} */
  tables = new Map();
  /** @type {Error | undefined} */
  ended;
  /** @type {Worker | undefined} */
  worker;
  /** @type {(message: Message) => void} */
  #post;

  /** @param {boolean} inWorker */
  constructor(inWorker) {
    const receive = (/** @type {Reply} */ reply) => this.queue.shift()?.settle(reply);
    if (inWorker) {
      // A classic Blob worker is the only kind that starts from file:// and in a sandboxed frame.
      const url = URL.createObjectURL(new Blob([`(${service})().serve()`], { type: "text/javascript" }));
      const worker = (this.worker = new Worker(url));
      worker.addEventListener("message", () => URL.revokeObjectURL(url), { once: true });
      worker.onmessage = ({ data }) => receive(data);
      worker.onerror = (event) => {
        event.preventDefault();
        this.end(death());
      };
      this.#post = (message) => worker.postMessage(message);
    } else {
      const { handle } = service();
      /** @type {Message[]} Timers may fire out of order, and replies are paired with messages by position. */
      const waiting = [];
      this.#post = (message) => {
        waiting.push(message);
        setTimeout(() => handle(/** @type {Message} */ (waiting.shift())).then(receive));
      };
    }
  }

  async start() {
    const packed = new Blob([fromBase64(packedWasm)]).stream();
    await this.ask("start", [await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer()]);
    return this;
  }

  /**
   * @param {Message["method"]} method
   * @param {unknown[]} args
   * @param {number} [job] whose work this is
   * @returns {Promise<{ value: any, elapsed: number }>}
   */
  ask(method, args, job) {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(this.ended);
      const settle = (/** @type {Reply} */ { value, elapsed = 0, error }) => {
        if (!error) return resolve({ value, elapsed });
        // Only a trap has no code, and it leaves the engine's memory unusable.
        if (!error.code) this.end(death());
        reject(error.code ? failure(error.code, error.message) : Object.assign(death(), { cause: error.message }));
      };
      this.queue.push({ job, settle });
      this.#post({ method, args });
    });
  }

  /**
   * Makes sure that the table is loaded, dropping those used longest ago.
   * @param {import("./sources.js").Source} source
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

  /** @param {Error & { code: string }} reason */
  end(reason) {
    this.ended ??= reason;
    this.worker?.terminate();
    for (const { settle } of this.queue.splice(0)) settle({ error: reason });
  }
}
