/** Getting a table in, and saving the analysis. */
import { html, nothing } from "lit";
import { readAnalysis, writeAnalysis } from "../../stored/analysis.js";
import { download } from "../../export/download.js";
import { counted } from "../../text/format.js";
import { renderEncodingCheck } from "../../ui/encoding.js";
import { renderWarnings } from "../../ui/figure.js";
import { TABLES, isExample } from "../../data/examples.js";
import { fromDisk } from "../../data/from-disk.js";
import { requireSize } from "../../data/size.js";
import { renderFilePicker } from "../../ui/file-picker.js";
import { namesOf, isNumber } from "../choices.js";
import { renderAddedColumns, renderSimulation } from "./formula-panel.js";
import { renderKeeping } from "./keeping.js";
import { renderReading, renderRefused } from "./reading.js";

/** @import { Tables } from "./tables.js" */
/** @typedef {{ file: import("./source.js").FileSource["recipe"], table: import("../../../pkg/engine.js").Description, firstRows: Record<string, unknown[]> }} Loaded */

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
  const file = (await tables.source(settings))?.recipe;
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
  const { data, reading, formulas } = tables.settings;
  const hasTable = data !== "own" || !!tables.own;
  /** @type {(name: string, label?: string) => unknown} */
  const choice = (name, label = name) =>
    html`<button aria-pressed=${name === data} @click=${() => tables.show(name)}>${label}</button>`;
  const about = (/** @type {Loaded} */ loaded) => {
    const { file, table } = loaded;
    const subject = isExample(data) && TABLES[data].about;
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
    reading && hasTable
      ? html`<div class="keeping">
          <span>The table was not read with these corrections.</span
          ><button @click=${() => tables.undo({ reading: "" })}>Undo the corrections</button>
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
        ${tables.own ? choice("own", "Your table") : nothing}
        ${loaded ? html`<button @click=${() => run.attempt(() => save(tables, run))}>Save analysis</button>` : nothing}
      </div>
      <div class="row examples" role="group" aria-label="Examples">
        <span class="note">Examples</span> ${Object.keys(TABLES).map((name) => choice(name))}
        ${choice("simulated", "Simulate one")}
      </div>
      ${data === "simulated" ? renderSimulation(tables, run) : nothing}
      ${tables.refused ? refusal(tables.refused) : nothing} ${renderKeeping(tables, run)}
      ${loaded ? about(loaded) : undo}
      ${loaded || (hasTable && formulas) ? renderAddedColumns(tables, run, namesOf(loaded?.table.columns ?? [], isNumber)[0]) : nothing}
    </div>`,
  };
}
