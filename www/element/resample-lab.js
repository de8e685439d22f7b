import { LitElement, html, unsafeCSS } from "lit";
import { keyed } from "lit/directives/keyed.js";
import chartStyles from "../charts/charts.css";
import { unbatched } from "../engine/task.js";
import { holdPool } from "../engine/pool.js";
import { COURSE } from "../lessons/course.js";
import { isVersionField, withVersion } from "../stored/migrations.js";
import { toText, writeSettings } from "../settings/settings.js";
import stageStyles from "../stage/stage.css";
import controlStyles from "../ui/controls.css";
import dialogStyles from "../ui/dialog.css";
import proseStyles from "../ui/prose.css";
import formulaStyles from "../walk/formula.css";
import { Announcer } from "./announcer.js";
import { CourseRunner, findLesson } from "./catalogue.js";
import { listenForClicker } from "./clicker.js";
import codeStyles from "./code-panel.css";
import pickerStyles from "./data-picker.css";
import { displayOf, listedIn } from "./display.js";
import elementStyles from "./element.css";
import { giveData, openSaved } from "./given-data.js";
import { renderCover, renderLesson } from "./layout.js";
import { Presenter } from "./presenter.js";
import { startAheadOfPrinting } from "./printing.js";
import { LessonRun } from "./run.js";
import { renderSlide } from "./slide-layout.js";
import slideStyles from "./slide.css";
import { renderWalk } from "./walk-layout.js";
import narrowWalkStyles from "./walk-narrow.css";
import walkStyles from "./walk.css";

/** The settings that say where the reader is. Their attributes follow them. */
const PLACES = ["step", "figure"];

/** `<resample-lab lesson="…">`. docs/embedding.md describes its attributes, properties and events. */
export class ResampleLab extends LitElement {
  static styles = [
    elementStyles,
    controlStyles,
    dialogStyles,
    pickerStyles,
    codeStyles,
    chartStyles,
    proseStyles,
    stageStyles,
    formulaStyles,
    walkStyles,
    narrowWalkStyles,
    slideStyles,
  ].map(unsafeCSS);

