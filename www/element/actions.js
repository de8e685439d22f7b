/** What a lesson lets you take away, or do with it. The code behind each download is loaded when it is asked for. */
import { html, nothing } from "lit";
import { renderCodeButton } from "./code-panel.js";

/** @import { Display } from "./display.js" */
/** @import { LessonRun } from "./run.js" */

/** @type {(run: LessonRun, display: Display, figure?: number) => void} Without a figure, what is on show. */
export function embedFigure(run, display, figure = run.settings.figure) {
  run.attempt(async () => {
    const { offerEmbed } = await import("./offer-embed.js");
    await offerEmbed(run, display, figure);
  });
}

/** @param {Display["presenter"]} presenter */
const presentingActions = (presenter) =>
  html`<div class="actions">
    ${presenter.canFillScreen ? html`<button title="Key: F" @click=${() => presenter.fillScreen()}>Full screen</button>` : nothing}
    <button title="Key: Escape" @click=${() => presenter.end()}>Exit</button>
  </div>`;

/** @type {(run: LessonRun, display: Display) => unknown} */
export function renderActions(run, display) {
  const { presenter } = display;
  const isExplore = !run.settings.step && !run.settings.figure && !presenter.isPresenting;
  const code = isExplore && (run.lesson.code || run.view?.code) ? renderCodeButton(run) : nothing;
  // A course is presented and shared as a whole.
  if (run.placing) return html`<div class="actions">${code}</div>`;
  if (presenter.isPresenting) return presentingActions(presenter);
  return html`<div class="actions">
    ${code} ${run.walk ? html`<button class="present" @click=${() => presenter.begin()}>Present</button>` : nothing}
    <button
      class=${isExplore ? "primary" : ""}
      ?disabled=${!run.view || !!(run.walk && run.error)}
      @click=${() => embedFigure(run, display)}
    >
      Embed
    </button>
  </div>`;
}
