/** Values as source code. A user's text reaches a script only through `literal`. */

/**
 * What differs between the languages.
 * @typedef {object} Peer
 * @property {(packages: string[]) => string} needs what a reader must have installed
 * @property {Record<string, string[]>} packages those that a part needs
 * @property {Record<string, string>} parts the functions that a script may need, in the order that it lists them
 * @property {string} assign
 * @property {string} quotes those round a string of many lines
 * @property {Record<string, string>} words for null, true and false
 * @property {(items: string) => string} list
 * @property {(entries: string[][]) => string} record
 * @property {(names: string, columns: string) => string} table
 */

/**
 * Only printable ASCII is written, so that neither an encoding nor a line break can end a string.
 * @param {string} mark
 */
function escaped(mark) {
  if (mark === '"' || mark === "\\") return `\\${mark}`;
  // R's strings cannot hold a zero.
  const hex = (mark.codePointAt(0) || 0xfffd).toString(16);
  return hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
}

/**
 * @param {unknown} value
 * @param {Peer} peer
 * @returns {string}
 */
export function literal(value, peer) {
  if (typeof value === "string") return `"${value.replace(/[^ -~]|["\\]/gu, escaped)}"`;
  if (typeof value === "number") return String(value);
  if (value === null || typeof value !== "object") return peer.words[String(value ?? null)];
  if (Array.isArray(value)) {
    const items = value.map((item) => literal(item, peer));
    if (value.every((item) => typeof item === "number")) return peer.list(wrapped(items.join(", ")));
    const isLong = items.join().length > 100;
    return peer.list(isLong ? `\n  ${items.join(",\n  ")}` : items.join(", "));
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return peer.record(entries.map((entry) => entry.map((part) => literal(part, peer))));
}

/** Consoles cut long lines. @param {string} numbers */
export const wrapped = (numbers) => numbers.replace(/(.{90}\S*) /g, "$1\n");

/**
 * @template T
 * @param {T} from
 * @param {(keyof T)[]} keys
 * @returns {Record<string, unknown>}
 */
export const pick = (from, keys) => Object.fromEntries(keys.map((key) => [key, from[key]]));
