/** Where a second file is dropped, and what became of it. */
import { html, nothing } from "lit";
import { counted } from "../../text/format.js";
import { renderWarnings } from "../../ui/figure.js";
import { renderFilePicker } from "../../ui/file-picker.js";
import { isBaseline } from "./lineup.js";
import { LEVEL, predictFile } from "./new-rows.js";
import { candidateName } from "./words.js";

/** @import { ViewHost } from "../../lessons/lesson.js" */
/** @import { Predictor } from "./new-rows.js" */
/** @typedef {{ key: string, done?: string, failure?: string, warnings?: { message: string }[] }} LastFile */

/** @type {WeakMap<ViewHost, LastFile>} What became of each element's last file. */
const lastFiles = new WeakMap();

/** @type {(predictor: Predictor) => string} What was said of a file lapses once the model changes. */
const keyOf = ({ problem, request, model }) => JSON.stringify([problem.source.key, request, model]);

/** @type {(run: ViewHost, file: File) => Promise<void>} */
async function take(run, file) {
  const predictor = (await run.settled())?.outcome?.predictor;
  if (!predictor) throw new Error("These settings have no model to predict with.");
  const receipt = await predictFile(predictor, file).catch((error) =>
    error.name === "AbortError" ? Promise.reject(error) : { failure: error.message },
  );
  lastFiles.set(run, { key: keyOf(predictor), ...receipt });
}

/** @param {Predictor} predictor */
function whatIsAdded({ problem: { event, splitting }, threshold }) {
  const { scheme } = splitting;
  if (event)
    return `each class's probability, and ${threshold === undefined ? "the most probable class" : "a verdict at the threshold above"}`;
  const reach = "horizon" in scheme && scheme.horizon ? `, up to ${counted(scheme.horizon, "row")} ahead` : "";
  return `a prediction, and an interval that should hold about ${LEVEL * 100}% of true values${reach}`;
}

/** @type {(predictor: Predictor, run: ViewHost) => unknown} */
export function renderNewRows(predictor, run) {
  const onFile = (/** @type {File | undefined} */ file) => file && run.attempt(() => take(run, file));
  const drop = (/** @type {DragEvent} */ event) => {
    // Anywhere else, a dropped file replaces the table.
    event.stopPropagation();
    event.preventDefault();
    onFile(event.dataTransfer?.files[0]);
  };
  const last = lastFiles.get(run);
  const receipt = last?.key === keyOf(predictor) ? last : undefined;
  return html`<section class="new-rows" @drop=${drop}>
    <h3>Predict new rows</h3>
    <p class="note">
      Drop a file with the same features here. It comes back with ${whatIsAdded(predictor)}. The model is
      ${candidateName(predictor.model, predictor.problem.common.loss)}${predictor.isNoBetter && !isBaseline(predictor.model) ? ", which may do no better than the baseline" : ""}.
    </p>
    ${renderFilePicker("Choose new rows", onFile)}
    <div role="status">
      ${receipt?.failure ? html`<p class="warning failure">${receipt.failure}</p>` : nothing}
      ${receipt?.done ? html`<p class="note">${receipt.done}</p>` : nothing} ${renderWarnings(receipt?.warnings ?? [])}
    </div>
  </section>`;
}
