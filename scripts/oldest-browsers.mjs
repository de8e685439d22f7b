/** The oldest browsers that the lab supports. The build lowers CSS and JavaScript's syntax for them. */
export const OLDEST_BROWSERS = {
  // For color-mix(). Edge has the same numbers.
  chrome: "111",
  // For zoom.
  firefox: "126",
  // For wasm SIMD, DecompressionStream and adoptedStyleSheets. Every browser on iOS is Safari.
  safari: "16.4",
};
