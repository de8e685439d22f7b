/** The page inside a SCORM package: its lessons in turn, with every step and answer told to the gradebook. */
import { html, nothing, render } from "lit";
import { ResampleLab } from "../element/resample-lab.js";
import { COURSE } from "../lessons/course.js";
import pageStyles from "../page/page.css";
import { namesTable } from "../settings/settings.js";
import { isDone, readProgress, scoreOf, standingIn, withUnsent, writeProgress } from "./course.js";
import { Gradebook } from "./gradebook.js";
import styles from "./player.css";
import { Unsent } from "./unsent.js";

/** @import { Course, Standing, Unit } from "./course.js" */

/** Why nothing is recorded on a visit. */
const NOTICES = {
  alone: "No gradebook was found, so nothing is recorded. Open this from your course, or print your answers.",
  browse: "This is a preview, with other numbers than yours, and nothing is recorded.",
  review: "This visit is a review, so nothing is recorded.",
  unread:
    "Your saved work could not be read. It is left as it is, and nothing new is recorded. Print your answers, and tell your teacher.",
};
const UNSAVED = "Your latest work is not in the gradebook yet. Stay on this page, or print your answers.";
/** Its numbers are no learner's, so a preview gives no answer away. */
const PREVIEWER = "a preview";
/** In milliseconds. */
const BETWEEN_TRIES = 15_000;

class Player {
  /** @type {Map<Unit, ResampleLab>} */
  #elements = new Map();
  #gradebook = Gradebook.connect();
  /** @type {"normal" | keyof typeof NOTICES} */
  #mode = this.#gradebook?.mode ?? "alone";
  #hasFailed = false;
  /** @type {Promise<boolean> | undefined} the latest save, until it is known how it went */
  #saving;
  #course;
  #progress;
  #unsent;

