/** Brings a file's text, or a workbook's cells, to the engine's reader. */
import { RawTable, checkBytes } from "../pkg/engine.js";
import { toEngine } from "./arguments.js";
import { requireStarted } from "./boundary.js";
import { decode } from "./decode.js";
import { tableOfModel } from "./model.js";
import { isZip } from "./signatures.js";
import { Table } from "./table.js";
import { unpack } from "./unpack.js";
import { given, refusal } from "./wording.js";
import { readWorkbook } from "./workbook/index.js";

/** @typedef {import("../pkg/engine.js").ReadOptions & { encoding?: string, sheet?: string }} FileOptions */

/**
 * Reads CSV, TSV, whitespace-aligned text or an xlsx workbook, also from a gzip file or a zip.
 * @param {Uint8Array | ArrayBuffer | string} input
 * @param {FileOptions & { like?: Table | import("./model.js").FittedModel }} [corrections]
 */
export async function readTable(input, corrections) {
  requireStarted();
  const file = input instanceof ArrayBuffer ? new Uint8Array(input) : input;
  if (typeof file !== "string" && !(file instanceof Uint8Array)) {
    throw refusal("not-text-or-bytes", "input");
  }
  checkBytes(file.length);
  const { like, options } = withoutLike(corrections);
  const earlier = tableBehind(like);
  try {
    return await read(file, JSON.parse(toEngine(options)) ?? {}, earlier);
  } finally {
    earlier.free();
  }
}

/** @param {Parameters<typeof readTable>[1]} corrections All the others are plain data. */
function withoutLike(corrections) {
  if (!corrections || !Object.hasOwn(corrections, "like")) return { like: undefined, options: corrections };
  const { like, ...options } = corrections;
  return { like, options };
}

/** @param {unknown} like The caller frees the result, which has no columns if there is nothing to read like. */
function tableBehind(like) {
  if (like == null) return new RawTable();
  if (like instanceof Table) return Table.raw(like).copy();
  const table = tableOfModel(like);
  if (!table) throw refusal("not-a-table-or-model", "like", given(like));
  return table;
}

/** @type {(file: Uint8Array | string, options: FileOptions, like: RawTable) => Promise<Table>} */
async function read(file, { encoding, sheet, ...others }, like) {
  const options = toEngine(others);
  if (typeof file === "string") return new Table(RawTable.read(file.normalize(), options, like));
  const { content } = await unpack({ name: "", content: file }, (size) => checkBytes(size, "Unpacked, the file"));
  if (isZip(content)) {
    const { cells, sheets, warnings } = readWorkbook(content, sheet);
    return new Table(RawTable.fromSheet(cells, options, like, sheets), warnings);
  }
  const decoded = decode(content, encoding, like.encoding());
  return new Table(RawTable.read(decoded.text.normalize(), options, like, decoded.encoding), decoded.warnings);
}
