/** Lays one of Explore's figures out alone, with its own controls, to fill a frame or a screen. */
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { counted } from "../text/format.js";
import { renderPlot, renderWarnings } from "../ui/figure.js";
import { renderActions } from "./actions.js";
import { renderBriefDataNotes, renderDataPicker } from "./data-picker.js";
import { pickerOf, renderAnswer, renderSetting, renderSettings, renderStats } from "./parts.js";
import { renderStatus } from "./status.js";
import { figureOnShow } from "./turn-page.js";

/** @import { Display } from "./display.js" */
/** @import { LessonRun } from "./run.js" */

/** In pixels. Below this there is no room for words beside the figure. */
const NARROW = 640;

/** @param {LessonRun} run */
function renderPager(run) {
  const current = figureOnShow(run);
  const stop = (/** @type {{ title: string }} */ { title }, /** @type {number} */ i) =>
    html`<button
      aria-current=${i + 1 === current ? "true" : nothing}
      aria-label="Figure ${i + 1}: ${title}"
      title=${title}
      @click=${() => run.change({ figure: i + 1 })}
    >
      ${i + 1}
    </button>`;
  return html`<div class="stepper pager" role="group" aria-label="Figures">
    <span>Figure</span>${run.view?.figures.map(stop)}
  </div>`;
}

/** @type {(run: LessonRun, display: Display) => unknown} */
function renderCard(run, display) {
  const { presenter } = display;
  const canHold = presenter.isPresenting && !presenter.holdsAnswer;
  return html`<div class="card">
    <h2>${run.lesson.question}</h2>
    ${renderAnswer(run, display)} ${renderStats(run, display)}
    ${canHold ? html`<button class="hold" title="Key: A" @click=${() => presenter.toggleAnswer()}>Hold the answer back</button>` : nothing}
  </div>`;
}

/** @type {(run: LessonRun, display: Display) => unknown} */
export function renderSlide(run, display) {
  const { presenter, hide, lock } = display;
  const number = figureOnShow(run);
  const figure = run.view?.figures[number - 1];
  // The random stream is there to match a textbook's numbers, which is done beforehand.
  const names = (figure?.controls ?? (figure ? Object.keys(run.lesson.controls) : [])).filter((name) => name !== "rng");
  const own = figure?.control && run.walk && !hide.includes(figure.control) ? [figure.control] : [];
  const controls = [...renderSettings(run, display, names), ...own.map((name) => renderSetting(run, display, name))];
  const isMissing = !presenter.isPresenting && figure && run.settings.figure > number;
  const plot = figure && html`<resample-lab-chart .figure=${guard([figure], () => figure)}></resample-lab-chart>`;
  const hasActions = presenter.isPresenting || (display.site && display.showsText && !hide.includes("actions"));
  return html`<div class="slide-frame ${presenter.isPresenting ? "projected" : ""}">
    <div
      class="slide ${display.width < NARROW ? "narrow" : ""} ${display.asksForText ? "told" : ""} ${run.error ? "outdated" : ""}"
    >
      <header role="none">
        <h3>${figure?.title}</h3>
        ${presenter.isPresenting && ![...hide, ...lock].includes("figure") ? renderPager(run) : nothing}
        ${hasActions ? renderActions(run, display) : nothing}
      </header>
      ${display.asksForText ? renderCard(run, display) : nothing}
      ${figure ? keyed(number, renderPlot(figure.title, pickerOf(run, display, figure), plot)) : nothing}
      <div class="handles">
        ${isMissing ? html`<p class="warning">There is no figure ${run.settings.figure}. This is the last of ${counted(number, "figure")}.</p>` : nothing}
        ${renderWarnings(figure?.warnings ?? [])} ${renderBriefDataNotes(run)}
        ${controls.length > 0 ? html`<div class="controls">${controls}</div>` : nothing}
        ${run.error ? renderDataPicker(run, display) : nothing}
      </div>
      <div class="news">${renderStatus(run)}</div>
    </div>
  </div>`;
}
