/** Which table is on the workbench: an example or the reader's own, each with the settings that were made for it. */
import { example, fromFile } from "../engine/sources.js";
import { toText } from "../settings.js";
import { FOR_ANY_TABLE, namesOf } from "./choices.js";
import { forerunnerOf } from "./forerunner.js";
import { Keeper } from "./keeper.js";

/** @import { Source, UserFile } from "../engine/sources.js" */
/** @import { Host } from "../lessons/lesson.js" */
/** @import { Settings } from "../settings.js" */
/** @import { KeptTable, TableStore } from "./keeper.js" */
/**
 * @typedef {{ id: string, name: string, columns: string[], content: Uint8Array }} OwnTable
 *
 * @typedef {object} Run
 * @property {Settings} settings
 * @property {string} notice
 * @property {import("../engine/session.js").Session} session
 * @property {(settings: Settings) => void} assign replaces all settings
 * @property {() => void} announce says that the reader has changed the settings
 * @property {(changes: Settings) => void} change
 * @property {(action: () => Promise<unknown>) => Promise<void>} attempt
 * @property {(isDone: () => boolean) => Promise<void>} until
 * @property {() => Promise<object | undefined>} settled
 * @property {() => unknown} refresh
 */

/** @type {(options: UserFile["options"]) => string} Reading options, as the setting that holds them. */
const asReading = (options) => toText(options).replace(/^\{\}$/, "");

/** @type {(reading: string) => UserFile["options"]} */
const optionsOf = (reading) => JSON.parse(reading || "{}");

/** @type {(table: Omit<OwnTable, "columns">, reading: string) => Source} */
const ownSource = ({ id, name, content }, reading) => ({
  ...fromFile({ name, content, options: optionsOf(reading) }),
  key: id + reading,
});

/** @type {(a: Uint8Array, b: Uint8Array | undefined) => boolean} */
const isSameContent = (a, b) => a.length === b?.length && a.every((byte, i) => byte === b[i]);

/** @implements {Host} */
export class Tables {
  /** @type {OwnTable | undefined} */
  own;
  /** @type {Keeper | undefined} Only the lab's own page has storage to offer. */
  keeper;
  /** @type {Promise<unknown> | undefined} Set while it is not yet known which table is wanted. */
  restoring;
  /** How many tables are being read. */
  openings = 0;
  /** @type {OwnTable | undefined} The last that the reader chose. Forward can bring it back, even if it was not kept. */
  #latest;
  /** @type {Map<string, Settings>} by the `data` setting */
  #settings = new Map();
  /** The table and settings that last went into a saved analysis, or came out of one. */
  #saved = "";
  /** @type {string | undefined} */
  #given;
  #choice = new AbortController();
  #run;

  /** @param {Run} run */
  constructor(run) {
    this.#run = run;
  }

  get settings() {
    return this.#run.settings;
  }

  get file() {
    return this.own && ownSource(this.own, this.#ownSettings?.reading ?? "");
  }

  /** Whether leaving the page would lose a table. */
  get hasUnkeptWork() {
    const isLost = (/** @type {OwnTable | undefined} */ table) =>
      !!table &&
      table.id !== this.#given &&
      !this.isKept(table) &&
      this.#saved !== toText([table.id, this.#ownSettings]);
    return isLost(this.own) || isLost(this.#latest);
  }

  get #ownSettings() {
    return this.settings.data === "own" ? this.settings : this.#settings.get("own");
  }

  /** @param {OwnTable} table */
  isKept({ id }) {
    return !!this.keeper?.has(id) && !this.keeper.failures.has(id);
  }

  /** @param {Settings} settings */
  source({ data, reading }) {
    if (data === "own") return this.own && ownSource(this.own, reading);
    const { key, recipe } = example(data);
    const file = { name: data, ...recipe, options: optionsOf(reading) };
    return /** @type {Source} */ ({ key: key + reading, recipe: file, isFile: false });
  }

  /** @type {Host["change"]} */
  change(changes) {
    this.#run.change(changes);
  }

  /** @type {Host["attempt"]} */
  attempt(action) {
    this.#run.attempt(action);
  }

  /** Resolves once no table is being read. */
  opened() {
    return this.#run.until(() => this.openings === 0);
  }

  settledView() {
    return this.#run.settled();
  }

  /** @param {TableStore} store */
  keepIn(store) {
    this.keeper = new Keeper(store, () => this.#run.refresh());
  }

  /** Notes settings that the reader made. Those of a link, or of Back, do not replace them. */
  remember() {
    const { own, settings, keeper } = this;
    this.#settings.set(settings.data, settings);
    if (settings.data === "own" && own && keeper && (keeper.has(own.id) || keeper.adding === own.id))
      keeper.revise(own.id, { ...settings, file: own.name });
  }

  noteSaved() {
    if (this.settings.data === "own") this.#saved = toText([this.own?.id, this.settings]);
  }

  /** @param {string} data an example's name, or "own" */
  show(data) {
    if (data === this.settings.data) return;
    this.#choose();
    this.#turnTo(this.#settings.get(data) ?? { ...this.settings, ...FOR_ANY_TABLE, data });
  }

  /**
   * Nothing changes unless the file can be read.
   * @param {UserFile} file
   * @param {Settings} [saved] the settings of a saved analysis
   */
  async openFile({ name, content: bytes, options }, saved) {
    const content = /** @type {Uint8Array} */ (bytes);
    await this.#opening(async (signal) => {
      const id = (await this.#idOf(name, content)) ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
      signal.throwIfAborted();
      const reading = asReading(options);
      const table = { id, name, content, columns: await this.#columnsOf(ownSource({ id, name, content }, reading)) };
      const { settings, notice } = saved ? { settings: { ...saved, reading } } : await this.#inheritance(table);
      signal.throwIfAborted();
      this.own = this.#latest = table;
      this.#turnTo({ ...settings, data: "own", file: name });
      this.#run.notice ||= notice ?? "";
      if (saved) this.noteSaved();
    });
    if (this.own && !this.isKept(this.own)) await this.keep();
  }

  /** @param {UserFile} file that came inside the page, and so is not lost with it */
  async openGiven(file) {
    await this.openFile(file, this.settings);
    this.#given = this.own?.id;
  }

  /** @param {UserFile["options"]} changes to how the table on show is read, which are made only if it then can be */
  async reread(changes) {
    const reading = asReading({ ...optionsOf(this.settings.reading), ...changes });
    await this.#opening(async (signal) => {
      await this.#columnsOf(/** @type {Source} */ (this.source({ ...this.settings, reading })));
      signal.throwIfAborted();
      this.change({ reading });
    });
  }

