import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ensureInterpreters } from "./interpreters.mjs";
import { root, run, stop } from "./shell.mjs";
import { ensureTestTools } from "./toolchain.mjs";

ensureTestTools();
const missing = ensureInterpreters().join("\n");
if (missing && process.env.NO_SKIPS) stop(missing);
await import("./build.mjs");

run("cargo", "fmt", "--check");
for (const target of [[], ["--target", "wasm32-unknown-unknown", "--all-features"]])
  run("cargo", "clippy", "--locked", "--all-targets", ...target, "--", "-D", "warnings");
run("prettier", "--check", ".");
run("eslint", "--max-warnings=0", ".");
run("tsc");

run("cargo", "test", "--locked");
run("wasm-pack", "test", "--headless", "--chrome");
const tests = readdirSync(join(root, "tests"), { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".test.mjs"))
  .map((path) => join("tests", path));
run("node", "--test", "--test-reporter=spec", "--test-concurrency=1", ...tests);
if (missing) console.error(`\nSome tests were skipped.\n${missing}`);
