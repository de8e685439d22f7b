// What scripts/bundle.mjs lets the front end import.
declare module "*.css" {
  const text: string;
  export default text;
}
declare module "*.csv" {
  const text: string;
  export default text;
}
/** See engine/load.js. */
declare module "built:engine" {
  export function service(): typeof import("../engine/service.js");
  /** In base64. */
  export const gzippedWasm: string;
}
/** The text of resample-lab.js, which lets the lab write itself into a download. */
declare module "built:whole-lab" {
  const text: string;
  export default text;
}
/** The charts' stylesheet in the light theme, as SVG attributes. Later rules win. */
declare module "built:paints" {
  const paints: { selector: string[]; attributes: Record<string, string> }[];
  export default paints;
}
declare module "systemjs/dist/s.js";
