/** The workbench's page: the table, the question and its few choices, the answer, and what can be taken away. */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { counted } from "../text/format.js";
import { CONTROLS } from "./choices.js";
import { renderLimit } from "./limits.js";
import { renderNewRows } from "./predict/new-rows-panel.js";
import { saveReport } from "./report/save.js";
import { renderLeftOut, saveLeftOut } from "./rows.js";

/** @import { ViewHost, Parts } from "../lessons/lesson.js" */
/** @import { Choices } from "./choices.js" */
/** @import { Notice, Outcome } from "./outcome.js" */
/**
 * @typedef {object} Page
 * @property {Choices} choices
 * @property {Outcome} outcome
 * @property {unknown} panel
 * @property {Error | undefined} error
 * @property {ViewHost} run
 */

/** @type {Record<Choices["task"], string[]>} The choices that matter. All others are folded away. */
const MAIN = {
  models: ["target", "value", "horizon", "features"],
  bootstrap: ["statistic", "target", "other", "value", "quantile", "against", "degree", "features", "at"],
  groups: ["of", "target", "value", "other", "reference", "effect"],
};

/** @type {(parts: Parts, task: Choices["task"]) => unknown} */
function tasks({ held, change }, task) {
  if (held("task") === "hidden") return nothing;
  const option = (/** @type {Choices["task"]} */ value) =>
    html`<label class=${value === task ? "current" : ""}>
      <input type="radio" name="task" .checked=${live(value === task)} @change=${() => change({ task: value })} />
      ${CONTROLS.task.name?.(value)}
    </label>`;
  return html`<fieldset class="questions" aria-label=${CONTROLS.task.label} ?disabled=${!!held("task")}>
    ${CONTROLS.task.values?.map(option)}
  </fieldset>`;
}

/** @type {(parts: Parts, choices: Choices) => unknown} */
function settings(parts, { task, show }) {
  const main = parts.controls(MAIN[task]);
  const more = parts.controls(Object.keys(CONTROLS).filter((name) => !MAIN[task].includes(name)));
  if (main.length + more.length === 0) return nothing;
  return html`<div class="choices">
    ${main.length > 0 ? html`<div class="controls">${main}</div>` : nothing}
    ${
      more.length > 0
        ? html`<details class="more" ?open=${show === "comparison" || main.length === 0}>
            <summary>More</summary>
            <div class="controls">${more}</div>
          </details>`
        : nothing
    }
  </div>`;
}

/** @type {(parts: Parts, action: Notice["action"]) => unknown} */
const button = ({ held, change }, action) =>
  !action || Object.keys(action.changes).some(held)
    ? nothing
    : html`<button @click=${() => change(action.changes)}>${action.label}</button>`;

/** @type {(parts: Parts, notices: Notice[] | undefined, kind: string) => unknown} */
const notices = (parts, list = [], kind) =>
  list.map(({ message, action }) => html`<p class=${kind}>${message} ${button(parts, action)}</p>`);

/** @type {(parts: Parts, question: import("./outcome.js").Question) => unknown} */
const openQuestion = (parts, { message, answers }) =>
  html`<div class="open-question" role="group" aria-label="A question for you">
    <p>${message}</p>
    <div class="answers">${answers.map((answer) => button(parts, answer))}</div>
  </div>`;

/** @type {(parts: Parts, page: Page) => unknown} */
function verdict(parts, { outcome, error, run }) {
  const { lead, detail, how, questions = [], decisions, cautions, asides = [], rows } = outcome;
  return html`<div class="verdict">
    <div class="finding">
      ${
        parts.showsText
          ? html`<div class="answer" data-spoken>
              <p class="lead" role="heading" aria-level="2">${lead}</p>
              ${detail ? html`<p>${detail}</p>` : nothing}
            </div>`
          : nothing
      }
      ${questions.map((question) => openQuestion(parts, question))} ${parts.stats}
      ${how && parts.showsText ? html`<p class="note how">${how}</p>` : nothing}
    </div>
    <div class="notices">
      ${renderLimit(error)} ${notices(parts, cautions, "warning")} ${notices(parts, decisions, "decision")}
      ${rows ? renderLeftOut(rows, () => run.attempt(() => saveLeftOut(run))) : nothing}
      ${
        asides.length > 0
          ? html`<details class="asides">
              <summary>${counted(asides.length, "note")} on the working</summary>
              ${notices(parts, asides, "note")}
            </details>`
          : nothing
      }
    </div>
  </div>`;
}

/** @param {NonNullable<Outcome["table"]>} table */
function findings({ title, head, rows, note }) {
  const line = (/** @type {unknown[]} */ [name, ...cells]) =>
    html`<tr>
      <th scope="row">${name}</th>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  return html`<section class="findings">
    <h3>${title}</h3>
    <div class="scroll" tabindex="0" role="group" aria-label=${title}>
      <table>
        <thead>
          <tr>
            ${head.map((name) => html`<th scope="col">${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows.map(line)}
        </tbody>
      </table>
    </div>
    ${note ? html`<p class="note">${note}</p>` : nothing}
  </section>`;
}

/** @type {(parts: Parts, page: Page) => unknown} */
function takeaways(parts, { outcome, run }) {
  if (parts.actions === nothing) return nothing;
  const report = (/** @type {Event} */ { currentTarget }) =>
    run.attempt(() => saveReport(run, /** @type {Element} */ (currentTarget).getRootNode()));
  return html`<div class="takeaways">
    ${outcome.answer && !parts.held("data") ? renderNewRows(outcome.answer, run) : nothing}
    <section>
      <h3>Take it with you</h3>
      ${
        outcome.report
          ? html`<p class="note">
              The report has the methods, figures and caveats, and none of your rows.
              ${outcome.code ? `Code ${outcome.answer ? "refits the best model on the same folds" : "works the numbers out again"}, in Python or R.` : ""}
            </p>`
          : nothing
      }
      <div class="actions">
        ${outcome.report ? html`<button class="primary" @click=${report}>Download report</button>` : nothing}
        ${parts.actions}
      </div>
    </section>
  </div>`;
}

/** @type {(parts: Parts, page: Page) => unknown} */
export const renderWorkbench = (parts, page) =>
  html`<div class="workbench">
    ${parts.held("data") ? nothing : page.panel} ${page.outcome.loaded ? tasks(parts, page.choices.task) : nothing}
    ${settings(parts, page.choices)} ${parts.status} ${verdict(parts, page)}
    ${page.outcome.table ? findings(page.outcome.table) : nothing} ${parts.figures}
    ${page.outcome.loaded ? takeaways(parts, page) : nothing} ${parts.code}
  </div>`;
