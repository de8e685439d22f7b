/** Loads the engine when it is first needed. */
import { fromBase64 } from "../text/base64.js";

/**
 * @typedef {object} Engine
 * @property {() => typeof import("./service.js")} service one self-contained function, so that its text can start a worker
 * @property {ArrayBuffer} wasm
 */

/** @type {Promise<Engine> | undefined} */
let loading;

async function unpack() {
  const { service, gzippedWasm } = await import("built:engine");
  const stream = new Blob([fromBase64(gzippedWasm)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return { service, wasm: await new Response(stream).arrayBuffer() };
}

/** After a failure, the next call tries again. */
export function loadEngine() {
  loading ??= unpack().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
