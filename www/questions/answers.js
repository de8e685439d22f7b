/** A student's first answers, which are the ones that count. */
import { keepAnswers, keptAnswers } from "./kept-answers.js";
import { seedOf } from "./seeds.js";

/** @import { Settings } from "../settings/settings.js" */
/**
 * @typedef {object} Answer
 * @property {string} given An option is given by its number, from 1
 * @property {boolean} isRight
 * @property {number} [seed] that of its question, if it was answered before the student gave their name
 *
 * @typedef {Record<string, Answer>} Answers by question
 */

/** @type {(settings: Settings) => number} A lesson that has no seed of its own still draws its questions by one. */
export const questionSeed = ({ student, seed = 1 }) => (student ? seedOf(student) : seed);

/** Each seed has questions of its own, so trying another loses nothing. */
export class AnswerBook {
  /** Whether a gradebook keeps them, in which case the browser must neither keep nor offer any. */
  isKeptElsewhere = false;
  /** @type {Map<number, Answers>} by seed, those that are not in the browser's storage */
  #unkept = new Map();
  #lesson;

  /** @param {string} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
  }

  /** Whether leaving the page would lose any. */
  get hasUnkept() {
    return !this.isKeptElsewhere && [...this.#unkept.values()].some((answers) => Object.keys(answers).length > 0);
  }

  /**
   * Storage is read each time, since another tab may have added to it.
   * @type {(settings: Settings) => Answers}
   */
  at(settings) {
    const seed = questionSeed(settings);
    return { ...(this.#unkept.get(seed) ?? (this.isKeptElsewhere ? {} : keptAnswers(this.#lesson, seed))) };
  }

  /** @type {(settings: Settings, answers: Answers) => void} */
  keep(settings, answers) {
    const seed = questionSeed(settings);
    if (!this.isKeptElsewhere && keepAnswers(this.#lesson, seed, answers)) this.#unkept.delete(seed);
    else this.#unkept.set(seed, { ...answers });
  }

  /** @type {(unnamed: Settings, named: Settings) => void} Puts answers under a name, unless it has its own to the same questions. */
  claim(unnamed, named) {
    const own = this.at(named);
    const entries = Object.entries(this.at(unnamed));
    const claimed = entries.map(([question, answer]) => [question, { seed: questionSeed(unnamed), ...answer }]);
    this.keep(named, { ...Object.fromEntries(claimed), ...own });
    this.keep(unnamed, Object.fromEntries(entries.filter(([question]) => question in own)));
  }
}
