/** The comment that says whether a script's numbers are the page's, and why not. */
import { LARGEST_R_SEED } from "./languages.js";

/** @import { Language } from "./languages.js" */

export const NOTHING_RANDOM = "# Nothing here is random, so the numbers are the page's.";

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
