/** How esbuild reads `www/`, for both the single script and the hosted site. */
import { build } from "esbuild";
import { browserslistToTargets, transform } from "lightningcss";
import { readFileSync } from "node:fs";
import temml from "temml";
import { OLDEST_BROWSERS } from "./oldest-browsers.mjs";
import { root } from "./shell.mjs";

/** @import { BuildOptions, Plugin } from "esbuild" */

const oldest = Object.entries(OLDEST_BROWSERS);
/** @type {import("esbuild").CommonOptions} */
export const MINIFIED = { minify: true, legalComments: "none", target: oldest.map((browser) => browser.join("")) };

/** A stylesheet as the oldest browsers need it: prefixed, and without light-dark(). @param {string} path */
export function lowered(path) {
  const targets = browserslistToTargets(oldest.map((browser) => browser.join(" ")));
  return transform({ filename: path, code: readFileSync(path), targets, minify: true }).code.toString();
}

/** @param {BuildOptions} options */
export async function bundle(options) {
  const { outputFiles, metafile } = await build({
    ...MINIFIED,
    absWorkingDir: root,
    bundle: true,
    format: "iife",
    loader: { ".csv": "text", ".md": "text" },
    ...options,
    write: false,
    metafile: true,
  });
  return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs), outputFiles, outputs: metafile.outputs };
}

/** @type {(modules: Record<string, string>) => Plugin} Supplies the modules named `built:…`, from their text. */
export const builtModules = (modules) => ({
  name: "built",
  setup(builder) {
    builder.onResolve({ filter: /^built:/ }, ({ path }) => ({ path: path.replace("built:", ""), namespace: "built" }));
    builder.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({ contents: modules[path] }));
  },
});

/** @type {(stylesheet: (path: string) => string) => Plugin} Stylesheets as text, and TeX as MathML. */
export const assets = (stylesheet) => ({
  name: "assets",
  setup(builder) {
    builder.onLoad({ filter: /\.css$/ }, ({ path }) => ({ contents: stylesheet(path), loader: "text" }));
    builder.onLoad({ filter: /lessons[\\/].*\.js$/ }, ({ path }) => {
      const mathml = (/** @type {string} */ tex) =>
        temml.renderToString(tex, { displayMode: true, throwOnError: true });
      // Inline styles would break a strict security policy.
      const convert = (/** @type {string} */ _, /** @type {string} */ tex) =>
        `tex\`${mathml(tex).replace(/ (style|class)=".*?"/g, "")}\``;
      return { contents: readFileSync(path, "utf8").replace(/\btex`(.*?)`/g, convert) };
    });
  },
});

/**
 * A host that declares no encoding, or the wrong one, would garble all but ASCII, and esbuild leaves tagged templates
 * as they are.
 * @param {string} code
 */
export const inAscii = (code) =>
  code.replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
