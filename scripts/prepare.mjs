// npm runs this before packing, and when the package is installed from git.
import { buildPackage } from "./build-package.mjs";

await buildPackage();
