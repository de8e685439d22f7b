/** Shows how a file was read, and lets the reader overrule each guess. */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { range, whole } from "../format.js";

/** @import { Loaded } from "./table-panel.js" */

export const PREVIEW = { rows: 5, columns: 200 };
const TYPES = {
  number: "number",
  category: "category",
  dayFirstDate: "date, day first",
  monthFirstDate: "date, month first",
};
/** @type {Record<string, [string, Record<string, string>]>} */
const READING = {
  header: ["First row", { "": "Detect", true: "Names", false: "Data" }],
  delimiter: ["Delimiter", { "": "Detect", ",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Bar" }],
  decimal: ["Decimal mark", { "": "Detect", point: "Point", comma: "Comma" }],
};

/** @param {Event} event */
const field = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @type {(loaded: Loaded, reread: (options: object) => void) => unknown} */
export function renderReading({ file: { options }, table, firstRows }, reread) {
  const columns = table.columns.slice(0, PREVIEW.columns);
  /** @type {(names: object, value: string) => unknown} */
  const optionsOf = (names, value) =>
    Object.entries(names).map(
      ([key, text]) => html`<option value=${key} .selected=${live(key === value)}>${text}</option>`,
    );
  const reading = Object.entries(READING).map(([name, [label, names]]) => {
    const change = (/** @type {Event} */ event) => {
      const { value } = field(event);
      // Columns may be named differently afterwards.
      reread({ [name]: value === "" ? undefined : name === "header" ? value === "true" : value, types: {} });
    };
    return html`<div class="control">
      <label class="caption" for="read-${name}">${label}</label
      ><select id="read-${name}" @change=${change}>
        ${optionsOf(names, String(Reflect.get(options, name) ?? ""))}
      </select>
    </div>`;
  });
  /** @type {(label: string, value: string, optionsFrom: (text: string) => object) => unknown} */
  const typed = (label, value, optionsFrom) =>
    html`<label class="control"
      ><span class="caption">${label}</span
      ><input
        type="text"
        .value=${value}
        @change=${(/** @type {Event} */ event) => reread(optionsFrom(field(event).value.trim()))}
    /></label>`;
  const cell = (/** @type {any} */ value, /** @type {boolean} */ date) =>
    value == null
      ? "missing"
      : date
        ? new Date(Math.round(value * 864e5)).toJSON().replace(/T00:00:00.000Z/, "")
        : String(value);
  const hasSheets = options.sheet || table.warnings.some(({ code }) => code === "several-sheets");
  return html`<div class="controls">
      ${reading}
      ${typed("Also missing (split by spaces)", options.missing?.join(" ") ?? "", (text) => ({ missing: text.split(/\s+/) }))}
      ${hasSheets ? typed("Sheet", options.sheet ?? "", (text) => ({ sheet: text || undefined, types: {} })) : nothing}
    </div>
    <div class="scroll" tabindex="0" role="group" aria-label="The first rows">
      <table>
        <thead>
          <tr>
            ${columns.map(({ name }) => html`<th scope="col">${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          <tr>
            ${columns.map(({ name, type, date }) => {
              const change = (/** @type {Event} */ event) =>
                reread({ types: { ...options.types, [name]: field(event).value } });
              const asked = options.types && Object.hasOwn(options.types, name) ? options.types[name] : undefined;
              return html`<td>
                <select aria-label="Type of ${name}" @change=${change}>
                  ${optionsOf(date && !asked ? { "": "date", ...TYPES } : TYPES, asked ?? (date ? "" : type))}
                </select>
              </td>`;
            })}
          </tr>
          <tr class="muted">
            ${columns.map(({ missing }) => html`<td>${whole(missing)} missing</td>`)}
          </tr>
          ${range(0, Math.min(PREVIEW.rows, table.rows) - 1).map(
            (row) =>
              html`<tr>
                ${columns.map(({ name, date }) => html`<td>${cell(firstRows[name][row], date)}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>`;
}
