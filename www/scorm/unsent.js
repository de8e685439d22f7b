/** Progress that the gradebook has not taken, kept in the browser for the next visit. Its text has its own version. */
import { seedOf } from "../questions/seeds.js";

/** @import { Course } from "./course.js" */

export class Unsent {
  #key;

  /**
   * @param {Course} course
   * @param {string} learner
   */
  constructor({ title, units }, learner) {
    const lessons = units.map(({ lesson, pairs }) => [lesson, pairs]);
    this.#key = `resample-lab-unsent ${seedOf(JSON.stringify([learner, title, lessons]))}`;
  }

  read() {
    try {
      return localStorage.getItem(this.#key) ?? "";
    } catch {
      return "";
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
