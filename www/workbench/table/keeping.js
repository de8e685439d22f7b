/** Says what becomes of the reader's tables when the page closes. */
import { html, nothing } from "lit";
import { counted } from "../../text/format.js";

/** @import { ViewHost } from "../../lessons/lesson.js" */
/** @import { OwnTable } from "./source.js" */
/** @import { Tables } from "./tables.js" */

const FAILURES = {
  full: "this browser's storage is full",
  blocked: "this browser's storage is blocked or failing",
};

/** @type {(tables: Tables, run: ViewHost, own: OwnTable) => unknown} */
function renderStorageStatus(tables, run, own) {
  const { keeper } = tables;
  const forget = html`<button @click=${() => run.attempt(() => tables.forget(own.id))}>Forget this table</button>`;
  if (tables.isKept(own) || keeper?.adding === own.id) {
    const verb = tables.isKept(own) ? "are kept" : "are being stored";
    return html`<div class="keeping">
      <span>${own.name} and its settings ${verb} in this browser, and sent nowhere.</span>${forget}
    </div>`;
  }
  if (!keeper && !tables.hasUnkeptWork) return nothing;
  const failure = keeper?.failures.get(own.id);
  const cause = !keeper ? "this page stores nothing" : failure ? FAILURES[failure] : "it was removed from this browser";
  const again = html`<button @click=${() => run.attempt(() => tables.keep())}>
    ${failure ? "Try again" : "Keep it"}
  </button>`;
  return html`<div class="keeping warning">
    <span>${own.name} is not kept: ${cause}. Press Save analysis before you leave or reload.</span>
    ${keeper ? again : nothing}${forget}
  </div>`;
}

/** @param {import("./keeper.js").KeptTable} table */
const timeOf = ({ usedAt }) =>
  new Date(Number(usedAt)).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {(tables: Tables, run: ViewHost) => unknown} */
function others(tables, run) {
  const kept = tables.keeper?.tables.filter(({ id }) => id !== tables.own?.id) ?? [];
  if (kept.length === 0) return nothing;
  return html`<details class="others" ?open=${kept.some(({ name }) => tables.awaits(name))}>
    <summary>${counted(kept.length, "earlier table is", "earlier tables are")} kept in this browser</summary>
    ${kept.map(
      (table) =>
        html`<div class="keeping">
          <span>${table.name} (${counted(table.size, "byte")}, last used ${timeOf(table)})</span>
          <button aria-label="Open ${table.name}" @click=${() => run.attempt(() => tables.openKept(table))}>
            Open
          </button>
          <button aria-label="Forget ${table.name}" @click=${() => run.attempt(() => tables.forget(table.id))}>
            Forget
          </button>
        </div>`,
    )}
  </details>`;
}

/** @type {(tables: Tables, run: ViewHost) => unknown} */
export const renderKeeping = (tables, run) =>
  html`${tables.own ? renderStorageStatus(tables, run, tables.own) : nothing}${others(tables, run)}`;
