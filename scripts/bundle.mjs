/** How esbuild reads `www/`, for both the single script and the hosted site. */
import { build } from "esbuild";
import { browserslistToTargets, transform } from "lightningcss";
import { compress } from "lzma1";
import { readFileSync } from "node:fs";
import temml from "temml";
import { minifySync } from "vite";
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

/** @type {Plugin} Our scales and motion blend only numbers, so d3-interpolate can do without d3-color. */
const withoutColours = {
  name: "without-colours",
  setup(builder) {
    builder.onResolve({ filter: /^d3-color$/ }, ({ path }) => ({ path, namespace: "unused" }));
    builder.onLoad({ filter: /./, namespace: "unused" }, () => ({
      contents: "export let color, rgb, hsl, lab, hcl, cubehelix;",
    }));
  },
};

/** @param {BuildOptions} options */
export async function bundle(options) {
  const { outputFiles, metafile } = await build({
    ...MINIFIED,
    absWorkingDir: root,
    bundle: true,
    format: "iife",
    loader: { ".csv": "text" },
    ...options,
    plugins: [withoutColours, ...(options.plugins ?? [])],
    write: false,
    metafile: true,
  });
  return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs), outputFiles, outputs: metafile.outputs };
}

/** Oxc's minifier takes about 4% more off the gzipped code. @param {string} script */
export function minifiedAgain(script) {
  const { code, errors } = minifySync("resample-lab.js", script, { compress: { target: MINIFIED.target } });
  if (errors.length > 0) throw new Error(errors[0].message);
  return code;
}

/** @type {(source: (name: string) => string | Promise<string>) => Plugin} Supplies the modules named `built:…`. */
export const builtModules = (source) => ({
  name: "built",
  setup(builder) {
    builder.onResolve({ filter: /^built:/ }, ({ path }) => ({ path: path.replace("built:", ""), namespace: "built" }));
    builder.onLoad({ filter: /./, namespace: "built" }, async ({ path }) => ({
      contents: await source(path),
      resolveDir: root,
    }));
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

/**
 * Level 5 has a window of 2 MB, which holds any of our inputs. A higher one only makes the page set aside more memory.
 * @param {Uint8Array} bytes
 */
export const toLzma = (bytes) => compress(bytes, 5);
