/** Loads `www/engine` in Node, in a host whose timers and workers keep no order. */
import { bundleEngine } from "../../scripts/bundle-engine.mjs";
import { builtModules, bundle } from "../../scripts/bundle.mjs";
import { root } from "../../scripts/shell.mjs";
import { uniforms } from "../random.mjs";

const engine = await import(`data:text/javascript,${encodeURIComponent((await bundleEngine()).module)}`);

const { text: client } = await bundle({
  stdin: { contents: `export * from "./client.js"; export * from "./session.js";`, resolveDir: `${root}www/engine` },
  globalName: "exported",
  plugins: [builtModules({ engine: "export const { service, gzippedWasm } = lateEngine;" })],
});

/**
 * A fresh pool. `traps` says which messages break the engine that gets them.
 *
 * `counts.overtaken` is how many replies arrived after a later one.
 */
export function newHost({ hasWorkers, seed = 1, traps = () => false }) {
  const uniform = uniforms(seed);
  const lateness = () => Math.floor(8 * uniform());
  const counts = { engines: 0, overtaken: 0 };

  function lateService() {
    const { handle } = engine.service();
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
    lateEngine: { ...engine, service: lateService },
    Worker,
    navigator: { hardwareConcurrency: 3 },
    setTimeout: (act, delay = 0) => setTimeout(act, delay + lateness()),
  };
  return {
    ...new Function(...Object.keys(globals), `${client}; return exported;`)(...Object.values(globals)),
    counts,
  };
}
