/** Builds `pkg/`: the wasm, its binding and the package's types. */
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { output, root, run } from "./shell.mjs";
import { ensureBuildTools } from "./toolchain.mjs";

export function buildPackage() {
  ensureBuildTools();
  const target = "wasm32-unknown-unknown";
  // As a cdylib alone, because building the rlib beside it turns link-time optimization off.
  const library = ["--lib", "--target", target, "--crate-type", "cdylib", "--features", "npm"];
  // Even when optimizing for size, LLVM inlines large functions that are marked #[inline].
  run("cargo", "rustc", "--locked", "--release", ...library, "--", "-Cllvm-args=-inlinehint-threshold=100");
  const folder = JSON.parse(output("cargo", "metadata", "--no-deps", "--format-version=1")).target_directory;
  const compiled = join(folder, target, "release", "resample_lab.wasm");

  const stamp = join(root, "pkg", ".built-from");
  const hash = createHash("sha256")
    .update(readFileSync(compiled))
    .update(readFileSync(new URL(import.meta.url)))
    .digest("hex");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== hash) {
    run("wasm-bindgen", compiled, "--target=web", "--out-dir=pkg", "--out-name=engine", "--omit-default-module-path");
    // Kept apart and sorted by name, similar functions lie side by side, where gzip finds them.
    const forGzip = ["--one-caller-inline-max-function-size=20", "--reorder-functions-by-name"];
    const strip = ["--strip-debug", "--strip-producers"];
    run("wasm-opt", "-Os", ...forGzip, ...strip, "pkg/engine_bg.wasm", "-o", "pkg/engine_bg.wasm");
    writeFileSync(stamp, hash);
  }
  run("tsc", "--project", "js");
  // tsc keeps the sources' relative imports, which lead to pkg/ from js/ but not from pkg/types/.
  for (const name of ["index", "job", "read", "table", "boundary"]) {
    const path = join(root, "pkg", "types", `${name}.d.ts`);
    const exported = name === "index" ? 'export type * from "../engine.js";\n' : "";
    writeFileSync(path, readFileSync(path, "utf8").replaceAll("../pkg/", "../") + exported);
  }
}
