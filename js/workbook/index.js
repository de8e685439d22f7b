/** Chooses a sheet of an xlsx workbook, and reads its cells. */
import { refusal, warning } from "../wording.js";
import { Archive } from "./archive.js";
import { readCells, readFormats, readStrings } from "./cells.js";

/** @typedef {{ name: string, path: string, isHidden: boolean }} Sheet */

/** Faults in a workbook's XML, whose details a user cannot act on. */
const DAMAGE = ["missing-part", "invalid-address", "missing-shared-string"];

/** @param {Archive} archive */
function open(archive) {
  const ofPackage = archive.has("_rels/.rels") ? archive.relations("") : [];
  const path = ofPackage.find(({ type }) => type === "officeDocument")?.path ?? "xl/workbook.xml";
  const relations = archive.relations(path);
  const elements = archive.elements(path, ["sheet", "workbookPr", "calcPr"]);
  const isSet = (/** @type {string} */ name) =>
    elements.some(({ attributes }) => /^(1|true)$/.test(attributes[name] ?? ""));
  // A chart sheet has no cells.
  const sheets = elements.flatMap(({ attributes: { id, name = "", state = "visible" } }) => {
    const part = relations.find((relation) => relation.id === id && relation.type === "worksheet");
    return part ? [{ name, path: part.path, isHidden: state !== "visible" }] : [];
  });
  const [strings, styles] = ["sharedStrings", "styles"].map((type) => relations.find((part) => part.type === type));
  /** @type {import("./cells.js").Shared} */
  const shared = {
    strings: strings && archive.has(strings.path) ? readStrings(archive, strings.path) : [],
    formats: styles && archive.has(styles.path) ? readFormats(archive, styles.path) : [],
    system: isSet("date1904") ? 1904 : 1900,
    awaitsCalculation: isSet("fullCalcOnLoad") || isSet("forceFullCalc"),
  };
  return { sheets, read: (/** @type {Sheet} */ sheet) => readCells(archive, sheet, shared) };
}

/**
 * Reads each sheet, keeping only the longest. `names` lists those with content, longest first.
 * @param {Sheet[]} sheets
 * @param {(sheet: Sheet) => ReturnType<typeof readCells>} read
 */
function longestOf(sheets, read) {
  let longest;
  const lengths = [];
  try {
    for (const sheet of sheets) {
      const next = read(sheet);
      const rows = next.cells.rows();
      const isLongest = rows > (longest?.cells.rows() ?? 0);
      (isLongest ? longest : next)?.cells.free();
      if (isLongest) longest = next;
      if (rows > 0) lengths.push({ name: sheet.name, rows });
    }
  } catch (error) {
    longest?.cells.free();
    throw error;
  }
  return longest && { ...longest, names: lengths.sort((a, b) => b.rows - a.rows).map(({ name }) => name) };
}

/**
 * @param {Uint8Array} bytes
 * @param {string} [wanted]
 * @returns {{ cells: import("../../pkg/engine.js").RawSheet, sheets: string[], warnings: import("../../pkg/engine.js").Warning[] }}
 */
function chooseSheet(bytes, wanted) {
  const { sheets, read } = open(new Archive(bytes));
  const candidates = sheets.filter(({ name, isHidden }) => (wanted === undefined ? !isHidden : name === wanted));
  const preferred = longestOf(candidates, read);
  const chosen = preferred ?? longestOf(sheets, read);
  if (!chosen) throw refusal("empty-workbook");
  const { cells, names, unsaved } = chosen;
  if (!preferred && wanted !== undefined) {
    cells.free();
    throw refusal("unknown-sheet", "sheet", { value: wanted, sheets: names });
  }
  const warnings = [];
  if (names.length > 1) warnings.push(warning("several-sheets", "sheet", { sheets: names }));
  if (unsaved) warnings.push(warning("unsaved-formula", "", { line: unsaved }));
  return { cells, sheets: sheets.map(({ name }) => name), warnings };
}

/**
 * @param {Uint8Array} bytes
 * @param {string} [wanted] a sheet's name; the longest visible sheet unless given
 */
export function readWorkbook(bytes, wanted) {
  try {
    return chooseSheet(bytes, wanted);
  } catch (error) {
    const { code, reason } = Object(error);
    const isRefusal = ["limit", "unreadable", "invalid-request"].includes(code) && !DAMAGE.includes(reason);
    if (isRefusal || error instanceof WebAssembly.RuntimeError) throw error;
    throw Object.assign(refusal("damaged-workbook"), { cause: error });
  }
}
