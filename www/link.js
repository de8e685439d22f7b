/** The format of links: `#lesson?v=1&setting=value`. */

const VERSIONS = ["1", "2"];

/** @param {string} lesson Version 2 changed only the workbench's defaults, so a lesson means the same in both. */
const hasVersions = (lesson) => lesson === "workbench";

/** @type {(lesson: string, pairs: [string, string][]) => [string, string][]} With the version, where it matters. */
export const versioned = (lesson, pairs) => (hasVersions(lesson) ? [["v", "2"], ...pairs] : pairs);

/** @type {(lesson: string, pairs: [string, string][]) => string} */
export const writeLink = (lesson, pairs) =>
  `#${lesson}${pairs.length > 0 ? `?${new URLSearchParams([["v", hasVersions(lesson) ? "2" : "1"], ...pairs])}` : ""}`;

/** @param {string} hash */
export function readLink(hash) {
  const [lesson, ...query] = hash.replace(/^#/, "").split("?");
  const pairs = [...new URLSearchParams(query.join("?"))];
  // A version that we do not know stays among the pairs, and so is reported as ignored.
  return {
    lesson,
    pairs: pairs.filter(([name, text]) => name !== "v" || hasVersions(lesson) || !VERSIONS.includes(text)),
  };
}
