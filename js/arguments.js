/** Checks what a caller passes, since wasm and JSON would silently turn most mistakes into something else. */
import { refusal } from "./boundary.js";

/** As `DEEPEST` in src/wasm/mod.rs. A request that holds itself ends here too. */
const DEEPEST = 64;

/** @param {unknown} value */
const tagOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);

/**
 * A value as an error message shows it.
 * @param {unknown} value
 */
export function shown(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
  if (typeof value !== "object" || value === null) return String(value);
  return `${/^[AEIO]/.test(tagOf(value)) ? "an" : "a"} ${tagOf(value)}`;
}

/**
 * An object's own keys, and the values and getters that it inherits, but not its methods.
 * @param {object} object
 */
function keysOf(object) {
  const keys = Object.keys(object);
  // The last prototype is Object's own, in this realm or another.
  for (let parent = Object.getPrototypeOf(object); parent && Object.getPrototypeOf(parent);) {
    const inherited = Object.entries(Object.getOwnPropertyDescriptors(parent));
    keys.push(...inherited.filter(([, { value }]) => typeof value !== "function").map(([key]) => key));
    parent = Object.getPrototypeOf(parent);
  }
  return keys;
}

/**
 * JSON would drop a function, empty a Map and turn NaN into null, and the engine would take each for an
 * option left out.
 * @param {any} value
 * @param {(string | number)[]} path
 * @returns {unknown}
 */
function plainData(value, path) {
  if (value == null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return value;
  if (path.length >= DEEPEST) {
    throw refusal("invalid-request", `The request is nested more than ${DEEPEST} deep; flatten it.`);
  }
  if (typeof value.toJSON === "function") return plainData(value.toJSON(), path);
  if (["Number", "String", "Boolean"].includes(tagOf(value)) && typeof value === "object") {
    return plainData(value.valueOf(), path);
  }
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)) {
    const items = /** @type {ArrayLike<unknown>} */ (value);
    return Array.from(items, (item, index) => (Number.isFinite(item) ? item : plainData(item, [...path, index])));
  }
  if (tagOf(value) === "Object") {
    return Object.fromEntries(keysOf(value).map((key) => [key, plainData(value[key], [...path, key])]));
  }
  const isNumeric = typeof value === "number" || typeof value === "bigint";
  const remedy = isNumeric ? "an ordinary finite number" : "plain data, such as a column's name or a list";
  throw refusal("invalid-request", `${fieldName(path)} is ${shown(value)}; use ${remedy}.`);
}

/** @param {(string | number)[]} path */
function fieldName(path) {
  if (path.length === 0) return "The request";
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
  return typeof path[0] === "number" ? `Item ${path[0]}${steps.slice(1).join("")}` : steps.join("").slice(1);
}

/** @param {unknown} request */
export const toEngine = (request) => JSON.stringify(plainData(request, []) ?? null);

/**
 * A count or a position, as the engine's 32 bits hold it. Passed as it is, Infinity would become 0.
 * @param {string} name
 * @param {number} value
 */
export function toCount(name, value) {
  if (value >= 0 && (Number.isInteger(value) || value === Infinity)) return Math.min(value, 2 ** 32 - 1);
  throw refusal("invalid-request", `${name} is ${shown(value)}; use a whole number of 0 or more.`);
}

/**
 * @param {string} name
 * @param {ArrayBufferView | ArrayBufferLike | number[]} value
 */
export function toBytes(name, value) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (/^(Array|ArrayBuffer|SharedArrayBuffer)$/.test(tagOf(value)))
    return new Uint8Array(/** @type {ArrayBuffer} */ (value));
  throw refusal("invalid-request", `${name} is ${shown(value)}; use a Uint8Array or an ArrayBuffer.`);
}
