/** Checks what a caller passes, since wasm and JSON would silently turn most mistakes into something else. */
import { given, refusal, tagOf } from "./wording.js";

/** @import { OwnCode } from "./own/code.js" */

/** A deeper request could overflow the engine's stack. One that holds itself ends here too. */
const DEEPEST = 64;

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
 * @param {unknown} value
 * @param {(string | number)[]} path
 * @param {OwnCode} [code] collects the caller's functions, where the call takes them
 * @returns {unknown}
 */
function plainData(value, path, code) {
  // The engine holds text as UTF-8, which has no half of a surrogate pair.
  if (typeof value === "string") return value.toWellFormed();
  if (value == null || typeof value === "boolean" || Number.isFinite(value)) return value;
  if (path.length >= DEEPEST) throw refusal("nested-too-deep", "", { limit: DEEPEST });
  const own = code?.referTo(value, pathText(path));
  if (own) return plainData(own, path);
  const { toJSON } = Object(value);
  if (typeof toJSON === "function") return plainData(toJSON.call(value), path, code);
  if (["Number", "String", "Boolean"].includes(tagOf(value)) && typeof value === "object") {
    return plainData(value.valueOf(), path);
  }
  if (isList(value)) {
    return Array.from(value, (item, index) => (Number.isFinite(item) ? item : plainData(item, [...path, index], code)));
  }
  if (typeof value === "object" && tagOf(value) === "Object") {
    return Object.fromEntries(
      keysOf(value).map((key) => [key, plainData(Reflect.get(value, key), [...path, key], code)]),
    );
  }
  const isNumeric = typeof value === "number" || typeof value === "bigint";
  throw refusal(isNumeric ? "not-finite" : "not-plain-data", pathText(path), given(value));
}

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<unknown>}
 */
const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** @param {(string | number)[]} path */
const pathText = (path) =>
  path.map((step, i) => (typeof step === "number" ? `[${step}]` : i === 0 ? step : `.${step}`)).join("");

/** @type {(request: unknown, code?: OwnCode) => string} */
export const toEngine = (request, code) => JSON.stringify(plainData(request, [], code) ?? null);

/**
 * A count or a position, as the engine's 32 bits hold it. Passed as it is, Infinity would become 0.
 * @param {string} name
 * @param {number} value
 */
export function toCount(name, value) {
  if (value >= 0 && (Number.isInteger(value) || value === Infinity)) return Math.min(value, 2 ** 32 - 1);
  throw refusal("not-a-count", name, given(value));
}

/**
 * @param {string} name
 * @param {ArrayBufferView | ArrayBufferLike | number[]} value
 */
export function toBytes(name, value) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (/^(Array|ArrayBuffer|SharedArrayBuffer)$/.test(tagOf(value)))
    return new Uint8Array(/** @type {ArrayBuffer} */ (value));
  throw refusal("not-bytes", name, given(value));
}
