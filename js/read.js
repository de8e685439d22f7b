/** Brings a file's text, or a workbook's cells, to the engine's reader. */
import { RawTable, checkBytes } from "../pkg/engine.js";
import { toEngine } from "./arguments.js";
import { requireStarted } from "./boundary.js";
import { decode } from "./decode.js";
import { Table } from "./table.js";
import { refusal } from "./wording.js";
import { readWorkbook } from "./workbook/index.js";
import { isArchive } from "./workbook/signature.js";

/** @typedef {import("../pkg/engine.js").ReadOptions & { encoding?: string, sheet?: string }} FileOptions */

/**
 * Reads CSV, TSV, whitespace-aligned text or an xlsx workbook.
 * @param {Uint8Array | ArrayBuffer | string} input
 * @param {FileOptions} [corrections]
 */
export async function readTable(input, corrections) {
  requireStarted();
  const file = input instanceof ArrayBuffer ? new Uint8Array(input) : input;
  if (typeof file !== "string" && !(file instanceof Uint8Array)) {
    throw refusal("not-text-or-bytes", "input");
  }
  checkBytes(file.length);
  /** @type {FileOptions} */
  const { encoding, sheet, ...others } = JSON.parse(toEngine(corrections)) ?? {};
  const options = toEngine(others);
  if (typeof file === "string") return new Table(RawTable.read(file.normalize(), options));
  if (isArchive(file)) {
    const { cells, sheets, warnings } = readWorkbook(file, sheet);
    return new Table(RawTable.fromSheet(cells, options, sheets), warnings);
  }
  const decoded = decode(file, encoding);
  return new Table(RawTable.read(decoded.text.normalize(), options, decoded.encoding), decoded.warnings);
}
