/** The comment that says whether a script's numbers are the page's, and why not. */
import { LARGEST_R_SEED } from "./languages.js";

/** @import { Language } from "./languages.js" */

export const NOTHING_RANDOM = "# Nothing here is random, so the numbers are the page's.";

/** How many times a straight line's error shows that a curve rests on a few far rows, or on too few values. */
const WILD = 10;

/**
 * The note for polynomials that the script cannot be trusted to match, if any is among those that it prints.
 * @param {(number | null)[]} printed
 * @param {number | null} line the error at degree 1
 */
export function wildNote(printed, line) {
  if (printed.every((error) => error !== null && error <= WILD * Number(line))) return undefined;
  return "# This curve runs so wild that rounding alone\n# can make the numbers differ from the page's.";
}

/** @type {(language: Language, drawn: string) => string} For a lesson that has no stream to match the language's. */
export const ownDraws = ({ name }, drawn) =>
  `# ${name} draws its own ${drawn},\n# so the numbers differ from the page's by chance.`;

/** @type {(language: Language, settings: { rng?: string, seed?: number }, drawn: string) => string} */
export function streamNote({ name, stream }, { rng, seed }, drawn) {
  if (rng !== stream)
    return `# ${name} draws its own ${drawn}, so the numbers differ from the page's.\n# Set Random stream to ${name}, and they are the same.`;
  if (stream === "r" && seed === LARGEST_R_SEED + 1)
    return "# R cannot take this one seed, so the numbers differ from the page's.";
  return `# These are the page's own ${drawn}, so the numbers are the same.`;
}

/** @type {(language: Language, drawn: string, also: string) => string} Where more than chance parts the two. */
export const ownWays = ({ name }, drawn, also) =>
  `# ${name} draws its own ${drawn}, and ${also},\n# so the numbers differ from the page's.`;

/** @param {boolean} isSlow The end of the line that does the work. */
export const slowNote = (isSlow) => (isSlow ? "  # This can take a minute." : "");
