/** `npm test` runs every check. `npm run test:quick` leaves out the slow ones, for use before a commit. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { INTERPRETERS, ensureInterpreters } from "./interpreters.mjs";
import { root, runInTurn, stop } from "./shell.mjs";
import { ensureTestTools } from "./toolchain.mjs";

/** What needs many pages, many seeds, Python and R, or a fresh install. One file of pages stays, to show that they run. */
const SLOW = /^(browser.(?!lessons)|code.|package.install|walks.(claims|course))/;
const isQuick = process.argv.includes("--quick");

ensureTestTools();
const missing = ensureInterpreters().join("\n");
if (missing && process.env.NO_SKIPS) stop(missing);

const tests = readdirSync(join(root, "tests"), { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".test.mjs") && !(isQuick && SLOW.test(path)))
  .map((path) => join("tests", path));
const clippy = (/** @type {string[]} */ ...target) => [
  "cargo",
  "clippy",
  "--locked",
  "--all-targets",
  ...target,
  "--",
  "-D",
  "warnings",
];
const { python } = INTERPRETERS;

/** These need no build, so they run beside it. */
const sourceChecks = [
  ["cargo", "fmt", "--all", "--check"],
  ["prettier", "--check", "."],
  ["eslint", "--max-warnings=0", "."],
  ...(python.isReady() ? [[python.program, "-m", "ruff", "check", "."]] : []),
  clippy("--workspace"),
  ["cargo", "test", "--locked"],
  ["node", "scripts/python-types.mjs", "--check"],
];
// In seconds. Beside the other tests, the runner's own 20 can run out.
process.env.WASM_BINDGEN_TEST_TIMEOUT ??= "180";
const wasmChecks = [
  clippy("--target", "wasm32-unknown-unknown", "--all-features"),
  // These run for seconds at most, so optimizing them would only cost time.
  ["wasm-pack", "test", "--headless", "--chrome", "--", "--test", "golden", "--config", "profile.dev.opt-level=0"],
];
const buildChecks = [
  ["node", "scripts/build.mjs"],
  ["tsc"],
  ["node", "--test", "--test-reporter=spec", `--test-concurrency=${isQuick ? 1 : 2}`, ...tests],
];
/** These try the wheel as it is installed: the checkout's own copy of the package has no engine. */
const pythonChecks = [
  ["node", "scripts/wheel.mjs", "--install"],
  [python.program, "-m", "mypy"],
  [python.program, "-m", "pytest", "-q", "tests/python"],
];

const started = performance.now();
await Promise.all([runInTurn(isQuick ? sourceChecks : [...sourceChecks, ...wasmChecks]), runInTurn(buildChecks)]);
if (!isQuick && python.isReady()) await runInTurn(pythonChecks);
console.error(`\nAll passed, in ${Math.round((performance.now() - started) / 1000)} s.`);
if (missing) console.error(`Some tests were skipped.\n${missing}`);
