/** Lays a lesson out: question, controls, numbers, figures and text. */
import { html, nothing } from "lit";
import { download } from "../export/download.js";
import { stops } from "../settings.js";
import { renderControl } from "../ui/controls.js";
import { renderFigure } from "../ui/figure.js";

/** @import { LessonRun } from "./run.js" */
/**
 * @typedef {object} Display
 * @property {string} name
 * @property {number} width
 * @property {string[]} hide controls, or "actions"
 * @property {string[]} lock
 * @property {boolean} showsText
 * @property {Set<number>} opened the figures whose working shows
 * @property {() => void} redraw
 * @property {unknown} actions
 */

/** In pixels; element.css has the same padding and gap. Beyond the widest, everything is scaled up for a projector. */
const [PADDING, GAP, NARROW, WIDEST] = [16, 24, 720, 1400];

/** @type {(run: LessonRun, name: string) => import("../settings.js").Control<any>} */
const controlOf = (run, name) => ({ ...run.lesson.controls[name], ...run.view?.controls?.[name] });

/** @type {(run: LessonRun, display: Display) => unknown} */
function controls(run, { hide, lock }) {
  const settings = run.shown;
  const shown = Object.keys(run.lesson.controls).filter((name) => !hide.includes(name) && !controlOf(run, name).absent);
  const render = (/** @type {string} */ name) =>
    renderControl(controlOf(run, name), run.view?.controls?.[name]?.value ?? settings[name], {
      name,
      settings,
      locked: lock.includes(name),
      playing: run.playing === name,
      set: (value, commit) => run.change({ [name]: value }, commit),
      togglePlay: () => (run.playing === name ? run.change({}) : run.play(name)),
    });
  // By name, so that a control keeps its focus when another comes or goes.
  const slots = Object.keys(run.lesson.controls).map((name) => (shown.includes(name) ? render(name) : nothing));
  return shown.length > 0 ? html`<div class="controls">${slots}</div>` : nothing;
}

/** @type {(run: LessonRun, name: string) => import("../ui/figure.js").Wiring["picker"]} */
function picker(run, name) {
  const control = controlOf(run, name);
  const values = stops(control, run.settings);
  const picked = (/** @type {string | undefined} */ pick) => {
    const value = values.find((value) => String(value) === pick);
    return value === undefined ? {} : { [name]: value };
  };
  const index = values.indexOf(run.view?.controls?.[name]?.value ?? run.settings[name]);
  return {
    label: control.label,
    point: (pick) => run.point(picked(pick)),
    choose: (pick) => run.change(picked(pick)),
    move: (steps) => run.change(picked(String(values[index + steps]))),
  };
}

/** @type {(run: LessonRun, display: Display, width: number) => unknown} */
function figures(run, { name, hide, lock, opened, redraw }, width) {
  return run.view?.figures.map((figure, i, all) => {
    const { span = 6, picks } = figure;
    // A third of a middling width is too little, so such figures take half.
    const share = width < NARROW ? 12 : width < 1000 && span < 12 && all.length > 2 ? 6 : span;
    return renderFigure(
      { ...figure, span: share },
      {
        width: Math.floor(((width - 2 * PADDING + GAP) * share) / 12 - GAP),
        isOpen: opened.has(i),
        toggle: () => (opened.delete(i) || opened.add(i), redraw()),
        save: (make, extension) => run.attempt(async () => download(`${name}-${i + 1}.${extension}`, await make())),
        picker: picks && !lock.includes(picks) && !hide.includes(picks) ? picker(run, picks) : undefined,
      },
    );
  });
}

/** @param {LessonRun} run */
function status(run) {
  const [error, share] = [run.error ?? run.view?.error, run.session.progress];
  const canRetry = error && (error.name === "AbortError" || Reflect.get(error, "code") === "worker-died");
  return html`<div role="alert">
      ${run.notice ? html`<p class="warning">${run.notice}</p>` : nothing}
      ${error && run.status === "error" ? html`<p class="warning failure">${error.message} ${canRetry ? html`<button @click=${() => run.retry()}>Run again</button>` : nothing}</p>` : nothing}
    </div>
    <div class="progress ${run.status === "busy" ? "running" : ""}">
      ${run.status === "busy" ? html`<progress aria-label="Computing" value=${share || nothing}></progress><button class="quiet" @click=${() => run.session.cancel()}>Cancel</button>` : nothing}
    </div>`;
}

/** @param {LessonRun} run */
function text({ lesson: { formulas = [], tries }, view }) {
  if (!view?.text) return nothing;
  return html`<div class="text">
    <div>${view.text.map((paragraph) => html`<p>${paragraph}</p>`)}</div>
    ${
      tries
        ? html`<div>
            ${formulas.map((formula) => html`<div class="formula">${formula}</div>`)}
            <h3>Try this</h3>
            <ol>
              ${tries.map((idea) => html`<li>${idea}</li>`)}
            </ol>
          </div>`
        : nothing
    }
  </div>`;
}

/** @type {(run: LessonRun, display: Display) => unknown} */
export function renderLesson(run, display) {
  const { lesson, view } = run;
  const zoom = [2, 1.5, 1.25].find((zoom) => display.width / zoom >= WIDEST * 0.85) ?? 1;
  const width = display.width / zoom;
  // On a phone the numbers follow the figures, so that a figure is on the first screen.
  const bar = html`<div class="bar">
    <dl class="stats">
      ${view?.stats.map(
        ({ label, value, tone }) =>
          html`<div class=${tone ?? "muted"}>
            <dt>${label}</dt>
            <dd>${value}</dd>
          </div>`,
      )}
    </dl>
    ${display.hide.includes("actions") || !display.showsText ? nothing : display.actions}
  </div>`;
  const drag = (/** @type {DragEvent} */ event) => {
    if (!view?.drop || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") view.drop(event.dataTransfer.files[0]);
  };
  return html`<div
    class="lesson zoom-${zoom * 100} ${width < NARROW ? "narrow" : ""} ${run.error ? "outdated" : ""}"
    @dragover=${drag}
    @drop=${drag}
  >
    ${
      display.showsText
        ? html`<header>
            <h2>${lesson.question}</h2>
            <p class="answer" aria-live=${run.status === "busy" || run.playing ? "off" : "polite"}>
              ${view?.answer ?? "Computing…"}
            </p>
          </header>`
        : nothing
    }
    ${display.hide.includes("data") || display.lock.includes("data") ? nothing : view?.panel}
    ${view || lesson.tries ? controls(run, display) : nothing} ${status(run)} ${width < NARROW ? nothing : bar}
    <div class="figures ${view ? "" : "waiting"} ">${figures(run, display, width)}</div>
    ${width < NARROW ? bar : nothing} ${display.showsText ? text(run) : nothing}
  </div>`;
}

/** @param {LessonRun} run */
export const renderCover = ({ lesson, view }) =>
  html`<div class="cover">
    ${view?.figures[lesson.cover ?? 0].chart({ width: 400, height: 270, label: lesson.title })}
  </div>`;
