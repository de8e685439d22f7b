/** Compiles the crate to wasm and writes its binding, as one of three engines. */
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { output, root, run } from "./shell.mjs";
import { ensureBuildTools } from "./toolchain.mjs";

/** A page's engine lacks what only the package offers. Its panics name no line; the full engine's do. */
const FOR_PAGE = ["--cfg=page_engine", "--allow=unused", "-Zlocation-detail=none"];

const FOR_SIZE = {
  // Each keeps LLVM from copying code. Opt-level "z" is smaller still, but runs 1.4 to 3 times as long.
  llvm: [
    "-inline-threshold=15 -inlinehint-threshold=60 -inline-cold-callsite-threshold=0 -inlinecold-threshold=0",
    "-unroll-peel-max-count=0 -rotation-max-header-size=4 -jump-threading-threshold=1",
    "-enable-pre=false -enable-load-pre=false",
  ].join(" "),
  // Functions that stay apart are more alike, which compression rewards.
  wasmOpt: ["-Os", "--one-caller-inline-max-function-size=20"],
  // Lets a stable compiler take the -Z option, for this crate alone.
  env: { RUSTC_BOOTSTRAP: "resample_lab" },
};

/**
 * `full` is for the package and the hosted workbench, and is built for speed. `compact` is the same built for size, for
 * resample-lab.js. `lessons` is what a hosted lesson loads, so it also lacks the file reader and what no lesson asks for.
 */
export const ENGINES = {
  full: {
    folder: "pkg",
    profile: "release",
    cargo: [],
    rustc: [],
    // LLVM's usual inlining gains under 10% in speed for 70 kB gzipped.
    llvm: "-inline-threshold=60 -inlinehint-threshold=100",
    wasmOpt: ["-O3"],
    env: {},
  },
  compact: {
    folder: "target/compact-engine",
    profile: "compact",
    cargo: [],
    rustc: FOR_PAGE,
    ...FOR_SIZE,
  },
  lessons: {
    folder: "target/lessons-engine",
    profile: "small",
    cargo: ["--no-default-features"],
    rustc: [...FOR_PAGE, "--cfg=lessons_engine"],
    ...FOR_SIZE,
  },
};

const TARGET = "wasm32-unknown-unknown";

/** @type {(variables: Record<string, string>, act: () => void) => void} */
function withEnv(variables, act) {
  const before = { ...process.env };
  Object.assign(process.env, variables);
  act();
  for (const name of Object.keys(variables)) delete process.env[name];
  Object.assign(process.env, before);
}

/**
 * @param {keyof typeof ENGINES} name
 * @returns {string} the path of the wasm
 */
function compile(name) {
  const { profile, cargo, rustc, llvm, env } = ENGINES[name];
  // As a cdylib alone, because building the rlib beside it turns link-time optimization off.
  const library = ["--lib", "--target", TARGET, "--crate-type", "cdylib", "--features", "npm"];
  const flags = [...rustc, `-Cllvm-args=${llvm}`];
  withEnv(env, () => run("cargo", "rustc", "--locked", "--profile", profile, ...library, ...cargo, "--", ...flags));
  const folder = JSON.parse(output("cargo", "metadata", "--no-deps", "--format-version=1")).target_directory;
  return join(folder, TARGET, profile, "resample_lab.wasm");
}

/** @param {keyof typeof ENGINES} name */
export function buildEngine(name) {
  ensureBuildTools();
  const { wasmOpt, folder } = ENGINES[name];
  const compiled = compile(name);
  const stamp = join(root, folder, ".built-from");
  const hash = createHash("sha256")
    .update(readFileSync(compiled))
    .update(readFileSync(new URL(import.meta.url)))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;

  const binding = ["--target=web", `--out-dir=${folder}`, "--out-name=engine", "--omit-default-module-path"];
  run("wasm-bindgen", compiled, ...binding);
  // Sorted by name, similar functions lie side by side, where gzip finds them.
  const forGzip = "--reorder-functions-by-name";
  // Rust keeps only the far end of its stack in the lowest addresses, so offsets may be folded into loads.
  const layout = "--low-memory-unused";
  const strip = ["--strip-debug", "--strip-producers"];
  const wasm = `${folder}/engine_bg.wasm`;
  run("wasm-opt", ...wasmOpt, layout, forGzip, ...strip, wasm, "-o", wasm);
  writeFileSync(stamp, hash);
}
