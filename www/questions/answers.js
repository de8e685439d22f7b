/** A student's first answers, which are the ones that count. */
import { keepAnswers, keptAnswers } from "./kept-answers.js";
import { seedOf } from "./seeds.js";

/** @import { Settings } from "../settings/settings.js" */
/**
 * @typedef {object} Answer
 * @property {string} given An option is given by its number, from 1
 * @property {boolean} [isRight] absent for a short text, which is not marked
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
  /** The path of a host's page, each of which has answers of its own. It is empty on the lab's own page. */
  host = "";
  #lesson;

  /** @param {string} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
  }

  get #place() {
    return this.#lesson + this.host;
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
    return { ...(this.#unkept.get(seed) ?? (this.isKeptElsewhere ? {} : keptAnswers(this.#place, seed))) };
  }

  /** @type {(settings: Settings, answers: Answers) => void} */
  keep(settings, answers) {
    const seed = questionSeed(settings);
    if (!this.isKeptElsewhere && keepAnswers(this.#place, seed, answers)) this.#unkept.delete(seed);
    else this.#unkept.set(seed, { ...answers });
  }

  /**
   * Puts the answers to some questions under a name, where it has none of its own.
   * @type {(from: Settings, to: Settings, questions: string[]) => void}
   */
  move(from, to, questions) {
    const [left, own] = [this.at(from), this.at(to)];
    for (const question of questions.filter((question) => question in left && !(question in own))) {
      const { seed = questionSeed(from), ...answer } = left[question];
      own[question] = seed === questionSeed(to) ? answer : { ...answer, seed };
      delete left[question];
    }
    this.keep(to, own);
    this.keep(from, left);
  }
}
