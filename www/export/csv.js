import { csvFormatRows } from "d3-dsv";

/** @param {unknown} cell */
function inert(cell) {
  // A spreadsheet would run text that starts like a formula; the apostrophe marks it as text.
  return typeof cell === "string" && /^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : String(cell ?? "");
}

/**
 * The byte-order mark tells Excel that this is UTF-8.
 * @param {import("../lessons/lesson.js").Working} table
 */
export const csv = ({ head, rows }) => `\uFEFF${csvFormatRows([head, ...rows].map((row) => row.map(inert)))}\n`;
