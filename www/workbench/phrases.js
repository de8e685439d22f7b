/** Wording that all the questions share. */
import { significant } from "../text/format.js";

/** @type {(name: unknown) => string} */
export const quoted = (name) => `"${name}"`;

/** @type {(text: string) => string} */
export const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {(...sentences: (string | false | null | undefined)[]) => string} Of those that apply. */
export const paragraph = (...sentences) => sentences.filter(Boolean).join(" ");

/** @type {(value: number | null | undefined) => string} */
export const short = (value) => significant(value, 3);

/**
 * Writes numbers with more digits than the `fewest`, if the interval's ends would look alike.
 * @type {(interval: number[] | null | undefined, fewest?: number) => (value: number | null | undefined) => string}
 */
export function writerTellingApart(interval, fewest = 4) {
  const [low, high] = interval ?? [0, 0];
  const needed = low < high ? Math.ceil(Math.log10(Math.max(-low, high) / (high - low)) + 0.5) : 0;
  return (value) => significant(value, needed >= fewest ? Math.min(12, needed + 1) : fewest);
}

/** @param {number} p */
export const pEquals = (p) => (p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(p < 0.1 ? 3 : 2)}`);
