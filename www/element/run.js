/** A lesson in motion: its settings, and the passes that keep its view up to date. */
import { DataChoice } from "../data/choice.js";
import { controlsFor, onStops } from "../data/needs.js";
import { Session } from "../engine/session.js";
import { unbatched } from "../engine/task.js";
import { AnswerBook } from "../questions/answers.js";
import { numberAt } from "../questions/numbers.js";
import { rewritten } from "../questions/own-words.js";
import { withStudent } from "../questions/seeds.js";
import { changed, defined, readSettings, stops, toText } from "../settings/settings.js";
import { migrated } from "../stored/migrations.js";
import { WalkRun } from "../walk/run.js";

/** @import { Lesson, View } from "../lessons/lesson.js" */
/** @import { Settings } from "../settings/settings.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} redraw
 * @property {() => Promise<unknown>} drawn resolves once the last redraw is on screen
 * @property {(detail: { commit: boolean, setting?: string, isMinor?: boolean }) => void} changed a minor change earns no history entry
 * @property {() => void} finished the reader has reached the end of the walk-through
 */

/**
 * @typedef {object} Placing What a course asks of a lesson that stands in it.
 * @property {boolean} isWhole whether it leads from its steps to Explore
 * @property {string} [title] in place of a step's
 * @property {string[]} [words] the same, by how many acts are over
 * @property {number} [firstQuestion]
 * @property {(question: string, answer: import("../questions/answers.js").Answer & import("./asking.js").Report) => void} [keep]
 */

/** In milliseconds. */
const STEP_TIME = 650;
const OUTDATED_AFTER = 150;

/** @type {(a: Settings, b: Settings) => boolean} A step's view and Explore's cannot stand in for each other. */
const isSameMode = (a, b) => (a.step === undefined) === (b.step === undefined);

export class LessonRun {
  /** @type {Settings} */
  settings;
  /** @type {Settings} what the pointer is on; shown, but never kept */
  pointed = {};
  /** @type {View | undefined} */
  view;
  /** @type {{ settings: Settings, calls: Session["calls"] } | undefined} what the view was made from */
  basis;
  /** @type {Error | undefined} */
  error;
  notice = "";
  /** @type {string | undefined} that of settings made under other defaults, until the reader changes one */
  earlierVersion;
  /** @type {Set<string>} the numbers that showed at these settings only while a study was still running */
  interimNumbers = new Set();
  /** @type {import("../workbench/table/tables.js").Tables | undefined} only the workbench has any */
  tables;
  /** @type {string | undefined} the control that is playing */
  playing;
  /** @type {"python" | "r" | undefined} the language of the Code panel, while it is open */
  language;
  /** @type {Placing | undefined} */
  placing;
  isActive = false;
  /** Whether a step has shown, so that Explore should offer the way back. */
  hasWalked = false;
  #isStale = true;
  #isComputing = false;
  #passes = Promise.resolve();
  #tasks = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {(() => void)[]} */
  #awaitingNews = [];
  #listener;

