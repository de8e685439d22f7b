/** Bundles the whole lab into `resample-lab.js`. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assets, builtModules, bundle, inAscii } from "./bundle.mjs";
import { root } from "./shell.mjs";

/**
 * @param {string} engine the engine's module
 * @param {(path: string) => string} stylesheet
 */
export async function bundleScript(engine, stylesheet) {
  // The whole lab is the function that wraps the script, below.
  const modules = { engine, "whole-lab": "export default `(${resampleLab})()`;" };
  const plugins = [builtModules(modules), assets(stylesheet)];
  const { text, inputs } = await bundle({ entryPoints: ["www/entry/one-file.js"], plugins });
  // In an inline script, "<!--" followed by "<script" would hide the closing tag from the HTML parser.
  const code = inAscii(text.replaceAll("<!--", "\\x3c!--"));
  const dataLicence = readFileSync(join(root, "data/LICENSE"), "utf8");
  const credit = `/*!\n${dataLicence}\nResample Lab: MIT or Apache-2.0. NOTICES.txt credits the libraries inside.\n*/`;
  return { script: `(function resampleLab(){\n${credit}\n${code}})();\n`, inputs };
}
