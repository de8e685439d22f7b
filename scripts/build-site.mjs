/** Bundles `www/` and the engine into `dist/`. */
import { build } from "esbuild";
import { browserslistToTargets, transform } from "lightningcss";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import temml from "temml";
import { OLDEST_BROWSERS } from "./oldest-browsers.mjs";
import { root } from "./shell.mjs";

const read = (/** @type {string} */ path) => readFileSync(join(root, path), "utf8");
const gzipped = (/** @type {string | Buffer} */ content) => gzipSync(content, { level: 9 });

const oldest = Object.entries(OLDEST_BROWSERS);

/** A stylesheet as the oldest browsers need it: prefixed, and without light-dark(). @param {string} path */
function lowered(path) {
  const targets = browserslistToTargets(oldest.map((browser) => browser.join(" ")));
  return transform({ filename: path, code: readFileSync(path), targets, minify: true }).code.toString();
}

/** @param {import("esbuild").BuildOptions} options */
async function bundle(options) {
  const target = oldest.map((browser) => browser.join(""));
  const common = { absWorkingDir: root, bundle: true, minify: true, write: false, metafile: true, target };
  const { outputFiles = [], metafile } = await build({ ...common, format: "iife", legalComments: "none", ...options });
  return { text: outputFiles[0].text, inputs: Object.keys(metafile?.inputs ?? {}) };
}

/** @type {(modules: Record<string, string>, stylesheet: (path: string) => string) => import("esbuild").Plugin} */
const assets = (modules, stylesheet) => ({
  name: "assets",
  setup(builder) {
    builder.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
    builder.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({ contents: modules[path] }));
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

/** @param {string[]} inputs the bundled files */
function notices(inputs) {
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notice = (/** @type {string} */ folder) => {
    const file = readdirSync(join(root, folder)).find((name) => /^licen[sc]e/i.test(name));
    return `${folder.split("node_modules/").pop()}\n\n${file ? read(join(folder, file)) : ""}`;
  };
  return [read("LICENSE-MIT"), read("data/LICENSE"), ...[...packages].map(notice)].join("\n\n");
}

/** The site's files, and the parts whose sizes are worth watching. */
export async function bundleSite(stylesheet = lowered) {
  const wasm = gzipped(readFileSync(join(root, "pkg/engine_bg.wasm")));
  const service = await bundle({ entryPoints: ["www/engine/service.js"], globalName: "exported" });
  const modules = {
    "built:wasm": `export default "${wasm.toString("base64")}"`,
    "built:service": `export default function () { ${service.text}; return exported; }`,
  };
  const lab = await bundle({
    entryPoints: ["www/main.js"],
    loader: { ".csv": "text" },
    plugins: [assets(modules, stylesheet)],
  });
  // In an inline script, "<!--" followed by "<script" would hide the closing tag from the HTML parser.
  // A host page that declares no encoding would garble all but ASCII, and esbuild leaves tagged templates as they are.
  const code = lab.text
    .replaceAll("<!--", "\\x3c!--")
    .replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const credits = notices([...service.inputs, ...lab.inputs]);
  const script = `(function resampleLab(){\n/*!\n${read("data/LICENSE")}\nResample Lab: MIT or Apache-2.0. NOTICES.txt credits the libraries inside.\n*/\n${code}})();\n`;

  const page = read("www/index.html");
  const files = {
    "index.html": page,
    "resample-lab.js": script,
    "standalone.html": page.replace(/<script src=.*?>/, () => `<script>${script}`),
    "NOTICES.txt": credits,
  };
  const parts = {
    "resample-lab.js": script,
    "standalone.html": files["standalone.html"],
    "of which the engine": modules["built:wasm"],
    "file readers and binding": service.text,
  };
  return { files, parts };
}

export async function buildSite() {
  const { files, parts } = await bundleSite();
  mkdirSync(join(root, "dist"), { recursive: true });
  for (const name of readdirSync(join(root, "dist")))
    if (!(name in files)) rmSync(join(root, "dist", name), { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(root, "dist", name), content);

  for (const [name, content] of Object.entries(parts))
    console.error(`${name}: ${Math.round(gzipped(content).length / 1000)} kB gzipped`);
}
