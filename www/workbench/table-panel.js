/** Getting a table in, seeing how it was read, and correcting that. */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { EXAMPLES } from "../engine/sources.js";
import { readAnalysis, writeAnalysis } from "../export/analysis.js";
import { download } from "../export/download.js";
import { range, whole } from "../format.js";
import { renderWarnings } from "../ui/figure.js";

/** @import { UserFile } from "../engine/sources.js" */
/** @import { Host } from "../lessons/lesson.js" */
/** @import { Choices } from "./choices.js" */
/** @typedef {{ file: UserFile, table: import("../../pkg/engine.js").Description, firstRows: Record<string, unknown[]> }} Loaded */

export const PREVIEW = { rows: 5, columns: 200 };
/** The engine's limit, checked here before the file is read into memory. */
const MOST_BYTES = 250e6;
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

/** @type {(host: Host, choices: Choices, file: File) => Promise<void>} */
async function open(host, { task }, file) {
  const isAnalysis = file.name.endsWith(".json");
  if (file.size > MOST_BYTES * (isAnalysis ? 1.4 : 1)) {
    throw new Error(
      `${file.name} has ${whole(file.size)} bytes, but the limit is ${whole(MOST_BYTES)}; remove rows or columns.`,
    );
  }
  if (!isAnalysis)
    return host.openFile(
      { name: file.name, content: new Uint8Array(await file.arrayBuffer()), options: {} },
      { task, data: "own" },
    );
  const saved = readAnalysis(await file.text());
  return host.openFile(saved.file, { ...saved.settings, data: "own" });
}

/** @type {(loaded: Loaded, reread: (options: object) => void) => unknown} */
function preview({ file: { options }, table, firstRows }, reread) {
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

/** @type {(loaded: Loaded | undefined, warnings: { message: string }[], choices: Choices, host: Host) => Pick<import("../lessons/lesson.js").View, "panel" | "drop">} */
export function tablePanel(loaded, warnings, choices, host) {
  const take = (/** @type {File | undefined} */ file) => file && host.attempt(() => open(host, choices, file));
  const pick = (/** @type {Event} */ event) => {
    take(field(event).files?.[0]);
    field(event).value = "";
  };
  const paste = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    take(new File([event.clipboardData?.getData("text/plain") ?? ""], "Pasted cells"));
  };
  const reset = {
    target: "",
    other: "",
    features: null,
    models: null,
    strata: "",
    groups: "",
    time: "",
    folds: "",
    shown: "",
  };
  const example = (/** @type {string} */ data) =>
    html`<button aria-pressed=${choices.data === data} @click=${() => host.change({ ...reset, data })}>
      ${data === "own" ? "Your table" : data}
    </button>`;
  const about = (/** @type {Loaded} */ loaded) => {
    const { file, table } = loaded;
    const reread = (/** @type {object} */ changes) =>
      host.attempt(() =>
        host.openFile({ ...file, options: { ...file.options, ...changes } }, { ...choices, data: "own" }),
      );
    return html`<details>
        <summary>
          <b>${file.name}</b>: ${whole(table.rows)} rows, ${whole(table.columns.length)} columns. Check how it was read
        </summary>
        ${preview(loaded, reread)}
      </details>
      ${renderWarnings([...table.warnings, ...warnings])}`;
  };
  const save = (/** @type {Loaded} */ { file }) =>
    host.attempt(async () => download("analysis.json", await writeAnalysis(choices, file)));
  return {
    drop: take,
    panel: html`<div class="source">
      <div class="row">
        <button
          class="primary"
          @click=${(/** @type {Event} */ event) => /** @type {HTMLElement} */ (field(event).nextElementSibling).click()}
        >
          Choose a file
        </button>
        <input type="file" hidden @change=${pick} />
        <textarea
          aria-label="Paste cells here"
          placeholder="or drop it, or paste cells here"
          @paste=${paste}
        ></textarea>
        <span class="note">Examples</span> ${Object.keys(EXAMPLES).map(example)} ${host.file ? example("own") : nothing}
        ${loaded ? html`<button @click=${() => save(loaded)}>Save analysis</button>` : nothing}
      </div>
      ${loaded ? about(loaded) : nothing}
    </div>`,
  };
}
