/** The Python process that runs the peers, on one thread. */
import { spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { readyPython } from "../scripts/interpreters.mjs";
import { output, root, run, stop } from "../scripts/shell.mjs";

/** @param {string} python */
const versions = (python) =>
  output(
    python,
    "-c",
    "import numpy as n, scipy as s, sklearn as k, lightgbm as l; " +
      "print(f'NumPy {n.__version__}, SciPy {s.__version__}, scikit-learn {k.__version__}, LightGBM {l.__version__}')",
  );

const findPython = () => readyPython("run the benchmark");

/** @param {string} script in `peers`, which answers each line of JSON with another */
export function startPython(script) {
  const oneThread = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", VECLIB_MAXIMUM_THREADS: "1" };
  // Otherwise glibc returns each large array to the system, and NumPy spends its time on page faults.
  const keepMemory = { MALLOC_TRIM_THRESHOLD_: "1000000000", MALLOC_MMAP_THRESHOLD_: "33554432" };
  const child = spawn(findPython(), ["-B", join(root, "bench", "peers", script)], {
    env: { ...process.env, ...oneThread, ...keepMemory },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    /**
     * Resolves once Python has the request, to a function that waits for the reply.
     * @param {unknown} request
     * @returns {Promise<() => Promise<any>>}
     */
    async send(request) {
      await new Promise((sent) => child.stdin.write(`${JSON.stringify(request)}\n`, sent));
      return async () => JSON.parse((await replies.next()).value ?? stop("A Python peer failed."));
    },
    close: () => child.stdin.end(),
  };
}

export function startPeers() {
  const program = findPython();
  // The tests do without it.
  if (spawnSync(program, ["-c", "import lightgbm"]).status !== 0)
    run(program, "-m", "pip", "install", "--quiet", "lightgbm>=4");
  run("node", "scripts/wheel.mjs", "--install");
  const { send, close } = startPython("serve.py");
  return {
    versions: versions(program),
    /**
     * Repeats a peer for about this long, and gives its best time.
     * @param {{ peer: string } & Record<string, unknown>} request as `peers/serve.py` reads it
     * @returns {Promise<{ milliseconds: number, answer: any }>}
     */
    async time(request) {
      const reply = await send(request);
      return reply();
    },
    close,
  };
}
