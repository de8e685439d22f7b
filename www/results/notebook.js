/** An outcome as HTML that outlasts a notebook's sanitizer: no script, no stylesheet, and each figure an image. */
import { escaped } from "../export/escape.js";
import { pictureOf } from "./picture.js";

/** @import { Figure } from "../lessons/lesson.js" */
/** @import { Outcome } from "../workbench/outcome.js" */

/** In pixels: two fit across most notebooks. */
const FIGURE_WIDTH = 380;
const QUIET = "font-size:0.87em;opacity:0.75";

/** @type {(tag: string, style: string, inside: string) => string} */
const box = (tag, style, inside) => (inside ? `<${tag} style="${style}">${inside}</${tag}>` : "");

/** @type {(style: string, text: unknown) => string} */
const line = (style, text) => box("div", style, escaped(String(text ?? "")));

/** @type {(svg: string) => string} Only what would end the attribute, or change the address, is escaped. */
const addressOf = (svg) =>
  `data:image/svg+xml;charset=utf-8,${svg.replace(/[%#'&]|[^ -~]/gu, (mark) => (mark === "'" ? "%27" : encodeURIComponent(mark)))}`;

/** @param {Figure} figure */
function figureOf(figure) {
  const width = FIGURE_WIDTH * (figure.span === 12 ? 1.25 : 1);
  const image = `<img src='${addressOf(pictureOf(figure, width))}' alt="${escaped(figure.title)}" style="display:block;max-width:100%;margin:4px 0">`;
  return box(
    "div",
    `display:inline-block;vertical-align:top;width:${width + 16}px;max-width:100%;margin:14px 14px 0 0`,
    line("font-weight:600", figure.title) + image + line(QUIET, figure.note),
  );
}

/** @param {NonNullable<Outcome["table"]>} table */
function tableOf({ head, rows, note }) {
  // There are no p-values unless a value was given to test against.
  const filled = [...head.keys()].filter((column) => rows.some((cells) => String(cells[column] ?? "")));
  /** @type {(tag: string) => (cells: unknown[]) => string} */
  const row = (tag) => (cells) =>
    `<tr>${filled.map((column) => `<${tag}>${escaped(String(cells[column] ?? ""))}</${tag}>`).join("")}</tr>`;
  const table = `<table style="margin:10px 0 4px"><thead>${row("th")(head)}</thead><tbody>${rows.map(row("td")).join("")}</tbody></table>`;
  return box("div", "max-height:360px;overflow:auto", table) + line(QUIET, note);
}

/** @type {(title: string, notices: { message: string }[] | undefined) => string} */
const noticesOf = (title, notices = []) =>
  notices.map(({ message }) => `<div style="margin-top:6px"><b>${title}</b> ${escaped(message)}</div>`).join("");

/** @param {Outcome} outcome */
export function notebookHtml({ lead, detail, stats, table, figures, questions, decisions, cautions }) {
  /** @param {Outcome["stats"][number]} stat */
  const statOf = ({ label, value, detail }) =>
    box(
      "div",
      "display:inline-block;vertical-align:top;margin:10px 28px 0 0",
      line(QUIET, label) + box("div", "", `<b style="font-size:1.3em">${escaped(value)}</b> ${escaped(detail ?? "")}`),
    );
  const words = [
    line("font-size:1.2em;font-weight:600;line-height:1.3", lead),
    line("margin-top:6px", detail),
    stats.map(statOf).join(""),
    noticesOf("Still open.", questions),
    noticesOf("Take care.", cautions),
    noticesOf("Decided.", decisions),
    table ? tableOf(table) : "",
  ];
  // The classes keep MathJax from a column name's dollar signs.
  return `<div class="tex2jax_ignore mathjax_ignore" style="line-height:1.45">${box("div", "max-width:820px", words.join(""))}<div>${figures.map(figureOf).join("")}</div></div>`;
}
