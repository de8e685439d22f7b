/** Bundles `www/` and the engine into `dist/`. */
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { bundleEngine } from "./bundle-engine.mjs";
import { bundleHosted } from "./bundle-hosted.mjs";
import { bundleScript } from "./bundle-script.mjs";
import { lowered } from "./bundle.mjs";
import { notices } from "./notices.mjs";
import { root } from "./shell.mjs";

const read = (/** @type {string} */ path) => readFileSync(join(root, path), "utf8");

/** The files whose sizes are reported. */
const WATCHED = /^(resample-lab|standalone|assets\/(engine|site))/;

/** The site's files, by path. */
export async function bundleSite(stylesheet = lowered) {
  const page = read("www/entry/index.html");
  const engine = await bundleEngine();
  const { script, inputs } = await bundleScript(engine.module, stylesheet);
  const modules = { engine: engine.module, "whole-lab": `export default ${JSON.stringify(script)};` };
  const hosted = await bundleHosted(page, modules, stylesheet);
  return {
    ...hosted.files,
    "resample-lab.js": script,
    "standalone.html": page.replace(/<script src=.*?>/, () => `<script>${script}`),
    "NOTICES.txt": notices([...engine.inputs, ...inputs, ...hosted.inputs]),
  };
}

export async function buildSite() {
  const files = await bundleSite();
  const dist = join(root, "dist");
  mkdirSync(dist, { recursive: true });
  // The folder itself stays, as a server may be running in it.
  for (const name of readdirSync(dist)) rmSync(join(dist, name), { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dist, name)), { recursive: true });
    writeFileSync(join(dist, name), content);
    if (WATCHED.test(name)) console.error(`${name}: ${Math.round(gzipSync(content).length / 1000)} kB gzipped`);
  }
}
