// What scripts/build-site.mjs lets the front end import.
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
/** The engine's wasm, gzipped, in base64. */
declare module "built:wasm" {
  const text: string;
  export default text;
}
/** www/engine/service.js as one self-contained function, so that its text can start a worker. */
declare module "built:service" {
  export default function service(): typeof import("./engine/service.js");
}
/** The function that wraps the whole bundle. Its text lets the lab write itself into a download. */
declare function resampleLab(): void;
