/** Bundles front-end code that runs with no document: in Node, in a worker, or in the Python package's QuickJS. */
import { assets, builtModules, bundle, lowered } from "./bundle.mjs";
import { paintsModule } from "./paints.mjs";

/** @param {import("esbuild").BuildOptions} options */
export const bundleHeadless = (options) =>
  bundle({
    // Lit's builds for Node touch no document as they load.
    platform: "neutral",
    conditions: ["node"],
    mainFields: ["browser", "module", "main"],
    // Its templates alone, since its elements would put stand-ins for the DOM among the caller's globals.
    alias: { lit: "lit-html", fflate: "fflate/browser" },
    plugins: [builtModules({ paints: paintsModule(), engine: "", "whole-lab": "" }), assets(lowered)],
    ...options,
  });
