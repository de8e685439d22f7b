// What scripts/bundle.mjs lets the front end import.
declare module "*.css" {
  const text: string;
  export default text;
}
declare module "*.csv" {
  const text: string;
  export default text;
}
declare module "*.py" {
  const text: string;
  export default text;
}
declare module "*.R" {
  const text: string;
  export default text;
}
/** `full` or `lessons`; see engine/engines.js. */
declare module "built:engine/*" {
  export function service(): typeof import("./engine/service.js");
  export const packedWasm: string;
  export const packing: "gzip" | "lzma";
  export const isFull: boolean;
}
/** A table of data/, by name. */
declare module "built:example/*" {
  const recipe: import("./engine/sources.js").Recipe;
  export default recipe;
}
/** The same with every column, or nothing where only the hosted site has it. */
declare module "built:table/*" {
  const recipe: import("./engine/sources.js").Recipe | undefined;
  export default recipe;
}
declare module "built:site" {
  export const isHosted: boolean;
}
/** The text of resample-lab.js, which lets the lab write itself into a download. */
declare module "built:whole-lab" {
  const text: string;
  export default text;
}
declare module "systemjs/dist/s.js";
