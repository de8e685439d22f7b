/** The two builds of the engine. Each is loaded when it is first needed; resample-lab.js has only a compact full one. */
import { fromBase64 } from "../base64.js";
import { fromLzma } from "../lzma.js";

/**
 * @typedef {object} Engine
 * @property {() => typeof import("./service.js")} service one self-contained function, so that its text can start a worker
 * @property {string} packedWasm compressed, in base64
 * @property {"gzip" | "lzma"} packing
 * @property {boolean} isFull
 */

/**
 * The one rule for what the lessons' engine cannot do: it cannot read a file. Every table of the workbench is a file,
 * its examples too, so calls that only the workbench makes go to the full engine as well.
 * @type {(order: import("./client.js").Order) => boolean}
 */
export const needsFullEngine = ({ source }) => !!source && "content" in source.recipe;

/** @type {(isFull: boolean) => Promise<Engine>} */
export const loadEngine = (isFull) => (isFull ? import("built:engine/full") : import("built:engine/lessons"));

/** @param {Uint8Array<ArrayBuffer>} packed */
const gunzip = (packed) =>
  new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

const UNPACKERS = { gzip: gunzip, lzma: fromLzma };

/** @type {Map<string, Uint8Array<ArrayBuffer> | Promise<ArrayBuffer>>} Every lane starts from the same bytes. */
const unpacked = new Map();

/** @param {Engine} engine */
export function wasmOf({ packedWasm, packing }) {
  const wasm = unpacked.get(packedWasm) ?? UNPACKERS[packing](fromBase64(packedWasm));
  unpacked.set(packedWasm, wasm);
  return wasm;
}
