/** The controls that overrule each guess about a file. */
import { html, nothing } from "lit";
import { ENCODINGS } from "../../ui/encoding.js";
import { field } from "../../ui/field.js";
import { live } from "lit/directives/live.js";

/** @import { FileOptions } from "../../../js/read.js" */
/** @typedef {(changes: FileOptions) => void} Reread */
/** @typedef {[value: string, text: string][]} Choices */
/**
 * @typedef {object} Form
 * @property {string} id starts the id of each control
 * @property {"workbook" | "encoded" | "text"} kind an example is text, and has no encoding
 * @property {FileOptions} options
 * @property {Partial<import("../../../pkg/engine.js").Reading>} reading the guesses, of which a refused file has none
 */

const HEADERS = { true: "Names", false: "Data" };
const DELIMITERS = { ",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Bar" };
const DECIMALS = { point: "Point", comma: "Comma" };

/** @type {(choices: Choices, value: string) => unknown} */
export const renderOptions = (choices, value) =>
  choices.map(([key, text]) => html`<option value=${key} .selected=${live(key === value)}>${text}</option>`);

/** @type {(form: Form, reread: Reread) => unknown} */
export function renderReadingControls({ id, kind, options, reading }, reread) {
  /** @type {(name: string, label: string, input: unknown) => unknown} */
  const renderControl = (name, label, input) =>
    html`<div class="control"><label class="caption" for="${id}-${name}">${label}</label>${input}</div>`;

  /** @type {Reread} Columns may be named differently afterwards. */
  const recut = (changes) => reread({ ...changes, types: undefined });

  /**
   * @param {"sheet" | "encoding" | "delimiter" | "decimal" | "header"} name
   * @param {string} label
   * @param {Choices} choices
   * @param {(value?: string) => void} choose
   * @returns {unknown}
   */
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
      html`<select id="${id}-${name}" @change=${change}>
        ${all}
      </select>`,
    );
  };

  /**
   * @param {"sheet" | "skipTop" | "skipBottom" | "skipLines" | "missing"} name
   * @param {string} label
   * @param {string} hint
   * @param {(text: string) => void} set
   * @returns {unknown}
   */
  const box = (name, label, hint, set) => {
    const value = [options[name] ?? []].flat().join(" ");
    const change = (/** @type {Event} */ event) => {
      set(field(event).value.trim());
      // What was typed comes back only if the table can be read that way.
      field(event).value = value;
    };
    const input = html`<input
      id="${id}-${name}"
      type="text"
      size="9"
      placeholder=${hint}
      .value=${value}
      @change=${change}
    />`;
    return renderControl(name, label, input);
  };

  /** @type {(name: "skipTop" | "skipBottom", label: string, set: Reread) => unknown} */
  const count = (name, label, set) =>
    box(name, label, reading[name] === undefined ? "Detect" : `Detect: ${reading[name]}`, (text) => {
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
  const turnTo = (/** @type {string | undefined} */ sheet) => recut({ ...layout, sheet: sheet || undefined });
  const sheet = () => {
    // A refusal does not list the sheets.
    if (!reading.sheets) return box("sheet", "Sheet", "its name", turnTo);
    if (reading.sheets.length === 1) return nothing;
    return list(
      "sheet",
      "Sheet",
      reading.sheets.map((name) => [name, name]),
      turnTo,
    );
  };
  return html`<div class="controls">
    ${kind === "workbook" ? sheet() : nothing}
    ${kind === "encoded" ? list("encoding", "Encoding", Object.entries(ENCODINGS), (encoding) => recut({ encoding })) : nothing}
    ${kind !== "workbook" ? list("delimiter", "Delimiter", Object.entries(DELIMITERS), (delimiter) => recut({ delimiter })) : nothing}
    ${list("decimal", "Decimal mark", Object.entries(DECIMALS), (mark) => reread({ decimal: /** @type {FileOptions["decimal"]} */ (mark) }))}
    ${list("header", "First row", Object.entries(HEADERS), (value) => recut({ header: value ? value === "true" : undefined }))}
    ${count("skipTop", "Skip first lines", recut)} ${count("skipBottom", "Skip last rows", reread)}
    ${box("skipLines", "Also skip lines", "such as 2 17", (text) => reread({ skipLines: text.match(/\d+/g)?.map(Number) }))}
    ${box("missing", "Also missing", "such as -999", (text) => reread({ missing: text.match(/\S+/g) ?? undefined }))}
    ${reading.missingMarks?.map(level)}
  </div>`;
}
