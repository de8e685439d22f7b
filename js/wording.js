/** The sentence of every error and warning that the package makes itself, by its reason. The engine words its own. */

/** @import { ErrorCode, Warning } from "../pkg/engine.js" */
/** @import { EngineError } from "./boundary.js" */

/**
 * The facts that a sentence may show. All are plain data, so that they can be logged or posted from a worker.
 * @typedef {object} Values
 * @property {string | number | boolean | null} [value] what the caller passed
 * @property {string} [found] in place of `value`, a description of what is not plain data
 * @property {string} [address]
 * @property {string} [call]
 * @property {string[]} [classes]
 * @property {string} [column]
 * @property {string} [encoding]
 * @property {string[]} [files]
 * @property {string} [format]
 * @property {number} [limit]
 * @property {number} [line]
 * @property {string} [part]
 * @property {number} [row]
 * @property {number} [rows]
 * @property {string[]} [sheets]
 * @property {number} [status]
 * @property {string} [url]
 * @property {string} [word]
 */
/** @typedef {(values: Values, path: string) => string} Sentence */

/** @param {unknown} value */
export const tagOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);

/**
 * A value that is refused, as the facts of an error.
 * @param {unknown} value
 * @returns {Values}
 */
export function given(value) {
  if (typeof value === "string") return { value: value.slice(0, 60) };
  if (value === null || typeof value === "boolean") return { value };
  if (typeof value === "number" && Number.isFinite(value)) return { value };
  if (typeof value === "bigint") return { found: `${value}n` };
  if (typeof value === "function" || typeof value === "symbol") return { found: `a ${typeof value}` };
  if (typeof value !== "object") return { found: String(value) };
  return { found: `${/^[AEIO]/.test(tagOf(value)) ? "an" : "a"} ${tagOf(value)}` };
}

/** @param {Values} values */
const shown = ({ value, found }) => found ?? JSON.stringify(value);

/** @param {string[]} [names] */
const quotedList = (names = []) => names.map((name) => `"${name}"`).join(", ");

/** @param {string} path it starts with a position where the request is itself a list */
const fieldName = (path) => (path === "" ? "The request" : path.replace(/^\[(\d+)\]/, "Item $1"));

/** @type {(remedy: string) => Sentence} */
const useInstead = (remedy) => (values, path) => `${fieldName(path)} is ${shown(values)}; use ${remedy}.`;

/** @type {(remedy: string) => Sentence} */
const returned = (remedy) => (values, path) => `${path} returned ${shown(values)}; return ${remedy}.`;

