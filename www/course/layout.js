/** Lays a course out as a page. */
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { renderQuestion } from "../element/question-layout.js";
import { download } from "../export/download.js";
import { wordsOf } from "../questions/marking.js";
import { PRACTICE, UNPRINTABLE, printSheet, scoreLine } from "../questions/sheet.js";
import { startsSection } from "./course.js";
import { fileNameOf, writeHandIn } from "./hand-in.js";
import { renderInline, renderTokens } from "./markdown.js";

/** @import { Section } from "./course.js" */
/** @import { Mistake } from "./fields.js" */
/** @import { Asked, Block, Placement } from "./parse.js" */
/** @import { CourseRun } from "./run.js" */
/** @import { Study } from "./study.js" */

/** @param {Mistake[]} mistakes */
const renderMistakes = (mistakes) =>
  mistakes.map(({ line, message }) => html`<p class="warning failure" lang="en">Line ${line}: ${message}</p>`);

/** @type {(run: CourseRun, study: Study, asked: Asked) => unknown} */
function renderAsked(run, study, asked) {
  const listed = study.course.questions.find(({ block }) => block === asked);
  if (!listed) return nothing;
  const { figure, references } = asked;
  const attempt = study.attemptAt(listed);
  const lang = study.course.language ?? nothing;
  const write = (/** @type {string} */ text) =>
    html`<span lang=${lang}>${renderInline(text, (reference) => study.numberIn(asked, reference))}</span>`;
  const reset = (/** @type {Placement} */ placement) => {
    study.reset(placement);
    study.elementOf(placement).scrollIntoView();
  };
  return renderQuestion(attempt, {
    asking: study.asking,
    number: listed.number,
    first: study.answers[listed.id],
    asked: write,
    told: write,
    isSlide: run.isPresenting,
    travel:
      figure && references.length > 0 && !run.isPresenting
        ? html`<button class="travel" @click=${() => reset(figure)}>
            Reset its figure <span aria-hidden="true">↑</span>
          </button>`
        : nothing,
  });
}

/** @type {(run: CourseRun, study: Study, placement: Placement) => unknown} */
function renderPlacement(run, study, placement) {
  const element = study.elementOf(placement);
  run.dress(element, placement);
  return element;
}

/** @type {(run: CourseRun, study: Study, block: Block) => unknown} */
export function renderBlock(run, study, block) {
  const mistakes = renderMistakes(block.mistakes);
  if (block.type === "prose") {
    const words = renderTokens(block.tokens, (reference) =>
      study.liveNumber(block.figure, reference, run.isPresenting || !!run.section),
    );
    return html`<div class="written" data-line=${block.line} lang=${study.course.language ?? nothing}>
      ${words}${mistakes}
    </div>`;
  }
  if (block.mistakes.length > 0 || block.type === "table")
    return html`<div class="written" data-line=${block.line}>${mistakes}</div>`;
  if (block.type === "question")
    return html`<div class="asked" data-line=${block.line}>${renderAsked(run, study, block)}</div>`;
  return html`<div class="placed as-${block.kind}" data-line=${block.line}>${renderPlacement(run, study, block)}</div>`;
}

/** @type {(run: CourseRun, study: Study) => Promise<void>} */
async function print(run, study) {
  const { course, student, answers } = study;
  const entries = course.questions.map((listed) => {
    const { given, said, isRight } = answers[listed.id] ?? {};
    const { block } = listed;
    const posed = block.type === "question" ? study.attemptAt(listed).posed : undefined;
    const written = (/** @type {string} */ text) =>
      block.type === "question" ? renderInline(text, (reference) => study.numberIn(block, reference)) : text;
    const chosen = said ?? (given && posed?.options && wordsOf(posed, given));
    return {
      ask: written(listed.question.title),
      isOpen: !listed.isMarked,
      given: chosen ? written(chosen) : given,
      isRight,
    };
  });
  run.notify((await printSheet({ title: course.title, student, entries })) ? "" : UNPRINTABLE);
}

/** @type {(run: CourseRun, study: Study) => void} */
function handIn(run, { course, student, answers }) {
  if (!student) {
    run.notify("Type your name first, so that your teacher knows whose answers these are.");
    /** @type {HTMLElement | null} */ (run.root.querySelector("#student"))?.focus();
    return;
  }
  const name = `${fileNameOf(student)}_${fileNameOf(course.title)}.json`;
  download(name, writeHandIn(course.title, student, answers));
  run.notify(`Send ${name} to your teacher. It holds your name and your answers.`);
}

/** @type {(run: CourseRun, study: Study) => unknown} */
function renderFoot(run, study) {
  const { answers, course, book, owner, isNamedByHost } = study;
  const marks = course.questions.filter(({ isMarked }) => isMarked).map(({ id }) => answers[id]?.isRight);
  return html`<div class="course-foot">
    <div class="quiz-foot">
      <p>
        ${marks.length > 0 ? html`<b class="score">${scoreLine(marks)}</b>` : nothing}
        <span class="note">${PRACTICE}</span>
      </p>
      <div class="actions">
        <button @click=${() => print(run, study)}>Print my answers</button>
        <button class=${book.isKeptElsewhere ? "" : "primary"} @click=${() => handIn(run, study)}>
          Hand in as a file
        </button>
      </div>
    </div>
    <div role="status">
      ${owner.renderKeeping(!isNamedByHost)}${run.notice ? html`<p class="warning">${run.notice}</p>` : nothing}
    </div>
  </div>`;
}

/** @type {(run: CourseRun, sections: Section[], language?: string) => unknown} Buttons, since the address belongs to the page. */
function renderContents(run, sections, language) {
  const headed = sections.filter(({ blocks }) => startsSection(blocks[0]));
  const entry = (/** @type {Section} */ { title, blocks }) =>
    html`<li><button dir="auto" @click=${() => run.goToLine(blocks[0].line)}>${title}</button></li>`;
  return headed.length < 3
    ? nothing
    : html`<nav aria-label="Contents">
        <ol lang=${language ?? nothing}>
          ${headed.map(entry)}
        </ol>
      </nav>`;
}

/** @type {(run: CourseRun, study: Study) => unknown} */
export function renderPage(run, study) {
  const { course, owner, isNamedByHost } = study;
  const section = course.sections.find(({ id }) => id === run.section);
  const hasQuestions = course.questions.length > 0;
  const name =
    hasQuestions && !(section && isNamedByHost)
      ? html`<div class="course-name">
          ${owner.renderName(isNamedByHost)}${isNamedByHost ? nothing : owner.renderOthers()}
        </div>`
      : nothing;
  const head = html`<header class="course-head">
    <h1 dir="auto" lang=${course.language ?? nothing}>${course.title}</h1>
    <button @click=${() => run.present()}>Present</button>
    ${course.sections[0].blocks.length > 0 ? renderContents(run, course.sections, course.language) : nothing}
  </header>`;
  const blocks = (section ? [section] : course.sections).flatMap(({ blocks }) => blocks);
  return html`<article class="course ${section ? "paged" : ""}" lang="en">
    ${section ? nothing : [head, name]}
    ${keyed(
      section,
      blocks.map((block) => renderBlock(run, study, block)),
    )}
    ${section ? name : nothing} ${hasQuestions ? renderFoot(run, study) : nothing}
  </article>`;
}
