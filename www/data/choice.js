/** Which table a lesson runs on: its own, another example, or a file of the teacher's. */
import { example } from "../engine/sources.js";
import { defaultOf, namesTable, toText } from "../settings/settings.js";
import { TABLES, isExample } from "./examples.js";

/** @import { Session } from "../engine/session.js" */
/** @import { UserFile } from "../engine/sources.js" */
/** @import { Controls, Settings } from "../settings/settings.js" */
/** @import { LessonTable, Needs } from "./needs.js" */
/** @import { Contents, Preparation } from "./table.js" */
/** @typedef {{ file: UserFile, contents: Contents }} ReadFile */

let filesRead = 0;

export class DataChoice {
  /** @type {ReadFile | undefined} the teacher's file */
  own;
  /** @type {Promise<unknown> | undefined} set while a file is being read */
  opening;
  /** Whether the page supplied `own`, which a reader's file must then not replace. */
  isGiven = false;
  /** @type {Map<string | undefined, Settings>} what was set for each table when it was left */
  #left = new Map();
  /** @type {Contents | undefined} */
  #example;
  /** @type {{ key: string, preparation: Preparation } | undefined} */
  #latest;

  /** @param {Needs} needs */
  constructor(needs) {
    this.needs = needs;
  }

  /** @type {(settings: Settings) => string} */
  #keyOf = ({ data, x, y }) => toText([data, x, y, this.own?.contents.source.key]);

  /** @param {Settings} settings What they came to, if they have been resolved. */
  preparationAt(settings) {
    return this.#latest?.key === this.#keyOf(settings) ? this.#latest.preparation : undefined;
  }

  /**
   * Reads a file. If it cannot be read, or another has been chosen meanwhile, nothing changes.
   * @param {Promise<UserFile>} given
   * @param {Session} lab
   * @param {() => void} turnTo changes the settings, before any pass can see the file
   */
  async open(given, lab, turnTo) {
    const read = async () => {
      const [file, { readContents }] = await Promise.all([given, import("./table.js")]);
      const source = { key: `lesson file ${++filesRead}`, recipe: file, isFile: true };
      const contents = await readContents(file.name, source, lab);
      if (this.opening !== opening) return;
      this.own = { file, contents };
      this.#left.delete("own");
      turnTo();
    };
    const reading = read();
    const opening = reading
      .catch(() => {})
      .finally(() => {
        if (this.opening === opening) this.opening = undefined;
      });
    this.opening = opening;
    await reading;
  }

  /** A file that is still being read is no longer wanted. */
  supersede() {
    this.opening = undefined;
  }

  /**
   * The changes that lead to a table.
   * @type {(data: string | undefined, controls: Controls, settings: Settings) => Settings}
   */
  turnTo(data, controls, settings) {
    const names = Object.keys(controls).filter((name) => controls[name].forTable || name === "x" || name === "y");
    const opening = (data !== undefined && (this.#left.get(data) ?? this.needs.openings?.[data])) || {};
    this.supersede();
    this.#left.set(settings.data, settings);
    const valueOf = (/** @type {string} */ name) => opening[name] ?? defaultOf(controls[name], { ...opening, data });
    return { data, ...Object.fromEntries(names.map((name) => [name, valueOf(name)])) };
  }

  /** @type {(name: string | undefined, lab: Session) => Promise<Contents>} */
  async contentsOf(name, lab) {
    if (this.own && name === "own") return this.own.contents;
    if (name === "own") throw new Error("These settings are for a file, which a link cannot carry. Choose the file.");
    if (name === undefined) throw new Error("This lesson makes its own data, so x and y need a table. Choose one.");
    if (!isExample(name))
      throw new Error(`There is no table “${name}”. Use ${Object.keys(TABLES).join(", ")} or a file.`);
    const { readContents } = await import("./table.js");
    if (this.#example?.name !== name) this.#example = await readContents(name, example(name), lab);
    return this.#example;
  }

  /**
   * The table that the settings name, or nothing for the lesson's own. Rejects with the reason if it does not suit.
   * @type {(settings: Settings, lab: Session) => Promise<LessonTable | undefined>}
   */
  async resolve(settings, lab) {
    if (!namesTable(settings)) return undefined;
    const key = this.#keyOf(settings);
    let preparation = this.preparationAt(settings);
    if (!preparation) {
      const contents = await this.contentsOf(settings.data ?? this.needs.example, lab);
      const { prepare } = await import("./table.js");
      preparation = await prepare(this.needs, contents, settings, lab);
      this.#latest = { key, preparation };
    }
    if (preparation.fault) throw new Error(preparation.fault);
    return preparation.table;
  }
}
