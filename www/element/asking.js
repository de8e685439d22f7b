/** Putting questions to a student: what they type, how it is marked, and the first answer that counts. */
import { mark, wordsOf } from "../questions/marking.js";
import styles from "./quiz.css";

/** @import { Answer } from "../questions/answers.js" */
/** @import { Verdict } from "../questions/marking.js" */
/** @import { Posed, Question, Solution } from "../questions/question.js" */
/**
 * @typedef {object} Attempt One question, as it is put at one seed.
 * @property {Question} question
 * @property {Posed} posed
 * @property {string} typed or the number of the option that is chosen
 * @property {() => Promise<Solution>} solve
 * @property {() => (solution: Solution) => Promise<string | undefined>} doubter notes how the figure stands, and later says if it misled
 * @property {(answer: Answer, report: Report) => void} keep
 * @property {() => void} [noteTyping]
 * @property {Verdict} [verdict]
 * @property {Promise<Solution>} [solving]
 * @property {Solution} [shown] once the student has asked for it
 * @property {boolean} [isBusy]
 *
 * @typedef {object} Report What a teacher needs to know of an answer, whose numbers were the student's own.
 * @property {string} [said] a chosen option's words
 * @property {string} [right] the right answer, as it would be given
 * @property {string} [mistake] the feedback on one that was foreseen
 */

export const UNFINISHED = "The figures had not finished computing. Let them finish, and read them again.";

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

/** @type {(attempt: Attempt, solution: Solution, verdict: Verdict) => Report} */
function reportOn({ posed, typed }, { answer }, { feedback, isForeseen }) {
  const [right] = [answer].flat();
  if (posed.options) return { said: wordsOf(posed, typed), right: String(posed.options.indexOf(right) + 1) };
  return { right, ...(isForeseen && feedback && { mistake: feedback }) };
}

export class Asking {
  #element;

  /** @param {import("./resample-lab.js").ResampleLab} element */
  constructor(element) {
    this.#element = element;
    // An element has no root until it is first drawn.
    element.updateComplete.then(() => {
      const root = /** @type {ShadowRoot} */ (element.shadowRoot);
      if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    });
  }

  /** @type {(attempt: Attempt, typed: string) => void} */
  type(attempt, typed) {
    Object.assign(attempt, { typed, verdict: undefined });
    attempt.noteTyping?.();
    // A text is not marked, so it is kept as it is typed.
    if (attempt.posed.isOpen) attempt.keep({ given: typed.trim() }, {});
    this.#element.requestUpdate();
  }

  /** @type {(attempt: Attempt, use: (solution: Solution) => unknown) => Promise<void>} */
  async #withSolution(attempt, use) {
    [attempt.isBusy, attempt.verdict] = [true, undefined];
    this.#element.requestUpdate();
    try {
      attempt.solving ??= attempt.solve();
      await use(await attempt.solving);
    } catch (error) {
      attempt.solving = undefined;
      attempt.verdict = { feedback: `This was not marked. ${/** @type {Error} */ (error).message}` };
    }
    attempt.isBusy = false;
    this.#element.requestUpdate();
  }

  /** @param {Attempt} attempt */
  check(attempt) {
    const { posed, typed } = attempt;
    const doubtOf = attempt.doubter();
    return this.#withSolution(attempt, async (solution) => {
      const verdict = mark(wordsOf(posed, typed), solution, !!posed.options);
      // A true reading of the wrong figure costs nothing, so nor may options be tried for nothing.
      const doubt = verdict.isRight === false || posed.options ? await doubtOf(solution) : undefined;
      attempt.verdict = doubt ? { feedback: `Not marked. ${doubt}` } : verdict;
      const { isRight } = attempt.verdict;
      if (isRight !== undefined)
        attempt.keep({ given: typed.trim(), isRight }, reportOn({ ...attempt, typed }, solution, verdict));
    });
  }

  /** @param {Attempt} attempt */
  reveal(attempt) {
    return this.#withSolution(attempt, (solution) => (attempt.shown = solution));
  }
}
