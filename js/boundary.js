/** What crosses between JavaScript and the engine. */
import { initSync, reportPanics } from "../pkg/engine.js";
import { refusal } from "./wording.js";

/**
 * What a refused call throws. `reason` names the rule that was broken, `path` the field at fault ("" if none), and
 * `values` holds the facts that the message shows.
 * @typedef {Error & {
 *   code: import("../pkg/engine.js").ErrorCode,
 *   reason: string,
 *   path: string,
 *   values: Record<string, unknown>,
 * }} EngineError
 */

let started = false;

/** @param {BufferSource} bytes the engine's wasm */
export async function start(bytes) {
  initSync({ module: await WebAssembly.compile(bytes) });
  reportPanics();
  started = true;
}

export const isStarted = () => started;

export function requireStarted() {
  if (!started) throw refusal("not-started");
}

/**
 * @param {Float64Array} values
 * @returns {(number | null)[]}
 */
export function plainList(values) {
  const list = new Array(values.length);
  for (let i = 0; i < values.length; i++) list[i] = values[i];
  // In a loop of its own, so that a list without gaps stays unboxed.
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) list[i] = null;
  return list;
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
const isObject = (value) => typeof value === "object" && value !== null;

/**
 * Unpacks, in place, the lists that the engine sent as bytes.
 * @param {unknown} value
 * @returns {unknown}
 */
export function fromEngine(value) {
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (!isObject(value)) return value;
  if (value instanceof Uint8Array) return plainList(new Float64Array(value.buffer));
  if (Array.isArray(value)) return value.map(fromEngine);
  for (const key in value) value[key] = fromEngine(value[key]);
  return value;
}
