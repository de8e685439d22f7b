/** Which lessons the reader has finished, kept as `{ version: 1, finished: [names] }`. */

const KEY = "resample-lab-course";
const VERSION = 1;
/** @type {Set<string>} Where storage is blocked, this still lasts for the visit. */
const finished = new Set();

export function finishedLessons() {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    if (stored.version === VERSION) for (const name of stored.finished) finished.add(name);
  } catch {
    // Blocked or damaged storage holds no lessons.
  }
  return finished;
}

/** @param {string} name */
export function markFinished(name) {
  const record = { version: VERSION, finished: [...finishedLessons().add(name)] };
  try {
    localStorage.setItem(KEY, JSON.stringify(record));
  } catch {
    // Storage is blocked or full.
  }
}