  /** @type {string | undefined} the address that embeds point to; beside the script unless set */
  site;
  /** @type {"site" | "frame" | undefined} set where the element is all that its page shows */
  fills;
  /** @type {LessonRun | undefined} */
  #run;
  /** @type {import("../course/run.js").CourseRun | undefined} in place of a lesson */
  #courseRun;
  /** @type {string | undefined} */
  #givenCourse;
  #width = 0;
  /** @type {Set<number>} */
  #opened = new Set();
  /** @type {unknown} */
  #givenData;
  #isSeen = false;
  /** @type {Set<string>} the places whose attribute was written here, as the reader moved on */
  #reached = new Set();
  #hadFocus = false;
  /** @type {Set<string>} */
  #adoptedStyles = new Set();
  #presenter = new Presenter(this, () => this.#run);
  #announcer = new Announcer();
  #dispatched = "";
  #disconnect = () => {};
  #attributes = new MutationObserver((changes) =>
    this.#readAttributes(changes.map((change) => change.attributeName ?? "")),
  );

  /** @type {import("./run.js").Listener} */
  #listener = {
    redraw: () => this.#redraw(),
    drawn: () => this.updateComplete,
    changed: (detail) => {
      this.#reflectPlace();
      this.dispatchEvent(new CustomEvent("settingschange", { detail }));
    },
    finished: () => this.dispatchEvent(new Event("finish", { bubbles: true })),
  };

  constructor() {
    super();
    // Which attributes are settings depends on the lesson, so they cannot be listed beforehand.
    this.#attributes.observe(this, { attributes: true });
  }

  /** @returns {"busy" | "ready" | "error"} */
  get status() {
    this.#catchUp();
    return (this.#run ?? this.#courseRun)?.status ?? (this.hasUpdated ? "error" : "busy");
  }

  get lesson() {
    return this.getAttribute("lesson") ?? "";
  }

  set lesson(name) {
    this.setAttribute("lesson", name);
  }

  /** @returns {number | null} the walk-through's step, from 1; null in Explore */
  get step() {
    return this.settings.step ?? null;
  }

  set step(step) {
    if (step == null) this.removeAttribute("step");
    else this.setAttribute("step", String(step));
    this.#catchUp();
  }

  get steps() {
    return findLesson(this.lesson)?.walk?.steps.length ?? 0;
  }

  /** Does what Page Down does. Returns false if the steps have run out. */
  advance() {
    return this.turn(1);
  }

  /** @param {number} direction The same, or with −1 what Page Up does. */
  turn(direction) {
    this.#catchUp();
    if (!this.#run) return this.#courseRun?.turn(direction) ?? false;
    const isFixed = this.#holds("step");
    return this.#presenter.turn(this.#run, direction, { isFixed, reachesExplore: this.fills === "site" });
  }

  /** What is on screen: the settings, the headline numbers, the engine's own results, and Explore's code. */
  get result() {
    if (!this.#run?.view || !this.#run.basis) return null;
    const { view, basis } = this.#run;
    const calls = basis.calls
      .flatMap(unbatched)
      .filter(({ call }) => call !== "columns" && call !== "lines")
      .map(({ call, request, result }) => ({ call, request, result }));
    const { answer, stats, estimate = null, warnings = view.figures.flatMap(({ warnings = [] }) => warnings) } = view;
    const scripts = view.code?.();
    const code = scripts ? { python: scripts.python, r: scripts.r } : null;
    return {
      lesson: this.lesson,
      settings: withVersion(this.lesson, { ...basis.settings }),
      answer,
      stats,
      estimate,
      warnings,
      calls,
      code,
    };
  }

  /** @returns {import("../settings/settings.js").Settings} Assigning replaces them all; what is left out takes its default. */
  get settings() {
    this.#catchUp();
    return withVersion(this.lesson, { ...this.#run?.settings });
  }

  set settings(settings) {
    this.#catchUp();
    this.#run?.assign(settings);
    this.#reflectPlace();
  }

  /** @returns {unknown} what was assigned, or else the name of the table */
  get data() {
    const { data } = this.settings;
    return data === "own" ? (this.#givenData ?? data) : data;
  }

  set data(data) {
    // Frameworks set a property where there is one, and so pass a table's name this way.
    const isName = typeof data === "string" && !/[\n\r]/.test(data);
    // Otherwise a new lesson would be given the table twice.
    this.#catchUp();
    this.#givenData = isName ? undefined : (data ?? undefined);
    this.#run?.data?.supersede();
    if (isName) this.setAttribute("data", data);
    else if (this.#run) giveData(this.#run, this.#givenData);
  }

  /** @returns {string | undefined} the text of a course, which comes before `src` */
  get course() {
    return this.#givenCourse;
  }

  set course(text) {
    this.#catchUp();
    this.#givenCourse = text ?? undefined;
    this.#courseRun?.refresh();
  }

  /** @returns {import("../questions/answers.js").Answers} the student's first answers, by question */
  get answers() {
    return this.courseRun?.study?.answers ?? this.lessonRun?.answers.at(this.settings) ?? {};
  }

  set answers(answers) {
    this.lessonRun?.answers.keep(this.settings, answers);
    this.courseRun?.adoptAnswers(answers);
    this.requestUpdate();
  }

  /** Whether leaving the page would lose a table or an answer. */
  get hasUnkeptWork() {
    return !!(
      this.#run?.answers.hasUnkept ||
      this.#run?.tables?.hasUnkeptWork ||
      this.#courseRun?.study?.book.hasUnkept
    );
  }

  /** For the lab's own page, and for a course that holds this element. */
  get lessonRun() {
    this.#catchUp();
    return this.#run;
  }

  /** For the editor and the package's player. */
  get courseRun() {
    this.#catchUp();
    return this.#courseRun;
  }

  connectedCallback() {
    super.connectedCallback();
    const release = holdPool();
    // A page may have assigned these before this class was defined.
    for (const name of ["data", "course"].filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.courseRun?.refresh();
    const visibility = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#start(),
      { rootMargin: "200px" },
    );
    const size = new ResizeObserver(([{ contentRect }]) => {
      // A hidden slide has no width, and keeps its last layout.
      if (contentRect.width === 0 || contentRect.width === this.#width) return;
      this.#width = contentRect.width;
      requestAnimationFrame(() => this.requestUpdate());
    });
    const connection = new AbortController();
    const { signal } = connection;
    addEventListener("beforeunload", (event) => this.hasUnkeptWork && event.preventDefault(), { signal });
    startAheadOfPrinting(this, () => this.finish(), signal);
    listenForClicker(this, this.#presenter, (direction) => this.turn(direction), signal);
    this.#presenter.listen(signal);
    visibility.observe(this);
    size.observe(this);

    this.#disconnect = () => {
      [visibility, size].forEach((observer) => observer.disconnect());
      this.#isSeen = false;
      this.#run?.stop();
      connection.abort();
      release();
    };

    this.setAttribute("status", this.status);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#disconnect();
  }

  #start() {
    this.#isSeen = true;
    const run = this.#run;
    if (!run || run.isActive) return;
    const saved = this.querySelector('script[type="application/json"]')?.textContent;
    // Leaving the page stops a table's reading.
    if (this.#givenData && run.data && !run.data.own && !run.data.opening) giveData(run, this.#givenData);
    else if (saved) openSaved(run, saved);
    run.isActive = true;
    run.session.isPreview = this.hasAttribute("cover");
    run.retry();
    if (run.session.isPreview && run.settings.step) run.walk?.skipToEnd();
  }

  /** Starts, and resolves once there is no more to compute. */
  async finish() {
    this.#start();
    const run = this.#run;
    await run?.until(() => run.status !== "busy");
  }

  #catchUp() {
    this.#readAttributes(this.#attributes.takeRecords().map((change) => change.attributeName ?? ""));
  }

  /** @param {string[]} changed */
  #readAttributes(changed) {
    const lesson = findLesson(this.lesson);
    if (lesson !== this.#run?.lesson) {
      this.#run?.stop();
      this.#opened.clear();
      // The place that the reader had reached belongs to the old lesson.
      for (const name of this.#reached) if (!changed.includes(name)) this.removeAttribute(name);
      this.#run = lesson && new LessonRun(lesson, this.#listener);
      if (this.#run && !document.body?.hasAttribute("data-resample-lab-site"))
        this.#run.answers.host = location.pathname;
      changed = this.getAttributeNames();
      if (this.#run && this.#givenData) giveData(this.#run, this.#givenData);
      if (this.#isSeen) queueMicrotask(() => this.#start());
    }
    if (this.#run) this.#readPresets(this.#run, changed);
    if (this.lesson !== "course") this.#courseRun = undefined;
    else this.#courseRun ??= CourseRunner && new CourseRunner(this, this.#presenter);
    if (changed.some((name) => ["lesson", "src", "student"].includes(name))) this.#courseRun?.refresh();
    for (const name of changed) this.#reached.delete(name);
    if (changed.includes("answer")) this.#presenter.holdAgain();
    if (this.#run?.walk && changed.some((name) => PLACES.includes(name))) this.#writePlace();
    if (this.#run?.walk?.editor) this.#run.walk.editor.isLocked = this.#holds("points");
    if (changed.some((name) => name !== "status")) this.requestUpdate();
  }

  /**
   * Takes what the attributes have changed, and keeps the reader's other settings.
   * @type {(run: LessonRun, changed: string[]) => void}
   */
  #readPresets(run, changed) {
    const { controls } = run.lesson;
    const names = changed.filter((name) => Object.hasOwn(controls, name) || isVersionField(name));
    if (names.length === 0) return;
    const kept = writeSettings(controls, run.settings).filter(([name]) => !names.includes(name));
    const written = [...this.attributes].filter(({ name }) => names.includes(name));
    run.read([...kept, ...written.map(({ name, value }) => /** @type {[string, string]} */ ([name, value]))]);
  }

  #reflectPlace() {
    this.#catchUp();
    for (const name of PLACES)
      if (this.getAttribute(name) !== String(this.#run?.settings[name])) this.#reached.add(name);
    this.#writePlace();
  }

  #writePlace() {
    for (const name of PLACES) {
      const number = this.#run?.settings[name];
      if (number === undefined) this.removeAttribute(name);
      else this.setAttribute(name, String(number));
    }
    // Otherwise the observer would report our own change, and the step would be read again.
    this.#attributes.takeRecords();
  }

  /** @param {string} setting Whether the author has locked or hidden it. */
  #holds(setting) {
    const controls = this.#run?.lesson.controls ?? {};
    return [...listedIn(this, "lock", controls), ...listedIn(this, "hide", controls)].includes(setting);
  }

  #redraw() {
    if (this.#run?.status === "busy" && this.getAttribute("status") !== "busy") this.setAttribute("status", "busy");
    this.requestUpdate();
  }

  willUpdate() {
    const root = /** @type {ShadowRoot} */ (this.shadowRoot);
    const own = this.#run?.lesson.styles ?? this.#courseRun?.styles;
    this.#hadFocus = !!root.activeElement;
    this.#presenter.noticeStep();
    if (!own || this.#adoptedStyles.has(own)) return;
    this.#adoptedStyles.add(own);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, /** @type {CSSStyleSheet} */ (unsafeCSS(own).styleSheet)];
  }

  /** Moving on removes or disables the button that did it, and the keyboard would lose its place. */
  #keepFocus() {
    const root = /** @type {ShadowRoot} */ (this.shadowRoot);
    if (!this.#hadFocus || root.activeElement?.matches(":not(:disabled)")) return;
    const next = root.querySelector(".offers button") ?? root.querySelector(".stepper [aria-current]");
    /** @type {HTMLElement | null} */ (next)?.focus({ preventScroll: true });
  }

  updated() {
    if (this.#run?.hasWalked) this.#keepFocus();
    this.#presenter.landOnLastFigure();
    const status = this.status;
    const run = this.#run;
    if (this.getAttribute("status") !== status) this.setAttribute("status", status);
    const isAtRest = status !== "busy" && !run?.playing && !run?.walk?.isPlaying && !run?.walk?.editor?.isMidEdit;
    if (isAtRest) this.#announcer.listenTo(this.renderRoot, !!this.fills || this.#presenter.isPresenting);
    const state = toText([
      this.lesson,
      run?.settings,
      run?.tables?.own?.id,
      run?.data?.own?.contents.source.key,
      run?.view?.step?.words,
    ]);
    if (!run || status !== "ready" || state === this.#dispatched) return;
    this.#dispatched = state;
    this.dispatchEvent(new CustomEvent("change", { bubbles: true, detail: this.result }));
  }

  #content() {
    const run = this.#run;
    if (this.#courseRun) return this.#courseRun.render();
    if (!run) {
      return html`<p class="warning failure" role="alert">
        There is no lesson “${this.lesson}”. Use one of ${[...COURSE.keys()].join(", ")}, workbench or course.
      </p>`;
    }
    if (this.hasAttribute("cover")) return renderCover(run);
    const display = displayOf(this, run, {
      width: Math.max(280, this.#width || this.clientWidth),
      opened: this.#opened,
      presenter: this.#presenter,
    });
    if (run.settings.step) return renderWalk(run, display);
    return (run.settings.figure || this.#presenter.isPresenting ? renderSlide : renderLesson)(run, display);
  }

  render() {
    // Slide decks listen on the document and cannot see that a control in here has the focus.
    const keepKeys = (/** @type {KeyboardEvent} */ event) =>
      /^(Escape|Page)/.test(event.key) || event.stopPropagation();
    return html`<div class="root" @keydown=${keepKeys}>
      ${keyed(this.#run, html`${this.#content()}<resample-lab-embed></resample-lab-embed>`)}${this.#announcer.node}
    </div>`;
  }
}
