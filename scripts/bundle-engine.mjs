/** Packs the wasm and its service into the module that the front end imports as `built:engine`. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { WASM } from "./build-engine.mjs";
import { bundle } from "./bundle.mjs";
import { root } from "./shell.mjs";

export async function bundleEngine() {
  const service = await bundle({ entryPoints: ["www/engine/service.js"], globalName: "exported" });
  // Compressed here, because a server's gzip does poorly on base64, and a file on disk has no server.
  const wasm = gzipSync(readFileSync(join(root, WASM)), { level: 9 });
  const module = `export function service() { ${service.text}; return exported; }
export const gzippedWasm = "${wasm.toString("base64")}";`;
  return { module, inputs: service.inputs };
}
