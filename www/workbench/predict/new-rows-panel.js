/** Where a second file is dropped, and what became of it. */
import { html, nothing } from "lit";
import { renderWarnings } from "../../ui/figure.js";
import { renderFilePicker } from "../../ui/file-picker.js";
import { LEVEL, predictFile } from "./new-rows.js";
import { rankedName } from "./words.js";

/** @import { ViewHost } from "../../lessons/lesson.js" */
/** @import { Answer } from "./plan.js" */
/** @typedef {{ key: string, done?: string, failure?: string, warnings?: { message: string }[] }} LastFile */

/** @type {WeakMap<ViewHost, LastFile>} What became of each element's last file. */
const lastFiles = new WeakMap();

/** @type {(answer: Answer) => string} What was said of a file lapses once the model changes. */
const keyOf = ({ source, result }) => JSON.stringify([source.key, result.plan]);

/** @type {(run: ViewHost, file: File) => Promise<void>} */
async function take(run, file) {
  const answer = (await run.settled())?.outcome?.answer;
  if (!answer) throw new Error("These settings have no model to predict with.");
  const receipt = await predictFile(answer, file).catch((error) =>
    error.name === "AbortError" ? Promise.reject(error) : { failure: error.message },
  );
  lastFiles.set(run, { key: keyOf(answer), ...receipt });
}

/** @param {Answer} answer */
function whatIsAdded({ result: { classes, plan } }) {
  const holds = `that should hold about ${LEVEL * 100}% of true`;
  const verdict = classes.length === 2 ? "a verdict at the threshold above" : "the most probable class";
  if (classes.length > 0) return `each class's probability, ${verdict}, and a set ${holds} classes`;
  return `a prediction, and an interval ${holds} values${plan.horizon ? ", as far ahead as was tested" : ""}`;
}

/** @type {(answer: Answer, run: ViewHost) => unknown} */
export function renderNewRows(answer, run) {
  const onFile = (/** @type {File | undefined} */ file) => file && run.attempt(() => take(run, file));
  const drop = (/** @type {DragEvent} */ event) => {
    // Anywhere else, a dropped file replaces the table.
    event.stopPropagation();
    event.preventDefault();
    onFile(event.dataTransfer?.files[0]);
  };
  const [winner] = answer.result.ranking;
  const last = lastFiles.get(run);
  const receipt = last?.key === keyOf(answer) ? last : undefined;
  return html`<section class="new-rows" @drop=${drop}>
    <h3>Predict new rows</h3>
    <p class="note">
      Drop a file with the same features here. It comes back with ${whatIsAdded(answer)}. The model is
      ${rankedName(winner)}${answer.result.verdict === "no-better" && !winner.baseline ? ", which may do no better than the baseline" : ""}.
    </p>
    ${renderFilePicker("Choose new rows", onFile)}
    <div role="status">
      ${receipt?.failure ? html`<p class="warning failure">${receipt.failure}</p>` : nothing}
      ${receipt?.done ? html`<p class="note">${receipt.done}</p>` : nothing} ${renderWarnings(receipt?.warnings ?? [])}
    </div>
  </section>`;
}
