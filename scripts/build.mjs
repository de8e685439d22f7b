import { buildEngine } from "./build-engine.mjs";
import { buildPackage } from "./build-package.mjs";

buildPackage();
buildEngine("compact");
buildEngine("lessons");
// Imported late, because on a fresh machine its libraries and the engine are there only after the lines above.
const { buildSite } = await import("./build-site.mjs");
await buildSite();
