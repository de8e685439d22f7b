/** The page inside a SCORM package: a course's sections in turn, with every step and answer told to the gradebook. */
import { html, nothing, render } from "lit";
import { courseOfLessons } from "../element/homework.js";
import { ResampleLab } from "../element/resample-lab.js";
import pageStyles from "../ui/page.css";
import { Gradebook } from "./gradebook.js";
import { interactionsOf } from "./interactions.js";
import styles from "./player.css";
import { CUT, isDone, readProgress, scoreOf, textsCut, withUnsent, writeProgress } from "./progress.js";
import { Unsent } from "./unsent.js";

/** @import { Section } from "../course/course.js" */
/** @import { CourseRun } from "../course/run.js" */
/** @import { Study } from "../course/study.js" */

/** Why nothing is recorded on a visit. */
const NOTICES = {
  alone: "No gradebook was found, so nothing is recorded. Open this from your course, or print your answers.",
  browse: "This is a preview, with other numbers than yours, and nothing is recorded.",
  review: "This visit is a review, so nothing is recorded.",
  unread:
    "Your saved work could not be read. It is left as it is, and nothing new is recorded. Print your answers, and tell your teacher.",
};
const UNSAVED = "Your latest work is not in the gradebook yet. Stay on this page, or print your answers.";
const SHORTENED = `Your teacher has all of the answer that shows${CUT} here. If you change it, type it in full.`;
/** Its numbers are no learner's, so a preview gives no answer away. */
const PREVIEWER = "a preview";
/** In milliseconds. A platform may hold the page up while it saves, so a text waits for a pause in typing. */
const [BETWEEN_TRIES, TYPING] = [15_000, 1500];

class Player {
  /** @type {"normal" | keyof typeof NOTICES} */
  #mode;
  #hasFailed = false;
  /** @type {Promise<boolean> | undefined} the latest save, until it is known how it went */
  #saving;
  /** @type {ReturnType<typeof setTimeout> | undefined} set while a text waits to be saved */
  #typing;
  /** @type {WeakSet<ResampleLab>} */
  #watched = new WeakSet();
  /** @type {Gradebook | undefined} */
  #gradebook;
  /** @type {ResampleLab} */
  #element;
  #study;
  #progress;
  #unsent;

