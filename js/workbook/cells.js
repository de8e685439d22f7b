/** Hands a worksheet's cells to the engine, each with the type that it is stored as. */
import { RawSheet } from "../../pkg/engine.js";
import { refusal } from "../wording.js";
import { builtInFormat, customFormat, daysOf, isoValue } from "./dates.js";

/** @import { Archive, Attributes } from "./archive.js" */
/** @import { Format } from "./dates.js" */
/**
 * @typedef {object} Shared What all sheets refer to.
 * @property {string[]} strings
 * @property {Format[]} formats
 * @property {1900 | 1904} system
 * @property {boolean} awaitsCalculation whether its writer asked the next spreadsheet to compute every formula
 *
 * @typedef {{ name: string, path: string }} SheetPart
 */

/** Joins the runs of a string or value, but not a formula, nor the phonetic guide that Japanese Excel adds. */
class Content {
  #text = "";
  #isInside = false;
  #isPhonetic = false;

  /** @type {(name: string, isOpen: boolean) => void} */
  tag(name, isOpen) {
    if (name === "v" || name === "t") this.#isInside = isOpen && !this.#isPhonetic;
    else if (name === "rPh") this.#isPhonetic = isOpen;
  }

  add = (/** @type {string} */ text) => {
    if (this.#isInside) this.#text += text;
  };

  take() {
    const text = this.#text;
    this.#text = "";
    return text;
  }
}

/** @param {string} text in which `_x000D_` stands for a character that XML cannot hold */
const cleaned = (text) =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16))).normalize();

/** @type {(archive: Archive, path: string) => string[]} */
export function readStrings(archive, path) {
  /** @type {string[]} */
  const strings = [];
  const content = new Content();
  archive.parse(path, {
    open: (name) => content.tag(name, true),
    text: content.add,
    close: (name) => (name === "si" ? strings.push(cleaned(content.take())) : content.tag(name, false)),
  });
  return strings;
}

/** @type {(archive: Archive, path: string) => Format[]} the format of each cell style */
export function readFormats(archive, path) {
  /** @type {Map<string | undefined, Format>} */
  const custom = new Map();
  /** @type {string[]} */
  const ids = [];
  // Named styles and conditional formats have elements of the same names.
  let list = "";
  for (const { name, attributes } of archive.elements(path, [
    "numFmts",
    "cellStyleXfs",
    "cellXfs",
    "dxfs",
    "numFmt",
    "xf",
  ])) {
    if (name !== "numFmt" && name !== "xf") list = name;
    else if (list === "numFmts") custom.set(attributes.numFmtId, customFormat(attributes.formatCode ?? ""));
    else if (list === "cellXfs") ids.push(attributes.numFmtId ?? "0");
  }
  return ids.map((id) => custom.get(id) ?? builtInFormat(Number(id)));
}

/** @param {string} address such as B7, which is line 7 and column 1 */
function positionOf(address) {
  const [, letters, digits] = /^\$?([A-Z]{1,3})\$?(\d{1,9})$/.exec(address) ?? [];
  if (!letters) throw refusal("invalid-address", "", { address });
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = column * 26 + letters.charCodeAt(at) - 64;
  return { line: Number(digits), column: column - 1 };
}

/**
 * @param {RawSheet} cells
 * @param {{ line: number, column: number }} at
 * @param {Attributes} cell
 * @param {string} text
 * @param {Shared} shared
 */
function addCell(cells, { line, column }, { t: type = "n", s: style = "0" }, text, { strings, formats, system }) {
  const format = formats[Number(style)] ?? "number";
  if (type === "s") {
    const string = strings[Number(text)];
    if (string === undefined) throw refusal("missing-shared-string", "", { value: text });
    return cells.addText(line, column, string);
  }
  if (type === "b") return cells.addText(line, column, String(text === "1" || text === "true"));
  if (type === "e") return cells.addText(line, column, "#N/A");
  if (type === "n" && Number.isFinite(Number(text))) {
    const days = daysOf(Number(text), format, system);
    return days === undefined ? cells.addNumber(line, column, Number(text)) : cells.addDate(line, column, days);
  }
  if (type === "d") {
    const { value, isDate } = isoValue(text, format);
    if (Number.isFinite(value))
      return isDate ? cells.addDate(line, column, value) : cells.addNumber(line, column, value);
  }
  cells.addText(line, column, cleaned(text));
}

/**
 * The caller frees the cells. `unsaved` is the line of the first formula that was saved without being computed.
 * @type {(archive: Archive, sheet: SheetPart, shared: Shared) => { cells: RawSheet, unsaved?: number }}
 */
export function readCells(archive, sheet, shared) {
  const first = readOnce(archive, sheet, shared, new Set());
  // A program that cannot compute formulas stores 0 for each, which only the whole column shows.
  const zeros = [...first.formulaColumns].filter(([, isZero]) => isZero).map(([column]) => column);
  if (!shared.awaitsCalculation || zeros.length === 0) return first;
  first.cells.free();
  return readOnce(archive, sheet, shared, new Set(zeros));
}

/**
 * @param {Archive} archive
 * @param {SheetPart} sheet
 * @param {Shared} shared
 * @param {Set<number>} uncomputed the columns whose formulas count as having no value
 */
function readOnce(archive, { name, path }, shared, uncomputed) {
  /** @type {Map<number, boolean>} whether all of a column's formulas hold 0 */
  const formulaColumns = new Map();
  const cells = new RawSheet(name);
  const content = new Content();
  // A row or cell without an address follows the one before.
  let at = { line: 0, column: -1 };
  /** @type {Attributes} */
  let cell = {};
  let hasFormula = false;
  /** @type {number | undefined} */
  let unsaved;
  /** @type {import("./archive.js").Listener} */
  const listener = {
    open(name, attributes) {
      if (name === "c") {
        cell = attributes();
        at = cell.r ? positionOf(cell.r) : { line: at.line, column: at.column + 1 };
        hasFormula = false;
        content.take();
      } else if (name === "row") {
        at = { line: Number(attributes().r ?? at.line + 1), column: -1 };
      } else if (name === "f") {
        hasFormula = true;
      } else if (name === "mergeCell") {
        const [first, last = first] = String(attributes().ref).split(":").map(positionOf);
        cells.merge(first.line, first.column, last.line, last.column);
      } else {
        content.tag(name, true);
      }
    },
    text: content.add,
    close(name) {
      if (name !== "c") return content.tag(name, false);
      const text = content.take().trim();
      if (hasFormula && text)
        formulaColumns.set(at.column, Number(text) === 0 && (formulaColumns.get(at.column) ?? true));
      if (hasFormula && uncomputed.has(at.column)) unsaved ??= at.line;
      else if (text) addCell(cells, at, cell, text, shared);
      else if (hasFormula && cell.t !== "str") unsaved ??= at.line;
    },
  };
  try {
    archive.parse(path, listener);
  } catch (error) {
    cells.free();
    throw error;
  }
  return { cells, unsaved, formulaColumns };
}
