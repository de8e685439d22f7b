/** Getting a table in, and saving the analysis. */
import { html, nothing } from "lit";
import { readAnalysis, writeAnalysis } from "../../stored/analysis.js";
import { download } from "../../export/download.js";
import { counted } from "../../text/format.js";
import { renderEncodingCheck } from "../../ui/encoding.js";
import { renderWarnings } from "../../ui/figure.js";
import { fromDisk } from "../../data/from-disk.js";
import { requireSize } from "../../data/size.js";
import { renderFilePicker } from "../../ui/file-picker.js";
import { renderKeeping } from "./keeping.js";
import { renderReading, renderRefused } from "./reading.js";
import { ABOUT_EXAMPLES, EXAMPLES } from "./source.js";

/** @import { UserFile } from "../../engine/sources.js" */
/** @import { Tables } from "./tables.js" */
/** @typedef {{ file: UserFile, table: import("../../../pkg/engine.js").Description, firstRows: Record<string, unknown[]> }} Loaded */

/** @type {(tables: Tables, file: File) => Promise<void>} */
async function open(tables, file) {
  if (!file.name.endsWith(".json")) return tables.openFile(await fromDisk(file.name, file));
  // An analysis holds its table in base64.
  requireSize(file, 1.4);
  const saved = readAnalysis(await file.text());
  return tables.openFile({ ...saved.file, saved: saved.settings, plan: saved.plan });
}

/** @type {(tables: Tables, run: import("../../lessons/lesson.js").ViewHost) => Promise<void>} */
async function save(tables, run) {
  await tables.openings.finished();
  // The plan is made in a pass, long before the answer.
  await run.refresh();
  const { settings } = tables;
  const file = tables.source(settings)?.recipe;
  if (!file) return;
  tables.noteSaved();
  download("analysis.json", await writeAnalysis(settings, file, tables.plans.inForce(settings)));
}

/**
 * @param {Tables} tables
 * @param {import("../../lessons/lesson.js").ViewHost} run
 * @param {Loaded | undefined} loaded
 */
export function tablePanel(tables, run, loaded) {
  const take = (/** @type {File | undefined} */ file) => file && run.attempt(() => open(tables, file));
  const paste = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    take(new File([event.clipboardData?.getData("text/plain") ?? ""], "Pasted cells"));
  };
  const example = (/** @type {string} */ data) =>
    html`<button aria-pressed=${tables.settings.data === data} @click=${() => tables.show(data)}>
      ${data === "own" ? "Your table" : data}
    </button>`;
  const about = (/** @type {Loaded} */ loaded) => {
    const { file, table } = loaded;
    const subject = ABOUT_EXAMPLES.get(tables.settings.data);
    const reread = (/** @type {object} */ changes) => run.attempt(() => tables.reread(changes));
    return html`<details>
        <summary>
          <b>${file.name}</b>${subject ? ` (${subject})` : ""}: ${counted(table.rows, "row")},
          ${counted(table.columns.length, "column")}. Check how it was read
        </summary>
        ${renderReading(loaded, reread)}
      </details>
      ${renderEncodingCheck(file, table.reading?.encoding, (encoding) => reread({ encoding, types: undefined }))}
      ${renderWarnings(table.warnings.filter(({ code }) => code !== "guessed-encoding"))}`;
  };
  const refusal = (/** @type {NonNullable<Tables["refused"]>} */ { file, error }) =>
    renderRefused(file, error, {
      reread: (changes) => run.attempt(() => tables.openFile({ ...file, options: { ...file.options, ...changes } })),
      dismiss: () => tables.dismissRefused(),
    });
  // A link's corrections may not fit the table, which then has no reading controls.
  const undo =
    tables.settings.reading && tables.source(tables.settings)
      ? html`<div class="keeping">
          <span>The table was not read with these corrections.</span
          ><button @click=${() => tables.undoCorrections()}>Undo the corrections</button>
        </div>`
      : nothing;
  return {
    drop: take,
    panel: html`<div class="source">
      <div class="row">
        ${renderFilePicker("Choose a file", take)}
        <textarea
          aria-label="Paste cells here"
          placeholder="or drop it, or paste cells here"
          @paste=${paste}
        ></textarea>
        <span class="note">Examples</span> ${Object.keys(EXAMPLES).map(example)}
        ${tables.own ? example("own") : nothing}
        ${loaded ? html`<button @click=${() => run.attempt(() => save(tables, run))}>Save analysis</button>` : nothing}
      </div>
      ${tables.refused ? refusal(tables.refused) : nothing} ${renderKeeping(tables, run)}
      ${loaded ? about(loaded) : undo}
    </div>`,
  };
}
