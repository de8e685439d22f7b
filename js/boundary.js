/** What crosses between JavaScript and the engine. */
import { initSync, reportPanics } from "../pkg/engine.js";

let started = false;

/** @param {BufferSource} bytes the engine's wasm */
export async function start(bytes) {
  initSync({ module: await WebAssembly.compile(bytes) });
  reportPanics();
  started = true;
}

export const isStarted = () => started;

/**
 * @param {import("../pkg/engine.js").ErrorCode} code
 * @param {string} message
 */
export const refusal = (code, message) => Object.assign(new Error(message), { code });

export function requireStarted() {
  if (!started) throw refusal("invalid-request", "The engine has not started; await init() first.");
}

/**
 * @param {Float64Array} values
 * @returns {(number | null)[]}
 */
export function plainList(values) {
  const list = new Array(values.length);
  let gaps = 0;
  for (let i = 0; i < values.length; i++) gaps += (list[i] = values[i]) * 0;
  // Apart, so that a list without gaps stays unboxed.
  if (gaps !== 0) for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) list[i] = null;
  return list;
}

/**
 * Unpacks, in place, the lists that the engine sent as bytes.
 * @param {any} value
 * @returns {any}
 */
export function fromEngine(value) {
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (value === null || typeof value !== "object") return value;
  if (value instanceof Uint8Array) return plainList(new Float64Array(value.buffer));
  if (Array.isArray(value)) return value.map(fromEngine);
  for (const key in value) value[key] = fromEngine(value[key]);
  return value;
}