  /**
   * @param {Lesson} lesson
   * @param {Listener} listener
   */
  constructor(lesson, listener) {
    this.lesson = lesson;
    this.#listener = listener;
    this.answers = new AnswerBook(lesson.name);
    this.settings = readSettings(lesson.controls, []).settings;
    this.session = new Session((hasResult) => (hasResult ? this.refresh() : this.#redraw()));
    this.walk = lesson.walk && new WalkRun(lesson.walk, this);
    this.tables = /** @type {import("../workbench/table/tables.js").Tables | undefined} */ (lesson.tables?.(this));
    this.data = lesson.needs && new DataChoice(lesson.needs);
  }

  /** The lesson's controls, as they are on the table in force. */
  get controls() {
    return controlsFor(this.lesson.controls, this.data?.preparationAt(this.settings)?.table);
  }

  get shown() {
    return onStops(this.controls, { ...this.settings, ...this.pointed });
  }

  /** Only Explore and the last step follow the table. */
  get followsTable() {
    return !this.settings.step || this.settings.step === this.walk?.steps.length;
  }

  get status() {
    if (this.#isOutdated || this.#tasks > 0) return "busy";
    return this.error || this.view?.error ? "error" : "ready";
  }

  get #isOutdated() {
    return (
      this.#isStale || this.#isComputing || !!this.tables?.openings.areUnderWay || this.session.progress !== undefined
    );
  }

  /** What a live number can name. */
  get numbers() {
    return (
      this.view &&
      this.basis && { view: this.view, settings: this.basis.settings, calls: this.basis.calls.flatMap(unbatched) }
    );
  }

  /** @type {(passage: string, done: number) => string} */
  reword(passage, done) {
    const { words = [] } = this.placing ?? {};
    const own = words[Math.min(done, words.length - 1)];
    const numbers = { view: { stats: [], figures: [] }, settings: this.shown, calls: this.session.calls };
    return own ? rewritten(own, passage, (reference) => numberAt(numbers, reference)).words : passage;
  }

  #redraw() {
    this.#listener.redraw();
    for (const wake of this.#awaitingNews.splice(0)) wake();
  }

  /** @param {() => boolean} isDone */
  async until(isDone) {
    while (this.isActive && !isDone()) await new Promise((wake) => this.#awaitingNews.push(() => wake(undefined)));
  }

  /** Gives the view once the screen holds the whole result of the settings in force, and rejects if there is none. */
  async settled() {
    do {
      await this.until(() => !this.#isOutdated);
      await this.#listener.drawn();
    } while (this.isActive && this.#isOutdated);
    if (!this.isActive) throw new DOMException("Stopped.", "AbortError");
    if (this.error) throw new Error("These settings have no result, so there is nothing to take away.");
    return this.view;
  }

  /** @param {[string, string][]} texts replace all settings */
  read(texts) {
    const { pairs, earlierVersion } = migrated(this.lesson.name, texts);
    const { settings, ignored } = readSettings(this.lesson.controls, pairs);
    const unknown = `Ignored ${ignored.join(", ")}: this lesson has no such setting or value. Its defaults are used instead.`;
    this.notice = ignored.length > 0 ? unknown : "";
    this.earlierVersion = earlierVersion;
    if (settings.points !== this.settings.points) this.walk?.editor?.forget();
    this.#adopt(settings);
  }

  /** @param {Settings} settings replace all others */
  assign(settings) {
    this.read(Object.entries(defined(settings)).map(([name, value]) => [name, toText(value)]));
  }

  /** @type {import("../lessons/lesson.js").Host["replace"]} */
  replace(settings, notice = "") {
    this.assign(settings);
    this.notice = `${this.notice} ${notice}`.trim();
    this.#announce(true);
  }

  /** @type {(changes: Settings, commit?: boolean) => void} */
  change(changes, commit = true) {
    this.notice = "";
    this.earlierVersion = undefined;
    this.#adopt(changed(this.controls, this.settings, changes));
    this.#announce(commit, Object.keys(changes)[0]);
  }

  /** @param {string | undefined} data Turns to a table, with the settings that were last made for it. */
  showTable(data) {
    if (this.data) this.change(this.data.turnTo(data, this.lesson.controls, this.settings));
  }

  /** @param {File} file the reader's own choice */
  openTable(file) {
    const read = import("../data/as-file.js").then(({ fileOf }) => fileOf(file));
    // A link's settings were made for the file that it asks for.
    const isAwaited = this.settings.data === "own" && !this.data?.own;
    const turnTo = () => (isAwaited ? this.change({}) : this.showTable("own"));
    return this.attempt(async () => this.data?.open(read, this.session, turnTo));
  }

  /** @param {string} encoding Reads the lesson's file again. A column whose name may then change is chosen afresh. */
  recodeTable(encoding) {
    const file = this.data?.own?.file;
    if (!file) return;
    const recoded = Promise.resolve({ ...file, options: { ...file.options, encoding } });
    const changing = ["x", "y"].filter((name) => /\P{ASCII}/u.test(String(this.settings[name])));
    const turnTo = () => this.change(Object.fromEntries(changing.map((name) => [name, undefined])));
    this.attempt(async () => this.data?.open(recoded, this.session, turnTo));
  }

  /** @type {(commit: boolean, setting?: string) => void} Says that the reader has changed a setting, or else all. */
  #announce(commit, setting) {
    if (commit) this.tables?.remember();
    this.#listener.changed({ commit, setting });
  }

  /** @param {LessonRun["language"]} language none closes the panel */
  showCode(language) {
    this.language = language;
    this.#redraw();
  }

  /** @param {string} notice */
  notify(notice) {
    this.notice = notice;
    this.#redraw();
  }

  /** @param {number | undefined} step one past the last, or none, is Explore */
  goTo(step) {
    const isPastEnd = step !== undefined && step > Number(this.lesson.walk?.steps.length);
    if (isPastEnd) this.finish();
    this.change({ step: isPastEnd ? undefined : step, figure: undefined });
  }

  finish() {
    this.#listener.finished();
  }

  /** @type {import("../walk/run.js").Host["adoptPoints"]} */
  adoptPoints(points, isSettled) {
    this.settings = defined({ ...this.settings, points });
    this.refresh();
    if (isSettled) this.#listener.changed({ commit: true, isMinor: true });
  }

  /** @param {Settings} changes that are not the reader's, and so earn no history entry */
  correct(changes) {
    this.#adopt({ ...this.settings, ...changes });
    this.#listener.changed({ commit: true, isMinor: true });
  }

  /** @param {Settings} settings */
  #adopt(settings) {
    settings = withStudent(this.lesson.controls, settings);
    if (settings.step !== this.settings.step) this.walk?.restart();
    if (!isSameMode(settings, this.settings)) this.view = undefined;
    this.hasWalked ||= !!settings.step;
    this.interimNumbers.clear();
    [this.settings, this.pointed] = [settings, {}];
    this.pause();
    this.retry();
  }

  retry() {
    this.session.retry();
    this.refresh();
    // A quick pass may finish, so that a dragged slider still draws; a slow one is not worth the wait.
    setTimeout(() => this.#isStale && this.#isComputing && this.session.retry(true), OUTDATED_AFTER);
  }

  /** @param {Settings} pointed */
  point(pointed) {
    if (toText(pointed) === toText(this.pointed) || this.playing) return;
    this.pointed = pointed;
    this.refresh();
  }

  /** @param {string} name */
  play(name) {
    const values = stops(this.controls[name], this.shown);
    const stepTo = (/** @type {number} */ index) => {
      this.change({ [name]: values[index] }, index + 1 === values.length);
      if (index + 1 === values.length) return;
      this.playing = name;
      this.#timer = setTimeout(() => stepTo(index + 1), values.length > 30 ? STEP_TIME / 3 : STEP_TIME);
    };
    stepTo((values.indexOf(this.shown[name]) + 1) % values.length);
  }

  pause() {
    clearTimeout(this.#timer);
    this.playing = undefined;
    this.#redraw();
  }

  stop() {
    this.isActive = false;
    this.#isStale = true;
    this.pause();
    this.walk?.restart();
    this.session.retry(true);
    this.session.cancelOneOffs();
  }

  /** @param {() => Promise<unknown>} action */
  async attempt(action) {
    this.#tasks += 1;
    this.notice = "";
    this.#redraw();
    await action().catch((error) => (this.notice = error.name === "AbortError" ? "" : error.message));
    this.#tasks -= 1;
    this.#redraw();
  }

  /** Resolves once the view is up to date. */
  refresh() {
    this.#isStale = true;
    this.#redraw();
    if (!this.#isComputing) this.#passes = this.#computeWhileStale();
    return this.#passes;
  }

  async #computeWhileStale() {
    this.#isComputing = true;
    while (this.#isStale && this.isActive) {
      while (this.tables?.restoring) await this.tables.restoring;
      while (this.data?.opening) await this.data.opening;
      this.#isStale = false;
      try {
        const table = this.data && this.followsTable ? await this.data.resolve(this.settings, this.session) : undefined;
        if (this.#isStale) continue;
        const settings = this.shown;
        this.session.beginPass();
        const view = await this.#viewAt(settings, table);
        this.session.endPass();
        if (!isSameMode(settings, this.settings)) continue;
        [this.view, this.error] = [view, undefined];
        this.basis = { settings, calls: this.session.calls };
        this.#noteNumbers(view);
      } catch (error) {
        if (!this.#isStale) this.error = /** @type {Error} */ (error);
      }
      this.#redraw();
    }
    this.#isComputing = false;
  }

  /** @param {View} view */
  #noteNumbers({ answer, stats }) {
    const numbers = [answer, ...stats.map(({ value }) => value)].join(" ").match(/−?\d[\d,]*\.\d+%?|\d+%/g) ?? [];
    for (const number of numbers) {
      if (this.session.progress === undefined) this.interimNumbers.delete(number);
      else this.interimNumbers.add(number);
    }
  }

  /** @type {(settings: Settings, lab: Session, table?: import("../data/needs.js").LessonTable) => Promise<View>} */
  async exploreAt(settings, lab, table) {
    const data = await this.lesson.compute(settings, lab, this.tables ?? table);
    const view = this.lesson.view(data, settings, this.tables ?? table, this);
    const { code } = this.lesson;
    return code ? { ...view, code: () => code({ settings, stats: view.stats, table, data }) } : view;
  }

  /** @type {(settings: Settings, table?: import("../data/needs.js").LessonTable) => Promise<View>} */
  async #viewAt(settings, table) {
    if (!settings.step || !this.walk) return this.exploreAt(settings, this.session, table);
    const step = await this.walk.show(settings, this.session, table);
    return { answer: step.words.replace("\n", " "), stats: [], figures: [], step };
  }
}
