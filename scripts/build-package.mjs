/** Builds `pkg/`: the engine, the figures and the package's types. */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildEngine } from "./build-engine.mjs";
import { notices } from "./notices.mjs";
import { root, run } from "./shell.mjs";

/** wasm-bindgen's classes have a `Symbol.dispose` method, which a project that targets ES2022 does not know. */
function referToDisposable() {
  const reference = '/// <reference lib="esnext.disposable" />\n';
  const path = join(root, "pkg", "engine.d.ts");
  const types = readFileSync(path, "utf8");
  if (!types.startsWith(reference)) writeFileSync(path, reference + types);
}

/** @type {(name: string, text: string) => void} `npm pack` builds too, and something may be reading a file meanwhile. */
function writeIfChanged(name, text) {
  const path = join(root, "pkg", name);
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}

async function writeFigures() {
  // Imported late, because on a fresh machine its libraries are there only once the engine is built.
  const { bundleHeadless } = await import("./bundle-headless.mjs");
  const { text, inputs } = await bundleHeadless({ entryPoints: ["www/entry/figures.js"], format: "esm" });
  writeIfChanged("figures.js", text);
  writeIfChanged("NOTICES.txt", notices(inputs));
}

function writeTypes() {
  const emitted = join(root, "target", "types");
  rmSync(emitted, { recursive: true, force: true });
  run("tsc", "--project", "js");
  for (const name of readdirSync(emitted, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".ts"),
  )) {
    const exported = name === "index.d.ts" ? 'export type * from "../engine.js";\n' : "";
    // tsc keeps the sources' relative imports, which lead to pkg/ from js/ but not from pkg/types/.
    const types = readFileSync(join(emitted, name), "utf8").replaceAll("../pkg/", "../") + exported;
    writeIfChanged(join("types", name), types);
  }
}

export async function buildPackage() {
  buildEngine();
  referToDisposable();
  writeTypes();
  await writeFigures();
}
