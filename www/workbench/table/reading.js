/** Shows how a file was read, or why it was not. */
import { html, nothing } from "lit";
import { isZip } from "../../../js/signatures.js";
import { whole } from "../../text/format.js";
import { field } from "../../ui/field.js";
import { dateText } from "../values.js";
import { renderOptions, renderReadingControls } from "./reading-controls.js";

/** @import { UserFile } from "../../engine/sources.js" */
/** @import { Reading, SkipReason } from "../../../pkg/engine.js" */
/** @import { Loaded } from "./panel.js" */
/** @import { Reread } from "./reading-controls.js" */

export const PREVIEW = { rows: 5, columns: 200 };
const TYPES = {
  number: "number",
  category: "category",
  dayFirstDate: "date, day first",
  monthFirstDate: "date, month first",
  yearFirstDate: "date, year first",
};
/** @type {Record<SkipReason, string>} */
const REASONS = {
  title: "a title",
  units: "units",
  subheading: "a second line of names",
  note: "a note",
  "repeated-header": "the names again",
  summary: "a summary",
};
const MOST_SKIPPED_SHOWN = 12;

/** @param {Reading} reading */
function renderSkipped({ skipped }) {
  if (skipped.length === 0) return nothing;
  const shown = skipped.slice(0, MOST_SKIPPED_SHOWN).map(({ line, reason }) => `line ${line} as ${REASONS[reason]}`);
  return html`<p class="note">
    Skipped ${shown.join(", ")}${skipped.length > shown.length ? ", and more" : ""}. Type a number under Skip first
    lines to stop the guessing of titles and units, or under Skip last rows for the rest; 0 skips none.
  </p>`;
}

/** @type {(value: unknown, isDate: boolean) => string} */
function cellText(value, isDate) {
  if (value === null) return "missing";
  return isDate ? dateText(value) : String(value);
}

/** @type {(loaded: Loaded, lines: number[], reread: Reread) => unknown} */
function renderPreview({ file: { options }, table, firstRows }, lines, reread) {
  const columns = table.columns.slice(0, PREVIEW.columns);
  const typeList = (/** @type {typeof columns[0]} */ { name, type, date }) => {
    const change = (/** @type {Event} */ event) =>
      reread({ types: { ...options.types, [name]: /** @type {keyof typeof TYPES} */ (field(event).value) } });
    const asked = options.types && Object.hasOwn(options.types, name) ? options.types[name] : undefined;
    const choices = Object.entries(date && !asked ? { "": "date", ...TYPES } : TYPES);
    return html`<select aria-label="Type of ${name}" @change=${change}>
      ${renderOptions(choices, asked ?? (date ? "" : type))}
    </select>`;
  };
  const row = (/** @type {number} */ line, /** @type {number} */ i) =>
    html`<tr>
      <td class="muted">line ${line}</td>
      ${columns.map(({ name, date }) => html`<td>${cellText(firstRows[name][i], date)}</td>`)}
    </tr>`;
  return html`<div class="scroll" tabindex="0" role="group" aria-label="The first rows">
    <table>
      <thead>
        <tr>
          <th scope="col">Where</th>
          ${columns.map(({ name }) => html`<th scope="col">${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        <tr>
          <td></td>
          ${columns.map((column) => html`<td>${typeList(column)}</td>`)}
        </tr>
        <tr class="muted">
          <td></td>
          ${columns.map(({ missing }) => html`<td>${whole(missing)} missing</td>`)}
        </tr>
        ${lines.slice(0, PREVIEW.rows).map(row)}
      </tbody>
    </table>
  </div>`;
}

/** @type {(file: UserFile) => import("./reading-controls.js").Form["kind"]} */
function kindOf({ content }) {
  if (typeof content === "string") return "text";
  return isZip(content) ? "workbook" : "encoded";
}

/** @type {(file: UserFile, error: Error, actions: { reread: Reread, dismiss: () => void }) => unknown} */
export const renderRefused = (file, error, { reread, dismiss }) =>
  html`<section class="refused" aria-label="The file that was not read">
    <p class="warning failure" role="alert"><b>${file.name}</b> was not read. ${error.message}</p>
    ${renderReadingControls({ id: "retry", kind: kindOf(file), options: file.options, reading: {} }, reread)}
    <div class="keeping">
      <span>Each change here tries the file again. Until it can be read, everything below stays as it was.</span>
      <button @click=${dismiss}>Dismiss</button>
    </div>
  </section>`;

/** @type {(loaded: Loaded, reread: Reread) => unknown} */
export function renderReading(loaded, reread) {
  const reading = /** @type {Reading} */ (loaded.table.reading);
  return [
    renderReadingControls({ id: "read", kind: kindOf(loaded.file), options: loaded.file.options, reading }, reread),
    renderSkipped(reading),
    renderPreview(loaded, reading.firstLines, reread),
  ];
}
