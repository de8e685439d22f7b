/** Counts values into a histogram's bins, so that a result can be drawn with no engine at hand. */
import { deviation, extent, mean, median, range } from "d3-array";

/**
 * @param {(number | null)[]} values
 * @param {number} count
 * @param {number[]} ends the last bin holds the upper one
 * @returns {import("../../pkg/engine.js").Summary}
 */
export function binsOf(values, count, [low, high]) {
  const defined = values.filter((value) => value !== null);
  const inside = defined.filter((value) => low <= value && value <= high);
  const counts = new Array(count).fill(0);
  for (const value of inside) counts[Math.min(count - 1, Math.floor(((value - low) / (high - low)) * count))] += 1;
  const [min = null, max = null] = extent(defined);
  const [centre = null, middle = null, sd = null] = [mean(defined), median(defined), deviation(defined)];
  const outside = defined.length - inside.length;
  return {
    edges: range(count + 1).map((i) => low + ((high - low) * i) / count),
    series: [{ counts, outside, size: defined.length, mean: centre, median: middle, sd, min, max }],
    warnings: [],
  };
}
