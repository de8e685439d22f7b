/** Turns a file's bytes into the text that the engine reads. */
import { analyse } from "chardet";
import { RawTable, checkBytes } from "../pkg/engine.js";
import { refusal, requireStarted, toEngine } from "./boundary.js";
import { Table } from "./table.js";
import { sheetText } from "./workbook.js";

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
    return new Table(RawTable.read(text, toEngine({ ...options, delimiter: "\t" })), warnings);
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
    const decoder = new TextDecoder(name, { fatal: true });
    // Without `stream`, Node 20 reads windows-1252 as Latin-1.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    throw refusal(
      "unreadable",
      `The file is not valid ${name} text, or is cut short; save it as UTF-8 CSV or as xlsx.`,
    );
  }
}