  /**
   * @param {ResampleLab} element whose course has been read
   * @param {Gradebook | undefined} gradebook
   * @param {unknown} contents what tells this package from another
   */
  constructor(element, gradebook, contents) {
    this.#element = element;
    this.#gradebook = gradebook;
    this.#mode = gradebook?.mode ?? "alone";
    this.#study = /** @type {Study} */ (element.courseRun?.study);
    const { course } = this.#study;
    this.#unsent = new Unsent(course, gradebook?.learner ?? "", contents);
    try {
      this.#progress = readProgress(this.#mode === "browse" ? "" : (gradebook?.saved ?? ""), course);
    } catch {
      this.#progress = readProgress("", course);
      this.#mode = "unread";
    }
    if (this.#mode === "normal") this.#progress = withUnsent(this.#progress, this.#unsent.read());
    element.answers = this.#progress.answers;
    element.addEventListener("answer", (event) => this.#noteAnswer(/** @type {CustomEvent} */ (event).detail));
    element.addEventListener("focusout", () => this.#typing && this.#record());
    const tryAgain = () => this.#hasFailed && this.#record();
    addEventListener("online", tryAgain);
    setInterval(tryAgain, BETWEEN_TRIES);
    addEventListener("beforeunload", (event) => this.#wouldLoseAnswers && event.preventDefault());
    addEventListener("pagehide", () => {
      if (this.#typing) this.#record();
      gradebook?.finish();
    });
    // A page that Back brings out of the browser's cache has ended its session.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  get #wouldLoseAnswers() {
    const isUnrecorded = this.#hasFailed || this.#mode === "alone" || this.#mode === "unread";
    return isUnrecorded && Object.keys(this.#progress.answers).length > 0;
  }

  get #section() {
    return /** @type {Section} */ (this.#study.course.sections.find(({ id }) => id === this.#progress.section));
  }

  /** @param {{ isRight?: boolean, answers: Study["answers"] }} news */
  #noteAnswer({ isRight, answers }) {
    this.#progress.answers = answers;
    if (isRight !== undefined) return this.#record();
    if (this.#mode === "normal") this.#unsent.write(writeProgress(this.#progress, Infinity));
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#record(), TYPING);
    this.#draw();
  }

  /** @param {Section} section */
  #markSeen({ id }) {
    this.#progress.seen = [...new Set([...this.#progress.seen, id])];
  }

  /** @param {Section} section Its first whole lesson, whose step is the learner's place. */
  #lessonOf(section) {
    const placement = section.blocks
      .filter((block) => block.type === "placement")
      .find(({ kind }) => kind === "lesson");
    const lesson = placement && this.#study.elementOf(placement);
    if (!lesson || this.#watched.has(lesson)) return lesson;
    this.#watched.add(lesson);
    lesson.addEventListener("finish", () => {
      this.#markSeen(section);
      this.#record();
    });
    lesson.addEventListener("settingschange", () => {
      if (section !== this.#section || lesson.step === this.#progress.step) return;
      this.#progress.step = lesson.step;
      this.#record();
    });
    return lesson;
  }

  /** @type {(section: Section, step?: number | null) => void} Without a step, where it was left on this visit. */
  show(section, step = undefined) {
    const lesson = this.#lessonOf(section);
    if (!lesson) this.#markSeen(section);
    else if (step !== undefined) lesson.step = step;
    Object.assign(this.#progress, { section: section.id, step: lesson ? lesson.step : 1 });
    /** @type {CourseRun} */ (this.#element.courseRun).section = section.id;
    this.#element.requestUpdate();
    this.#record();
    scrollTo(0, 0);
  }

  resume() {
    this.show(this.#section, this.#progress.step);
  }

  #record() {
    clearTimeout(this.#typing);
    this.#typing = undefined;
    if (this.#gradebook && this.#mode === "normal") this.#save(this.#gradebook);
    this.#draw();
  }

  /** @param {Gradebook} gradebook */
  async #save(gradebook) {
    const [progress, { course }] = [this.#progress, this.#study];
    const { asked, answered, right } = scoreOf(progress, course);
    this.#unsent.write(writeProgress(progress, Infinity));
    const cut = textsCut(progress, course);
    const isAnyCut = Object.keys(cut).length > 0;
    const saving = gradebook.record({
      saved: writeProgress(progress),
      location: `${progress.section}/${progress.step ?? "explore"}`,
      isComplete: course.sections.every((section) => isDone(progress, course, section)),
      percent: answered > 0 ? (100 * right) / asked : undefined,
      interactions: interactionsOf(course, progress.answers),
      needsInteractions: isAnyCut,
    });
    this.#saving = saving;
    const isTaken = await saving;
    if (this.#saving !== saving) return;
    // An interaction cannot be read back, so the browser keeps the texts that only it holds whole.
    if (isTaken && !this.#typing)
      this.#unsent.write(isAnyCut ? writeProgress({ ...progress, seen: [], answers: cut }, Infinity) : "");
    [this.#saving, this.#hasFailed] = [undefined, !isTaken];
    this.#draw();
  }

  #draw() {
    const [progress, { course }, section] = [this.#progress, this.#study, this.#section];
    const { title, sections } = course;
    const { asked, answered, right } = scoreOf(progress, course);
    const left = sections.filter((section) => !isDone(progress, course, section));
    const next =
      left.find((other) => sections.indexOf(other) > sections.indexOf(section)) ??
      left.find((other) => other !== section);
    const choose = (/** @type {Event} */ { target }) =>
      this.show(sections[/** @type {HTMLSelectElement} */ (target).selectedIndex]);
    const goOn = (/** @type {Section} */ other) => {
      this.show(other);
      document.querySelector("main")?.focus({ preventScroll: true });
    };
    const option = (/** @type {Section} */ other, /** @type {number} */ i) =>
      html`<option .selected=${other === section}>${i + 1}. ${other.title}${left.includes(other) ? "" : " ✓"}</option>`;
    const score = answered > 0 ? `${right} of ${asked} right` : `${asked} to answer`;
    const state = left.length === 0 ? "Complete" : asked > answered && answered > 0 ? `${asked - answered} to go` : "";
    const unsaved = this.#hasFailed && html`${UNSAVED} <button @click=${() => this.#record()}>Send it again</button>`;
    const notice = this.#mode === "normal" ? unsaved : NOTICES[this.#mode];
    const showsCutText = course.questions.some(
      ({ id, block }) => section.blocks.includes(block) && progress.answers[id]?.given.includes(CUT),
    );
    const isAllSaved = left.length === 0 && !notice && !this.#saving && !this.#typing;
    render(
      html`<header class="course">
          <h1 dir="auto">${title}</h1>
          ${
            sections.length > 1
              ? html`<select aria-label="Section" @change=${choose}>
                  ${sections.map(option)}
                </select>`
              : nothing
          }
          <p role="status" aria-atomic="true">${[asked > 0 && score, state].filter(Boolean).join(" · ")}</p>
        </header>
        <main tabindex="-1">
          <div class="notices" role="alert">
            ${[notice, showsCutText && SHORTENED].map((own) => (own ? html`<p class="notice">${own}</p>` : nothing))}
          </div>
          ${this.#element}
          <p class="onward">
            ${next ? html`<button class="button primary" @click=${() => goOn(next)}>Next: ${next.title} →</button>` : nothing}
            ${isAllSaved ? "That is all. Your work is in the gradebook, and you can close this window." : nothing}
          </p>
        </main>`,
      document.body,
    );
    const { offsetHeight } = /** @type {HTMLElement} */ (document.querySelector(".notices"));
    document.body.style.setProperty("--notice", `${offsetHeight}px`);
  }
}

/**
 * A package of version 1 listed lessons, and its unsent progress was kept under them.
 * @param {string} json
 * @returns {{ text: string, contents: unknown }}
 */
function readPackage(json) {
  /** @type {{ version: number, text: string, title: string, units: import("../element/homework.js").Unit[] }} */
  const { version, text, title, units } = JSON.parse(json);
  if (version !== 1) return { text, contents: text };
  return { text: courseOfLessons(title, units), contents: units.map(({ lesson, pairs }) => [lesson, pairs]) };
}

/** @param {string} json the package's course */
export async function playCourse(json) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(pageStyles + styles);
  document.adoptedStyleSheets = [sheet];
  const [{ text, contents }, gradebook] = [readPackage(json), Gradebook.connect()];
  const element = Object.assign(new ResampleLab(), { lesson: "course" });
  const learner = gradebook?.mode === "browse" ? PREVIEWER : gradebook?.learner;
  if (learner) element.setAttribute("student", learner);
  const run = Object.assign(/** @type {CourseRun} */ (element.courseRun), { isKeptElsewhere: true });
  element.course = text;
  await run.reading;
  if (run.study) new Player(element, gradebook, contents).resume();
  else document.body.append(element);
}
