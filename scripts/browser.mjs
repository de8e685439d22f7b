import { chromium } from "playwright-core";
import { findHeadlessChromium } from "./toolchain.mjs";

const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

/** The machine's own Chromium, headless, making no connections of its own. */
export const launchChromium = () => chromium.launch({ executablePath: findHeadlessChromium(), args: QUIET });
