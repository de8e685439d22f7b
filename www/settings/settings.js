/** The kinds of control, and their values as the text of links and attributes. */
import { range } from "../text/format.js";

/**
 * @template T, Option
 * @typedef {object} ControlFields
 * @property {"slider" | "process" | "choice" | "several" | "toggle" | "seed" | "number" | "fields"} kind
 * @property {string} label
 * @property {T} value the default, which released links depend on; if undefined, the setting is absent until given
 * @property {(settings: Settings) => T} [usual] the default, where that depends on which table the settings name
 * @property {Option[]} [values] a slider's stops, or a choice's values; without them, any text
 * @property {(text: string) => boolean} [accepts] which texts a choice without values takes
 * @property {string} [wanted] those texts in words, for a number that is typed
 * @property {(settings: Settings) => number} [most] a lower ceiling that depends on other settings
 * @property {string[]} [partOf] the settings that it refines: an embed that locks or hides one does the same to this
 * @property {(table: import("../data/needs.js").LessonTable) => Partial<Control<any>>} [forTable] its stops, or other changes, on another table
 * @property {boolean} [canClear] whether several choices get a button that unticks them all
 * @property {Field[]} [fields] the boxes of a control that has several
 * @property {boolean} [absent] whether it does not apply just now
 */
/**
 * `changes` gives what choosing a value changes, if not just this setting. It and `name` are methods, so that controls
 * of every kind can be listed together.
 * @template [T=unknown]
 * @template [Option=T] one of its `values`, which is not a T where several are chosen
 * @typedef {ControlFields<T, Option> & { name?(value: Option): string, changes?(value: T, settings: Settings): Settings }} Control
 */
/** @typedef {{ name: string, values?: string[] }} Field Without `values`, it takes a number. */
/** @typedef {Record<string, Control>} Controls */
/** @typedef {Record<string, any>} Settings Each lesson has its own, and an element or a link may hold those of any lesson. */

/** @type {(label: string, values: number[], value: number, name?: (value: number) => string) => Control<number>} */
export const slider = (label, values, value, name) => ({ kind: "slider", label, values, value, name });

/**
 * A slider that can be played.
 * @type {(label: string, values: number[], value: number, most?: (settings: Settings) => number) => Control<number>}
 */
export const process = (label, values, value, most) => ({ kind: "process", label, values, value, most });

/**
 * @template {string} T
 * @param {string} label
 * @param {Record<T, string>} names the first is the default
 * @returns {Control<T>}
 */
export function choice(label, names) {
  const values = /** @type {T[]} */ (Object.keys(names));
  return { kind: "choice", label, values, value: values[0], name: (/** @type {T} */ value) => names[value] };
}

/** @type {(label: string, value?: boolean) => Control<boolean>} */
export const toggle = (label, value = false) => ({ kind: "toggle", label, value });

/** @type {(value?: number) => Control<number>} */
export const seed = (value = 1) => ({ kind: "seed", label: "Seed", value });

/** @type {(text: string) => number | undefined} It may be a percentage, or a date, which is days since 1970. */
export function numberIn(text) {
  const [, digits, percent] = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?) ?(%?)$/i.exec(text.replace("−", "-")) ?? [];
  const date = /^\d{4}-\d\d-\d\d( \d\d:\d\d(:\d\d)?)?$/.test(text) ? Date.parse(`${text}Z`) : NaN;
  const number = digits ? Number(digits) / (percent ? 100 : 1) : date / 864e5;
  return Number.isFinite(number) ? number : undefined;
}

/** @type {(label: string) => Control<string>} As it was typed, or "" for none. */
export const typedNumber = (label) => ({
  kind: "number",
  label,
  value: "",
  accepts: (text) => text === "" || numberIn(text) !== undefined,
  wanted: "a number such as 0.5, a percentage such as 50%, or a date such as 2024-01-31",
});

/** @type {Control} A setting that has no control among the others, and is absent until it is given. */
export const UNSEEN = { kind: "choice", label: "", value: undefined, absent: true };

