/** Builds `pkg/`: the engine and the package's types. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildEngine } from "./build-engine.mjs";
import { root, run } from "./shell.mjs";

/** wasm-bindgen's classes have a `Symbol.dispose` method, which a project that targets ES2022 does not know. */
function referToDisposable() {
  const reference = '/// <reference lib="esnext.disposable" />\n';
  const path = join(root, "pkg", "engine.d.ts");
  const types = readFileSync(path, "utf8");
  if (!types.startsWith(reference)) writeFileSync(path, reference + types);
}

export function buildPackage() {
  buildEngine();
  referToDisposable();
  run("tsc", "--project", "js");
  // tsc keeps the sources' relative imports, which lead to pkg/ from js/ but not from pkg/types/.
  for (const name of ["index", "job", "read", "table", "boundary", "model", "splits"]) {
    const path = join(root, "pkg", "types", `${name}.d.ts`);
    const exported = name === "index" ? 'export type * from "../engine.js";\n' : "";
    writeFileSync(path, readFileSync(path, "utf8").replaceAll("../pkg/", "../") + exported);
  }
}