  /** @param {Course} course */
  constructor(course) {
    const gradebook = this.#gradebook;
    this.#course = course;
    this.#unsent = new Unsent(course, gradebook?.learner ?? "");
    try {
      this.#progress = readProgress(this.#mode === "browse" ? "" : (gradebook?.saved ?? ""), course);
    } catch {
      this.#progress = readProgress("", course);
      this.#mode = "unread";
    }
    if (this.#mode === "normal") this.#progress = withUnsent(this.#progress, this.#unsent.read());
    const tryAgain = () => this.#hasFailed && this.#record();
    addEventListener("online", tryAgain);
    setInterval(tryAgain, BETWEEN_TRIES);
    addEventListener("beforeunload", (event) => this.#wouldLoseAnswers && event.preventDefault());
    addEventListener("pagehide", () => gradebook?.finish());
    // A page that Back brings out of the browser's cache has ended its session.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  get #wouldLoseAnswers() {
    const isUnrecorded = this.#hasFailed || this.#mode === "alone" || this.#mode === "unread";
    return isUnrecorded && scoreOf(this.#progress, this.#course.units).answered > 0;
  }

  get #unit() {
    return /** @type {Unit} */ (this.#course.units.find(({ lesson }) => lesson === this.#progress.lesson));
  }

  /** @param {Unit} unit */
  #create(unit) {
    const element = new ResampleLab();
    const learner = this.#mode === "browse" ? PREVIEWER : this.#gradebook?.learner;
    const pairs = [["lesson", unit.lesson], ...unit.pairs, ...(learner ? [["student", learner]] : [])];
    // A learner has no use for Embed, but needs the list of tables if the lesson is on another than its own.
    if (!namesTable(Object.fromEntries(unit.pairs))) pairs.push(["hide", "actions"]);
    for (const [name, text] of pairs) element.setAttribute(name, text);
    if (unit.analysis)
      element.append(
        Object.assign(document.createElement("script"), { type: "application/json", text: unit.analysis }),
      );
    // The way back to the walk-through shows only once a step has.
    element.step = 1;
    if (element.answerBook) element.answerBook.isKeptElsewhere = true;
    element.answers = standingIn(this.#progress, unit).answers;
    const note = (/** @type {Partial<Standing>} */ news) => {
      this.#progress.standings.set(unit.lesson, { ...standingIn(this.#progress, unit), ...news });
      this.#record();
    };
    element.addEventListener("answer", () => note({ answers: element.answers }));
    element.addEventListener("finish", () => note({ isWalked: true }));
    element.addEventListener("settingschange", () => {
      if (unit !== this.#unit || element.step === this.#progress.step) return;
      this.#progress.step = element.step;
      this.#record();
    });
    this.#elements.set(unit, element);
    return element;
  }

  /** @type {(unit: Unit, step?: number | null) => void} Without a step, where it was left on this visit. */
  show(unit = this.#unit, step = undefined) {
    const element = this.#elements.get(unit) ?? this.#create(unit);
    if (step !== undefined) element.step = step;
    Object.assign(this.#progress, { lesson: unit.lesson, step: element.step });
    this.#record();
    scrollTo(0, 0);
  }

  resume() {
    this.show(this.#unit, this.#progress.step);
  }

  #record() {
    if (this.#gradebook && this.#mode === "normal") this.#save(this.#gradebook);
    this.#draw();
  }

  /** @param {Gradebook} gradebook */
  async #save(gradebook) {
    const [progress, { units }] = [this.#progress, this.#course];
    const { asked, answered, right } = scoreOf(progress, units);
    const saved = writeProgress(progress);
    this.#unsent.write(saved);
    const saving = gradebook.record({
      saved,
      location: `${progress.lesson}/${progress.step ?? "explore"}`,
      isComplete: units.every((unit) => isDone(progress, unit)),
      percent: answered > 0 ? (100 * right) / asked : undefined,
    });
    this.#saving = saving;
    const isTaken = await saving;
    if (this.#saving !== saving) return;
    if (isTaken) this.#unsent.write("");
    [this.#saving, this.#hasFailed] = [undefined, !isTaken];
    this.#draw();
  }

  #draw() {
    const [progress, { title, units }, unit] = [this.#progress, this.#course, this.#unit];
    const { asked, answered, right } = scoreOf(progress, units);
    const left = units.filter((unit) => !isDone(progress, unit));
    const next =
      left.find((other) => units.indexOf(other) > units.indexOf(unit)) ?? left.find((other) => other !== unit);
    const choose = (/** @type {Event} */ { target }) =>
      this.show(units[/** @type {HTMLSelectElement} */ (target).selectedIndex]);
    const option = (/** @type {Unit} */ other, /** @type {number} */ i) =>
      html`<option .selected=${other === unit}>
        ${i + 1}. ${COURSE.get(other.lesson)?.title}${left.includes(other) ? "" : " ✓"}
      </option>`;
    const score = answered > 0 ? `${right} of ${asked} right` : `${asked} to answer`;
    const state = left.length === 0 ? "Complete" : asked > answered && answered > 0 ? `${asked - answered} to go` : "";
    const unsaved = this.#hasFailed && html`${UNSAVED} <button @click=${() => this.#record()}>Send it again</button>`;
    const notice = this.#mode === "normal" ? unsaved : NOTICES[this.#mode];
    render(
      html`<header class="course">
          <h1>${title}</h1>
          ${
            units.length > 1
              ? html`<select aria-label="Lesson" @change=${choose}>
                  ${units.map(option)}
                </select>`
              : nothing
          }
          <p role="status">${[asked > 0 && score, state].filter(Boolean).join(" · ")}</p>
        </header>
        <main>
          <div class="notices" role="alert">${notice ? html`<p class="notice">${notice}</p>` : nothing}</div>
          ${this.#elements.get(unit)}
          <p class="onward">
            ${next ? html`<button class="button primary" @click=${() => this.show(next)}>Next lesson: ${COURSE.get(next.lesson)?.title} →</button>` : nothing}
            ${left.length === 0 && !notice && !this.#saving ? "That is all. Your work is in the gradebook, and you can close this window." : nothing}
          </p>
        </main>`,
      document.body,
    );
    const { offsetHeight } = /** @type {HTMLElement} */ (document.querySelector(".notices"));
    document.body.style.setProperty("--notice", `${offsetHeight}px`);
  }
}

/** @param {string} text the package's course, as JSON */
export function playCourse(text) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(pageStyles + styles);
  document.adoptedStyleSheets = [sheet];
  new Player(JSON.parse(text)).resume();
}
