import { dsvFormat } from "d3-dsv";

/** A signed amount, or a sign alone. A spreadsheet can run neither. */
const NUMERAL = /^([+-] ?[$€£¥]?[.,]?\d[\d.,' ]*(e[+-]?\d+)?[%$€£¥]?|-+|\++)$/i;

/** @param {unknown} cell */
export function asCell(cell) {
  // A spreadsheet would run text that starts like a formula; the apostrophe marks it as text.
  return typeof cell === "string" && /^\s*[=+\-@]|^[\t\r]/.test(cell) && !NUMERAL.test(cell)
    ? `'${cell}`
    : String(cell ?? "");
}

/**
 * The byte-order mark tells Excel that this is UTF-8.
 * @param {import("../lessons/lesson.js").Working} table
 */
export const csv = ({ head, rows }, delimiter = ",") =>
  `\uFEFF${dsvFormat(delimiter).formatRows([head, ...rows].map((row) => row.map(asCell)))}\n`;
