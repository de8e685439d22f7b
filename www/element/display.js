/** How an element's attributes say that its lesson is to be shown. */
import { namesIn } from "../settings/settings.js";

/** @import { Controls } from "../settings/settings.js" */
/** @import { ResampleLab } from "./resample-lab.js" */
/** @import { LessonRun } from "./run.js" */
/**
 * @typedef {object} Display
 * @property {string} name
 * @property {ShadowRoot} root
 * @property {string | undefined} site the address of the lab's own page, if it is known
 * @property {number} width
 * @property {string[]} hide controls, or "actions"
 * @property {string[]} lock
 * @property {boolean} showsText
 * @property {boolean} asksForText a figure alone has words only if they are asked for
 * @property {Set<number>} opened the figures whose working shows
 * @property {() => void} redraw
 * @property {import("./presenter.js").Presenter} presenter
 * @property {boolean} offersSteps
 * @property {boolean} offersData
 * @property {ResampleLab} element
 * @property {boolean} isWholeLesson
 */

/** The attributes, besides `lesson`, that are not settings. */
export const DISPLAY_ATTRIBUTES = [
  "hide",
  "lock",
  "text",
  "theme",
  "view",
  "answer",
  "questions",
  "ask",
  "ask-about",
  "ask-at",
];

/** @type {(element: Element, attribute: "hide" | "lock", controls: Controls) => string[]} */
export function listedIn(element, attribute, controls) {
  const names = namesIn(element.getAttribute(attribute));
  const others = Object.entries(controls).filter(([, { partOf = [] }]) =>
    ["all", ...partOf].some((name) => names.includes(name)),
  );
  return [...names, ...others.map(([name]) => name)];
}

/** @type {(element: ResampleLab, run: LessonRun, state: Pick<Display, "width" | "opened" | "presenter">) => Display} */
export function displayOf(element, run, state) {
  const hide = listedIn(element, "hide", run.lesson.controls);
  const lock = listedIn(element, "lock", run.lesson.controls);
  const text = element.getAttribute("text");
  // An embed that its author has trimmed or locked stays as it was made.
  const isWholeLesson = text !== "off" && hide.length + lock.length === 0;
  const awaitsFile = run.settings.data === "own" && !!run.error && !run.data?.own;
  return {
    ...state,
    name: element.lesson,
    root: /** @type {ShadowRoot} */ (element.renderRoot),
    site: element.site,
    hide,
    lock,
    showsText: text !== "off",
    asksForText: text === "on" || (text !== "off" && (state.presenter.isPresenting || element.hasAttribute("answer"))),
    redraw: () => element.requestUpdate(),
    offersSteps:
      !!run.walk && run.placing?.isWhole !== false && !hide.includes("step") && (run.hasWalked || isWholeLesson),
    offersData: isWholeLesson || awaitsFile,
    element,
    isWholeLesson,
  };
}
