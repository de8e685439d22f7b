/** The format of links: `#lesson?v=1&setting=value`. */

const VERSION = "1";

/** @type {(lesson: string, pairs: [string, string][]) => string} */
export const writeLink = (lesson, pairs) =>
  `#${lesson}${pairs.length > 0 ? `?${new URLSearchParams([["v", VERSION], ...pairs])}` : ""}`;

/** @param {string} hash */
export function readLink(hash) {
  const [lesson, ...query] = hash.replace(/^#/, "").split("?");
  const pairs = [...new URLSearchParams(query.join("?"))];
  // A version that we do not know stays among the pairs, and so is reported as ignored.
  return { lesson, pairs: pairs.filter(([name, text]) => name !== "v" || text !== VERSION) };
}
