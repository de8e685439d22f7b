/** Puts a lesson's questions under Explore. They are loaded only if they are to be shown. */
import { html, nothing } from "lit";
import { loadQuestions } from "./catalogue.js";

/** @import { Quiz } from "./quiz.js" */
/** @import { ResampleLab } from "./resample-lab.js" */
/** @import { LessonRun } from "./run.js" */

/** @type {WeakMap<LessonRun, { quiz?: Quiz, error?: Error }>} */
const slots = new WeakMap();

/** @type {(element: ResampleLab, run: LessonRun) => Promise<void>} */
async function load(element, run) {
  slots.set(run, {});
  try {
    const [{ Quiz }, questions] = await Promise.all([import("./quiz.js"), loadQuestions(element.lesson)]);
    slots.set(run, { quiz: new Quiz(element, run, questions) });
  } catch (error) {
    slots.set(run, { error: /** @type {Error} */ (error) });
  }
  element.requestUpdate();
}

/** @type {(run: LessonRun, display: import("./display.js").Display) => unknown} */
export function renderQuestions(run, { element, hide, lock, isWholeLesson }) {
  const { student } = run.settings;
  // An embed has questions only if its author asked for them.
  const byDefault = (element.fills === "site" && isWholeLesson) || student ? "all" : "none";
  const picked = element.getAttribute("questions") ?? (element.hasAttribute("ask") ? "none" : byDefault);
  if (!run.walk || (picked === "none" && !element.hasAttribute("ask"))) return nothing;
  if (!slots.has(run)) load(element, run);
  const { quiz, error } = slots.get(run) ?? {};
  if (!error) return quiz?.render(picked, [...hide, ...lock]) ?? nothing;
  return html`<p class="warning">
    The questions could not be loaded. <button @click=${() => load(element, run)}>Load them again</button>
  </p>`;
}
