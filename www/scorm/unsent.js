/** Progress that the gradebook has not taken, kept in the browser for the next visit. Its text has its own version. */
import { seedOf } from "../questions/seeds.js";
import { readProgress } from "./progress.js";

/** @import { Course } from "../course/course.js" */

export class Unsent {
  #key;
  #course;

  /**
   * @param {Course} course
   * @param {string} learner
   * @param {unknown} contents what tells this package from another
   */
  constructor(course, learner, contents) {
    // The address tells apart the same package in two courses.
    this.#key = `resample-lab-unsent ${seedOf(JSON.stringify([learner, location.pathname, contents]))}`;
    this.#course = course;
  }

  /** Blocked or damaged storage holds no progress. */
  read() {
    try {
      return readProgress(localStorage.getItem(this.#key) ?? "", this.#course);
    } catch {
      return readProgress("", this.#course);
    }
  }

  /** @param {string} text "" once all is sent */
  write(text) {
    try {
      if (text) localStorage.setItem(this.#key, text);
      else localStorage.removeItem(this.#key);
    } catch {
      // Storage is blocked or full. The page still asks before it is left.
    }
  }
}
