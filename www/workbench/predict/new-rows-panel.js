/** Where a second file is dropped, and what became of it. */
import { html, nothing } from "lit";
import { counted } from "../../format.js";
import { renderWarnings } from "../../ui/figure.js";
import { renderFilePicker } from "../../ui/file-picker.js";
import { isBaseline } from "./lineup.js";
import { LEVEL, predictFile } from "./new-rows.js";
import { candidateName } from "./words.js";

/** @import { Errands } from "../../lessons/lesson.js" */
/** @import { Predictor } from "./new-rows.js" */
/** @typedef {{ key: string, done?: string, failure?: string, warnings?: { message: string }[] }} Receipt */

/** @type {WeakMap<Errands, Receipt>} What became of each element's last file. */
const receipts = new WeakMap();

/** @type {(predictor: Predictor) => string} A receipt lapses once the model changes. */
const keyOf = ({ problem, request, model }) => JSON.stringify([problem.source.key, request, model]);

/** @type {(errands: Errands, file: File) => Promise<void>} */
async function take(errands, file) {
  const predictor = (await errands.settled())?.outcome?.predictor;
  if (!predictor) throw new Error("These settings have no model to predict with.");
  const receipt = await predictFile(predictor, file).catch((error) =>
    error.name === "AbortError" ? Promise.reject(error) : { failure: error.message },
  );
  receipts.set(errands, { key: keyOf(predictor), ...receipt });
}

/** @param {Predictor} predictor */
function whatIsAdded({ problem: { event, splitting }, threshold }) {
  const { scheme } = splitting;
  if (event)
    return `each class's probability, and ${threshold === undefined ? "the most probable class" : "a verdict at the threshold above"}`;
  const reach = "horizon" in scheme && scheme.horizon ? `, up to ${counted(scheme.horizon, "row")} ahead` : "";
  return `a prediction, and an interval that should hold about ${LEVEL * 100}% of true values${reach}`;
}

/** @type {(predictor: Predictor, errands: Errands) => unknown} */
export function renderNewRows(predictor, errands) {
  const onFile = (/** @type {File | undefined} */ file) => file && errands.attempt(() => take(errands, file));
  const drop = (/** @type {DragEvent} */ event) => {
    // Anywhere else, a dropped file replaces the table.
    event.stopPropagation();
    event.preventDefault();
    onFile(event.dataTransfer?.files[0]);
  };
  const last = receipts.get(errands);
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
