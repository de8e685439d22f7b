/** The format of links: `#lesson?v=1&setting=value`. */
import { versionOf } from "./migrations.js";

/** @import { Pairs } from "./migrations.js" */

/** @type {(lesson: string, pairs: Pairs) => Pairs} An element's attributes have a version only where it matters. */
export const versioned = (lesson, pairs) => (lesson === "workbench" ? [["v", versionOf(lesson)], ...pairs] : pairs);

/** @type {(lesson: string, pairs: Pairs) => string} */
export const writeLink = (lesson, pairs) =>
  `#${lesson}${pairs.length > 0 ? `?${new URLSearchParams([["v", versionOf(lesson)], ...pairs])}` : ""}`;

/** @type {(hash: string) => { lesson: string, pairs: Pairs }} The pairs include the version. */
export function readLink(hash) {
  const [lesson, ...query] = hash.replace(/^#/, "").split("?");
  return { lesson, pairs: [...new URLSearchParams(query.join("?"))] };
}
