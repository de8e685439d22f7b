/** A lesson's questions under way: which are asked, what they come to, and how the student has done. */
import { DataChoice } from "../data/choice.js";
import { controlsFor, onStops } from "../data/needs.js";
import { questionSeed } from "../questions/answers.js";
import { pageComputer } from "../questions/look.js";
import { matches } from "../questions/marking.js";
import { pickerFor, withStudent } from "../questions/seeds.js";
import { askedByAttributes, writtenQuestion } from "../questions/written.js";
import { namesIn, readSettings } from "../settings/settings.js";
import { AnswerOwner } from "./answer-owner.js";
import { Asking, UNFINISHED } from "./asking.js";
import { renderQuiz } from "./quiz-layout.js";

/** @import { Answer } from "../questions/answers.js" */
/** @import { Posed, Question, Solution } from "../questions/question.js" */
/** @import { Settings } from "../settings/settings.js" */
/** @import { Attempt, Report } from "./asking.js" */
/** @import { ResampleLab } from "./resample-lab.js" */
/** @import { LessonRun } from "./run.js" */
/**
 * @typedef {object} OnExplore
 * @property {Settings} start the settings that it is asked from
 * @property {Settings[]} looks the changes that its solution made
 * @property {boolean} [wasTypedEarly] while the figures were still being computed
 *
 * @typedef {Attempt & OnExplore} LessonAttempt
 */

/** They say who is asked and where they are, and do not change the figure's question. */
const PERSONAL = ["seed", "student", "step", "figure", "points"];

