/** Turns a file's bytes into the text that the engine reads. */
import { analyse } from "chardet";
import readWorkbook from "read-excel-file/universal";
import { RawTable, checkBytes } from "../pkg/engine.js";
import { refusal, requireStarted, toEngine } from "./boundary.js";
import { Table } from "./table.js";

/** @typedef {import("../pkg/engine.js").ReadOptions & { encoding?: string, sheet?: string }} FileOptions */

/**
 * Reads CSV, TSV, whitespace-aligned text or an xlsx workbook.
 * @param {Uint8Array | ArrayBuffer | string} input
 * @param {FileOptions} [options]
 */
export async function readTable(input, { encoding, sheet, ...options } = {}) {
  requireStarted();
  const file = input instanceof ArrayBuffer ? new Uint8Array(input) : input;
  if (typeof file !== "string" && !(file instanceof Uint8Array)) {
    throw refusal("invalid-request", "The input is neither text nor bytes; pass a string or a Uint8Array.");
  }
  checkBytes(file.length);
  if (typeof file !== "string" && String.fromCharCode(...file.subarray(0, 4)) === "PK\x03\x04") {
    const { text, warnings } = await sheetText(file, sheet);
    return new Table(RawTable.read(text, toEngine({ delimiter: "\t", ...options })), warnings);
  }
  const text = typeof file === "string" ? file : decode(file, encoding);
  return new Table(RawTable.read(text.normalize(), toEngine(options)));
}

/**
 * @param {Uint8Array} bytes
 * @param {string} [encoding]
 */
function decode(bytes, encoding) {
  // Detection is slow, and learns nothing before the first byte beyond ASCII.
  const start = Math.max(
    0,
    bytes.findIndex((byte) => byte > 127),
  );
  // Tables hold too little prose to tell the legacy code pages apart.
  const unicode = analyse(bytes.subarray(start, start + 4096)).find(({ name }) => /^UTF-(8|16)/.test(name));
  const name = encoding ?? unicode?.name ?? "windows-1252";
  try {
    // Without `stream`, Node 20 reads windows-1252 as Latin-1.
    return new TextDecoder(name, { fatal: true }).decode(bytes, { stream: true });
  } catch {
    throw refusal("unreadable", `The file is not valid ${name} text; save it as UTF-8 CSV or as xlsx.`);
  }
}

/** @param {unknown} cell */
function cellText(cell) {
  if (cell instanceof Date) return cell.toJSON() ?? "";
  // A stored number must not be open to a second reading, as 1.200 would be.
  if (typeof cell === "number") return /\.\d{3}$/.test(String(cell)) ? `${cell}0` : String(cell);
  return `"${String(cell ?? "").replaceAll('"', '""')}"`;
}

/**
 * @param {Uint8Array} bytes
 * @param {string} [wanted] a sheet's name; the longest sheet unless given
 */
async function sheetText(bytes, wanted) {
  const sheets = await readWorkbook(new Uint8Array(bytes).buffer).catch(() => {
    throw refusal("unreadable", "The file is an archive but not a readable xlsx workbook; save it as xlsx or CSV.");
  });
  const filled = sheets.filter(({ data }) => data.length > 0).sort((a, b) => b.data.length - a.data.length);
  const names = filled.map(({ sheet }) => `"${sheet}"`).join(", ");
  const chosen = filled.find(({ sheet }) => wanted === undefined || sheet === wanted);
  if (!chosen && filled.length > 0) throw refusal("invalid-request", `sheet is "${wanted}"; use one of ${names}.`);
  const message = `The workbook has the sheets ${names}. The longest was read; name a sheet to read another.`;
  return {
    text: (chosen?.data ?? [])
      .map((row) => row.map(cellText).join("\t"))
      .join("\n")
      .normalize(),
    warnings: filled.length > 1 && wanted === undefined ? [{ code: "several-sheets", message }] : [],
  };
}
