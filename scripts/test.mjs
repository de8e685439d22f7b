import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./shell.mjs";
import { ensureTestTools } from "./toolchain.mjs";

ensureTestTools();
await import("./build.mjs");

run("cargo", "fmt", "--check");
for (const target of [[], ["--target", "wasm32-unknown-unknown", "--all-features"]])
  run("cargo", "clippy", "--locked", "--all-targets", ...target, "--", "-D", "warnings");
run("prettier", "--check", ".");
run("eslint", "--max-warnings=0", ".");
run("tsc");

run("cargo", "test", "--locked");
run("wasm-pack", "test", "--headless", "--chrome");
const testsIn = (/** @type {string} */ folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".test.mjs"))
    .map((name) => join(folder, name));
run(
  "node",
  "--test",
  "--test-reporter=spec",
  "--test-concurrency=1",
  ...["tests/package", "tests/walks", "tests/browser"].flatMap(testsIn),
);
