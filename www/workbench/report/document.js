/** The report: one printable HTML file, with no script and none of the table's rows. */
import { version } from "../../../package.json";
import { escaped } from "../../export/escape.js";
import styles from "./document.css";

/** @import { Figure } from "../../lessons/lesson.js" */
/** @import { Outcome } from "../outcome.js" */

/** In pixels: two fit across a page. */
const FIGURE_WIDTH = 380;

/** @type {(tag: string, text: unknown) => string} */
export const element = (tag, text) => (text === undefined ? "" : `<${tag}>${escaped(String(text))}</${tag}>`);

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
 * @param {ReturnType<typeof import("./contents.js").reportContents>} report
 * @param {(figure: Figure, width: number) => string} pictureOf gives SVG that stands alone
 */
export function reportDocument(report, pictureOf) {
  /** @param {Figure} figure */
  const figureOf = (figure) => {
    const isWide = figure.span === 12;
    const picture = pictureOf(figure, FIGURE_WIDTH * (isWide ? 2 : 1));
    return `<figure${isWide ? ' class="wide"' : ""}>${picture}${element("figcaption", figure.note)}</figure>`;
  };
  const { stats, table, open, decided, leftOut, figures, seed } = report;
  /** @type {(title: string, items: string[], otherwise: string) => string} */
  const section = (title, items, otherwise) =>
    element("h2", title) + (items.length > 0 ? list(items) : element("p", otherwise));
  const parts = [
    element("h1", report.question),
    `<div class="source">${element("p", report.source)}</div>`,
    `<div class="lead">${element("p", report.lead)}</div>${element("p", report.detail)}`,
    stats.length > 0 &&
      `<dl>${stats.map(({ label, value, detail }) => `<div>${element("dt", label)}${element("dd", `${value} ${detail ?? ""}`)}</div>`).join("")}</dl>`,
    open.length > 0 && section("Still open", open, ""),
    table && tableOf(table),
    report.hasAnswer && section("What was decided, and why", decided, "The table called for no special treatment."),
    (report.hasAnswer || leftOut.length > 0) && section("What was left out, and why", leftOut, "Nothing was left out."),
    `<h2>Methods</h2>${element("p", `${report.methods} The analysis was made in Resample Lab ${version}, with seed ${seed}.`)}`,
    figures.length > 0 && `<h2>Figures</h2><div class="figures">${figures.map(figureOf).join("\n")}</div>`,
    report.lacksFigures && "<p>Figures that show single rows are not included.</p>",
    report.caveats.length > 0 && section("Caveats", report.caveats, ""),
    element("footer", `Seed ${seed} · Resample Lab version ${version}`),
  ].filter(Boolean);
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
${element("title", report.question)}<style>${styles}</style>
<main>${parts.join("\n")}</main></html>\n`;
}
