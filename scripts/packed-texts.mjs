/** Packs a bundle's tables, stylesheets and script templates into one LZMA stream, which is smaller than gzip's. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toLzma } from "./bundle.mjs";
import { root } from "./shell.mjs";

const TEXT = /\.(css|csv|py|R)$/;

/**
 * @param {string[]} inputs the bundle's files, from the project's root
 * @param {(path: string) => string} stylesheet
 * @returns {{ module: string, plugin: import("esbuild").Plugin }} `built:texts`, and what takes each text from it
 */
export function packedTexts(inputs, stylesheet) {
  const paths = inputs.filter((input) => TEXT.test(input)).map((input) => join(root, input));
  const texts = paths.map((path) => (path.endsWith(".css") ? stylesheet(path) : readFileSync(path, "utf8")));
  const packed = Buffer.from(toLzma(Buffer.from(JSON.stringify(texts)))).toString("base64");
  return {
    module: `import { fromBase64 } from "./www/base64.js";
import { fromLzma } from "./www/lzma.js";
export default JSON.parse(new TextDecoder().decode(fromLzma(fromBase64("${packed}"))));`,
    plugin: {
      name: "packed-texts",
      setup: (builder) =>
        builder.onLoad({ filter: TEXT }, ({ path }) => ({
          contents: `import texts from "built:texts"; export default texts[${paths.indexOf(path)}];`,
        })),
    },
  };
}
