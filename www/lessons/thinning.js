/** Which rows of a long table are drawn. */
import { range } from "../text/format.js";

/** Its multiples spread evenly between 0 and 1, and never repeat. */
export const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** @type {(count: number, most: number, kept?: number[]) => number[]} All, or one from each of so many stretches. */
export function thinned(count, most, kept = []) {
  const size = Math.min(count, most);
  return range(0, size - 1).map((i) => {
    const [from, to] = [i, i + 1].map((edge) => Math.floor((edge * count) / size));
    // An even stride could fall in step with a pattern in the rows.
    return kept.find((row) => from <= row && row < to) ?? from + Math.floor(((i * GOLDEN) % 1) * (to - from));
  });
}
