/** A lesson's questions under way: which are asked, what they come to, and how the student has done. */
import { DataChoice } from "../data/choice.js";
import { controlsFor, onStops } from "../data/needs.js";
import { questionSeed } from "../questions/answers.js";
import { pageComputer } from "../questions/look.js";
import { mark, matches, wordsOf } from "../questions/marking.js";
import { ownQuestion, readOwn } from "../questions/own.js";
import { pickerFor, withStudent } from "../questions/seeds.js";
import { readSettings } from "../settings/settings.js";
import { AnswerOwner } from "./answer-owner.js";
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
 * @property {Promise<Solved>} [solving]
 * @property {boolean} [wasTypedEarly] while the figures were still being computed
 * @property {Solution} [shown] once the student has asked for it
 * @property {boolean} [isBusy]
 *
 * @typedef {{ solution: Solution, looks: Settings[] }} Solved `looks` are the changes that the solution made
 */

/** They say who is asked and where they are, and do not change the figure's question. */
const PERSONAL = ["seed", "student", "step", "figure", "points"];

const UNFINISHED = "The figures had not finished computing. Let them finish, and read them again.";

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
    this.owner = new AnswerOwner(run, () => {
      this.#attempts.clear();
      element.requestUpdate();
    });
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
    const first = this.answers[question.name];
    const asked = first?.seed === undefined ? settings : { seed: first.seed, student: undefined };
    const seed = questionSeed(asked);
    const key = JSON.stringify([seed, question.name, at && this.run.data?.own?.contents.source.key]);
    const given = readSettings(lesson.controls, [...new URLSearchParams(at)]).settings;
    const start = withStudent(lesson.controls, { ...given, seed: asked.seed, student: asked.student });
    const attempt = this.#attempts.get(key) ?? {
      question,
      posed: question.pose(pickerFor(seed, question.name)),
      start,
      typed: first?.given ?? "",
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

  /** @type {(posed: Posed, start: Settings) => Promise<Solved>} */
  async #solveFrom(posed, start) {
    const { run } = this;
    // The student may since have turned to another table.
    const choice = run.data && Object.assign(new DataChoice(run.data.needs), { own: run.data.own });
    const table = await choice?.resolve(start, run.session);
    const once = run.session.once.bind(run.session);
    const controls = controlsFor(run.lesson.controls, table);
    const look = pageComputer((settings, lab) => run.exploreAt(onStops(controls, settings), lab, table), once, start);
    /** @type {Settings[]} */
    const looks = [];
    const solution = await posed.solve((changes = {}) => {
      looks.push(changes);
      return look(changes);
    });
    return { solution, looks };
  }

  /** @type {(attempt: Attempt, use: (solved: Solved) => unknown) => Promise<void>} */
  async #withSolution(attempt, use) {
    [attempt.isBusy, attempt.verdict] = [true, undefined];
    this.element.requestUpdate();
    try {
      attempt.solving ??= this.#solveFrom(attempt.posed, attempt.start);
      await use(await attempt.solving);
    } catch (error) {
      attempt.solving = undefined;
      attempt.verdict = { feedback: `This was not marked. ${/** @type {Error} */ (error).message}` };
    }
    attempt.isBusy = false;
    this.element.requestUpdate();
  }

  /**
   * Whether the settings that have strayed lead to another answer. Many have no bearing on it.
   * @type {(attempt: Attempt, solution: Solution, settings: Settings) => Promise<boolean>}
   */
  async #straysMatter(attempt, { answer }, settings) {
    const strays = this.strays(attempt, settings);
    if (strays.length === 0) return false;
    const strayed = { ...attempt.start, ...Object.fromEntries(strays.map((name) => [name, settings[name]])) };
    const other = await this.#solveFrom(attempt.posed, strayed).catch(() => undefined);
    return String(other?.solution.answer) !== String(answer);
  }

  /**
   * How the figure differs from what the question names.
   * @type {(attempt: Attempt, solved: Solved, settings: Settings) => Promise<string | undefined>}
   */
  async #misset(attempt, { solution, looks }, settings) {
    if (await this.#straysMatter(attempt, solution, settings)) return "Set the figures up for this question first.";
    const missed = Object.entries(looks[0]).find(
      ([name, value]) => settings[name] !== value && looks.every((changes) => changes[name] === value),
    );
    return (
      missed && `Look again at what the question says, and set “${this.run.lesson.controls[missed[0]].label}” to match.`
    );
  }

  /** @type {(attempt: Attempt, typed: string) => void} */
  type(attempt, typed) {
    // An option is chosen at one stroke, and checked against the figures as they then are.
    const wasTypedEarly = !attempt.posed.options && !this.#areFiguresWhole;
    Object.assign(attempt, { typed, wasTypedEarly, verdict: undefined });
    this.element.requestUpdate();
  }

  get #areFiguresWhole() {
    return this.run.status === "ready";
  }

  /** @param {Attempt} attempt */
  async check(attempt) {
    const { question, posed, start, typed, wasTypedEarly } = attempt;
    const { settings, interimNumbers } = this.run;
    const isInterim = !posed.options && [...interimNumbers].some((number) => matches(typed, number));
    const isEarly = !this.#areFiguresWhole || wasTypedEarly || isInterim;
    await this.#withSolution(attempt, async (solved) => {
      const verdict = mark(wordsOf(posed, typed), solved.solution, !!posed.options);
      // A true reading of the wrong figure costs nothing, so nor may options be tried for nothing.
      const isOpenToDoubt = verdict.isRight === false || !!posed.options;
      const misset = isOpenToDoubt ? await this.#misset(attempt, solved, settings) : undefined;
      if (misset) attempt.verdict = { feedback: `Not marked. ${misset}` };
      else if (isOpenToDoubt && isEarly) attempt.verdict = { feedback: `Not marked. ${UNFINISHED}` };
      else attempt.verdict = verdict;
      const { isRight } = attempt.verdict;
      const before = this.run.answers.at(start);
      if (isRight === undefined || before[question.name]) return;
      const answers = { ...before, [question.name]: { given: typed.trim(), isRight } };
      this.run.answers.keep(start, answers);
      this.owner.noteAnswer(start, question.name);
      const detail = { lesson: this.element.lesson, question: question.name, isRight, answers };
      this.element.dispatchEvent(new CustomEvent("answer", { bubbles: true, detail }));
    });
  }

  /** @param {Attempt} attempt */
  reveal(attempt) {
    return this.#withSolution(attempt, ({ solution }) => (attempt.shown = solution));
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
}
