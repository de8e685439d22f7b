/** Builds the JavaScript that the Python package carries. Its build backend runs this. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildEngine } from "./build-engine.mjs";
import { root } from "./shell.mjs";

buildEngine();
// Imported late, because on a fresh machine their libraries are there only after the line above.
const { bundle, inAscii, lowered } = await import("./bundle.mjs");
const { bundleEngine } = await import("./bundle-engine.mjs");
const { bundleHeadless } = await import("./bundle-headless.mjs");
const { bundleScript } = await import("./bundle-script.mjs");
const { notices } = await import("./notices.mjs");

const entry = (/** @type {string} */ name) => ({ entryPoints: [`www/entry/python/${name}.js`] });
const engine = await bundleEngine();
const whole = await bundleScript(engine.module, lowered);
const widget = await bundle({ ...entry("widget"), format: "esm" });
const results = await bundleHeadless({ ...entry("results"), globalName: "exported" });
const lab = await bundleHeadless({ ...entry("lab"), globalName: "exported" });

const files = {
  "index.html": readFileSync(join(root, "www/entry/index.html"), "utf8"),
  "resample-lab.js": whole.script,
  "widget.js": inAscii(widget.text),
  "results.js": inAscii(results.text),
  "lab.js": inAscii(lab.text),
  "NOTICES.txt": notices([engine, whole, results, lab].flatMap(({ inputs }) => inputs)),
};
const folder = join(root, "python", "resample_lab", "static");
mkdirSync(folder, { recursive: true });
for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
