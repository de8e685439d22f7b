/** Shows what a file's letters came out as, where that rests on a guess, with the list that changes it. */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { labelsIn } from "../../js/encoding-sample.js";
import { listed } from "../text/format.js";
import { field } from "./field.js";

export const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)",
  "utf-16le": "Unicode (UTF-16)",
  "windows-1252": "Western (Windows)",
  macintosh: "Western (Mac)",
  "windows-1250": "Central European (Windows)",
  "iso-8859-2": "Central European (ISO)",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic (Windows)",
  "koi8-r": "Cyrillic (KOI8-R)",
  ibm866: "Cyrillic (DOS)",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew (Windows)",
  "iso-8859-8": "Hebrew (ISO)",
  "windows-1256": "Arabic",
  "windows-874": "Thai",
  "windows-1258": "Vietnamese",
  shift_jis: "Japanese (Shift JIS)",
  "euc-jp": "Japanese (EUC-JP)",
  gb18030: "Chinese, simplified (GBK)",
  big5: "Chinese, traditional (Big5)",
  "euc-kr": "Korean (EUC-KR)",
};

/**
 * Finding them can mean a pass over the whole file.
 * @type {WeakMap<Uint8Array, { encoding: string, labels: string[] }>}
 */
const known = new WeakMap();

/** @type {(bytes: Uint8Array, encoding: string) => string[]} */
function labelsOf(bytes, encoding) {
  if (known.get(bytes)?.encoding !== encoding) known.set(bytes, { encoding, labels: labelsIn(bytes, encoding) });
  return known.get(bytes)?.labels ?? [];
}

/**
 * @param {string[]} labels
 * @param {string} encoding
 * @param {(encoding: string) => void} choose
 */
function renderCheck(labels, encoding, choose) {
  if (labels.length === 0) return nothing;
  // One encoding has many names, and the decoder knows the standard one.
  const used = new TextDecoder(encoding).encoding;
  const offered = Object.entries({ [used]: used, ...ENCODINGS });
  return html`<div class="warning encoding-check">
    <p>
      This file is not in Unicode, so check its letters: ${listed(labels.map((label) => `“${label}”`))}. If they look
      wrong, choose another encoding.
    </p>
    <select aria-label="Encoding of the file" @change=${(/** @type {Event} */ event) => choose(field(event).value)}>
      ${offered.map(([value, name]) => html`<option value=${value} .selected=${live(value === used)}>${name}</option>`)}
    </select>
  </div>`;
}

/**
 * @param {import("../engine/sources.js").UserFile} file
 * @param {string | null | undefined} encoding the one that it was read in; a workbook has none
 * @param {(encoding: string) => void} choose
 */
export function renderEncodingCheck({ content }, encoding, choose) {
  if (typeof content === "string" || !encoding) return nothing;
  return renderCheck(labelsOf(content, encoding), encoding, choose);
}
