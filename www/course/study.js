/** One student's way through a course: their figures, their questions and their answers. */
import { AnswerOwner } from "../element/answer-owner.js";
import { Asking, UNFINISHED } from "../element/asking.js";
import { AnswerBook } from "../questions/answers.js";
import { matches } from "../questions/marking.js";
import { numberAt, referencesIn } from "../questions/numbers.js";
import { needsFigure } from "../questions/written.js";
import { readSettings, toText } from "../settings/settings.js";
import { pairsAt } from "./course.js";
import { keepStudent, keptStudent } from "./kept.js";
import { elementFor, numbersOf, setupOf } from "./setup.js";

/** @import { Attempt, Report } from "../element/asking.js" */
/** @import { ResampleLab } from "../element/resample-lab.js" */
/** @import { Answer } from "../questions/answers.js" */
/** @import { Course, Listed } from "./course.js" */
/** @import { Asked, Placement } from "./parse.js" */
/**
 * @typedef {Record<string, Answer & Report>} CourseAnswers by a question's id
 * @typedef {{ done: ReturnType<typeof numbersOf>, numbers?: Awaited<ReturnType<typeof numbersOf>> }} Computed
 */

const PENDING = "…";

export class Study {
  /** @type {string | undefined} */
  #typedName;
  /** @type {Map<string, ResampleLab>} by their setup, so that an edit elsewhere does not start them again */
  #elements = new Map();
  /** @type {Map<string, Attempt>} */
  #attempts = new Map();
  /** @type {Map<string, Computed>} */
  #computed = new Map();
  #host;