export class Quiz {
  /** @type {LessonAttempt | undefined} the one that stays in view beside the figures */
  pinned;
  notice = "";
  /** @type {Map<string, LessonAttempt>} */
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
    this.asking = new Asking(element);
    const student = {
      book: run.answers,
      settings: () => run.settings,
      unnamed: { seed: run.lesson.controls.seed?.value },
      become: (/** @type {Settings} */ changes) => run.change(changes),
    };
    this.owner = new AnswerOwner(student, () => {
      this.#attempts.clear();
      element.requestUpdate();
    });
  }

  get answers() {
    return this.run.answers.at(this.run.settings);
  }

  /**
   * `at` is the settings that are not the defaults, as in a link.
   * @type {(question: Question, at: string) => LessonAttempt}
   */
  #attempt(question, at) {
    const { settings, lesson } = this.run;
    const first = this.answers[question.name];
    const asked = first?.seed === undefined ? settings : { seed: first.seed, student: undefined };
    const seed = questionSeed(asked);
    const key = JSON.stringify([seed, question.name, at && this.run.data?.own?.contents.source.key]);
    const given = readSettings(lesson.controls, [...new URLSearchParams(at)]).settings;
    const start = withStudent(lesson.controls, { ...given, seed: asked.seed, student: asked.student });
    /** @type {LessonAttempt} */
    const attempt = this.#attempts.get(key) ?? {
      question,
      posed: question.pose(pickerFor(seed, question.name)),
      start,
      looks: [],
      typed: first?.given ?? "",
      solve: () => {
        attempt.looks = [];
        return this.#solveFrom(attempt.posed, start, attempt.looks);
      },
      doubter: () => this.#doubter(attempt),
      keep: (answer, report) => this.#keep(attempt, answer, report),
      noteTyping: () => (attempt.wasTypedEarly = !this.#areFiguresWhole),
    };
    this.#attempts.set(key, attempt);
    return attempt;
  }

  /** @param {LessonAttempt} attempt The settings that have left where the question starts, other than those it names. */
  strays({ question, start }, settings = this.run.settings) {
    const { lesson } = this.run;
    const counts = (/** @type {string} */ name) => !PERSONAL.includes(name) && !question.moves.includes(name);
    return Object.keys(lesson.controls).filter((name) => counts(name) && settings[name] !== start[name]);
  }

  /** @type {(picked: string, held: string[]) => unknown} `held` is what the embed has locked or hidden. */
  render(picked, held) {
    const names = namesIn(picked).filter((name) => name && name !== "none" && name !== "all");
    const unknown = names.filter((name) => !this.#questions.some((question) => question.name === name));
    const wanted = this.#questions.filter(({ name }) => picked === "all" || names.includes(name));
    const own = askedByAttributes((name) => this.element.getAttribute(name));
    const attempts = [
      ...wanted.map((question) => this.#attempt(question, "")),
      ...(own ? [this.#attempt(writtenQuestion(own), own.at ?? "")] : []),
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

  /** @type {(posed: Posed, start: Settings, looks?: Settings[]) => Promise<Solution>} It adds its changes to `looks`. */
  async #solveFrom(posed, start, looks = []) {
    const { run } = this;
    // The student may since have turned to another table.
    const choice = run.data && Object.assign(new DataChoice(run.data.needs), { own: run.data.own });
    const table = await choice?.resolve(start, run.session);
    const once = run.session.once.bind(run.session);
    const controls = controlsFor(run.lesson.controls, table);
    const look = pageComputer((settings, lab) => run.exploreAt(onStops(controls, settings), lab, table), once, start);
    return posed.solve((changes = {}) => {
      looks.push(changes);
      return look(changes);
    });
  }

  /**
   * Whether the settings that have strayed lead to another answer. Many have no bearing on it.
   * @type {(attempt: LessonAttempt, solution: Solution, settings: Settings) => Promise<boolean>}
   */
  async #straysMatter(attempt, { answer }, settings) {
    const strays = this.strays(attempt, settings);
    if (strays.length === 0) return false;
    const strayed = { ...attempt.start, ...Object.fromEntries(strays.map((name) => [name, settings[name]])) };
    const other = await this.#solveFrom(attempt.posed, strayed).catch(() => undefined);
    return String(other?.answer) !== String(answer);
  }

  /**
   * How the figure differs from what the question names.
   * @type {(attempt: LessonAttempt, solution: Solution, settings: Settings) => Promise<string | undefined>}
   */
  async #misset(attempt, solution, settings) {
    const { looks } = attempt;
    if (await this.#straysMatter(attempt, solution, settings)) return "Set the figures up for this question first.";
    const missed = Object.entries(looks[0]).find(
      ([name, value]) => settings[name] !== value && looks.every((changes) => changes[name] === value),
    );
    return (
      missed && `Look again at what the question says, and set “${this.run.lesson.controls[missed[0]].label}” to match.`
    );
  }

  get #areFiguresWhole() {
    return this.run.status === "ready";
  }

  /** @type {(attempt: LessonAttempt) => ReturnType<Attempt["doubter"]>} */
  #doubter(attempt) {
    const { posed, typed, wasTypedEarly } = attempt;
    const { settings, interimNumbers } = this.run;
    // An option is chosen at one stroke, and checked against the figures as they then are.
    const wasReadEarly =
      !posed.options && (wasTypedEarly || [...interimNumbers].some((number) => matches(typed, number)));
    const isEarly = !this.#areFiguresWhole || wasReadEarly;
    return async (solution) => (await this.#misset(attempt, solution, settings)) ?? (isEarly ? UNFINISHED : undefined);
  }

  /** @type {(attempt: LessonAttempt, answer: Answer, report: Report) => void} */
  #keep({ question: { name }, start }, answer, report) {
    const before = this.run.answers.at(start);
    if (before[name]) return;
    const answers = { ...before, [name]: answer };
    this.run.answers.keep(start, answers);
    this.owner.noteAnswer(start, name);
    this.run.placing?.keep?.(name, { ...answer, ...report });
    const detail = { lesson: this.element.lesson, question: name, isRight: answer.isRight, answers };
    this.element.dispatchEvent(new CustomEvent("answer", { bubbles: true, detail }));
  }

  /** @param {LessonAttempt} attempt Puts back what has strayed, and takes the question up to the figures. */
  goToFigure(attempt) {
    const strays = this.strays(attempt);
    if (strays.length > 0) this.run.change(Object.fromEntries(strays.map((name) => [name, attempt.start[name]])));
    this.pin(attempt);
    this.element.scrollIntoView();
  }

  /** @param {LessonAttempt | undefined} attempt */
  pin(attempt) {
    this.pinned = attempt;
    this.element.requestUpdate();
  }
}
