import { csv } from "../export/csv.js";
import { download } from "../export/download.js";
import { pngOf, svgOf } from "../export/picture.js";

/**
 * Downloads a figure as the settings in force draw it. What was on screen at the click may be older.
 * @param {import("./run.js").LessonRun} run
 * @param {ParentNode} root
 * @param {{ name: string, index: number, extension: string }} wanted `name` is the lesson's
 */
export async function saveFigure(run, root, { name, index, extension }) {
  const figure = (await run.settled())?.figures[index];
  if (!figure) throw new Error("These settings have no such figure, so there is nothing to download.");
  const chart = /** @type {SVGSVGElement} */ (root.querySelectorAll("figure")[index].querySelector("svg.chart"));
  const file = `${name}-${index + 1}.${extension}`;
  if (extension === "csv") download(file, csv(await (figure.data ?? figure.working)()));
  else download(file, extension === "png" ? await pngOf(chart) : svgOf(chart));
}
