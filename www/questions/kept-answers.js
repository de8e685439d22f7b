/** A student's answers in this browser, as `{ version: 1, answers }` for each place and seed. A place is a lesson, with any host's path. */

/** @import { Answers } from "./answers.js" */

const VERSION = 1;

/** @type {(place: string, seed: number) => string} */
const keyOf = (place, seed) => `resample-lab-answers ${place} ${seed}`;

/** @type {(place: string, seed: number) => Answers} Blocked or damaged storage holds none. */
export function keptAnswers(place, seed) {
  const key = keyOf(place, seed);
  try {
    // The last release kept them for the tab only.
    const stored = JSON.parse(localStorage.getItem(key) ?? sessionStorage.getItem(key) ?? "{}");
    return stored.version === VERSION ? stored.answers : {};
  } catch {
    return {};
  }
}

/** @type {(place: string, seed: number, answers: Answers) => boolean} False if storage is blocked or full. */
export function keepAnswers(place, seed, answers) {
  const key = keyOf(place, seed);
  try {
    if (Object.keys(answers).length === 0) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify({ version: VERSION, answers }));
    sessionStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}