  /** Writes the reader's table to the store. */
  async keep() {
    if (!this.own) return;
    const { content, ...table } = this.own;
    await this.keeper?.add({ ...table, size: content.length, settings: { ...this.#ownSettings } }, content);
  }

  /** @param {KeptTable} kept */
  async openKept(kept) {
    await this.#opening(async (signal) => {
      if (!(await this.#load(kept, signal))) throw new Error(`${kept.name} is no longer kept. Choose the file again.`);
      this.#turnTo(kept.settings);
    });
  }

  /** @param {string} id */
  async forget(id) {
    // A write may still be under way.
    await this.keeper?.refresh();
    const kept = this.keeper?.tables.find((table) => table.id === id);
    if (kept) await this.keeper?.remove(kept);
    if (this.#latest?.id === id) this.#latest = undefined;
    if (this.own?.id !== id) return;
    this.own = undefined;
    if (this.settings.data === "own") this.#turnTo(this.#settings.get("Auto") ?? {});
    this.#settings.delete("own");
    this.#run.refresh();
  }

  /**
   * Brings back the table that the settings in force were made for, or else the last one used.
   * @param {{ id?: string, resumes: boolean }} wish `resumes` takes the table's own settings too
   */
  restore({ id, resumes }) {
    const signal = this.#choose();
    const find = async () => {
      await this.keeper?.refresh();
      signal.throwIfAborted();
      const kept = this.keeper?.tables ?? [];
      const isOwn = this.settings.data === "own";
      const name = isOwn ? this.settings.file : "";
      if (this.own && (isOwn && id ? id === this.own.id : !name || name === this.own.name)) return;
      if (id && id === this.#latest?.id) return void (this.own = this.#latest);
      const wanted = kept.find((table) => (id ? table.id === id : !name || table.name === name));
      if (!wanted || !(await this.#load(wanted, signal))) return;
      this.#settings.set("own", wanted.settings);
      if (resumes) this.#run.assign(wanted.settings);
    };
    const restoring = find()
      .catch((error) => signal.aborted || Promise.reject(error))
      .finally(() => this.restoring === restoring && (this.restoring = undefined));
    this.restoring = restoring;
    this.#run.refresh();
    return restoring;
  }

  /** The latest choice of table wins, however slow an earlier one is to read. */
  #choose() {
    this.#choice.abort();
    this.#run.session.cancelErrands();
    this.#choice = new AbortController();
    return this.#choice.signal;
  }

  /** @param {(signal: AbortSignal) => Promise<void>} open */
  async #opening(open) {
    this.openings += 1;
    await open(this.#choose()).finally(() => (this.openings -= 1));
  }

  /** @param {Settings} settings */
  #turnTo(settings) {
    this.#settings.set(this.settings.data, this.settings);
    this.#run.assign(settings);
    this.#run.announce();
  }

  /** @type {(kept: KeptTable, signal: AbortSignal) => Promise<boolean>} */
  async #load({ id, name, columns }, signal) {
    const content = await this.keeper?.content(id);
    signal.throwIfAborted();
    if (content) this.own = { id, name, columns, content };
    return !!content;
  }

  /** @param {Source} source */
  async #columnsOf(source) {
    return namesOf((await this.#run.session.once("describe", source, {})).columns);
  }

  /** @type {(name: string, content: Uint8Array) => Promise<string | undefined>} Of this very file, if it is known. */
  async #idOf(name, content) {
    if (this.own?.name === name && isSameContent(content, this.own.content)) return this.own.id;
    for (const kept of this.keeper?.tables ?? []) {
      const isAlike = kept.name === name && kept.size === content.length;
      if (isAlike && isSameContent(content, await this.keeper?.content(kept.id))) return kept.id;
    }
  }

  /** @type {(table: OwnTable) => Promise<{ settings: Settings, notice?: string }>} */
  async #inheritance(table) {
    const earlier = forerunnerOf(table, this.own, this.#ownSettings, this.keeper?.tables ?? []);
    if (!earlier) return { settings: { task: this.settings.task } };
    const notice = earlier.name ? `${table.name} takes over the settings of the earlier ${earlier.name}.` : "";
    try {
      await this.#columnsOf(ownSource(table, earlier.settings.reading ?? ""));
      return { settings: earlier.settings, notice };
    } catch (error) {
      if (/** @type {Error} */ (error).name === "AbortError") throw error;
      const unread = "Your corrections to how it was read do not fit this file, so check them again.";
      return { settings: { ...earlier.settings, reading: "" }, notice: `${notice} ${unread}` };
    }
  }
}
