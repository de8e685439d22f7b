import { html, nothing } from "lit";

/**
 * The numbered way through a lesson, which ends in Explore.
 * @param {import("./run.js").LessonRun} run
 * @param {import("./display.js").Display} display
 */
export function renderStepper(run, { lock }) {
  const current = run.settings.step;
  /** @type {(step: number | undefined, text: string, name: string) => unknown} */
  const stop = (step, text, name) =>
    html`<button
      class=${step !== undefined && step < (current ?? 0) ? "passed" : ""}
      aria-current=${step === current ? "step" : nothing}
      aria-label=${name}
      title=${name}
      ?disabled=${lock.includes("step")}
      @click=${() => run.goTo(step)}
    >
      ${text}
    </button>`;
  return html`<div class="stepper" role="group" aria-label="Walk-through">
    ${current ? nothing : html`<span>Walk-through</span>`}
    ${run.lesson.walk?.steps.map(({ title }, i) => stop(i + 1, String(i + 1), `${i + 1}. ${title}`))}
    ${stop(undefined, "Explore", "Explore")}
  </div>`;
}
