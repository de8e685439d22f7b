/** What the benchmarks share: a built and started engine, made-up data and a timer. */
import { buildPackage } from "../scripts/build-package.mjs";

// A child process of a benchmark finds the package built.
if (!process.send) await buildPackage();
export const lab = await import("../js/index.js");
await lab.default();

/**
 * Uniform features `x1`, `x2`, … and a noisy linear target `y`, the same on every run.
 * @param {number} rows
 * @param {number} width
 * @param {number} [correlation] between any two features
 */
export function madeUp(rows, width, correlation = 0) {
  let state = 1;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const features = Array.from({ length: width }, (_, i) => `x${i + 1}`);
  const y = new Float64Array(rows).map(uniform);
  const shared = correlation > 0 ? new Float64Array(rows).map(uniform) : undefined;
  const loading = Math.sqrt(correlation / (1 - correlation));
  const table = lab.Table.fromColumns({
    ...Object.fromEntries(
      features.map((name, i) => {
        const x = new Float64Array(rows).map((_, row) => uniform() + loading * (shared?.[row] ?? 0));
        x.forEach((value, row) => (y[row] += value / (i + 1)));
        return [name, x];
      }),
    ),
    y,
  });
  return { table, target: "y", features };
}

/**
 * Repeats some work for about this long, and gives its best time.
 * @param {() => unknown} work
 * @param {number} milliseconds
 * @param {number} [fewestRuns]
 */
export function bestTime(work, milliseconds, fewestRuns = 1) {
  const end = performance.now() + milliseconds;
  let best = Infinity;
  for (let run = 0; run < fewestRuns || performance.now() < end; run++) {
    const start = performance.now();
    work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}
