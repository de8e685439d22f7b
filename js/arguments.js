/** Checks what a caller passes, since wasm and JSON would silently turn most mistakes into something else. */
import { modelCallback, statisticCallback } from "./own.js";
import { given, refusal, tagOf } from "./wording.js";

/** @import { Callback } from "./own.js" */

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
 * @param {Callback[]} [callbacks] collects the caller's statistic and models, where the call takes them
 * @returns {unknown}
 */
function plainData(value, path, callbacks) {
  // The engine holds text as UTF-8, which has no half of a surrogate pair.
  if (typeof value === "string") return value.toWellFormed();
  if (value == null || typeof value === "boolean" || Number.isFinite(value)) return value;
  if (path.length >= DEEPEST) throw refusal("nested-too-deep", "", { limit: DEEPEST });
  const own = callbacks && ownCode(value, path, callbacks);
  if (own) return own;
  const { toJSON } = Object(value);
  if (typeof toJSON === "function") return plainData(toJSON.call(value), path, callbacks);
  if (["Number", "String", "Boolean"].includes(tagOf(value)) && typeof value === "object") {
    return plainData(value.valueOf(), path);
  }
  if (isList(value)) {
    return Array.from(value, (item, index) =>
      Number.isFinite(item) ? item : plainData(item, [...path, index], callbacks),
    );
  }
  if (typeof value === "object" && tagOf(value) === "Object") {
    return Object.fromEntries(
      keysOf(value).map((key) => [key, plainData(Reflect.get(value, key), [...path, key], callbacks)]),
    );
  }
  const isNumeric = typeof value === "number" || typeof value === "bigint";
  throw refusal(isNumeric ? "not-finite" : "not-plain-data", pathText(path), given(value));
}

/**
 * A statistic or a model of the caller's own, with its function replaced by a position in `callbacks`.
 * @param {unknown} value
 * @param {(string | number)[]} path
 * @param {Callback[]} callbacks
 */
function ownCode(value, path, callbacks) {
  const field = pathText(path);
  /** @param {Callback} callback */
  const register = (callback) => {
    callbacks.push(callback);
    return { callback: callbacks.length - 1 };
  };
  if (typeof value === "function" && field === "statistic")
    return { type: "custom", of: register(statisticCallback(value, field)) };
  if (typeof value === "function" && field === "statistic.of") return register(statisticCallback(value, field));
  if (path.at(-1) !== "model" && path.at(-2) !== "models") return;
  const { type, fit, ...options } = Object(value);
  if (type !== "custom" || typeof fit !== "function") return;
  return { ...Object(plainData(options, path)), type, fit: register(modelCallback(Object(value), `${field}.fit`)) };
}

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<unknown>}
 */
const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** @param {(string | number)[]} path */
const pathText = (path) =>
  path.map((step, i) => (typeof step === "number" ? `[${step}]` : i === 0 ? step : `.${step}`)).join("");

/** @type {(request: unknown, callbacks?: Callback[]) => string} */
export const toEngine = (request, callbacks) => JSON.stringify(plainData(request, [], callbacks) ?? null);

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
