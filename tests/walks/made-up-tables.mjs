/** Awkward files, as CSV text. Each has the numbers a, b and size, and the class kind. */
import { uniforms } from "../random.mjs";

export const csvOf = (head, rows) => [head, ...rows].map((cells) => cells.join(",")).join("\n");

function madeUp(count, change = (row) => row, head = ["a", "b", "size", "kind"]) {
  const next = uniforms(12345);
  const rows = Array.from({ length: count }, (_, i) => {
    const [a, b] = [next(), next()];
    const size = 3 * a + b * b + next();
    return change([a, b, size, size + next() > 3.2 ? "high" : "low"], i);
  });
  return csvOf(head, rows);
}

const scaled = (factor) => (row) => row.map((cell, i) => (i < 3 ? cell * factor : cell));
const LONG = "The mean of all that we Measured in the second week of the long wet spring (per cent)";

export const FILES = {
  tiny: madeUp(120, scaled(1e-5)),
  huge: madeUp(120, scaled(1e7)),
  fewest: madeUp(30),
  steps: madeUp(90, ([a, b, size, kind]) => [Math.floor(3 * a), Math.floor(4 * b), Math.floor(size), kind]),
  gaps: madeUp(100, (row, i) => row.map((cell, j) => ((i + 3 * j) % 17 === 0 ? "" : cell))),
  names: madeUp(80, ([a, b, size, kind]) => [a, b, size, kind === "high" ? LONG : "<b>低</b>"], [
    `${LONG} A`,
    "身長",
    `${LONG} B`,
    `${LONG} C`,
  ]),
  // One column copies another, and gives the class away.
  copies: madeUp(60, ([a]) => [a, 2 * a, 3 * a, a > 0.5 ? "high" : "low"]),
  // All but a few rows are alike.
  spikes: madeUp(40, ([, , size], i) => [
    i < 2 ? i + 1 : 0,
    i % 20 === 3 ? i : 0,
    Math.min(size, 2),
    i % 8 ? "low" : "high",
  ]),
};
