/** Compiles the crate to wasm, and writes it and its binding to `pkg/`. The package and the pages all ship this one. */
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { output, root, run } from "./shell.mjs";
import { ensureBuildTools } from "./toolchain.mjs";

const TARGET = "wasm32-unknown-unknown";
export const WASM = "pkg/engine_bg.wasm";

/** @returns {string} the path of the wasm */
function compile() {
  // As a cdylib alone, because building the rlib beside it turns link-time optimization off.
  const library = ["--lib", "--target", TARGET, "--crate-type", "cdylib", "--features", "npm"];
  run("cargo", "rustc", "--locked", "--release", ...library);
  const folder = JSON.parse(output("cargo", "metadata", "--no-deps", "--format-version=1")).target_directory;
  return join(folder, TARGET, "release", "resample_lab.wasm");
}

export function buildEngine() {
  ensureBuildTools();
  const compiled = compile();
  const stamp = join(root, "pkg", ".built-from");
  const hash = createHash("sha256")
    .update(readFileSync(compiled))
    .update(readFileSync(new URL(import.meta.url)))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;

  run("wasm-bindgen", compiled, "--target=web", "--out-dir=pkg", "--out-name=engine", "--omit-default-module-path");
  run("wasm-opt", "-O3", "--strip-debug", WASM, "-o", WASM);
  writeFileSync(stamp, hash);
}
