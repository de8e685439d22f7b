/** Loads `www/engine` in Node, in a host whose timers and workers keep no order. */
import { basename } from "node:path";
import { bundleEngine } from "../../scripts/bundle-engine.mjs";
import { builtModules, bundle } from "../../scripts/bundle.mjs";
import { exampleColumns } from "../../scripts/example-columns.mjs";
import { root } from "../../scripts/shell.mjs";

const ENGINES = {};
for (const name of ["full", "lessons"])
  ENGINES[name] = await import(`data:text/javascript,${encodeURIComponent((await bundleEngine(name)).module)}`);

async function built(path) {
  const name = basename(path);
  if (path.startsWith("table/")) return "export default undefined";
  if (path.startsWith("example/")) return `export default ${JSON.stringify({ columns: await exampleColumns(name) })}`;
  return `export const { service, packedWasm, packing, isFull } = engineNamed("${name}");`;
}

const { text: client } = await bundle({
  stdin: { contents: `export * from "./client.js"; export * from "./session.js";`, resolveDir: `${root}www/engine` },
  globalName: "exported",
  plugins: [builtModules(built)],
});

/**
 * A fresh pool. `traps` says which messages break the engine that gets them.
 *
 * `counts.overtaken` is how many replies arrived after a later one, and `loaded` names the engines that were loaded.
 */
export function newHost({ hasWorkers, seed = 1, traps = () => false }) {
  const lateness = () => (seed = (seed * 48271) % 2147483647) % 8;
  const counts = { engines: 0, overtaken: 0, jobsOpened: 0, workersEnded: 0 };
  const loaded = [];

  function lateService(name) {
    const { handle } = ENGINES[name].service();
    let [sent, latest, isBroken] = [0, 0, false];
    counts.engines += 1;
    return {
      async handle(message) {
        const turn = ++sent;
        isBroken ||= traps(message);
        // A helper joins a job with no time to work on it.
        if (message.method === "open" && message.args[4] > 0) counts.jobsOpened += 1;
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
      this.service = lateService(loaded.at(-1));
    }
    addEventListener() {}
    async postMessage(message) {
      const data = await this.service.handle(structuredClone(message));
      this.onmessage?.({ data });
    }
    terminate() {
      this.onmessage = undefined;
      counts.workersEnded += 1;
    }
  }

  function engineNamed(name) {
    loaded.push(name);
    return { ...ENGINES[name], service: () => lateService(name) };
  }

  const globals = {
    engineNamed,
    Worker,
    navigator: { hardwareConcurrency: 3 },
    setTimeout: (act, delay = 0) => setTimeout(act, delay + lateness()),
  };
  return {
    ...new Function(...Object.keys(globals), `${client}; return exported;`)(...Object.values(globals)),
    counts,
    loaded,
  };
}
