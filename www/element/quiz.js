/** A lesson's questions under way: which are asked, what they come to, and how the student has done. */
import { DataChoice } from "../data/choice.js";
import { controlsFor, onStops } from "../data/needs.js";
import { questionSeed } from "../questions/answers.js";
import { pageComputer } from "../questions/look.js";
import { mark, wordsOf } from "../questions/marking.js";
import { ownQuestion, readOwn } from "../questions/own.js";
import { pickerFor, withStudent } from "../questions/seeds.js";
import { readSettings } from "../settings/settings.js";
import { renderQuiz } from "./quiz-layout.js";
import styles from "./quiz.css";

/** @import { Verdict } from "../questions/marking.js" */
/** @import { Posed, Question, Solution } from "../questions/question.js" */
/** @import { Settings } from "../settings/settings.js" */
/** @import { ResampleLab } from "./resample-lab.js" */
/** @import { LessonRun } from "./run.js" */
/**
 * @typedef {object} Attempt One question, as it is put at one seed.
 * @property {Question} question
 * @property {Posed} posed
 * @property {Settings} start the settings that it is asked from
 * @property {string} typed or the number of the option that is chosen
 * @property {Verdict} [verdict]
 * @property {Promise<Solution>} [solving]
 * @property {Settings[]} [looks] the changes that its solution made
 * @property {Solution} [shown] once the student has asked for it
 * @property {boolean} [isBusy]
 */

