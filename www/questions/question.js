/** What a lesson's `questions.js` declares. docs/architecture.md says how to write one. */

/** @import { Settings } from "../settings/settings.js" */
/**
 * @typedef {object} Page Explore, once it has its whole result.
 * @property {(label: string) => string} stat a headline number, as it is shown
 * @property {(figure: number, name: string) => number[]} column of a figure's Working; figures count from 1
 * @property {import("../lessons/lesson.js").View} view
 *
 * @typedef {object} Solution
 * @property {string | string[]} answer a number as the page shows it, or an option; several, where they tie
 * @property {number} [tolerance] in the answer's own units, if half of its last digit will not do
 * @property {boolean} [isOnPage] false for a number that the student must work out
 * @property {string} because why it is so, and what it teaches
 * @property {{ answer: string, because: string }[]} [mistakes] the usual ones, explained without giving the answer away
 * @property {string} hint where to look, after any other wrong answer
 *
 * @typedef {object} Posed
 * @property {string} ask
 * @property {string[]} [options] without them, the answer is a number
 * @property {boolean} [isOpen] whether it takes a short text instead, which is kept and not marked
 * @property {boolean} [isSameForAll] whether no student's seed changes it
 * @property {(look: (changes?: Settings) => Promise<Page>) => Promise<Solution>} solve `look` changes the lesson's defaults
 *
 * @typedef {object} Question
 * @property {string} name part of links and of saved progress, and so fixed once released
 * @property {string} title for the teacher who picks it
 * @property {string[]} moves the settings that the student has to change
 * @property {(pick: <T>(values: T[]) => T) => Posed} pose `pick` draws by the student's seed
 */

/** @type {(questions: Question[]) => Question[]} Only gives the declarations their type. */
export const questions = (questions) => questions;

/** @param {string} shown a number as a page writes it. A percentage gives its points. */
export const numberOf = (shown) => parseFloat(shown.replace("−", "-").replaceAll(",", ""));
