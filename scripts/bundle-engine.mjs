/** Packs an engine's wasm and its service into the module that the front end imports as `built:engine/…`. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipAsync } from "@gfx/zopfli";
import { ENGINES } from "./build-engine.mjs";
import { bundle, toLzma } from "./bundle.mjs";
import { root } from "./shell.mjs";

/** @param {keyof typeof ENGINES} name */
export async function bundleEngine(name) {
  const { folder } = ENGINES[name];
  const isFull = name !== "lessons";
  /** @type {import("esbuild").Plugin} js/ imports the package's binding, but each wasm works only with its own. */
  const ownBinding = {
    name: "own-binding",
    setup: (builder) =>
      builder.onResolve({ filter: /\/pkg\/engine\.js$/ }, () => ({ path: join(root, folder, "engine.js") })),
  };
  const service = await bundle({
    entryPoints: [isFull ? "www/engine/full-service.js" : "www/engine/service.js"],
    globalName: "exported",
    plugins: [ownBinding],
  });
  const raw = readFileSync(join(root, folder, "engine_bg.wasm"));
  // Zopfli writes ordinary gzip, about 5% smaller than zlib's best. LZMA saves a further 15%, but takes 0.15 s to unpack.
  const packing = name === "full" ? "gzip" : "lzma";
  const wasm = packing === "gzip" ? await gzipAsync(raw, { numiterations: 3 }) : toLzma(raw);
  const module = `export function service() { ${service.text}; return exported; }
export const packedWasm = "${Buffer.from(wasm).toString("base64")}";
export const packing = "${packing}";
export const isFull = ${isFull};`;
  return { module, inputs: service.inputs };
}
