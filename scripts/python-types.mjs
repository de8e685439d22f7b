/** Writes the Python package's calls and types from the engine's. With `--check`, only says whether they are up to date. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pythonSources } from "./python-sources.mjs";
import { output, root, stop } from "./shell.mjs";

const schema =
  output("cargo", "run", "--locked", "--quiet", "--example", "schema") || stop("The crate does not build.");
for (const [name, text] of Object.entries(pythonSources(JSON.parse(schema)))) {
  const path = join(root, "python", "resample_lab", name);
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) stop(`${name} is out of date; run npm run python-types.`);
}
