/** Keeps the reader's tables in the page's store, and knows which of them are safe there. */

/** @import { Settings } from "../../settings/settings.js" */
/**
 * @typedef {{ id: string, name: string, size: number, columns: string[], settings: Settings, usedAt?: number }} KeptTable
 *
 * @typedef {object} TableStore
 * @property {() => Promise<KeptTable[]>} list the last used comes first
 * @property {(id: string) => Promise<Uint8Array | undefined>} content
 * @property {(table: KeptTable, content: Uint8Array) => Promise<void>} add
 * @property {(id: string, settings: Settings) => Promise<void>} revise
 * @property {(id: string) => Promise<void>} remove
 * @property {(listener: () => void) => void} watch hears when another tab adds or removes a table
 */

/** In milliseconds. Storage that never answers must not hold the workbench up, but a large file takes its time. */
const PATIENCE = { list: 5000, other: 60_000 };

export class Keeper {
  /** @type {KeptTable[]} the last used comes first */
  tables = [];
  /** @type {Map<string, "full" | "blocked">} why a table's last write failed, by its id */
  failures = new Map();
  /** @type {string | undefined} the id of the table that is being written */
  adding;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #outline = "";
  #store;
  #onNews;

  /**
   * @param {TableStore} store
   * @param {() => void} onNews
   */
  constructor(store, onNews) {
    this.#store = store;
    this.#onNews = onNews;
    store.watch(() => this.refresh());
  }

  /** @param {string} id */
  has(id) {
    return this.tables.some((table) => table.id === id);
  }

  /** Storage that cannot be read holds no tables. */
  async refresh() {
    this.tables = await this.#inTurn(() => this.#store.list(), PATIENCE.list).catch(() => []);
    // Most writes only revise settings, and change nothing on screen.
    const outline = JSON.stringify([this.tables.map(({ id }) => id), [...this.failures]]);
    if (outline !== this.#outline) this.#onNews();
    this.#outline = outline;
  }

  /** @param {string} id */
  content(id) {
    return this.#inTurn(() => this.#store.content(id)).catch(() => undefined);
  }

  /** @type {(table: KeptTable, content: Uint8Array) => Promise<void>} */
  async add(table, content) {
    this.adding = table.id;
    await this.#write(table.id, () => this.#store.add(table, content));
    if (this.adding === table.id) this.adding = undefined;
    this.#onNews();
  }

  /** @type {(id: string, settings: Settings) => Promise<void>} */
  revise(id, settings) {
    return this.#write(id, () => this.#store.revise(id, settings));
  }

  /** @param {KeptTable} table */
  async remove({ id, name }) {
    await this.#inTurn(() => this.#store.remove(id)).catch((cause) => {
      throw new Error(`This browser would not forget ${name}. Clear this site's data in its settings.`, { cause });
    });
    await this.refresh();
  }

  /** @type {(id: string, write: () => Promise<void>) => Promise<void>} */
  async #write(id, write) {
    await this.#inTurn(write).then(
      () => this.failures.delete(id),
      (error) => this.failures.set(id, error?.name === "QuotaExceededError" ? "full" : "blocked"),
    );
    await this.refresh();
  }

  /**
   * A late write must not overtake a removal.
   * @type {<T>(request: () => Promise<T>, patience?: number) => Promise<T>}
   */
  #inTurn(request, patience = PATIENCE.other) {
    const silence = () => new Promise((_, reject) => setTimeout(reject, patience, new Error("Storage is silent.")));
    const outcome = this.#last.then(() => Promise.race([request(), silence()]));
    this.#last = outcome.catch(() => {});
    return outcome;
  }
}
