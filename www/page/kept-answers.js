/** A student's answers, which outlast a reload but not the tab, since a lab's computers are shared. */
import { questionSeed } from "../questions/answers.js";

/** @import { ResampleLab } from "../element/resample-lab.js" */

const VERSION = 1;

/** @param {ResampleLab} element */
const keyOf = ({ lesson, settings }) => `resample-lab-answers ${lesson} ${questionSeed(settings)}`;

/** @param {ResampleLab} element */
export function keepAnswers(element) {
  try {
    sessionStorage.setItem(keyOf(element), JSON.stringify({ version: VERSION, answers: element.answers }));
  } catch {
    // Storage is blocked or full, and the answers last as long as the page.
  }
}

/** @param {ResampleLab} element */
export function restoreAnswers(element) {
  try {
    const stored = JSON.parse(sessionStorage.getItem(keyOf(element)) ?? "{}");
    if (stored.version === VERSION) element.answers = { ...stored.answers, ...element.answers };
  } catch {
    // Blocked or damaged storage holds no answers.
  }
}
