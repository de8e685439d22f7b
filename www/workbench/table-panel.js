/** Getting a table in, and saving the analysis. */
import { html, nothing } from "lit";
import { EXAMPLES } from "../engine/sources.js";
import { readAnalysis, writeAnalysis } from "../export/analysis.js";
import { download } from "../export/download.js";
import { whole } from "../format.js";
import { renderWarnings } from "../ui/figure.js";
import { renderReading } from "./reading.js";

/** @import { UserFile } from "../engine/sources.js" */
/** @import { Host } from "../lessons/lesson.js" */
/** @import { Choices } from "./choices.js" */
/** @typedef {{ file: UserFile, table: import("../../pkg/engine.js").Description, firstRows: Record<string, unknown[]> }} Loaded */

/** The engine's limit, checked here before the file is read into memory. */
const MOST_BYTES = 250e6;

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
        ${renderReading(loaded, reread)}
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
