/** The element of each lesson visited, kept in step with the address. */
import { findLesson } from "../element/catalogue.js";
import { DISPLAY_ATTRIBUTES } from "../element/display.js";
import { ResampleLab } from "../element/resample-lab.js";
import { MOST_FIGURES } from "../lessons/lesson.js";
import { writeLink } from "../stored/link.js";
import { writeSettings } from "../settings/settings.js";
import { migrated } from "../stored/migrations.js";
import { checksumOf } from "../stored/checksum.js";
import { markFinished } from "./finished.js";
import { Gestures, currentEntry, writeEntry } from "./history.js";
import { anticipate } from "./loading.js";
import { neighbour } from "./navigation.js";
import { openTableStore } from "./table-store.js";

/**
 * @typedef {object} Visit one arrival at a link
 * @property {string} name
 * @property {[string, string][]} pairs all that the link sets
 * @property {Map<string, string>} display those pairs that say how to show the lesson
 * @property {ReturnType<typeof currentEntry>} entry
 */

/** @type {(pair: [string, string]) => boolean} */
export const isDisplay = ([key, text]) =>
  key === "view" ? ["embed", "present"].includes(text) : DISPLAY_ATTRIBUTES.includes(key);

/** @type {(element: ResampleLab, options: Map<string, string>) => void} */
function setDisplay(element, options) {
  const isEmbed = options.get("view") === "embed";
  element.fills = isEmbed ? "frame" : "site";
  const hide = [options.get("hide"), isEmbed && "actions"].filter(Boolean).join();
  for (const key of DISPLAY_ATTRIBUTES) {
    const text = key === "hide" ? hide : options.get(key);
    if (text) element.setAttribute(key, text);
    else element.removeAttribute(key);
  }
}

export class Elements {
  /** @type {Map<string, ResampleLab>} Kept, so that the workbench still has its file after a visit to a lesson. */
  #byName = new Map();
  #gestures = new Gestures();
  /** @type {Pick<Visit, "name" | "display">} */
  #shown = { name: "", display: new Map() };
  /** @type {import("../data/choice.js").DataChoice | undefined} */
  #lastChoice;
  #links;

  /** @param {import("./links.js").Links} links */
  constructor(links) {
    this.#links = links;
  }

  get hasUnkeptWork() {
    return [...this.#byName.values()].some((element) => element.hasUnkeptWork);
  }

  /** @param {Visit} visit From now on, only this lesson's changes reach the address. */
  arrive(visit) {
    this.#shown = visit;
    this.#gestures.end();
  }

  /** @param {Visit} visit Gives the lesson's element, set up as the link says. */
  setUp({ name, pairs, display, entry }) {
    const isFirstVisit = !this.#byName.has(name);
    const element = this.#byName.get(name) ?? this.#create(name);
    // The workbench's plain link leads to the work in hand. Any other link, and Back, say what to show.
    const link = migrated(name, pairs);
    const isPlain =
      name === "workbench" && !entry && !link.earlierVersion && link.pairs.every(([key]) => key === "theme");
    setDisplay(element, display);
    this.#shareFile(element);
    const { checksum, ...settings } = Object.fromEntries(pairs.filter((pair) => !isDisplay(pair)));
    if (!isPlain) this.#adopt(element, settings, entry);
    if (name === "workbench") this.#restoreTable(element, { id: entry?.table, checksum, isPlain, isFirstVisit });
    return element;
  }

  /**
   * Back and Forward move among steps and settings. The dots have an Undo of their own, and stay as they were dragged.
   * @type {(element: ResampleLab, settings: Record<string, string>, entry: Visit["entry"]) => void}
   */
  #adopt(element, settings, entry) {
    const editor = element.lessonRun?.walk?.editor;
    const keepsDots = !!entry && !!editor && (editor.canUndo || editor.canRedo);
    element.settings = keepsDots ? { ...settings, points: element.settings.points } : settings;
    if (keepsDots) this.#record(element, false);
    else if (editor && entry?.edits) editor.edits = entry.edits;
  }

  /** @param {ResampleLab} element A file that was chosen in one lesson is on offer in the next. */
  #shareFile({ lessonRun }) {
    const dataChoice = lessonRun?.data;
    if (!dataChoice) return;
    dataChoice.own ??= this.#lastChoice?.own;
    this.#lastChoice = dataChoice;
  }

  /** @param {string} name */
  #create(name) {
    const element = Object.assign(new ResampleLab(), { lesson: name, site: location.href.split("#")[0] });
    if (name === "workbench") element.lessonRun?.tables?.keepIn(openTableStore());
    element.addEventListener("finish", () => {
      markFinished(name);
      anticipate(neighbour(name, 1));
    });
    element.addEventListener("settingschange", (event) => {
      const change = /** @type {CustomEvent} */ (event).detail;
      if (name === this.#shown.name) this.#record(element, !this.#gestures.continues(change) && !change.isMinor);
    });
    element.addEventListener("viewchange", () => this.#noteView(element));
    element.addEventListener("pageturn", (event) => this.#turnLesson(event));
    this.#byName.set(name, element);
    return element;
  }

  /** @param {ResampleLab} element The reader has begun or ended presenting, or held the answer back. */
  #noteView(element) {
    for (const key of ["view", "answer"]) {
      const text = element.getAttribute(key);
      if (text) this.#shown.display.set(key, text);
      else this.#shown.display.delete(key);
    }
    this.#record(element, false);
  }

  /** @param {Event} event A presentation has run off one end of its lesson. */
  #turnLesson(event) {
    const direction = /** @type {CustomEvent<number>} */ (event).detail;
    const other = neighbour(this.#shown.name, direction);
    if (!other) return;
    event.preventDefault();
    const kept = [...this.#shown.display].filter(([key]) => key === "view" || key === "answer");
    /** @type {[string, string]} */
    const place = direction > 0 ? ["step", "1"] : ["figure", String(MOST_FIGURES)];
    location.hash = this.#links.at(other, [place, ...kept]);
  }

  /** @type {(element: ResampleLab, isNew: boolean) => void} Puts the element's settings into the address. */
  #record(element, isNew) {
    const { name, display } = this.#shown;
    const pairs = [...writeSettings(findLesson(name)?.controls ?? {}, element.settings), ...display];
    const own = element.lessonRun?.tables?.own;
    // Two files can have one name.
    if (own && element.settings.file === own.name) pairs.push(["checksum", checksumOf(own.content)]);
    const hash = writeLink(name, pairs);
    const isOther = hash !== location.hash || own?.id !== currentEntry()?.table;
    this.#links.note(name, pairs);
    writeEntry({ hash, table: own?.id, edits: element.lessonRun?.walk?.editor?.edits, isNew: isNew && isOther });
  }

  /**
   * @param {ResampleLab} element
   * @param {{ id?: string, checksum?: string, isPlain: boolean, isFirstVisit: boolean }} link
   */
  async #restoreTable(element, { id, checksum, isPlain, isFirstVisit }) {
    const { hash } = location;
    await element.lessonRun?.tables?.restore({ id, checksum, resumes: isPlain && isFirstVisit });
    if (location.hash !== hash) return;
    if (isPlain) this.#record(element, false);
    else writeEntry({ table: id ?? element.lessonRun?.tables?.own?.id });
  }
}
