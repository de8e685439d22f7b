/** A student's first answers, which are the ones that count. */
import { seedOf } from "./seeds.js";

/** @import { Settings } from "../settings/settings.js" */
/** @typedef {Record<string, { given: string, isRight: boolean }>} Answers by question. An option is given by its number, from 1 */

/** @type {(settings: Settings) => number} A lesson that has no seed of its own still draws its questions by one. */
export const questionSeed = ({ student, seed = 1 }) => (student ? seedOf(student) : seed);

/** Each seed has questions of its own, so trying another loses nothing. */
export class AnswerBook {
  /** @type {Map<number, Answers>} */
  #bySeed = new Map();

  /** @param {Settings} settings */
  at(settings) {
    return { ...this.#bySeed.get(questionSeed(settings)) };
  }

  /** @type {(settings: Settings, answers: Answers) => void} */
  keep(settings, answers) {
    this.#bySeed.set(questionSeed(settings), { ...answers });
  }
}
