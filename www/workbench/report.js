/** The report: one printable HTML file, with no script and none of the table's rows. */
import { render } from "lit";
import { version } from "../../package.json";
import { download } from "../export/download.js";
import { escaped } from "../export/escape.js";
import { svgOf } from "../export/picture.js";
import { counted } from "../text/format.js";
import styles from "./report.css";
import { leftOutNotices } from "./rows.js";

/** @import { ViewHost, Figure } from "../lessons/lesson.js" */
/** @import { Outcome } from "./outcome.js" */

/** In pixels: two fit across a page. */
const FIGURE_WIDTH = 380;
/** By code, the decisions that leave something out. */
const OMISSIONS = [
  "id-like",
  "copies-target",
  "mostly-missing",
  "many-levels",
  "unticked",
  "kept-quick",
  "model-left-out",
];
/** By code. The reader's own messages quote cells and lines, which a report must not. */
const OF_READING = new Map([
  ["skipped-lines", "Lines that are not data, such as titles, notes or totals, were skipped"],
  ["mixed-column", "Text stood among the numbers"],
  ["ambiguous-number", "Numbers could be read in more than one way"],
  ["ambiguous-date", "Dates could be read in more than one way"],
  ["similar-levels", "Categories with nearly the same spelling were kept apart"],
]);

/** @param {import("../../pkg/engine.js").Warning} warning */
const withoutCells = ({ code, column }) =>
  `${OF_READING.get(code) ?? `Reading the file gave the warning “${code.replaceAll("-", " ")}”`}${column ? ` in "${column}"` : ""}.`;

/** @type {(tag: string, text: unknown) => string} */
const element = (tag, text) => (text === undefined ? "" : `<${tag}>${escaped(String(text))}</${tag}>`);

/** @type {(items: string[]) => string} */
const list = (items) => `<ul>${items.map((item) => element("li", item)).join("\n")}</ul>`;

/** @param {NonNullable<Outcome["table"]>} table */
function tableOf({ title, head, rows, note }) {
  /** @type {(tag: string, cells: unknown[]) => string} */
  const line = (tag, cells) => `<tr>${cells.map((cell) => element(tag, cell)).join("")}</tr>`;
  const body = rows.map((row) => line("td", row)).join("\n");
  return `${element("h2", title)}<table><thead>${line("th", head)}</thead><tbody>${body}</tbody></table>${element("p", note)}`;
}

/**
 * Draws the figures afresh, at one size and in the light theme, whatever the screen shows.
 * @param {Figure[]} figures
 * @param {Node} root the element's, whose styles the charts need
 */
function picturesOf(figures, root) {
  const stage = Object.assign(document.createElement("div"), { className: "root light" });
  root.appendChild(stage);
  try {
    return figures.map(({ title, chart, note, span, height = 300 }) => {
      const isWide = span === 12;
      render(chart({ width: FIGURE_WIDTH * (isWide ? 2 : 1), height, label: title }), stage);
      const picture = svgOf(/** @type {SVGSVGElement} */ (stage.querySelector("svg")));
      return `<figure${isWide ? ' class="wide"' : ""}>${picture}${element("figcaption", note)}</figure>`;
    });
  } finally {
    stage.remove();
  }
}

/** @type {(run: ViewHost, root: Node) => Promise<void>} */
export async function saveReport(run, root) {
  const view = await run.settled();
  const { outcome } = view ?? {};
  if (!outcome?.report || !outcome.loaded || view?.error)
    throw new Error("These settings have no result, so there is no report.");
  const {
    lead,
    detail,
    stats,
    table,
    figures,
    questions = [],
    decisions = [],
    cautions = [],
    asides = [],
    rows,
    report,
    loaded,
  } = outcome;
  const messages = (/** @type {{ message: string }[]} */ notices) => notices.map(({ message }) => message);
  const omissions = decisions.filter(({ code }) => OMISSIONS.includes(code));
  const chosen = decisions.filter((own) => !omissions.includes(own));
  const ofReading = (/** @type {boolean} */ areLines) =>
    loaded.table.warnings.filter(({ code }) => (code === "skipped-lines") === areLines).map(withoutCells);
  const leftOut = [...ofReading(true), ...messages([...leftOutNotices(rows), ...omissions])];
  const shown = figures.filter(({ showsRows }) => !showsRows);
  const source = `${loaded.file.name}, ${counted(loaded.table.rows, "row")} and ${counted(loaded.table.columns.length, "column")}`;
  const parts = [
    element("h1", report.question),
    `<div class="source">${element("p", source)}</div>`,
    `<div class="lead">${element("p", lead)}</div>${element("p", detail)}`,
    `<dl>${stats.map(({ label, value, detail }) => `<div>${element("dt", label)}${element("dd", `${value} ${detail ?? ""}`)}</div>`).join("")}</dl>`,
    questions.length > 0 ? `<h2>Still open</h2>${list(messages(questions))}` : "",
    table ? tableOf(table) : "",
    `<h2>What was decided, and why</h2>${chosen.length > 0 ? list(messages(chosen)) : "<p>The table called for no special treatment.</p>"}`,
    `<h2>What was left out, and why</h2>${leftOut.length > 0 ? list(leftOut) : "<p>Nothing was left out.</p>"}`,
    `<h2>Methods</h2>${element("p", `${report.methods} The analysis was made in Resample Lab ${version}, with seed ${report.seed}.`)}`,
    `<h2>Figures</h2><div class="figures">${picturesOf(shown, root).join("\n")}</div>`,
    shown.length < figures.length ? "<p>Figures that show single rows are not included.</p>" : "",
    "<h2>Caveats</h2>",
    list([...messages([...cautions, ...asides]), ...ofReading(false), ...report.limits]),
    element("footer", `Seed ${report.seed} · Resample Lab version ${version}`),
  ];
  download(
    "report.html",
    `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
${element("title", report.question)}<style>${styles}</style>
<main>${parts.join("\n")}</main></html>\n`,
  );
}
