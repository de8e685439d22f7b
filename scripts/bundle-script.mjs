/** Bundles the whole lab into `resample-lab.js`. */
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { TABLES } from "../www/data/examples.js";
import { assets, builtModules, bundle, inAscii } from "./bundle.mjs";
import { root } from "./shell.mjs";

/**
 * @param {string} engine the full engine's module
 * @param {(path: string) => string} stylesheet
 */
export async function bundleScript(engine, stylesheet) {
  /** @param {string} name */
  const built = (name) => {
    if (name === "engine/full") return engine;
    if (name === "engine/lessons") return 'export * from "built:engine/full";';
    // The function that wraps the script, below.
    if (name === "whole-lab") return "export default `(${resampleLab})()`;";
    if (name === "site") return "export const isHosted = false;";
    if (Reflect.get(TABLES, basename(name)).isHostedOnly) return "export default undefined;";
    // The workbench brings the examples' text and the reader in any case.
    const file = `./data/${basename(name)}.csv`;
    return `import content from "${file}"; export default { content, options: {} };`;
  };
  const { text, inputs } = await bundle({
    entryPoints: ["www/main.js"],
    plugins: [builtModules(built), assets(stylesheet)],
  });
  // In an inline script, "<!--" followed by "<script" would hide the closing tag from the HTML parser.
  const code = inAscii(text.replaceAll("<!--", "\\x3c!--"));
  const dataLicence = readFileSync(join(root, "data/LICENSE"), "utf8");
  const credit = `/*!\n${dataLicence}\nResample Lab: MIT or Apache-2.0. NOTICES.txt credits the libraries inside.\n*/`;
  return { script: `(function resampleLab(){\n${credit}\n${code}})();\n`, inputs };
}
