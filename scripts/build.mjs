import { buildPackage } from "./build-package.mjs";

await buildPackage();
// Imported late, because on a fresh machine its libraries are there only after the line above.
const { buildSite } = await import("./build-site.mjs");
await buildSite();
