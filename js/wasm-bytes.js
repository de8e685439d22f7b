import { refusal } from "./wording.js";

/** Fetches the engine as bytes, so that its MIME type does not matter. */
export async function wasmBytes() {
  const response = await fetch(new URL("../pkg/engine_bg.wasm", import.meta.url));
  if (!response.ok) throw refusal("engine-not-fetched", "", { url: response.url, status: response.status });
  return new Uint8Array(await response.arrayBuffer());
}
