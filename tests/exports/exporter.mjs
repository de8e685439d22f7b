/** The page's script writer, bundled for Node since it imports its Python and R as text. */
import { build } from "esbuild";
import { fileURLToPath } from "node:url";
import init, { Table, run } from "../../js/index.js";

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL("../../www/export/script.js", import.meta.url))],
  bundle: true,
  format: "esm",
  loader: { ".csv": "empty" },
  write: false,
});
export const { script } = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`
);
await init();

export const engine = {
  // The script writer may make a source of its own.
  run: (call, source, request) => run(call, source.recipe ? Table.fromColumns(source.recipe.columns) : source, request),
  columns: async (table, names) => Object.fromEntries(names.map((name) => [name, table.column(name)])),
};

/** A finished call, as an element's session keeps it. */
export const made = async (call, source, request) => ({
  call,
  source,
  request,
  result: await run(call, source, request),
});
