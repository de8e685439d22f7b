/** Takes a table out of a gzip file or a zip, and refuses by name what is neither text nor an xlsx workbook. */
import { unzipSync } from "fflate";
import { hasPassword, isGzip, isZip, otherFormatOf } from "./signatures.js";
import { refusal } from "./wording.js";

/**
 * Documents that are zips, each with a part that gives it away.
 * @type {[string, RegExp][]}
 */
const DOCUMENTS = [
  ["an OpenDocument file, such as a spreadsheet (ods)", /^META-INF\/manifest\.xml$/],
  ["an Excel binary workbook (xlsb)", /^xl\/workbook\.bin$/],
  ["a Word document", /^word\/document\.xml$/],
  ["a PowerPoint presentation", /^ppt\/presentation\.xml$/],
  ["an Apple Numbers or Pages document", /^Index\/.*\.iwa$/],
];
const WORKBOOK_PART = /^\/?(_rels[/\\]\.rels|xl[/\\]workbook\.xml)$/i;
/** What macOS adds to every zip, and folders. */
const CLUTTER = /(^|\/)(__MACOSX\/|\.[^/]*$)|\/$/;
/** A note that comes with a table. */
const COMPANION = /(^|\/)(read_?me|licen[cs]e|codebook|notes?|citation)\b[^/]*$|\.(md|pdf|names|html?|docx?|rtf)$/i;
/** An archive can hold itself. */
const DEEPEST = 3;

/** @typedef {(bytes: number) => void} SizeCheck throws if there are too many */

/** @type {(bytes: Uint8Array, checkSize: SizeCheck) => Promise<Uint8Array>} */
async function gunzip(bytes, checkSize) {
  const packed = new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)]).stream();
  const reader = packed.pipeThrough(new DecompressionStream("gzip")).getReader();
  const next = () =>
    reader.read().catch((cause) => Promise.reject(Object.assign(refusal("damaged-archive"), { cause })));
  const pieces = [];
  let size = 0;
  for (let piece = await next(); !piece.done; piece = await next()) {
    size += piece.value.length;
    checkSize(size);
    pieces.push(piece.value);
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

/** @type {(bytes: Uint8Array, filter: import("fflate").UnzipFileFilter) => Uint8Array[]} */
function unzip(bytes, filter) {
  try {
    return Object.values(unzipSync(bytes, { filter }));
  } catch (cause) {
    throw Object.assign(refusal("damaged-archive"), { cause });
  }
}

/** @type {(bytes: Uint8Array, checkSize: SizeCheck) => { name: string, content: Uint8Array } | undefined} None of a workbook. */
function onlyFileIn(bytes, checkSize) {
  /** @type {import("fflate").UnzipFileInfo[]} */
  const entries = [];
  unzip(bytes, (entry) => {
    entries.push(entry);
    return false;
  });
  const [format] = DOCUMENTS.find(([, part]) => entries.some(({ name }) => part.test(name))) ?? [];
  if (format) throw refusal("other-file-format", "", { format });
  if (entries.some(({ name }) => WORKBOOK_PART.test(name))) return undefined;

  const files = entries.filter(({ name }) => !CLUTTER.test(name));
  const tables = files.length > 1 ? files.filter(({ name }) => !COMPANION.test(name)) : files;
  if (tables.length !== 1) throw refusal("not-one-table", "", { files: files.slice(0, 5).map(({ name }) => name) });
  const [{ name, originalSize }] = tables;
  checkSize(originalSize);
  const [content] = unzip(bytes, (entry) => entry.name === name);
  return { name: name.slice(name.lastIndexOf("/") + 1), content };
}

/**
 * The text or workbook that a file is or holds, under its own name.
 * @param {{ name: string, content: Uint8Array }} file
 * @param {SizeCheck} checkSize
 */
export async function unpack(file, checkSize) {
  for (let depth = 0; depth < DEEPEST; depth++) {
    const { name, content } = file;
    if (hasPassword(content)) throw refusal("has-password");
    const format = otherFormatOf(content);
    if (format) throw refusal("other-file-format", "", { format });
    const inner = isGzip(content)
      ? { name: name.replace(/\.gz$/i, ""), content: await gunzip(content, checkSize) }
      : isZip(content) && onlyFileIn(content, checkSize);
    if (!inner) return file;
    file = inner;
  }
  throw refusal("other-file-format", "", { format: "archives within archives" });
}
