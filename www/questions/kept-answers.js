/** A student's answers in this browser, as `{ version: 1, answers }` for each lesson and seed. */

/** @import { Answers } from "./answers.js" */

const VERSION = 1;

/** @type {(lesson: string, seed: number) => string} */
const keyOf = (lesson, seed) => `resample-lab-answers ${lesson} ${seed}`;

/** @type {(lesson: string, seed: number) => Answers} Blocked or damaged storage holds none. */
export function keptAnswers(lesson, seed) {
  const key = keyOf(lesson, seed);
  try {
    // The last release kept them for the tab only.
    const stored = JSON.parse(localStorage.getItem(key) ?? sessionStorage.getItem(key) ?? "{}");
    return stored.version === VERSION ? stored.answers : {};
  } catch {
    return {};
  }
}

/** @type {(lesson: string, seed: number, answers: Answers) => boolean} False if storage is blocked or full. */
export function keepAnswers(lesson, seed, answers) {
  const key = keyOf(lesson, seed);
  try {
    if (Object.keys(answers).length === 0) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify({ version: VERSION, answers }));
    sessionStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}
