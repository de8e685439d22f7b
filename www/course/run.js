/** `<resample-lab lesson="course">`: gets the text, and shows it as a page or as slides. */
import { html } from "lit";
import { readCourse } from "./course.js";
import courseStyles from "./course.css";
import { renderPage } from "./layout.js";
import { renderSlides, slidesOf } from "./slides.js";
import slideStyles from "./slides.css";
import { Study } from "./study.js";
import writtenStyles from "./written.css";

/** @import { Presenter } from "../element/presenter.js" */
/** @import { ResampleLab } from "../element/resample-lab.js" */
/** @import { Placement } from "./parse.js" */

const NO_TEXT = "This element has no course. Give it the address of one as src, or assign its text to course.";

/** @param {string | null} src */
async function fetchText(src) {
  if (!src) throw new Error(NO_TEXT);
  const response = await fetch(src).catch(() => undefined);
  if (response?.ok) return response.text();
  const cause = response
    ? `its server answered ${response.status}`
    : "it could not be reached, or its server does not let this page read it";
  throw new Error(`The course “${src}” was not loaded: ${cause}.`);
}

/** @type {(element: Element, name: string, text: string | null) => void} A change that is none would still redraw it. */
function setAttribute(element, name, text) {
  if (text === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
}

export class CourseRun {
  styles = writtenStyles + courseStyles + slideStyles;
  /** @type {Study | undefined} */
  study;
  /** @type {Error | undefined} */
  error;
  notice = "";
  /** @type {string | undefined} the id of the only section to show */
  section;
  /** Whether a gradebook has the answers, or they are only a teacher's trials. */
  isKeptElsewhere = false;
  slide = 0;
  /** @type {Promise<void> | undefined} set while the text is being read */
  reading;
  /** @type {string | undefined} the text, or the address, that was last asked for */
  #source;
  #element;

  /**
   * @param {ResampleLab} element
   * @param {Presenter} presenter
   */
  constructor(element, presenter) {
    this.#element = element;
    this.presenter = presenter;
  }

  get status() {
    if (this.reading || this.#source === undefined) return "busy";
    return this.error ? "error" : "ready";
  }

  get root() {
    return /** @type {ShadowRoot} */ (this.#element.renderRoot);
  }

  get isPresenting() {
    return this.presenter.isPresenting;
  }

  /** Reads the element's course, if that has changed. */
  refresh() {
    const element = this.#element;
    // An HTML file holds it inside the element.
    const inside = element.querySelector('script[type="application/json"]')?.textContent;
    const text = element.course ?? (inside ? String(JSON.parse(inside)) : undefined);
    const src = element.getAttribute("src");
    const source = text ?? `src ${src}`;
    element.requestUpdate();
    // Until it is on a page, an element may yet be given its course.
    if ((text === undefined && !element.isConnected) || (source === this.#source && !this.error)) return;
    this.#source = source;
    this.reading = this.#read(source, text ?? fetchText(src));
  }

  /** @type {(source: string, text: string | Promise<string>) => Promise<void>} A later source overtakes it. */
  async #read(source, text) {
    const [outcome] = await Promise.allSettled([Promise.resolve(text).then(readCourse)]);
    if (source !== this.#source) return;
    if (outcome.status === "fulfilled") this.#adopt(outcome.value);
    else this.error = outcome.reason;
    this.reading = undefined;
    this.#element.requestUpdate();
  }

  /** @param {import("./course.js").Course} course */
  #adopt(course) {
    this.error = undefined;
    // Answers are kept by title. A teacher's trials are not kept, and outlast an edit of it.
    if (this.study && (this.isKeptElsewhere || this.study.course.title === course.title)) this.study.revise(course);
    else this.study = new Study(this.#element, course, this.isKeptElsewhere);
  }

  /** @param {Study["answers"]} answers They wait for a text that is still being read. */
  async adoptAnswers(answers) {
    while (this.reading) await this.reading;
    this.study?.adopt(answers);
  }

  /** @param {string} notice */
  notify(notice) {
    this.notice = notice;
    this.#element.requestUpdate();
  }

  /** @type {(child: ResampleLab, placement: Placement) => void} It follows the course's theme, and on a slide fills it. */
  dress(child, { kind }) {
    setAttribute(child, "theme", this.#element.getAttribute("theme"));
    setAttribute(child, "view", this.isPresenting && kind !== "workbench" ? "present" : null);
    // Presenting goes through Explore's figures one at a time.
    if (!this.isPresenting && kind !== "figure" && child.hasAttribute("figure")) child.removeAttribute("figure");
  }

  /** @param {number} [line] from the slide that holds it */
  present(line = 0) {
    const slides = this.study ? slidesOf(this.study.course) : [];
    this.slide = Math.max(
      0,
      slides.findLastIndex((blocks) => blocks[0]?.line <= line),
    );
    this.presenter.begin();
  }

  /** @param {number} direction Returns false if there is nowhere to go. */
  turn(direction) {
    if (!this.isPresenting || !this.study) return false;
    const slides = slidesOf(this.study.course);
    const [block] = slides[this.slide] ?? [];
    const child = block?.type === "placement" && block.mistakes.length === 0 ? this.study.elementOf(block) : undefined;
    // Before Explore's first figure lie the lesson's steps, which were not asked for.
    const wouldStray =
      direction < 0 && !child?.lessonRun?.placing?.isWhole && !child?.step && (child?.settings.figure ?? 1) === 1;
    if (!wouldStray && child?.turn(direction)) return true;
    if (!slides[this.slide + direction]) return false;
    this.slide += direction;
    this.#element.requestUpdate();
    return true;
  }

  /** @type {(line: number) => HTMLElement | undefined} Gives the block that holds it. */
  blockAt(line) {
    const blocks = /** @type {HTMLElement[]} */ ([...this.root.querySelectorAll("[data-line]")]);
    return blocks.findLast((block) => Number(block.dataset.line) <= line);
  }

  /** @param {number} line */
  goToLine(line) {
    const block = this.blockAt(line);
    block?.setAttribute("tabindex", "-1");
    block?.focus({ preventScroll: true });
    block?.scrollIntoView();
  }

  render() {
    const { study, error } = this;
    if (error)
      return html`<p class="warning failure" role="alert">
        ${error.message} <button @click=${() => this.refresh()}>Try again</button>
      </p>`;
    if (!study) return html`<p class="note" role="status">Loading the course…</p>`;
    return (this.isPresenting ? renderSlides : renderPage)(this, study);
  }
}
