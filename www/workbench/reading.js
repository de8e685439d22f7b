/** Shows how a file was read, and lets the reader overrule each guess. */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { whole } from "../format.js";

/** @import { FileOptions } from "../../js/read.js" */
/** @import { Reading, SkipReason } from "../../pkg/engine.js" */
/** @import { Loaded } from "./table-panel.js" */
/** @typedef {(changes: FileOptions) => void} Reread */
/** @typedef {[value: string, text: string][]} Choices */

export const PREVIEW = { rows: 5, columns: 200 };
const TYPES = {
  number: "number",
  category: "category",
  dayFirstDate: "date, day first",
  monthFirstDate: "date, month first",
  yearFirstDate: "date, year first",
};
const HEADERS = { true: "Names", false: "Data" };
const DELIMITERS = { ",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Bar" };
const DECIMALS = { point: "Point", comma: "Comma" };
const ENCODINGS = {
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
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-874": "Thai",
  "windows-1258": "Vietnamese",
  shift_jis: "Japanese (Shift JIS)",
  "euc-jp": "Japanese (EUC-JP)",
  gb18030: "Chinese, simplified (GBK)",
  big5: "Chinese, traditional (Big5)",
  "euc-kr": "Korean (EUC-KR)",
};
/** @type {Record<SkipReason, string>} */
const REASONS = {
  title: "a title",
  units: "units",
  note: "a note",
  "repeated-header": "the names again",
  summary: "a summary",
};
const MOST_SKIPPED_SHOWN = 12;

/** @param {Event} event */
const field = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @type {(choices: Choices, value: string) => unknown} */
const renderOptions = (choices, value) =>
  choices.map(([key, text]) => html`<option value=${key} .selected=${live(key === value)}>${text}</option>`);

/** @type {(name: string, label: string, input: unknown) => unknown} */
const renderControl = (name, label, input) =>
  html`<div class="control"><label class="caption" for="read-${name}">${label}</label>${input}</div>`;

/** @type {(options: FileOptions, reading: Reading, reread: Reread) => unknown} */
function renderControls(options, reading, reread) {
  /** @type {Reread} Columns may be named differently afterwards. */
  const recut = (changes) => reread({ ...changes, types: undefined });

  /** @type {(name: "sheet" | "encoding" | "delimiter" | "decimal" | "header", label: string, choices: Choices, choose: (value?: string) => void) => unknown} */
  const list = (name, label, choices, choose) => {
    const [asked, used] = [options[name], reading[name]].map((value) => String(value ?? ""));
    const usedText = choices.find(([value]) => value === used)?.[1] ?? used;
    /** @type {Choices} A saved analysis may hold a value that is not on offer. */
    const unlisted = asked && choices.every(([value]) => value !== asked) ? [[asked, asked]] : [];
    const detect = asked || !used ? "Detect" : `Detect: ${usedText}`;
    const change = (/** @type {Event} */ event) => choose(field(event).value || undefined);
    const all = renderOptions([["", detect], ...choices, ...unlisted], asked);
    return renderControl(
      name,
      label,
      html`<select id="read-${name}" @change=${change}>
        ${all}
      </select>`,
    );
  };

  /** @type {(name: "skipTop" | "skipBottom" | "skipLines" | "missing", label: string, hint: string, set: (text: string) => void) => unknown} */
  const box = (name, label, hint, set) => {
    const value = [options[name] ?? []].flat().join(" ");
    const change = (/** @type {Event} */ event) => {
      set(field(event).value.trim());
      // What was typed comes back only if the table can be read that way.
      field(event).value = value;
    };
    const input = html`<input
      id="read-${name}"
      type="text"
      size="10"
      placeholder=${hint}
      .value=${value}
      @change=${change}
    />`;
    return renderControl(name, label, input);
  };

  /** @type {(name: "skipTop" | "skipBottom", label: string, set: Reread) => unknown} */
  const count = (name, label, set) =>
    box(name, label, `Detect: ${reading[name]}`, (text) => {
      if (/^\d{0,9}$/.test(text)) set({ [name]: text ? Number(text) : undefined });
    });

  const level = (/** @type {string} */ mark) => {
    const levels = options.notMissing ?? [];
    const isLevel = levels.includes(mark);
    const flip = () => reread({ notMissing: isLevel ? levels.filter((other) => other !== mark) : [...levels, mark] });
    return html`<label class="control toggle"
      ><input type="checkbox" .checked=${live(isLevel)} @change=${flip} />${mark} is a real level</label
    >`;
  };

  // Each sheet has a layout of its own.
  const layout = { header: undefined, skipTop: undefined, skipBottom: undefined, skipLines: undefined };
  const sheets = reading.sheets.map((name) => /** @type {Choices[0]} */ ([name, name]));
  return html`<div class="controls">
    ${sheets.length > 1 ? list("sheet", "Sheet", sheets, (sheet) => recut({ ...layout, sheet })) : nothing}
    ${reading.encoding ? list("encoding", "Encoding", Object.entries(ENCODINGS), (encoding) => recut({ encoding })) : nothing}
    ${reading.sheet === undefined ? list("delimiter", "Delimiter", Object.entries(DELIMITERS), (delimiter) => recut({ delimiter })) : nothing}
    ${list("decimal", "Decimal mark", Object.entries(DECIMALS), (mark) => reread({ decimal: /** @type {FileOptions["decimal"]} */ (mark) }))}
    ${list("header", "First row", Object.entries(HEADERS), (value) => recut({ header: value ? value === "true" : undefined }))}
    ${count("skipTop", "Skip first lines", recut)} ${count("skipBottom", "Skip last rows", reread)}
    ${box("skipLines", "Also skip lines", "such as 2 17", (text) => reread({ skipLines: text.match(/\d+/g)?.map(Number) }))}
    ${box("missing", "Also missing", "such as -999", (text) => reread({ missing: text.match(/\S+/g) ?? undefined }))}
    ${reading.missingMarks.map(level)}
  </div>`;
}

