import "./build.mjs";
import { root } from "./shell.mjs";

const { context } = await import("esbuild");
const server = await context({ absWorkingDir: root });
const serve = (/** @type {number} */ port) => server.serve({ servedir: "dist", host: "127.0.0.1", port });
const { port } = await serve(Number(process.env.PORT ?? 8080)).catch(() => serve(0));
console.log(`Resample Lab is at http://localhost:${port}/`);