/** @type {(settings: Settings) => boolean} */
export const namesTable = ({ data, x, y }) => [data, x, y].some((text) => text !== undefined);

export const stream = () => choice("Random stream", { default: "Default", r: "R", python: "Python" });

/** @type {(value: number) => Control<number>} */
export const degree = (value) => slider("Degree", range(1, 10), value);

/** @type {(value: unknown) => string} */
export const toText = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));

/**
 * @param {Control} control
 * @param {string} text
 * @param {boolean} isOtherTable whose stops are not yet known
 * @returns {unknown} undefined if the control cannot take it
 */
function fromText({ kind, values, value, accepts, forTable }, text, isOtherTable) {
  if (isOtherTable && forTable && typeof value === "number") return /^[1-9]\d*$/.test(text) ? Number(text) : undefined;
  if (accepts) return accepts(text) ? text : undefined;
  if (kind === "toggle")
    return new Map([
      ["true", true],
      ["", true],
      ["false", false],
    ]).get(text);
  if (kind === "seed") return /^\d+$/.test(text) && Number(text) < 2 ** 32 ? Number(text) : undefined;
  if (kind !== "several") return values ? values.find((value) => String(value) === text) : text;
  try {
    const list = JSON.parse(text);
    const isKnown = (/** @type {unknown} */ item) => typeof item === "string" && (!values || values.includes(item));
    return list === null || (Array.isArray(list) && list.every(isKnown)) ? list : undefined;
  } catch {
    return undefined;
  }
}

/** @type {<T>(control: Control<T>, settings: Settings) => T[]} */
export const stops = ({ values = [], most }, settings) =>
  most ? values.filter((value) => Number(value) <= most(settings)) : values;

/** @type {(settings: Settings) => Settings} */
export const defined = (settings) =>
  Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));

/** @type {(controls: Controls, settings: Settings) => Settings} Lowers each value to its ceiling. */
export function clamped(controls, settings) {
  const lowered = Object.entries(controls).filter(([name, { most }]) => most && settings[name] > most(settings));
  return {
    ...settings,
    ...Object.fromEntries(lowered.map(([name, control]) => [name, stops(control, settings).at(-1)])),
  };
}

/** @type {(control: Control, settings: Settings) => unknown} */
export const defaultOf = ({ usual, value }, settings) => usual?.(settings) ?? value;

/**
 * A setting that is at its default follows it to another table.
 * @type {(controls: Controls, settings: Settings, changes: Settings) => Settings}
 */
export function changed(controls, settings, changes) {
  const next = { ...settings, ...changes };
  for (const [name, { usual }] of Object.entries(controls))
    if (usual && !(name in changes) && settings[name] === usual(settings)) next[name] = usual(next);
  return clamped(controls, defined(next));
}

/**
 * The defaults, overlaid with whatever of `texts` is valid.
 * @param {Controls} controls
 * @param {[string, string][]} texts
 */
export function readSettings(controls, texts) {
  const given = Object.fromEntries(texts);
  const defaults = Object.entries(controls).map(([name, control]) => [name, defaultOf(control, given)]);
  const settings = defined(Object.fromEntries(defaults));
  const ignored = [];
  const isOtherTable = namesTable(given);
  for (const [name, text] of texts) {
    const value = Object.hasOwn(controls, name) ? fromText(controls[name], text, isOtherTable) : undefined;
    if (value === undefined) ignored.push(`${name}=${text.slice(0, 40)}`);
    else settings[name] = value;
  }
  return { settings: clamped(controls, settings), ignored };
}

/**
 * The settings that differ from the defaults.
 * @type {(controls: Controls, settings: Settings) => [string, string][]}
 */
export const writeSettings = (controls, settings) =>
  Object.keys(controls).flatMap((name) =>
    toText(settings[name]) === toText(defaultOf(controls[name], settings)) ? [] : [[name, toText(settings[name])]],
  );

/** @param {string | null | undefined} list As an attribute such as `lock` writes it, with commas or spaces. */
export const namesIn = (list) => list?.split(/[\s,]+/) ?? [];
