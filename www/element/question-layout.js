/** Lays a question out, with its answer box and its feedback. */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { wordsOf } from "../questions/marking.js";
import { field } from "../ui/field.js";

/** @import { Answer } from "../questions/answers.js" */
/** @import { Asking, Attempt } from "./asking.js" */
/**
 * @typedef {object} Setting Where a question stands.
 * @property {Asking} asking
 * @property {number} number
 * @property {Answer | undefined} first
 * @property {(text: string) => unknown} asked writes its own words and its options
 * @property {(text: string) => unknown} told writes its feedback
 * @property {unknown} [travel] the button that takes it to its figure
 * @property {unknown} [warning]
 * @property {boolean} [isPinned]
 * @property {boolean} [isSlide]
 */

/** Enough for any number, and it keeps a course's saved progress within what a gradebook stores. */
export const LONGEST_ANSWER = 16;
/** What SCORM 1.2 holds of a response. */
const LONGEST_TEXT = 250;

/** @type {(attempt: Attempt, setting: Setting, id: string) => unknown} */
function renderEntry(attempt, { asking, asked }, id) {
  const { posed, typed } = attempt;
  const type = (/** @type {Event} */ event) => asking.type(attempt, field(event).value);
  if (posed.isOpen)
    return html`<textarea
      dir="auto"
      rows="2"
      maxlength=${LONGEST_TEXT}
      aria-labelledby=${id}
      aria-describedby="${id}-note"
      .value=${live(typed)}
      @input=${type}
    ></textarea>`;
  if (!posed.options) {
    return html`<input
      type="text"
      autocomplete="off"
      maxlength=${LONGEST_ANSWER}
      placeholder="A number"
      aria-labelledby=${id}
      .value=${live(typed)}
      @input=${type}
      @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && asking.check(attempt)}
    />`;
  }
  const option = (/** @type {string} */ text, /** @type {number} */ i) =>
    html`<label class="chip">
      <input type="radio" name=${id} value=${i + 1} .checked=${live(typed === String(i + 1))} @change=${type} /><span
        dir="auto"
        >${asked(text)}</span
      >
    </label>`;
  return html`<div class="options" role="radiogroup" aria-labelledby=${id}>${posed.options.map(option)}</div>`;
}

/** @type {(attempt: Attempt, first: Answer | undefined) => boolean} Whether it was answered under other numbers than now show. */
const isOfOtherNumbers = ({ posed }, first) => first?.seed !== undefined && !posed.isSameForAll;

/** @type {(attempt: Attempt, first: Answer, setting: Setting) => unknown} */
const renderFirstAnswer = (attempt, first, { asked }) =>
  html`<p class="note">
    Your first answer, “${attempt.posed.options ? asked(wordsOf(attempt.posed, first.given)) : first.given}”, was
    ${first.isRight ? "right" : "wrong"}.
    ${isOfOtherNumbers(attempt, first) ? "You gave it before this name, and the figures now show other numbers." : nothing}
  </p>`;

/** @type {(attempt: Attempt, setting: Setting) => unknown} */
function renderFeedback(attempt, setting) {
  const { verdict, shown, isBusy, posed } = attempt;
  const { first, asked, told } = setting;
  /** @type {(look: string, lead: unknown, text: string) => unknown} */
  const say = (look, lead, text) => html`<p class="feedback prose ${look}"><b>${lead}</b> ${told(text)}</p>`;
  if (posed.isOpen || isBusy) return nothing;
  if (first && isOfOtherNumbers(attempt, first) && !shown) return renderFirstAnswer(attempt, first, setting);
  if (verdict?.isRight)
    return say("right", first?.isRight ? "Right." : "Right, though not at the first try.", verdict.feedback);
  if (verdict?.isRight === false) return say("wrong", "Not quite.", verdict.feedback);
  if (verdict) return say("", "", verdict.feedback);
  if (shown) return say("", ["The answer: ", asked([shown.answer].flat().join(", or ")), "."], shown.because);
  return first ? renderFirstAnswer(attempt, first, setting) : nothing;
}

/** @type {(attempt: Attempt, setting: Setting) => unknown} */
export function renderQuestion(attempt, setting) {
  const { posed, typed, verdict, shown, isBusy } = attempt;
  const { asking, number, first, asked, travel, warning, isPinned } = setting;
  const id = `question-${number}`;
  const state = first?.isRight === undefined ? "" : first.isRight ? "right" : "wrong";
  const isClosed = isOfOtherNumbers(attempt, first);
  const check = html`<button class="primary" ?disabled=${!typed.trim()} @click=${() => asking.check(attempt)}>
    Check
  </button>`;
  // It stays once it is pressed, so that the keyboard keeps its place.
  const reveal = html`<button @click=${() => asking.reveal(attempt)}>Show the answer</button>`;
  const room = html`<p class="note" id="${id}-note">
    This is kept for your teacher, and not marked. Up to ${LONGEST_TEXT} characters.
  </p>`;
  return html`<div class="question ${isPinned ? "pinned" : ""}" role="group" aria-label="Question ${number}">
    <span class="badge ${state}" aria-hidden="true">${state ? (state === "right" ? "✓" : "✗") : number}</span>
    <p class="ask" id=${id} dir="auto" ?data-spoken=${setting.isSlide}>${asked(posed.ask)}</p>
    <div class="entry">
      ${isClosed ? nothing : [renderEntry(attempt, setting, id), posed.isOpen ? room : check]}
      ${state && (shown || !verdict?.isRight) ? reveal : nothing} ${isClosed ? nothing : travel}
    </div>
    ${isBusy ? html`<p class="note">Checking…</p>` : nothing}
    <div ?data-spoken=${!!(verdict || shown || warning || isBusy)}>${warning}${renderFeedback(attempt, setting)}</div>
  </div>`;
}