  /**
   * @param {ResampleLab} host
   * @param {Course} course
   * @param {boolean} isKeptElsewhere whether the browser must keep neither answers nor a name
   */
  constructor(host, course, isKeptElsewhere) {
    this.#host = host;
    this.course = course;
    this.asking = new Asking(host);
    this.book = Object.assign(new AnswerBook(`course ${course.title}`), { isKeptElsewhere, host: location.pathname });
    this.#typedName = isKeptElsewhere ? undefined : keptStudent();
    const student = {
      book: this.book,
      settings: () => ({ student: this.student }),
      unnamed: {},
      become: (/** @type {{ student?: string }} */ { student }) => {
        this.#typedName = student;
        if (!isKeptElsewhere) keepStudent(student);
        this.#showAnswers();
      },
    };
    this.owner = new AnswerOwner(student, () => this.#showAnswers());
  }

  get isNamedByHost() {
    return !!this.#host.getAttribute("student");
  }

  get student() {
    return this.#host.getAttribute("student") || this.#typedName;
  }

  /** @returns {CourseAnswers} */
  get answers() {
    return this.book.at({ student: this.student });
  }

  /** @param {CourseAnswers} answers replace the student's */
  adopt(answers) {
    this.book.keep({ student: this.student }, answers);
    this.#showAnswers();
  }

  #showAnswers() {
    this.#attempts.clear();
    // A lesson's own questions hold what was typed into them.
    for (const [key, element] of this.#elements)
      if (element.getAttribute("questions") !== "none" && element.lesson !== "workbench") this.#elements.delete(key);
    this.#host.requestUpdate();
  }

  /** @param {Course} course an edit of this one */
  revise(course) {
    this.course = course;
    const wanted = course.blocks.flatMap((block) => (block.type === "placement" ? this.#keyOf(block) : []));
    for (const key of this.#elements.keys()) if (!wanted.includes(key)) this.#elements.delete(key);
  }

  /** @param {Placement} placement */
  #questionsOf(placement) {
    return this.course.questions.filter(({ block }) => block === placement);
  }

  /** @type {WeakMap<Placement, { student?: string, key: string }>} A table's text makes a key slow to build. */
  #keys = new WeakMap();

  /** @param {Placement} placement */
  #keyOf(placement) {
    const [known, { student }] = [this.#keys.get(placement), this];
    if (known && known.student === student) return known.key;
    const key = toText([
      placement.id,
      placement.quiz,
      setupOf(this.course, placement, student),
      this.#questionsOf(placement)[0]?.number,
    ]);
    this.#keys.set(placement, { student, key });
    return key;
  }

  /** @param {Placement} placement */
  elementOf(placement) {
    const key = this.#keyOf(placement);
    const element = this.#elements.get(key) ?? this.#create(placement);
    this.#elements.set(key, element);
    return element;
  }

  /** @param {Placement} placement */
  #create(placement) {
    const setup = setupOf(this.course, placement, this.student);
    const own = this.#questionsOf(placement);
    setup.placing.firstQuestion = own[0]?.number;
    setup.placing.keep = (name, answer) => this.#keep(`${placement.quiz}.${name}`, answer, this.student);
    const element = elementFor(setup);
    const { answers } = this;
    element.answers = Object.fromEntries(
      own.flatMap(({ id, question }) => (id in answers ? [[question.name, answers[id]]] : [])),
    );
    // The text below it may hold its numbers.
    element.addEventListener("change", () => this.#host.requestUpdate());
    return element;
  }

  /** @type {(placement: Placement, at?: string) => Computed} As the teacher set it, with no page. */
  #computedAt(placement, at) {
    const key = toText([this.#keyOf(placement), at]);
    const known = this.#computed.get(key);
    if (known) return known;
    /** @type {Computed} */
    const computed = { done: numbersOf(setupOf(this.course, placement, this.student, pairsAt(at))) };
    computed.done.then(
      (numbers) => {
        computed.numbers = numbers;
        this.#host.requestUpdate();
      },
      // Marking says why, and tries again.
      () => this.#computed.delete(key),
    );
    this.#computed.set(key, computed);
    return computed;
  }

  /**
   * As its figure now stands.
   * @param {Placement | undefined} placement
   * @param {string} reference
   * @param {boolean} isPaged whether the figure may be on another page, where it does not run
   */
  liveNumber(placement, reference, isPaged) {
    if (!placement || placement.mistakes.length > 0) return PENDING;
    const { lessonRun: run, isConnected } = this.elementOf(placement);
    const numbers =
      run?.status === "ready" ? run.numbers : isPaged && !isConnected && this.#computedAt(placement).numbers;
    return (numbers && numberAt(numbers, reference)) || PENDING;
  }

  /** @type {(asked: Asked, reference: string) => string} At the settings that the question is marked by. */
  numberIn({ figure, written }, reference) {
    const numbers = figure && this.#computedAt(figure, written.at).numbers;
    return (numbers && numberAt(numbers, reference)) || PENDING;
  }

  /** @type {(id: string, answer: Answer & Report, student: string | undefined) => void} Only a text can be changed. */
  #keep(id, answer, student) {
    const { [id]: before, ...others } = this.book.at({ student });
    if (before?.isRight !== undefined) return;
    const answers = answer.given ? { ...others, [id]: answer } : others;
    this.book.keep({ student }, answers);
    this.owner.noteAnswer({ student }, id);
    const detail = { lesson: "course", question: id, isRight: answer.isRight, answers };
    this.#host.dispatchEvent(new CustomEvent("answer", { bubbles: true, detail }));
    this.#host.requestUpdate();
  }

  /** @param {Listed} listed one that the teacher wrote */
  attemptAt(listed) {
    const { student } = this;
    const { written, figure } = /** @type {Asked} */ (listed.block);
    const key = toText([
      student,
      written,
      figure && needsFigure(written) && figure.fields.map(({ name, value }) => [name, value]),
    ]);
    /** @type {Attempt} */
    const attempt = this.#attempts.get(key) ?? {
      question: listed.question,
      posed: listed.question.pose(([first]) => first),
      typed: this.answers[listed.id]?.given ?? "",
      solve: () => attempt.posed.solve(() => this.#computedAt(/** @type {Placement} */ (figure), written.at).done),
      doubter: () => this.#doubter(attempt, /** @type {Asked} */ (listed.block)),
      keep: (answer, report) => this.#keep(listed.id, { ...answer, ...report }, student),
    };
    this.#attempts.set(key, attempt);
    return attempt;
  }

  /**
   * A true reading of the figure, at other settings than the question's, costs nothing.
   * @type {(attempt: Attempt, asked: Asked) => ReturnType<Attempt["doubter"]>}
   */
  #doubter(attempt, { written, figure }) {
    const [reference] = referencesIn(written.answer ?? "");
    const run = reference && figure ? this.elementOf(figure).lessonRun : undefined;
    const { numbers, interimNumbers = [] } = run ?? {};
    const shown = numbers && numberAt(numbers, reference);
    const isReading = (/** @type {string | undefined} */ number) => !!number && matches(attempt.typed, number);
    const wasInterim = [...interimNumbers].some(isReading);
    return async () => {
      if (wasInterim) return UNFINISHED;
      if (!run || !numbers || !isReading(shown)) return undefined;
      const { settings } = await this.#computedAt(/** @type {Placement} */ (figure), written.at).done;
      const strays = Object.keys(run.controls).filter(
        (name) => toText(numbers.settings[name]) !== toText(settings[name]),
      );
      const labels = strays.map((name) => run.controls[name].label).filter(Boolean);
      const what = labels.length > 0 ? `other settings of “${labels.join("”, “")}”` : "other data or settings";
      return `That is what the figure shows now, but the question is about ${what}.`;
    };
  }

  /** @param {Placement} placement The settings that the reader has changed, as in a link. */
  changesTo(placement) {
    const { lesson, settings } = /** @type {NonNullable<ResampleLab["lessonRun"]>} */ (
      this.elementOf(placement).lessonRun
    );
    const start = readSettings(lesson.controls, setupOf(this.course, placement, this.student).pairs).settings;
    const isChanged = (/** @type {string} */ name) =>
      !["seed", "student", "step", "figure", "points"].includes(name) && toText(settings[name]) !== toText(start[name]);
    const changes = Object.keys(lesson.controls).filter(isChanged);
    return String(new URLSearchParams(changes.map((name) => [name, toText(settings[name] ?? "")])));
  }

  /** @param {Placement} placement Puts it back as the teacher set it. */
  reset(placement) {
    const element = this.elementOf(placement);
    const { controls } = /** @type {NonNullable<ResampleLab["lessonRun"]>} */ (element.lessonRun).lesson;
    const { pairs, placing } = setupOf(this.course, placement, this.student);
    const isKept = (/** @type {string} */ name) =>
      Object.hasOwn(controls, name) && !(placing.isWhole && name === "step");
    element.settings = Object.fromEntries(pairs.filter(([name]) => isKept(name)));
  }
}
