/** An element on a projector: filling the screen, turning its pages, and holding its answer back. */
import { isOnScreen } from "./clicker.js";
import { figureOnShow, turnPage, turnSlide } from "./turn-page.js";

/** @import { ResampleLab } from "./resample-lab.js" */
/** @import { LessonRun } from "./run.js" */

export class Presenter {
  /** @type {number | undefined} the figure that was on show when the answer was revealed */
  #revealedAt;
  /** Whether a step has been presented, so that the room has not yet seen Explore's answer. */
  #hasShownStep = false;
  /** @type {{ view: string | null, figure?: number } | undefined} what leaving goes back to */
  #before;
  #element;
  #runOf;

  /**
   * @param {ResampleLab} element
   * @param {() => LessonRun | undefined} runOf
   */
  constructor(element, runOf) {
    this.#element = element;
    this.#runOf = runOf;
  }

  /** The workbench has no pages to turn. */
  get isPresenting() {
    return (
      this.#element.getAttribute("view") === "present" && (!!this.#runOf()?.walk || this.#element.lesson === "course")
    );
  }

  /** A step has its own way of holding back, which is its acts. */
  get holdsAnswer() {
    const run = this.#runOf();
    const isHeld = this.#element.getAttribute("answer") === "held" || (this.isPresenting && this.#hasShownStep);
    return isHeld && this.#revealedAt === undefined && !!run?.walk && !run.settings.step;
  }

  holdAgain() {
    this.#revealedAt = undefined;
  }

  noticeStep() {
    if (!this.isPresenting) this.#hasShownStep = false;
    else if (this.#runOf()?.settings.step) [this.#hasShownStep, this.#revealedAt] = [true, undefined];
  }

  toggleAnswer() {
    const run = this.#runOf();
    this.#revealedAt = run && this.holdsAnswer ? figureOnShow(run) : undefined;
    if (this.#revealedAt === undefined) this.#setDisplay("answer", "held");
    this.#element.requestUpdate();
  }

  /** @type {(attribute: string, text: string | null) => void} */
  #setDisplay(attribute, text) {
    if (text) this.#element.setAttribute(attribute, text);
    else this.#element.removeAttribute(attribute);
    this.#element.dispatchEvent(new Event("viewchange"));
  }

  begin() {
    this.#before = { view: this.#element.getAttribute("view"), figure: this.#runOf()?.settings.figure };
    this.#setDisplay("view", "present");
    this.fillScreen();
  }

  get canFillScreen() {
    return document.fullscreenEnabled && !document.fullscreenElement;
  }

  /** Where that is refused, the lesson still fills its window. */
  fillScreen() {
    // The lab's own page changes elements from lesson to lesson.
    const filler = this.#element.fills ? document.documentElement : this.#element;
    if (this.canFillScreen) filler.requestFullscreen().catch(() => {});
  }

  end() {
    const { view = null, figure } = this.#before ?? {};
    this.#before = undefined;
    this.#setDisplay("view", view);
    const run = this.#runOf();
    if (run?.settings.figure !== figure) run?.change({ figure });
    if (document.fullscreenElement) document.exitFullscreen();
  }

  /**
   * What a clicker's key does. Returns false if there is nowhere to go.
   * @type {typeof turnPage}
   */
  turn(run, direction, limits) {
    if (direction > 0 && this.holdsAnswer) {
      this.toggleAnswer();
      return true;
    }
    if (!this.isPresenting) return turnPage(run, direction, limits);
    if (direction < 0 && !run.settings.step && this.#revealedAt === figureOnShow(run)) {
      this.holdAgain();
      this.#element.requestUpdate();
      return true;
    }
    const handOver = () =>
      !this.#element.dispatchEvent(new CustomEvent("pageturn", { detail: direction, cancelable: true }));
    return turnSlide(run, direction, limits) || (!limits.isFixed && handOver());
  }

  /** Going back into a lesson asks for a figure past its last, since only its view knows how many there are. */
  landOnLastFigure() {
    const run = this.#runOf();
    if (this.isPresenting && run && run.settings.figure > figureOnShow(run)) run.correct({ figure: figureOnShow(run) });
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const press = (/** @type {KeyboardEvent} */ event) => {
      const [focused] = event.composedPath();
      const isBusy =
        focused instanceof Element && focused.matches("select, textarea, [type=text], [aria-expanded='true']");
      if (!this.isPresenting || isBusy || event.ctrlKey || event.altKey || event.metaKey) return;
      if (!isOnScreen(this.#element)) return;
      const key = event.key.toLowerCase();
      if (key === "escape") this.end();
      else if (key === "f") this.fillScreen();
      else if (key === "a" && this.#runOf() && !this.#runOf()?.settings.step) this.toggleAnswer();
      else return;
      // A deck has its own uses for these keys.
      event.stopImmediatePropagation();
    };
    // In full screen the browser keeps Escape for itself.
    const notice = () =>
      this.isPresenting && !document.fullscreenElement ? this.end() : this.#element.requestUpdate();
    addEventListener("keydown", press, { capture: true, signal });
    document.addEventListener("fullscreenchange", notice, { signal });
  }
}
