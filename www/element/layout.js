/** Lays Explore out: question, controls, numbers, figures and text. The workbench arranges the same parts itself. */
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { renderFigure } from "../ui/figure.js";
import { renderProse, renderTerm, termsIn } from "../ui/prose.js";
import { renderCodePanel } from "./code-panel.js";
import { renderDataNotes, renderDataPicker } from "./data-picker.js";
import { embedFigure, renderActions } from "./actions.js";
import { pickerOf, renderAnswer, renderSetting, renderSettings, renderStats } from "./parts.js";
import { renderQuestions } from "./questions-slot.js";
import { renderStatus } from "./status.js";
import { renderStepper } from "./stepper.js";

/** @import { Parts } from "../lessons/lesson.js" */
/** @import { Display } from "./display.js" */
/** @import { LessonRun } from "./run.js" */

/** In pixels; element.css has the same padding and gap. Beyond the widest, everything is scaled up for a projector. */
const [PADDING, GAP, WIDEST] = [16, 24, 1400];
export const NARROW = 720;
/** In pixels, as in code-panel.css. The panel stands beside the figures if that leaves them so much. */
const [CODE_WIDTH, LEAST_BESIDE_CODE] = [680, 440];

/** @type {(run: LessonRun, width: number) => boolean} */
const hasCodeBeside = (run, width) =>
  !!run.language && !!run.view?.code && !run.view.layout && width - CODE_WIDTH - GAP >= LEAST_BESIDE_CODE;

/** @type {(run: LessonRun, display: Display, width: number) => unknown} */
function figures(run, display, width) {
  const { name, root, hide, opened, redraw } = display;
  return run.view?.figures.map((figure, i, all) => {
    const { span = 6 } = figure;
    // A third of a middling width is too little, so such figures take half.
    const share = width < NARROW ? 12 : width < 1000 && span < 12 && all.length > 2 ? 6 : span;
    return renderFigure(
      { ...figure, span: share },
      {
        width: Math.floor(((width - 2 * PADDING + GAP) * share) / 12 - GAP),
        isOpen: opened.has(i),
        toggle() {
          if (!opened.delete(i)) opened.add(i);
          redraw();
        },
        save: (extension) =>
          run.attempt(async () => {
            const { saveFigure } = await import("./save-figure.js");
            await saveFigure(run, root, { name, index: i, extension });
          }),
        embed:
          run.walk && !run.placing && !run.error && display.showsText && !hide.includes("actions")
            ? () => embedFigure(run, display, i + 1)
            : undefined,
        picker: pickerOf(run, display, figure),
        control: figure.control && renderSetting(run, display, figure.control),
      },
    );
  });
}

/**
 * The terms of the controls and figures that the text has not offered.
 * @type {(run: LessonRun, seen: Set<string>) => unknown}
 */
function otherTerms({ lesson, view }, seen) {
  const labels = [
    ...Object.values(/** @type {import("../settings/settings.js").Controls} */ (lesson.controls)).flatMap(
      ({ kind, label, values = [], name }) => [label, ...(kind === "choice" && name ? values.map(name) : [])],
    ),
    ...(view?.stats ?? []).map(({ label }) => label),
    ...(view?.figures ?? []).map(({ title }) => title),
  ];
  const names = [...new Set(termsIn(labels.join("; ")))].filter((name) => !seen.has(name));
  if (names.length === 0) return nothing;
  return html`<p class="prose note">
    Also on this page: ${names.map((name, i) => [i > 0 ? " · " : "", renderTerm(name, name)])}
  </p>`;
}

/** @param {LessonRun} run */
function text(run) {
  const formulas = run.view?.formulas ?? run.lesson.formulas ?? [];
  const tries = run.view?.tries ?? run.lesson.tries;
  const seen = new Set();
  if (!run.view?.text) return nothing;
  return html`<div class="text">
    <div>
      ${run.view.text.map((paragraph) => html`<p class="prose">${renderProse(paragraph, { seen })}</p>`)}
      ${otherTerms(run, seen)}
    </div>
    ${
      tries
        ? html`<div>
            ${formulas.map((formula) => html`<div class="formula">${formula}</div>`)}
            <h3>Try this</h3>
            <ol>
              ${tries.map((idea) => html`<li class="prose">${renderProse(idea, { seen })}</li>`)}
            </ol>
          </div>`
        : nothing
    }
  </div>`;
}

