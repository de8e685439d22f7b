/** The entry of `resample-lab/figures`. js/figures.d.ts has its types. */
import { outcomeOf } from "../results/outcome.js";
import { pictureOf } from "../results/picture.js";
import { counted } from "../text/format.js";
import { reportContents } from "../workbench/report/contents.js";
import { reportDocument } from "../workbench/report/document.js";

/** @type {typeof import("../../js/figures.js").figures} */
export const figures = (result, { width = 420 } = {}) =>
  (outcomeOf(result)?.figures ?? []).map((figure) => ({
    title: figure.title,
    note: figure.note ?? "",
    svg: pictureOf(figure, width),
  }));

/** @type {typeof import("../../js/figures.js").report} */
export function report(result) {
  const outcome = outcomeOf(result);
  if (!outcome?.report) throw new TypeError("This result has no report. Only a finished call that has figures does.");
  const { rows, warnings } = /** @type {import("../../pkg/engine.js").Usage} */ (result);
  // Those from reading a file quote its cells, so the report has its own words for them.
  const ofReading = warnings.filter(({ values }) => "cell" in values || "line" in values);
  const ofRows = warnings.filter(({ code }) => code === "missing-values");
  const cautions = warnings.filter((warning) => !ofReading.includes(warning) && !ofRows.includes(warning));
  const origin = { source: counted(rows, "row"), warnings: ofReading, leftOut: ofRows.map(({ message }) => message) };
  return reportDocument(reportContents({ ...outcome, report: outcome.report, cautions }, origin), pictureOf);
}
