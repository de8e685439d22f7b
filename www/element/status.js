import { html, nothing } from "lit";
import { hasCode } from "../engine/failure.js";
import { EARLIER } from "../stored/migrations.js";

/** @param {Error} error The label of a button that may get past it, if there is one. */
function retryLabel(error) {
  if (hasCode(error, "not-loaded")) return "Try again";
  return error.name === "AbortError" || hasCode(error, "worker-died") ? "Run again" : undefined;
}

/**
 * Notices, failures and progress. What comes and goes stays inside the two boxes: as a child of the lesson itself, it
 * would have the browser restyle every figure twice for each move of a slider.
 * @param {import("./run.js").LessonRun} run
 */
export function renderStatus(run) {
  const error = run.error ?? run.view?.error;
  const share = run.session.progress;
  const retry = error && retryLabel(error);
  return html`<div role="alert">
      ${run.earlierVersion ? html`<p class="warning">${EARLIER}</p>` : nothing}
      ${run.notice ? html`<p class="warning">${run.notice}</p>` : nothing}
      ${error && run.status === "error" ? html`<p class="warning failure">${error.message} ${retry ? html`<button @click=${() => run.retry()}>${retry}</button>` : nothing}</p>` : nothing}
      ${run.status === "busy" ? html`<p class="warning unfinished">This was still being computed. Print again in a moment.</p>` : nothing}
    </div>
    <div class="progress ${run.status === "busy" ? "running" : ""}">
      ${run.status === "busy" ? html`<progress aria-label="Computing" value=${share || nothing}></progress><button class="quiet" @click=${() => run.session.cancel()}>Cancel</button>` : nothing}
    </div>`;
}