/** @type {(run: LessonRun, display: Display, width: number) => Parts} */
function partsOf(run, display, width) {
  const { hide, lock, showsText } = display;
  const figuresWidth = hasCodeBeside(run, width) ? width - CODE_WIDTH - GAP : width;
  return {
    controls: (names) => renderSettings(run, display, names),
    held: (name) => (hide.includes(name) ? "hidden" : lock.includes(name) ? "locked" : undefined),
    change: (changes) => run.change(changes),
    showsText,
    isBusy: run.status === "busy",
    status: renderStatus(run),
    stats: renderStats(run, display),
    figures: html`<div class="figures ${run.view ? "" : "waiting"} ">${figures(run, display, figuresWidth)}</div>`,
    code: renderCodePanel(run),
    actions: hide.includes("actions") || !showsText ? nothing : renderActions(run, display),
  };
}

/** @type {(run: LessonRun, display: Display, parts: Parts, width: number) => unknown} */
function explore(run, display, parts, width) {
  const { lesson, view } = run;
  const [isNarrow, isBeside] = [width < NARROW, hasCodeBeside(run, width)];
  const { code } = parts;
  const slots = view || lesson.tries ? parts.controls(Object.keys(lesson.controls)) : [];
  // On a phone the numbers follow the figures, so that a figure is on the first screen.
  const bar = html`<div class="bar">${parts.stats}${parts.actions}</div>`;
  const data = html`${renderDataPicker(run, display)}${renderDataNotes(run)}`;
  return html`<header role="none">
      ${parts.showsText ? html`<h2>${lesson.question}</h2>` : nothing}
      ${display.offersSteps ? renderStepper(run, display) : nothing}
    </header>
    ${parts.showsText ? renderAnswer(run, display) : nothing}
    ${slots.length > 0 ? html`<div class="controls">${slots}</div>` : nothing} ${isNarrow ? nothing : data}
    ${parts.status} ${isNarrow ? nothing : [bar, isBeside ? nothing : code]}
    <div class=${isBeside ? "with-code" : ""}>${parts.figures}${isBeside ? code : nothing}</div>
    ${isNarrow ? [bar, code, data] : nothing}
    ${parts.showsText && !display.presenter.holdsAnswer ? guard([view], () => text(run)) : nothing}
    ${renderQuestions(run, display)}`;
}

/** @type {(run: LessonRun, display: Display) => unknown} */
export function renderLesson(run, display) {
  const { view } = run;
  const zoom = [2, 1.5, 1.25].find((zoom) => display.width / zoom >= WIDEST * 0.85) ?? 1;
  const width = display.width / zoom;
  const parts = partsOf(run, display, width);
  const takesFile = run.data && !run.data.isGiven && display.offersData;
  const drop = view?.drop ?? (takesFile && ((/** @type {File} */ file) => run.openTable(file)));
  const drag = (/** @type {DragEvent} */ event) => {
    if (!drop || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") drop(event.dataTransfer.files[0]);
  };
  return html`<div
    class="lesson zoom-${zoom * 100} ${width < NARROW ? "narrow" : ""} ${run.error ? "outdated" : ""}"
    @dragover=${drag}
    @drop=${drag}
  >
    ${view?.layout ? view.layout(parts) : explore(run, display, parts, width)}
  </div>`;
}

/** @param {LessonRun} run */
export const renderCover = ({ lesson, view }) =>
  html`<div class="cover">
    ${
      view?.step
        ? html`<resample-lab-stage still .scene=${view.step.scene} .spoken=${view.step.spoken}></resample-lab-stage>`
        : view?.figures[lesson.cover ?? 0].chart({ width: 400, height: 270, label: lesson.title })
    }
  </div>`;
