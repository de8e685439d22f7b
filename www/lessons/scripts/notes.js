/** The comment that says whether a script's numbers are the page's, and why not. */
import { LARGEST_R_SEED } from "./languages.js";

/** @import { Language } from "./languages.js" */

export const NOTHING_RANDOM = "# Nothing here is random, so the numbers are the page's.";

/** How many times a straight line's error shows that a curve rests on a few far rows. */
const WILD = 10;

/**
 * The note for polynomials that no other program need match, if there are any.
 * @param {{ warnings: { code: string }[] }} result the page's
 * @param {(number | null)[]} printed the errors that the script prints
 * @param {number | null} line the error at degree 1
 */
export function unstableNote({ warnings }, printed, line) {
  if (warnings.some(({ code }) => code === "rank-deficient"))
    return "# Some fits are unstable, with too few values of x for their degree.\n# Their numbers can differ from the page's.";
  if (warnings.some(({ code }) => code === "separation"))
    return "# Some fits are unstable, since they part some of the classes perfectly.\n# Their numbers can differ from the page's.";
  if (printed.every((error) => error !== null && error <= WILD * Number(line))) return undefined;
  return "# This fit is unstable: it runs so wild that rounding alone\n# can make the numbers differ from the page's.";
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
