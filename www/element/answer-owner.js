/** Whose answers are on show: giving a name, bringing answers along to it, and clearing them for the next student. */
import { html, nothing } from "lit";
import { questionSeed } from "../questions/answers.js";
import { counted } from "../text/format.js";

/** @import { Answers } from "../questions/answers.js" */
/** @import { Settings } from "../settings/settings.js" */
/** @import { LessonRun } from "./run.js" */

export class AnswerOwner {
  /** @type {{ seed: number, question: string }[]} Those of this visit. Any others may be an earlier student's. */
  #given = [];
  /** @type {string | undefined} the name that was typed before this one */
  #earlierName;
  /** @type {{ seed: number, answers: Answers } | undefined} so that clearing can be undone */
  #cleared;
  #run;
  #onChange;

  /**
   * @param {LessonRun} run
   * @param {() => void} onChange
   */
  constructor(run, onChange) {
    this.#run = run;
    this.#onChange = onChange;
  }

  get #answers() {
    return this.#run.answers.at(this.#run.settings);
  }

  /** @type {(settings: Settings, question: string) => void} */
  noteAnswer(settings, question) {
    this.#given.push({ seed: questionSeed(settings), question });
  }

  /** @param {string} typed The marks that were just earned without a name stay. */
  rename(typed) {
    const { settings, lesson, answers } = this.#run;
    const student = typed.trim() || undefined;
    const justGiven = this.#given.filter(({ seed }) => seed === questionSeed(settings)).map(({ question }) => question);
    if (student && !settings.student) answers.move(settings, { student }, justGiven);
    this.#earlierName = settings.student;
    this.#run.change({ student, seed: lesson.controls.seed?.value });
  }

  /** @param {Answers} answers */
  #replace(answers) {
    this.#cleared = { seed: questionSeed(this.#run.settings), answers: this.#answers };
    this.#run.answers.keep(this.#run.settings, answers);
    this.#onChange();
  }

  /** Offers the answers that the name before this one has, or else those without a name. */
  renderOthers() {
    const { settings, lesson, answers } = this.#run;
    const name = this.#earlierName;
    const other = { student: name, seed: lesson.controls.seed?.value };
    const questions = Object.keys(answers.at(other)).filter((question) => !(question in this.#answers));
    if (questions.length === 0 || !(name || settings.student)) return nothing;
    const bring = () => {
      answers.move(other, settings, questions);
      this.#onChange();
    };
    return html`<p class="note">
      This browser has ${counted(questions.length, "answer")} ${name ? `under the name “${name}”` : "without a name"}.
      ${settings.student ? html`<button @click=${bring}>Count ${questions.length > 1 ? "them" : "it"} as mine</button>` : nothing}
      ${name ? html`<button @click=${() => this.rename(name)}>Go back to that name</button>` : nothing}
    </p>`;
  }

  /** @param {boolean} mayClear */
  renderKeeping(mayClear) {
    const { settings, answers: book } = this.#run;
    const cleared = this.#cleared?.seed === questionSeed(settings) ? this.#cleared.answers : {};
    if (book.isKeptElsewhere) return nothing;
    if (Object.keys(this.#answers).length === 0) {
      const undo = html`<button @click=${() => this.#replace(cleared)}>Bring them back</button>`;
      return Object.keys(cleared).length > 0 ? html`<p class="note">Your answers are cleared. ${undo}</p>` : nothing;
    }
    if (book.hasUnkept)
      return html`<p class="warning">This page cannot keep your answers, so print them before you leave.</p>`;
    return html`<p class="note">
      Your answers are kept in this
      browser${settings.student && mayClear ? ", and come back when you type the same name" : ""}.
      ${mayClear ? html`<button @click=${() => this.#replace({})}>Clear them</button>` : nothing}
    </p>`;
  }
}
