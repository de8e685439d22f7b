/** Loads `www/engine` in Node, in a host whose timers and workers keep no order. */
import { build } from "esbuild";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const root = fileURLToPath(new URL("../..", import.meta.url));
const bundle = async (options) =>
  (await build({ absWorkingDir: root, bundle: true, write: false, format: "iife", globalName: "exported", ...options }))
    .outputFiles[0].text;

const startService = new Function(`${await bundle({ entryPoints: ["www/engine/service.js"] })}; return exported;`);
const wasm = gzipSync(readFileSync(`${root}pkg/engine_bg.wasm`), { level: 1 }).toString("base64");
const built = { "built:service": "export default startService", "built:wasm": `export default "${wasm}"` };
const client = await bundle({
  stdin: { contents: `export * from "./client.js"; export * from "./session.js";`, resolveDir: `${root}www/engine` },
  plugins: [
    {
      name: "built",
      setup(builder) {
        builder.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
        builder.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({ contents: built[path] }));
      },
    },
  ],
});

/**
 * A fresh pool. `traps` says which messages break the engine that gets them.
 * `counts.overtaken` is how many replies arrived after a later one.
 */
export function newHost({ hasWorkers, seed = 1, traps = () => false }) {
  const lateness = () => (seed = (seed * 48271) % 2147483647) % 8;
  const counts = { engines: 0, overtaken: 0 };

  function lateService() {
    const { handle } = startService();
    let [sent, latest, isBroken] = [0, 0, false];
    counts.engines += 1;
    return {
      async handle(message) {
        const turn = ++sent;
        isBroken ||= traps(message);
        const reply = isBroken ? { id: message.id, error: { message: "unreachable" } } : await handle(message);
        // A trap's reply is prompt, as it comes before those of the messages that it spoils.
        if (!isBroken) await new Promise((resume) => setTimeout(resume, lateness()));
        counts.overtaken += Number(turn < latest);
        latest = Math.max(latest, turn);
        return reply;
      },
    };
  }

  class Worker {
    constructor() {
      if (!hasWorkers) throw new DOMException("Blocked by worker-src.", "SecurityError");
      this.service = lateService();
    }
    addEventListener() {}
    async postMessage(message) {
      const data = await this.service.handle(structuredClone(message));
      this.onmessage?.({ data });
    }
    terminate() {
      this.onmessage = undefined;
    }
  }

  const globals = {
    startService: lateService,
    Worker,
    navigator: { hardwareConcurrency: 3 },
    setTimeout: (act, delay = 0) => setTimeout(act, delay + lateness()),
  };
  return { ...new Function(...Object.keys(globals), `${client}; return exported;`)(...Object.values(globals)), counts };
}
