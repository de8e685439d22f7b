/** Lays a step out: its words beside one stage, and the buttons that move it on. */
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { controlsFor } from "../data/needs.js";
import { flatten } from "../stage/marks.js";
import { renderControl } from "../ui/controls.js";
import { renderProse } from "../ui/prose.js";
import { renderFormula } from "../walk/formula.js";
import { CLASS_LOOKS } from "../walk/points.js";
import { renderActions } from "./actions.js";
import { renderBriefDataNotes, renderDataPicker } from "./data-picker.js";
import { renderStatus } from "./status.js";
import { renderStepper } from "./stepper.js";
import { renderMoves } from "./walk-moves.js";

/** @import { StepView, WalkRun } from "../walk/run.js" */
/** @import { Display } from "./display.js" */
/** @import { LessonRun } from "./run.js" */

/** In pixels. Below this, words beside the stage would leave it less than a phone has. */
const STACKED_BELOW = 800;
/** A scene has the same colours at any size. */
const ANY_STAGE = { left: 0, top: 0, right: 800, bottom: 560, em: 15, isNarrow: false };

/** @type {(view: StepView, defines?: string[]) => unknown} */
function words({ words: text, scene }, defines) {
  // An equation stays on one line.
  const [told, asked] = text.replaceAll(" = ", "\u00a0=\u00a0").split("\n");
  const options = { defines, seen: new Set(), tones: new Set(flatten(scene(ANY_STAGE)).map(({ tone }) => tone)) };
  return html`<p class="prose">${renderProse(told, options)}</p>
    ${asked ? html`<p class="prose prompt">${renderProse(asked, options)}</p>` : nothing}`;
}

/** @type {(run: LessonRun, walk: WalkRun, lock: string[]) => unknown} */
function sliders({ data, settings }, walk, lock) {
  const { state } = walk.progress;
  return Object.entries(controlsFor(walk.step.sliders ?? {}, data?.preparationAt(settings)?.table)).map(
    ([name, control]) =>
      renderControl(control, state[name], {
        name,
        settings: state,
        locked: lock.includes(name),
        playing: false,
        set: (value) => walk.setByHand({ [name]: value }),
        togglePlay: () => {},
      }),
  );
}

/** @type {(walk: WalkRun, view: StepView | undefined, redraw: () => void) => unknown} */
function pointTools({ editor }, view, redraw) {
  const { points, slots = [] } = view ?? {};
  if (!editor || editor.isLocked || !points || view?.hidesPoints) return nothing;
  const { selected = -1, spec } = editor;
  const isFull = points.size >= spec.most;
  const brush = (/** @type {string} */ name, /** @type {number} */ which) =>
    html`<button
      aria-pressed=${editor.brush === which}
      @click=${() => {
        editor.brush = which;
        redraw();
      }}
    >
      <span class="swatch ${CLASS_LOOKS[which].tone} ${CLASS_LOOKS[which].shape}"></span>${name}
    </button>`;
  return html`<div class="point-tools" role="group" aria-label="Your dots">
    <span class="hint"
      >${isFull ? `There is room for ${spec.most} dots.` : spec.classes ? "Drag a dot, or tap to add:" : "You can drag the dots."}</span
    >
    ${spec.classes?.map(brush)}
    <button ?disabled=${isFull} @click=${() => editor.add(slots)}>Add</button>
    <button ?disabled=${!slots[selected]} @click=${() => editor.remove(slots, selected)}>Remove</button>
    <button ?disabled=${!editor.canUndo} @click=${() => editor.undo()}>Undo</button>
    ${editor.canRedo ? html`<button class="redo" @click=${() => editor.redo()}>Redo</button>` : nothing}
    <button ?disabled=${!editor.isEdited} @click=${() => editor.reset()}>Reset</button>
  </div>`;
}

/** @type {(run: LessonRun, display: Display) => unknown} */
export function renderWalk(run, display) {
  const walk = /** @type {WalkRun} */ (run.walk);
  const { step, progress } = walk;
  const shown = run.view?.step;
  // The last step's stage stays up, so that its marks can travel; its words do not.
  const view = shown?.number === progress.number ? shown : undefined;
  const showsText = display.showsText || !!view?.isAwkward;
  const light = (/** @type {string} */ part) => {
    walk.lit = part;
    display.redraw();
  };
  const { isPresenting } = display.presenter;
  const isNarrow = display.width < STACKED_BELOW;
  const picker = run.followsTable && !isPresenting ? renderDataPicker(run, display) : nothing;
  return html`<div class="walk-frame ${isNarrow ? "narrow" : "wide"} ${isPresenting ? "projected" : ""}">
    <div class="walk ${display.showsText ? "" : "bare"}">
      <header role="none">
        ${display.showsText && !run.placing?.title ? html`<h2>${run.lesson.walkQuestion ?? run.lesson.question}</h2>` : nothing}
        ${display.offersSteps ? renderStepper(run, display) : nothing}
        ${isPresenting || (display.showsText && !display.hide.includes("actions")) ? renderActions(run, display) : nothing}
      </header>
      ${display.showsText ? html`<h3 data-spoken>${run.placing?.title ?? view?.title ?? step.title}</h3>` : nothing}
      <div class="telling">
        <div class="words" dir="auto" data-spoken>
          ${view && showsText ? guard([view.words, progress.done], () => words(view, step.defines)) : nothing}
        </div>
        ${view?.formula && showsText ? renderFormula(view.formula, light) : nothing}
      </div>
      ${renderMoves(run, walk, display, isNarrow || !display.showsText)}
      <resample-lab-stage
        class=${view ? "" : "outgoing"}
        ?projected=${isPresenting && !isNarrow}
        .step=${progress.number}
        .scene=${guard([shown], () => shown?.scene)}
        .spoken=${shown?.spoken ?? step.title}
        .lit=${view?.formula ? walk.lit : ""}
        @pointerdown=${() => light("")}
        @settle=${() => walk.editor?.settle()}
      ></resample-lab-stage>
      <div class="handles">
        <div class="sliders">${sliders(run, walk, display.lock)}</div>
        ${pointTools(walk, step.ownData ? undefined : shown, display.redraw)} ${isNarrow ? nothing : picker}
        ${renderBriefDataNotes(run)}
      </div>
      <div class="news">${renderStatus(run)}</div>
    </div>
    ${isNarrow ? picker : nothing}
  </div>`;
}
