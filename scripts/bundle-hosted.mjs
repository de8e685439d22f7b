/**
 * Bundles the hosted site as chunks that load on demand. esbuild splits only into ES modules, which fail from disk and
 * in sandboxed frames, so Rollup rewrites them as classic scripts for SystemJS.
 */
import { transform } from "esbuild";
import { createHash } from "node:crypto";
import { basename, dirname, join } from "node:path";
import { rollup } from "rollup";
import { MINIFIED, assets, builtModules, bundle, inAscii } from "./bundle.mjs";
import { root } from "./shell.mjs";

const FOLDER = "assets";
const ENTRY = "www/entry/site.js";

/** @param {string | undefined} entry the source that a chunk was split off for, unless several chunks share it */
function chunkName(entry) {
  if (!entry) return "shared";
  if (entry.startsWith("built:")) return entry.replace("built:", "");
  if (entry.endsWith(".csv")) return `table-${basename(entry, ".csv")}`;
  if (entry.endsWith(".md")) return `course-${basename(entry, ".md")}`;
  return entry.endsWith("/walk.js") ? `lesson-${basename(dirname(entry))}` : basename(entry, ".js");
}

/** @param {Awaited<ReturnType<typeof bundle>>} modules */
async function asClassicScripts({ outputFiles, outputs }) {
  const code = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  const entries = new Map(Object.entries(outputs).map(([path, { entryPoint }]) => [basename(path), entryPoint]));
  const linked = await rollup({
    input: [...entries.keys()].filter((id) => entries.get(id) === ENTRY),
    preserveEntrySignatures: "allow-extension",
    treeshake: false,
    plugins: [
      {
        name: "esbuild",
        resolveId: (id) => basename(id),
        load: (id) => code.get(id),
        renderChunk: async (chunk) => inAscii((await transform(chunk, MINIFIED)).code),
      },
    ],
  });
  /** @param {import("rollup").PreRenderedChunk} chunk */
  const fileName = ({ moduleIds }) => {
    const entry = moduleIds.map((id) => entries.get(id)).find(Boolean);
    return `${FOLDER}/${chunkName(entry)}-[hash].js`;
  };
  const { output } = await linked.generate({
    format: "system",
    entryFileNames: fileName,
    chunkFileNames: fileName,
    hashCharacters: "hex",
  });
  return output.filter((file) => file.type === "chunk");
}

/** @type {(name: string, extension: string, content: string) => string} */
const hashedName = (name, extension, content) =>
  `${FOLDER}/${name}-${createHash("sha256").update(content).digest("hex").slice(0, 8)}.${extension}`;

/**
 * @param {string} page the text of www/entry/index.html
 * @param {Record<string, string>} modules the `built:` modules
 * @param {(path: string) => string} stylesheet
 */
export async function bundleHosted(page, modules, stylesheet) {
  const site = await bundle({
    entryPoints: [ENTRY],
    format: "esm",
    splitting: true,
    outdir: FOLDER,
    plugins: [builtModules(modules), assets(stylesheet)],
  });
  const chunks = await asClassicScripts(site);
  const entry = chunks.find(({ isEntry }) => isEntry)?.fileName;
  const engine = chunks.find(({ fileName }) => fileName.startsWith(`${FOLDER}/engine-`))?.fileName;
  // SystemJS's package.json has a "type" that esbuild does not know.
  const loader = await bundle({ entryPoints: ["www/entry/loader.js"], logOverride: { "package.json": "silent" } });
  const loaderName = hashedName("loader", "js", loader.text);
  const styles = stylesheet(join(root, "www/entry/loading.css"));
  const stylesName = hashedName("loading", "css", styles);

  // The engine is most of the download, so it starts at once. Its low priority lets the page's frame come first.
  const head = `<link rel="stylesheet" href="${stylesName}" />
    <link rel="preload" as="script" href="${entry}" />
    <link rel="preload" as="script" href="${engine}" fetchpriority="low" />`;
  const body = `<p class="loading" role="status">Loading Resample Lab… If this message stays, reload the page.</p>
    <script src="${loaderName}" data-entry="./${entry}">`;
  const files = {
    ...Object.fromEntries(chunks.map(({ fileName, code }) => [fileName, code])),
    [loaderName]: loader.text,
    [stylesName]: styles,
    "index.html": page.replace("</head>", `${head}</head>`).replace(/<script src=.*?>/, body),
  };
  return { files, inputs: [...site.inputs, ...loader.inputs] };
}