/** They say who is asked and where they are, and do not change the figure's question. */
const PERSONAL = ["seed", "student", "step", "figure", "points"];

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class Quiz {
  /** @type {Attempt | undefined} the one that stays in view beside the figures */
  pinned;
  notice = "";
  /** @type {Map<string, Attempt>} */
  #attempts = new Map();
  #questions;

  /**
   * @param {ResampleLab} element
   * @param {LessonRun} run
   * @param {Question[]} questions
   */
  constructor(element, run, questions) {
    this.element = element;
    this.run = run;
    this.#questions = questions;
    const root = /** @type {ShadowRoot} */ (element.shadowRoot);
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }

  get answers() {
    return this.run.answers.at(this.run.settings);
  }

  /**
   * `at` is the settings that are not the defaults, as in a link.
   * @type {(question: Question, at: string) => Attempt}
   */
  #attempt(question, at) {
    const { settings, lesson } = this.run;
    const seed = questionSeed(settings);
    const key = JSON.stringify([seed, question.name, at && this.run.data?.own?.contents.source.key]);
    const given = readSettings(lesson.controls, [...new URLSearchParams(at)]).settings;
    const start = withStudent(lesson.controls, { ...given, seed: settings.seed, student: settings.student });
    const attempt = this.#attempts.get(key) ?? {
      question,
      posed: question.pose(pickerFor(seed, question.name)),
      start,
      typed: this.answers[question.name]?.given ?? "",
    };
    this.#attempts.set(key, attempt);
    return attempt;
  }

  /** @param {Attempt} attempt The settings that have left where the question starts, other than those it names. */
  strays({ question, start }, settings = this.run.settings) {
    const { lesson } = this.run;
    const counts = (/** @type {string} */ name) => !PERSONAL.includes(name) && !question.moves.includes(name);
    return Object.keys(lesson.controls).filter((name) => counts(name) && settings[name] !== start[name]);
  }

  /** @type {(picked: string, held: string[]) => unknown} `held` is what the embed has locked or hidden. */
  render(picked, held) {
    const names = picked.split(/[\s,]+/).filter((name) => name && name !== "none" && name !== "all");
    const unknown = names.filter((name) => !this.#questions.some((question) => question.name === name));
    const wanted = this.#questions.filter(({ name }) => picked === "all" || names.includes(name));
    const own = readOwn((name) => this.element.getAttribute(name));
    const attempts = [
      ...wanted.map((question) => this.#attempt(question, "")),
      ...(own.ask ? [this.#attempt(ownQuestion(own), own.at)] : []),
    ];
    const open = attempts.filter(
      (attempt) => ![...attempt.question.moves, ...this.strays(attempt)].some((name) => held.includes(name)),
    );
    const faults = [
      unknown.length > 0 && `This lesson has no question “${unknown.join("”, “")}”.`,
      open.length < attempts.length && "Questions that need a locked or hidden control are left out.",
    ];
    return renderQuiz(
      this,
      open,
      faults.filter((fault) => typeof fault === "string"),
    );
  }

  /** @param {Attempt} attempt */
  solve(attempt) {
    const { run } = this;
    const { posed, start } = attempt;
    const solve = async () => {
      // The student may since have turned to another table.
      const choice = run.data && Object.assign(new DataChoice(run.data.needs), { own: run.data.own });
      const table = await choice?.resolve(start, run.session);
      const once = run.session.once.bind(run.session);
      const controls = controlsFor(run.lesson.controls, table);
      const look = pageComputer((settings, lab) => run.exploreAt(onStops(controls, settings), lab, table), once, start);
      /** @type {Settings[]} */
      const looks = [];
      attempt.looks = looks;
      return posed.solve((changes = {}) => {
        looks.push(changes);
        return look(changes);
      });
    };
    attempt.solving ??= solve().catch((error) => {
      attempt.solving = undefined;
      throw error;
    });
    return attempt.solving;
  }

  /** @type {(attempt: Attempt, use: (solution: Solution) => void) => Promise<void>} */
  async #withSolution(attempt, use) {
    [attempt.isBusy, attempt.verdict] = [true, undefined];
    this.element.requestUpdate();
    try {
      use(await this.solve(attempt));
    } catch (error) {
      attempt.verdict = { feedback: `This was not marked. ${/** @type {Error} */ (error).message}` };
    }
    attempt.isBusy = false;
    this.element.requestUpdate();
  }

  /**
   * How the figure differs from what the question names.
   * @type {(attempt: Attempt, settings: Settings) => string | undefined}
   */
  #misset(attempt, settings) {
    if (this.strays(attempt, settings).length > 0) return "Set the figures up for this question first.";
    const { looks = [] } = attempt;
    const missed = Object.entries(looks[0]).find(
      ([name, value]) => settings[name] !== value && looks.every((changes) => changes[name] === value),
    );
    return (
      missed && `Look again at what the question says, and set “${this.run.lesson.controls[missed[0]].label}” to match.`
    );
  }

  /** @param {Attempt} attempt */
  async check(attempt) {
    const { question, posed, start, typed } = attempt;
    const { settings } = this.run;
    await this.#withSolution(attempt, (solution) => {
      const misset = this.#misset(attempt, settings);
      attempt.verdict = mark(wordsOf(posed, typed), solution, !!posed.options);
      // A true reading of the wrong figure costs nothing, so nor may options be tried for nothing.
      if (misset && (attempt.verdict.isRight === false || posed.options))
        attempt.verdict = { feedback: `Not marked. ${misset}` };
      const { isRight } = attempt.verdict;
      const before = this.run.answers.at(start);
      if (isRight === undefined || before[question.name]) return;
      const answers = { ...before, [question.name]: { given: typed.trim(), isRight } };
      this.run.answers.keep(start, answers);
      const detail = { lesson: this.element.lesson, question: question.name, isRight, answers };
      this.element.dispatchEvent(new CustomEvent("answer", { bubbles: true, detail }));
    });
  }

  /** @param {Attempt} attempt */
  reveal(attempt) {
    return this.#withSolution(attempt, (solution) => (attempt.shown = solution));
  }

  /** @param {Attempt} attempt Puts back what has strayed, and takes the question up to the figures. */
  goToFigure(attempt) {
    const strays = this.strays(attempt);
    if (strays.length > 0) this.run.change(Object.fromEntries(strays.map((name) => [name, attempt.start[name]])));
    this.pin(attempt);
    this.element.scrollIntoView();
  }

  /** @param {Attempt | undefined} attempt */
  pin(attempt) {
    this.pinned = attempt;
    this.element.requestUpdate();
  }

  /** @param {string} typed */
  setStudent(typed) {
    const { seed } = this.run.lesson.controls;
    this.run.change({ student: typed.trim() || undefined, seed: seed?.value });
  }
}
