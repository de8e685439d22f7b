/** Whose answers are on show: giving a name, bringing answers along to it, and clearing them for the next student. */
import { html, nothing } from "lit";
import { questionSeed } from "../questions/answers.js";
import { counted } from "../text/format.js";
import { field } from "../ui/field.js";

/** @import { Answers } from "../questions/answers.js" */
/** @import { Settings } from "../settings/settings.js" */
/**
 * @typedef {object} Student
 * @property {import("../questions/answers.js").AnswerBook} book
 * @property {() => Settings} settings their `student` and `seed`
 * @property {Settings} unnamed the seed of someone without a name
 * @property {(changes: Settings) => void} become
 */

export class AnswerOwner {
  /** @type {{ seed: number, question: string }[]} Those of this visit. Any others may be an earlier student's. */
  #given = [];
  /** @type {string | undefined} the name that was typed before this one */
  #earlierName;
  /** @type {{ seed: number, answers: Answers } | undefined} so that clearing can be undone */
  #cleared;
  #student;
  #onChange;

  /**
   * @param {Student} student
   * @param {() => void} onChange
   */
  constructor(student, onChange) {
    this.#student = student;
    this.#onChange = onChange;
  }

  get #answers() {
    return this.#student.book.at(this.#student.settings());
  }

  /** @type {(settings: Settings, question: string) => void} */
  noteAnswer(settings, question) {
    this.#given.push({ seed: questionSeed(settings), question });
  }

  /** @param {string} typed The marks that were just earned without a name stay. */
  rename(typed) {
    const [settings, { book, unnamed }] = [this.#student.settings(), this.#student];
    const student = typed.trim() || undefined;
    const justGiven = this.#given.filter(({ seed }) => seed === questionSeed(settings)).map(({ question }) => question);
    if (student && !settings.student) book.move(settings, { student }, justGiven);
    this.#earlierName = settings.student;
    this.#student.become({ ...unnamed, student });
  }

  /** @param {Answers} answers */
  #replace(answers) {
    this.#cleared = { seed: questionSeed(this.#student.settings()), answers: this.#answers };
    this.#student.book.keep(this.#student.settings(), answers);
    this.#onChange();
  }

  /** @param {boolean} isNamedByHost */
  renderName(isNamedByHost) {
    const { student = "" } = this.#student.settings();
    if (isNamedByHost) return html`<p class="note">These numbers are for ${student}.</p>`;
    return html`<label class="student"
      >First, your name, for numbers of your own
      <input
        id="student"
        type="text"
        autocomplete="name"
        .value=${student}
        @change=${(/** @type {Event} */ event) => this.rename(field(event).value)}
    /></label>`;
  }

  /** Offers the answers that the name before this one has, or else those without a name. */
  renderOthers() {
    const [settings, { book, unnamed }] = [this.#student.settings(), this.#student];
    const name = this.#earlierName;
    const other = { ...unnamed, student: name };
    const questions = Object.keys(book.at(other)).filter((question) => !(question in this.#answers));
    if (questions.length === 0 || !(name || settings.student)) return nothing;
    const bring = () => {
      book.move(other, settings, questions);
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
    const [settings, { book }] = [this.#student.settings(), this.#student];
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
