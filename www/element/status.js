import { html, nothing } from "lit";

/**
 * Notices, failures and progress.
 * @param {import("./run.js").LessonRun} run
 */
export function renderStatus(run) {
  const [error, share] = [run.error ?? run.view?.error, run.session.progress];
  const canRetry = error && (error.name === "AbortError" || Reflect.get(error, "code") === "worker-died");
  return html`<div role="alert">
      ${run.notice ? html`<p class="warning">${run.notice}</p>` : nothing}
      ${error && run.status === "error" ? html`<p class="warning failure">${error.message} ${canRetry ? html`<button @click=${() => run.retry()}>Run again</button>` : nothing}</p>` : nothing}
    </div>
    <div class="progress ${run.status === "busy" ? "running" : ""}">
      ${run.status === "busy" ? html`<progress aria-label="Computing" value=${share || nothing}></progress><button class="quiet" @click=${() => run.session.cancel()}>Cancel</button>` : nothing}
    </div>
    ${run.status === "busy" ? html`<p class="warning unfinished">This was still being computed. Print again in a moment.</p>` : nothing}`;
}
