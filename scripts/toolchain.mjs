/** Installs what a fresh machine lacks, or says what to install. */
import { copyFileSync, existsSync, mkdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { cargoHome, findProgram, installAsRoot, output, root, run, stop, succeeds, toolCache } from "./shell.mjs";

const TARGET = "wasm32-unknown-unknown";
const WASM_PACK = "0.15.1";
const HEADLESS_SHELL = "chromium-headless-shell";

function ensureNodeModules() {
  const installed = join(root, "node_modules", ".package-lock.json");
  const age = (/** @type {string} */ path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -1;
  const isStale = age(installed) < Math.max(0, age(join(root, "package-lock.json")) - 5000);
  if (isStale) run("npm", "ci", "--ignore-scripts", "--include=dev");
}

/**
 * @param {string} crate
 * @param {string} version
 */
function installCrate(crate, version) {
  console.error(`Installing ${crate} ${version} into ${toolCache}. This takes a few minutes, once.`);
  run("cargo", "install", crate, "--version", version, "--locked", "--force", "--root", toolCache);
}

export function ensureBuildTools() {
  if (!findProgram("cargo")) stop("Rust is missing. Install it from https://rustup.rs, then run this again.");
  ensureNodeModules();
  if (!existsSync(output("rustc", "--print", "target-libdir", "--target", TARGET))) {
    if (!succeeds("rustup", "target", "add", TARGET)) {
      stop(`Install Rust's standard library for ${TARGET}; conda-forge calls it rust-std-${TARGET}.`);
    }
  }
  // The tool must match the locked version of the crate exactly.
  const version = output("cargo", "pkgid", "--locked", "wasm-bindgen").split("@").pop() ?? "";
  if (output("wasm-bindgen", "--version") !== `wasm-bindgen ${version}`) installCrate("wasm-bindgen-cli", version);
}

export function findChromium() {
  const onMac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  const onPath = findProgram("chromium", "chromium-browser", "google-chrome", "chrome");
  return process.env.CHROMIUM ?? onPath ?? (existsSync(onMac) ? onMac : undefined);
}

/** The shell has no window to set up, so it opens a page several times as fast. */
export const findHeadlessChromium = () => process.env.CHROMIUM ?? findProgram(HEADLESS_SHELL) ?? findChromium();

function ensureBrowser() {
  const isReady = () => findChromium() && findProgram("chromedriver");
  // Without these the tests still run, but more slowly and in fewer fonts.
  const hasExtras = findProgram(HEADLESS_SHELL) && /Noto Sans/.test(output("fc-list", "Noto Sans"));
  if (!isReady() || !hasExtras)
    installAsRoot("chromium", "chromium-driver", HEADLESS_SHELL, "fonts-dejavu-core", "fonts-noto-core");
  if (!isReady()) {
    stop(`The tests need Chromium or Chrome on the PATH (or named by CHROMIUM), and its chromedriver.
  Debian: sudo apt-get install chromium chromium-driver
  macOS:  brew install --cask google-chrome chromedriver`);
  }
}

export function ensureTestTools() {
  ensureBuildTools();
  if (!output("cargo", "clippy", "--version") || !output("cargo", "fmt", "--version")) {
    run("rustup", "component", "add", "clippy", "rustfmt");
  }
  if (!findProgram("wasm-pack")) installCrate("wasm-pack", WASM_PACK);
  // `wasm-pack test` typed by hand must find these too. A user's own copies are left alone.
  mkdirSync(join(cargoHome, "bin"), { recursive: true });
  for (const tool of ["wasm-pack", "wasm-bindgen", "wasm-bindgen-test-runner"]) {
    const found = findProgram(tool);
    const copy = join(cargoHome, "bin", basename(found ?? tool));
    if (found?.startsWith(toolCache) && !existsSync(copy)) copyFileSync(found, copy);
  }
  ensureBrowser();
}