/** @satisfies {Record<string, [ErrorCode, Sentence]>} */
const ERRORS = {
  // Starting, and what has been freed.
  "engine-not-fetched": ["unreadable", ({ url, status }) => `The engine could not be fetched from ${url}: ${status}.`],
  "not-started": ["invalid-request", () => "The engine has not started; await init() first."],
  "not-a-table": [
    "invalid-request",
    () => "The table is not a Table, or was freed; make one with Table.from() or readTable().",
  ],
  "job-freed": ["invalid-request", () => "The job was freed; make a new one."],
  "model-freed": ["invalid-request", () => "The model was freed; fit it again."],

  // The caller's own functions.
  "statistic-not-a-number": ["invalid-request", returned("a number, or NaN where it is undefined")],
  "fit-not-a-function": ["invalid-request", returned("a function that predicts rows")],
  "predictions-not-a-list": [
    "invalid-request",
    (values, path) =>
      `The function from ${path} returned ${shown(values)} for ${values.rows} row(s); return a list with a prediction for each.`,
  ],
  "prediction-not-a-number": [
    "invalid-request",
    (values, path) => `The function from ${path} predicted ${shown(values)} for a row; predict numbers.`,
  ],
  "prediction-not-a-class": [
    "invalid-request",
    (values, path) =>
      `The function from ${path} predicted ${shown(values)} for a row; predict one of ${quotedList(values.classes)}, or the probability of each.`,
  ],
  "no-direction": [
    "invalid-request",
    (_, path) => `${path} does not say which way is better; give customMetric its higherIsBetter.`,
  ],

  "calls-nested-too-deep": [
    "limit",
    ({ limit }, path) =>
      `${path} calls the engine from within itself more than ${limit} deep; make sure that such calls come to an end.`,
  ],

  // Arguments.
  "nested-too-deep": ["invalid-request", ({ limit }) => `The request is nested more than ${limit} deep; flatten it.`],
  "not-finite": ["invalid-request", useInstead("an ordinary finite number")],
  "not-plain-data": ["invalid-request", useInstead("plain data, such as a column's name or a list")],
  "not-a-count": ["invalid-request", useInstead("a whole number of 0 or more")],
  "not-a-number": ["invalid-request", useInstead("a number")],
  "not-bytes": ["invalid-request", useInstead("a Uint8Array or an ArrayBuffer")],
  "not-run-options": ["invalid-request", useInstead("{ signal, onProgress }")],
  "unknown-run-option": ["invalid-request", useInstead("only signal and onProgress")],
  "not-a-signal": ["invalid-request", useInstead("an AbortSignal")],
  "not-a-function": ["invalid-request", useInstead("a function")],
  "blocking-call": [
    "invalid-request",
    ({ call }) => `${call} blocks until it is done; use run("${call}", …) for a signal or progress.`,
  ],

  // Tables from columns.
  "no-columns": ["invalid-request", () => "The table has no columns; give at least one."],
  "not-table-data": ["invalid-request", useInstead("an array of objects, an object of columns or an Arrow table")],
  "row-not-an-object": [
    "invalid-request",
    (values) => `Row ${values.row} is ${shown(values)}; give each row as an object, with a key for each column.`,
  ],
  "column-not-a-list": ["invalid-request", ({ column }) => `Column "${column}" is not a list; give an array.`],
  "mixed-cells": [
    "invalid-request",
    (values) =>
      `Column "${values.column}" holds ${shown(values)} in row ${values.row}; use numbers only, strings only or dates only, with null for missing.`,
  ],

  // Files.
  "not-text-or-bytes": ["invalid-request", () => "The input is neither text nor bytes; pass a string or a Uint8Array."],
  "unknown-encoding": [
    "unreadable",
    ({ encoding }) => `The encoding "${encoding}" is unknown here; use one such as "utf-8" or "shift_jis".`,
  ],
  "invalid-text": [
    "unreadable",
    ({ encoding }) =>
      `The file is not valid ${encoding} text, or is cut short; set another encoding, or save it as UTF-8 CSV or as xlsx.`,
  ],
  "not-a-table-or-model": ["invalid-request", useInstead("a Table, or a model from fit() or fitPlan()")],
  "other-file-format": [
    "unreadable",
    ({ format }) => `The file is ${format}, which cannot be read here; save or export its table as CSV or xlsx.`,
  ],
  "has-password": ["unreadable", () => "The file is protected by a password; open it, and save a copy without one."],
  "damaged-archive": [
    "unreadable",
    () => "The file is a zip, xlsx or gzip archive, but is cut short or damaged; download or save it again.",
  ],
  "not-one-table": [
    "unreadable",
    ({ files }) => `The zip holds ${quotedList(files) || "nothing"}, not one table; unpack it, and choose the table.`,
  ],
  "empty-workbook": ["unreadable", () => "The workbook is empty; choose one that holds a table."],
  "unknown-sheet": [
    "invalid-request",
    (values) => `sheet is "${values.value}", which is empty or absent; use one of ${quotedList(values.sheets)}.`,
  ],
  "damaged-workbook": [
    "unreadable",
    () => "The file is an xlsx workbook, but a part of it is damaged; open it in a spreadsheet, and save it again.",
  ],

  // A caller meets these only as the `cause` of "damaged-workbook".
  "missing-part": ["unreadable", ({ part }) => `${part} is missing.`],
  "invalid-address": ["unreadable", ({ address }) => `${address} is no address.`],
  "missing-shared-string": ["unreadable", ({ value }) => `There is no shared string ${value}.`],
};

/** @satisfies {Record<string, [Warning["code"], Sentence]>} */
const WARNINGS = {
  "long-bigint": [
    "code-column",
    ({ column, value }) =>
      `Column "${column}" holds ${value}, which has more digits than a number keeps, so it is a category. If these are amounts, pass them as numbers.`,
  ],
  "guessed-encoding": [
    "guessed-encoding",
    ({ encoding, word }) =>
      `The file seems to be ${encoding} text, which gives "${word}". If that is garbled, set the encoding.`,
  ],
  "several-sheets": [
    "several-sheets",
    (values) =>
      `The workbook has the sheets ${quotedList(values.sheets)}. The longest was read; name a sheet to read another.`,
  ],
  "unsaved-formula": [
    "unsaved-formula",
    ({ line }) =>
      `A formula on line ${line} was saved without being computed, so it and any like it were read as missing; open the workbook in a spreadsheet and save it.`,
  ],
};

/**
 * @param {keyof typeof ERRORS} reason
 * @param {string} [path] the field or argument at fault
 * @param {Values} [values]
 * @returns {EngineError}
 */
export function refusal(reason, path = "", values = {}) {
  const [code, sentence] = ERRORS[reason];
  return Object.assign(new Error(sentence(values, path)), { code, reason, path, values });
}

/**
 * @param {keyof typeof WARNINGS} reason
 * @param {string} path the option that would settle it, if any
 * @param {Values} values
 */
export function warning(reason, path, values) {
  /** @type {[Warning["code"], Sentence]} */
  const [code, sentence] = WARNINGS[reason];
  const { column } = values;
  return { code, reason, path, values, message: sentence(values, path), ...(column === undefined ? {} : { column }) };
}
