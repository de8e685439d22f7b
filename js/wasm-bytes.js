/** Fetches the engine as bytes, so that its MIME type does not matter. */
export async function wasmBytes() {
  const response = await fetch(new URL("../pkg/engine_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`The engine could not be fetched from ${response.url}: ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}
