/** `npm run wheel` writes one wheel to `target/wheels`. With `--install` it goes into the Python that runs the tests. */
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readyPython } from "./interpreters.mjs";
import { root, run } from "./shell.mjs";

const folder = join(root, "target", "wheels");
const pip = (/** @type {string[]} */ ...args) => run(readyPython("build the wheel"), "-m", "pip", "--quiet", ...args);

rmSync(folder, { recursive: true, force: true });
// By way of pip, so that this is the very build that `pip install` makes of a git URL.
pip("wheel", "--no-deps", "--wheel-dir", folder, ".");
const wheel = join(folder, readdirSync(folder)[0]);
if (process.argv.includes("--install")) {
  // The version stays the same from one build to the next.
  pip("install", "--force-reinstall", "--no-deps", wheel);
  pip("install", wheel);
}
console.error(`Wrote ${wheel}.`);
