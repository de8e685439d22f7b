/** Lays a lesson's questions out under Explore. */
import { html, nothing } from "lit";
import { wordsOf } from "../questions/marking.js";
import { PRACTICE, UNPRINTABLE, printSheet, scoreLine } from "../questions/sheet.js";
import { renderProse } from "../ui/prose.js";
import { renderQuestion } from "./question-layout.js";

/** @import { LessonAttempt, Quiz } from "./quiz.js" */

/** @type {(quiz: Quiz, attempt: LessonAttempt) => unknown} */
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

/** @type {(quiz: Quiz, attempt: LessonAttempt, number: number) => unknown} */
function renderAttempt(quiz, attempt, number) {
  const isPinned = quiz.pinned === attempt;
  return renderQuestion(attempt, {
    asking: quiz.asking,
    number,
    first: quiz.answers[attempt.question.name],
    asked: String,
    told: renderProse,
    warning: renderStrays(quiz, attempt),
    isPinned,
    travel: html`<button class="travel" @click=${() => (isPinned ? quiz.pin(undefined) : quiz.goToFigure(attempt))}>
      ${isPinned ? "Put away" : "Take it to the figure"} <span aria-hidden="true">${isPinned ? "↓" : "↑"}</span>
    </button>`,
  });
}

/** @type {(quiz: Quiz, attempts: LessonAttempt[]) => Promise<void>} */
async function print(quiz, attempts) {
  const { run, element, answers } = quiz;
  const entries = attempts.map(({ question, posed }) => {
    const first = answers[question.name];
    return { ask: posed.ask, given: first && wordsOf(posed, first.given), isRight: first?.isRight, seed: first?.seed };
  });
  const sheet = { title: run.lesson.title, student: run.settings.student, seed: run.settings.seed, entries };
  quiz.notice = (await printSheet(sheet)) ? "" : UNPRINTABLE;
  element.requestUpdate();
}

/** @type {(quiz: Quiz, attempts: LessonAttempt[], faults: string[]) => unknown} */
export function renderQuiz(quiz, attempts, faults) {
  const { placing } = quiz.run;
  const marks = attempts.map(({ question }) => quiz.answers[question.name]?.isRight);
  const isNamedByHost = quiz.element.hasAttribute("student");
  const warnings = faults.map((fault) => html`<p class="warning">${fault}</p>`);
  // The questions stand directly in the lesson, so that a pinned one can follow the reader up the page.
  const questions = attempts.map((attempt, i) => renderAttempt(quiz, attempt, (placing?.firstQuestion ?? 1) + i));
  // A course has its own name box and score.
  if (attempts.length === 0 || placing) return [warnings, questions];
  return html`<div class="quiz-head">
      <h2>Questions</h2>
      ${quiz.owner.renderName(isNamedByHost)}
    </div>
    ${isNamedByHost ? nothing : quiz.owner.renderOthers()} ${warnings} ${questions}
    <div class="quiz-foot">
      <p><b class="score">${scoreLine(marks)}</b> <span class="note">${PRACTICE}</span></p>
      <button @click=${() => print(quiz, attempts)}>Print my answers</button>
    </div>
    <div role="status">
      ${quiz.owner.renderKeeping(!isNamedByHost)}${quiz.notice ? html`<p class="warning">${quiz.notice}</p>` : nothing}
    </div>`;
}
