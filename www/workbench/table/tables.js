/** Which table is on the workbench: an example or the reader's own, each with the settings that were made for it. */
import { toText } from "../../settings/settings.js";
import { FOR_ANY_TABLE } from "../choices.js";
import { isAboutReading } from "../failures.js";
import { takeIn } from "./intake.js";
import { Keeper } from "./keeper.js";
import { Openings } from "./openings.js";
import { Plans } from "./plans.js";
import { corrected, sourceOf } from "./source.js";
import { readingFor } from "./stored-encoding.js";
import { wantedTable } from "./wanted.js";

/** @import { Host } from "../../lessons/lesson.js" */
/** @import { Settings } from "../../settings/settings.js" */
/** @import { ChosenFile } from "./intake.js" */
/** @import { KeptTable, TableStore } from "./keeper.js" */
/** @import { OwnTable } from "./source.js" */
/** @import { Wish } from "./wanted.js" */

export class Tables {
  /** @type {OwnTable | undefined} */
  own;
  /** @type {Keeper | undefined} Only the lab's own page has storage to offer. */
  keeper;
  /** @type {Promise<unknown> | undefined} Set while it is not yet known which table is wanted. */
  restoring;
  /** @type {{ file: ChosenFile, error: Error } | undefined} A file that awaits corrections to how it is read. */
  refused;
  plans = new Plans();
  /**
   * The last that the reader chose. Forward can bring it back, even if it was not kept.
   * @type {OwnTable | undefined}
   */
  #latest;
  /** @type {Map<string, Settings>} by the `data` setting */
  #settings = new Map();
  /** The table and settings that last went into a saved analysis, or came out of one. */
  #saved = "";
  /** @type {string | undefined} */
  #given;
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.openings = new Openings(host.session);
  }

  get settings() {
    return this.#host.settings;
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

  /**
   * @param {Settings} settings
   * @param {Parameters<typeof sourceOf>[2]} [lab] a pass's; otherwise nothing is remembered
   */
  source(settings, lab = { run: (call, source, request) => this.#host.session.once(call, source, request) }) {
    return sourceOf(settings, this.own, lab);
  }

  /** @param {TableStore} store */
  keepIn(store) {
    this.keeper = new Keeper(store, () => this.#host.refresh());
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

  /** @param {string} data an example's name, "simulated" or "own" */
  show(data) {
    if (data === this.settings.data) return;
    this.openings.supersede();
    this.#turnTo(this.#settings.get(data) ?? { ...this.settings, ...FOR_ANY_TABLE, data });
  }

  /** @param {ChosenFile} file If it cannot be read, it is set aside as `refused`, and nothing else changes. */
  async openFile(file) {
    try {
      await this.#open(file);
    } catch (error) {
      if (!isAboutReading(error) || file.content.length === 0) throw error;
      this.refused = { file, error };
      this.#host.refresh();
    }
  }

  dismissRefused() {
    this.refused = undefined;
    this.#host.refresh();
  }

  /** @param {ChosenFile} file that came inside the page, and so is not lost with it */
  async openGiven(file) {
    await this.#open({ ...file, saved: this.settings });
    this.#given = this.own?.id;
  }

  /** @param {Settings} changes to the table on show, which are made only if it can then be had */
  async remake(changes) {
    await this.openings.start(async (signal) => {
      await this.#host.session.once("describe", (await this.source({ ...this.settings, ...changes })) ?? null, {});
      signal.throwIfAborted();
      this.#host.replace({ ...this.settings, ...changes });
    });
  }

  /** @param {ChosenFile["options"]} changes to how the table on show is read */
  reread(changes) {
    return this.remake({ reading: corrected(this.settings.reading, changes) });
  }

  /** @param {Settings} changes that take something back, and so need no trial */
  undo(changes) {
    this.#host.replace({ ...this.settings, ...changes });
  }

  /** Writes the reader's table to the store. */
  async keep() {
    if (!this.own) return;
    const { content, ...table } = this.own;
    await this.keeper?.add({ ...table, size: content.length, settings: { ...this.#ownSettings } }, content);
  }

  /** @param {string} name Whether the settings are a link's, and lack their file of this name. */
  awaits(name) {
    return !this.own && this.settings.data === "own" && this.settings.file === name;
  }

  /** @param {KeptTable} kept */
  async openKept(kept) {
    await this.openings.start(async (signal) => {
      const ofLink = this.awaits(kept.name) && this.settings;
      const settings = await this.#load(kept, signal);
      if (!settings) throw new Error(`${kept.name} is no longer kept. Choose the file again.`);
      this.#turnTo(ofLink || settings);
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
    this.#host.refresh();
  }

  /**
   * Brings back the table that the settings in force were made for, or else the last one used.
   * @param {Wish & { resumes: boolean }} wish `resumes` takes the table's own settings too
   */
  restore({ resumes, ...wish }) {
    const signal = this.openings.supersede();
    const find = async () => {
      await this.keeper?.refresh();
      signal.throwIfAborted();
      const isOwn = this.settings.data === "own";
      if (this.own && !isOwn) return;
      const inMemory = [this.own, this.#latest].filter((table) => !!table);
      const { table: wanted, doubt } = await wantedTable(
        { ...wish, name: isOwn ? this.settings.file : "" },
        inMemory,
        this.keeper,
      );
      signal.throwIfAborted();
      if (doubt) {
        this.#latest = this.own ?? this.#latest;
        this.own = undefined;
        this.#host.notify(doubt);
      }
      if (wanted && "content" in wanted) {
        this.own = wanted;
        return;
      }
      const settings = wanted && (await this.#load(wanted, signal));
      if (!settings) return;
      this.#settings.set("own", settings);
      if (resumes) this.#host.assign(settings);
    };
    const restoring = find()
      .catch((error) => {
        if (!signal.aborted) throw error;
      })
      .finally(() => {
        if (this.restoring === restoring) this.restoring = undefined;
      });
    this.restoring = restoring;
    this.#host.refresh();
    return restoring;
  }

  /** @param {ChosenFile} file */
  async #open(file) {
    await this.openings.start(async (signal) => {
      const work = { own: this.own, settings: this.#ownSettings, keeper: this.keeper };
      const { table, reading, settings, notice } = await takeIn(file, work, this.#host.session, signal);
      signal.throwIfAborted();
      this.own = table;
      this.#latest = table;
      // Settings in force may have waited for this table. Stored ones bring their own version.
      const v = settings?.v ?? (settings && this.#host.earlierVersion);
      const start = settings ?? { task: this.settings.task };
      this.#turnTo({ ...start, v, reading, data: "own", file: file.name }, notice);
      this.plans.open(this.settings, file.plan);
      if (file.saved) this.noteSaved();
    });
    if (this.own && !this.isKept(this.own)) await this.keep();
  }

  /** @type {(settings: Settings, notice?: string) => void} */
  #turnTo(settings, notice) {
    this.refused = undefined;
    this.#settings.set(this.settings.data, this.settings);
    this.#host.replace(settings, notice);
  }

  /**
   * Gives its settings, if it is still kept.
   * @type {(kept: KeptTable, signal: AbortSignal) => Promise<Settings | undefined>}
   */
  async #load({ id, name, columns, settings }, signal) {
    const content = await this.keeper?.content(id);
    signal.throwIfAborted();
    if (!content) return undefined;
    const table = { id, name, columns, content };
    const reading = await readingFor(table, settings, this.#host.session);
    signal.throwIfAborted();
    this.own = table;
    this.plans.open(settings, undefined);
    return { ...settings, reading };
  }
}
