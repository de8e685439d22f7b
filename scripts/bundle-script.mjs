/** Bundles the whole lab into `resample-lab.js`. */
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { rollup } from "rollup";
import { TABLES } from "../www/data/examples.js";
import { assets, builtModules, bundle, inAscii, minifiedAgain } from "./bundle.mjs";
import { packedTexts } from "./packed-texts.mjs";
import { root } from "./shell.mjs";

const ENTRY = "www/main.js";

/**
 * Joins esbuild's chunks. Left to do so itself, it would wrap every module that an `import()` reaches in a function.
 * @param {Awaited<ReturnType<typeof bundle>>} chunks
 */
async function inOneScope({ outputFiles, outputs }) {
  const code = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  const linked = await rollup({
    input: Object.keys(outputs).filter((path) => outputs[path].entryPoint === ENTRY),
    treeshake: false,
    plugins: [{ name: "esbuild", resolveId: (id) => basename(id), load: (id) => code.get(id) }],
  });
  return (await linked.generate({ format: "iife", inlineDynamicImports: true })).output[0].code;
}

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
  const entryPoints = [ENTRY];
  // The first pass only finds the files.
  const { inputs } = await bundle({ entryPoints, plugins: [builtModules(built), assets(stylesheet)] });
  const texts = packedTexts(inputs, stylesheet);
  const modules = builtModules((name) => (name === "texts" ? texts.module : built(name)));
  const plugins = [modules, texts.plugin, assets(stylesheet)];
  const text = await inOneScope(await bundle({ entryPoints, plugins, format: "esm", splitting: true, outdir: "." }));
  // In an inline script, "<!--" followed by "<script" would hide the closing tag from the HTML parser.
  const code = inAscii(minifiedAgain(text).replaceAll("<!--", "\\x3c!--"));
  const dataLicence = readFileSync(join(root, "data/LICENSE"), "utf8");
  const credit = `/*!\n${dataLicence}\nResample Lab: MIT or Apache-2.0. NOTICES.txt credits the libraries inside.\n*/`;
  return { script: `(function resampleLab(){\n${credit}\n${code}})();\n`, inputs };
}
