/** Lays the questions out, each with its answer box and its feedback. */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { wordsOf } from "../questions/marking.js";
import { PRACTICE, printSheet, scoreLine } from "../questions/sheet.js";
import { field } from "../ui/field.js";
import { renderProse } from "../ui/prose.js";

/** @import { Attempt, Quiz } from "./quiz.js" */

/** Enough for any number, and it keeps a course's saved progress within what a gradebook stores. */
const LONGEST_ANSWER = 16;

/** @type {(quiz: Quiz, attempt: Attempt, id: string) => unknown} */
function renderEntry(quiz, attempt, id) {
  const { posed, typed } = attempt;
  const type = (/** @type {Event} */ event) => quiz.type(attempt, field(event).value);
  if (!posed.options) {
    return html`<input
      type="text"
      autocomplete="off"
      maxlength=${LONGEST_ANSWER}
      placeholder="A number"
      aria-labelledby=${id}
      .value=${live(typed)}
      @input=${type}
      @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && quiz.check(attempt)}
    />`;
  }
  const option = (/** @type {string} */ text, /** @type {number} */ i) =>
    html`<label class="chip">
      <input type="radio" name=${id} value=${i + 1} .checked=${live(typed === String(i + 1))} @change=${type} />${text}
    </label>`;
  return html`<div class="options" role="radiogroup" aria-labelledby=${id}>${posed.options.map(option)}</div>`;
}

/** @type {(quiz: Quiz, attempt: Attempt) => unknown} */
function renderFeedback(quiz, { question, posed, verdict, shown, isBusy }) {
  const first = quiz.answers[question.name];
  /** @type {(look: string, lead: string, text: string) => unknown} */
  const say = (look, lead, text) => html`<p class="feedback prose ${look}"><b>${lead}</b> ${renderProse(text)}</p>`;
  if (isBusy) return html`<p class="note">Checking…</p>`;
  if (first?.seed !== undefined && !shown) return renderFirstAnswer(posed, first);
  if (verdict?.isRight)
    return say("right", first?.isRight ? "Right." : "Right, though not at the first try.", verdict.feedback);
  if (verdict)
    return say(
      verdict.isRight === false ? "wrong" : "",
      verdict.isRight === false ? "Not quite." : "",
      verdict.feedback,
    );
  if (shown) return say("", `The answer: ${[shown.answer].flat().join(", or ")}.`, shown.because);
  return first ? renderFirstAnswer(posed, first) : nothing;
}

/** @type {(posed: Attempt["posed"], first: import("../questions/answers.js").Answer) => unknown} */
const renderFirstAnswer = (posed, { given, isRight, seed }) =>
  html`<p class="note">
    Your first answer, “${wordsOf(posed, given)}”, was ${isRight ? "right" : "wrong"}.
    ${seed === undefined ? nothing : "You gave it before this name, and the figures now show other numbers."}
  </p>`;

/** @type {(quiz: Quiz, attempt: Attempt) => unknown} */
function renderStrays(quiz, attempt) {
  const { controls } = quiz.run.lesson;
  const labels = quiz.strays(attempt).map((name) => controls[name].label);
  // The table's settings have no label, and on another table nothing else matters.
  const isOtherTable = labels.includes("");
  const isInHand = isOtherTable || quiz.pinned === attempt || !!attempt.typed;
  if (labels.length === 0 || !isInHand || quiz.answers[attempt.question.name]) return nothing;
  return html`<p class="warning">
    This question
    ${isOtherTable ? "is about other data than the figures now show" : `starts from other settings of “${labels.join("”, “")}”`}.
    <button @click=${() => quiz.goToFigure(attempt)}>Set the figures up for it</button>
  </p>`;
}

/** @type {(quiz: Quiz, attempt: Attempt, number: number) => unknown} */
function renderQuestion(quiz, attempt, number) {
  const { question, posed, typed, verdict, shown } = attempt;
  const first = quiz.answers[question.name];
  const isPinned = quiz.pinned === attempt;
  const id = `question-${number}`;
  const state = first ? (first.isRight ? "right" : "wrong") : "";
  const isOfOtherNumbers = first?.seed !== undefined;
  const check = html`<button class="primary" ?disabled=${!typed.trim()} @click=${() => quiz.check(attempt)}>
    Check
  </button>`;
  const travel = html`<button
    class="travel"
    @click=${() => (isPinned ? quiz.pin(undefined) : quiz.goToFigure(attempt))}
  >
    ${isPinned ? "Put away ↓" : "Take it to the figure ↑"}
  </button>`;
  return html`<div class="question ${isPinned ? "pinned" : ""}" role="group" aria-label="Question ${number}">
    <span class="badge ${state}" aria-hidden="true">${first ? (first.isRight ? "✓" : "✗") : number}</span>
    <p class="ask" id=${id}>${posed.ask}</p>
    <div class="entry">
      ${isOfOtherNumbers ? nothing : [renderEntry(quiz, attempt, id), check]}
      ${first && !verdict?.isRight && !shown ? html`<button @click=${() => quiz.reveal(attempt)}>Show the answer</button>` : nothing}
      ${isOfOtherNumbers ? nothing : travel}
    </div>
    <div aria-live="polite">${renderStrays(quiz, attempt)}${renderFeedback(quiz, attempt)}</div>
  </div>`;
}

/** @type {(quiz: Quiz, attempts: Attempt[]) => void} */
function print(quiz, attempts) {
  const { run, element, answers } = quiz;
  const entries = attempts.map(({ question, posed }) => {
    const first = answers[question.name];
    return { ask: posed.ask, given: first && wordsOf(posed, first.given), isRight: first?.isRight, seed: first?.seed };
  });
  const sheet = { title: run.lesson.title, student: run.settings.student, seed: run.settings.seed, entries };
  quiz.notice = printSheet(sheet) ? "" : "This page may not print by itself. Use your browser's Print command instead.";
  element.requestUpdate();
}

/** @type {(quiz: Quiz, attempts: Attempt[], faults: string[]) => unknown} */
export function renderQuiz(quiz, attempts, faults) {
  const { student = "" } = quiz.run.settings;
  const marks = attempts.map(({ question }) => quiz.answers[question.name]?.isRight);
  const isNamedByHost = quiz.element.hasAttribute("student");
  const name = isNamedByHost
    ? html`<p class="note">These numbers are for ${student}.</p>`
    : html`<label class="student"
        >First, your name, for numbers of your own
        <input
          id="student"
          type="text"
          autocomplete="name"
          .value=${student}
          @change=${(/** @type {Event} */ event) => quiz.owner.rename(field(event).value)}
      /></label>`;
  const warnings = faults.map((fault) => html`<p class="warning">${fault}</p>`);
  if (attempts.length === 0) return warnings;
  // The questions stand directly in the lesson, so that a pinned one can follow the reader up the page.
  return html`<div class="quiz-head">
      <h2>Questions</h2>
      ${name}
    </div>
    ${isNamedByHost ? nothing : quiz.owner.renderOthers()} ${warnings}
    ${attempts.map((attempt, i) => renderQuestion(quiz, attempt, i + 1))}
    <div class="quiz-foot">
      <p><b class="score">${scoreLine(marks)}</b> <span class="note">${PRACTICE}</span></p>
      <button @click=${() => print(quiz, attempts)}>Print my answers</button>
    </div>
    <div role="status">
      ${quiz.owner.renderKeeping(!isNamedByHost)}${quiz.notice ? html`<p class="warning">${quiz.notice}</p>` : nothing}
    </div>`;
}
