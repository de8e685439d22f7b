/** Saves the report of what the page shows. */
import { render } from "lit";
import { download } from "../../export/download.js";
import { svgOf } from "../../export/picture.js";
import { leftOutNotices } from "../rows.js";
import { originOf, reportContents } from "./contents.js";
import { reportDocument } from "./document.js";

/**
 * @param {import("../../lessons/lesson.js").ViewHost} run
 * @param {Node} root the element's, whose styles the charts need
 */
export async function saveReport(run, root) {
  const view = await run.settled();
  const { outcome } = view ?? {};
  if (!outcome?.report || !outcome.loaded || view?.error)
    throw new Error("These settings have no result, so there is no report.");
  const origin = originOf(outcome.loaded, leftOutNotices(outcome.rows));
  const contents = reportContents({ ...outcome, report: outcome.report }, origin);
  // The figures are drawn afresh, at one size and in the light theme, whatever the screen shows.
  const stage = root.appendChild(Object.assign(document.createElement("div"), { className: "root light" }));
  try {
    const page = reportDocument(contents, ({ title, chart, height = 300 }, width) => {
      render(chart({ width, height, label: title }), stage);
      return svgOf(/** @type {SVGSVGElement} */ (stage.querySelector("svg")));
    });
    download("report.html", page);
  } finally {
    stage.remove();
  }
}