/** @param {Reading} reading */
function renderSkipped({ skipped }) {
  if (skipped.length === 0) return nothing;
  const shown = skipped.slice(0, MOST_SKIPPED_SHOWN).map(({ line, reason }) => `line ${line} as ${REASONS[reason]}`);
  return html`<p class="note">
    Skipped ${shown.join(", ")}${skipped.length > shown.length ? ", and more" : ""}. Type a number under Skip first
    lines to stop the guessing of titles and units, or under Skip last rows for the rest; 0 skips none.
  </p>`;
}

/** @type {(value: unknown, isDate: boolean) => string} */
function cellText(value, isDate) {
  if (value === null) return "missing";
  const time = isDate && new Date(Math.round(Number(value) * 864e5)).toJSON();
  return time ? time.replace(/(T00:00:00)?\.000Z/, "").replace("T", " ") : String(value);
}

/** @type {(loaded: Loaded, lines: number[], reread: Reread) => unknown} */
function renderPreview({ file: { options }, table, firstRows }, lines, reread) {
  const columns = table.columns.slice(0, PREVIEW.columns);
  const typeList = (/** @type {typeof columns[0]} */ { name, type, date }) => {
    const change = (/** @type {Event} */ event) =>
      reread({ types: { ...options.types, [name]: /** @type {keyof typeof TYPES} */ (field(event).value) } });
    const asked = options.types && Object.hasOwn(options.types, name) ? options.types[name] : undefined;
    const choices = Object.entries(date && !asked ? { "": "date", ...TYPES } : TYPES);
    return html`<select aria-label="Type of ${name}" @change=${change}>
      ${renderOptions(choices, asked ?? (date ? "" : type))}
    </select>`;
  };
  const row = (/** @type {number} */ line, /** @type {number} */ i) =>
    html`<tr>
      <td class="muted">line ${line}</td>
      ${columns.map(({ name, date }) => html`<td>${cellText(firstRows[name][i], date)}</td>`)}
    </tr>`;
  return html`<div class="scroll" tabindex="0" role="group" aria-label="The first rows">
    <table>
      <thead>
        <tr>
          <th scope="col">Where</th>
          ${columns.map(({ name }) => html`<th scope="col">${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        <tr>
          <td></td>
          ${columns.map((column) => html`<td>${typeList(column)}</td>`)}
        </tr>
        <tr class="muted">
          <td></td>
          ${columns.map(({ missing }) => html`<td>${whole(missing)} missing</td>`)}
        </tr>
        ${lines.slice(0, PREVIEW.rows).map(row)}
      </tbody>
    </table>
  </div>`;
}

/** @type {(loaded: Loaded, reread: Reread) => unknown} */
export function renderReading(loaded, reread) {
  const reading = /** @type {Reading} */ (loaded.table.reading);
  return [
    renderControls(loaded.file.options, reading, reread),
    renderSkipped(reading),
    renderPreview(loaded, reading.firstLines, reread),
  ];
}
