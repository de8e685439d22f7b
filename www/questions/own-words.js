/** A teacher's words in place of a step's. `{{scores #}}` is the number that follows “scores” in the step's own words. */
import { filledIn, referencesIn } from "./numbers.js";

const NUMBER = String.raw`(?<![\d.,])−?\d+(?:,\d{3})*(?:\.\d+)?(?:e[+−]\d+)?%?`;
/** In words, on one side of a number. Fewer might fit another number, where the step is worded for other data. */
const [LEAST_CONTEXT, MOST_CONTEXT] = [2, 8];

/** @type {(passage: string, anchor: string) => string | undefined} In an anchor, `*` stands for any other number. */
function numberAfter(passage, anchor) {
  const pattern = anchor
    .replace(/[.+?^${}()|[\]\\]/g, "\\$&")
    .replace(/\s+/g, "\\s+")
    .replace(/[#*]/g, (mark) => (mark === "#" ? `(${NUMBER})` : NUMBER));
  const found = new Set([...passage.matchAll(new RegExp(pattern, "g"))].map(([, number]) => number));
  return found.size === 1 ? [...found][0] : undefined;
}

/**
 * The step's own words stay wherever a number cannot be found, so no sentence is left with a wrong one.
 * @param {string} own
 * @param {string} passage the step's
 * @param {(reference: string) => string | undefined} otherNumber
 * @returns {{ words: string, missing: string[] }}
 */
export function rewritten(own, passage, otherNumber) {
  const find = (/** @type {string} */ reference) =>
    reference.includes("#") ? numberAfter(passage, reference) : otherNumber(reference);
  const missing = referencesIn(own).filter((reference) => find(reference) === undefined);
  return { missing, words: missing.length > 0 ? passage : filledIn(own, (reference) => String(find(reference))) };
}

/** @param {string} passage The same, with each number as a live one, for a teacher to rewrite. */
export function withLiveNumbers(passage) {
  const wordsIn = (/** @type {string} */ text) => text.replace(new RegExp(NUMBER, "g"), "*").split(/(?<=\s)/);
  return passage.replace(new RegExp(NUMBER, "g"), (number, start) => {
    const before = wordsIn(
      passage
        .slice(0, start)
        .split(/\n|\. /)
        .at(-1) ?? "",
    );
    const after = wordsIn(passage.slice(start + number.length).split(/\n|\. |\.$/)[0]);
    for (let count = LEAST_CONTEXT; count <= MOST_CONTEXT; count++) {
      const trail = count > LEAST_CONTEXT || before.length < LEAST_CONTEXT ? after.slice(0, count) : [];
      const anchor = [...before.slice(-count), "#", ...trail].join("").trim();
      if (numberAfter(passage, anchor) === number) return `{{${anchor}}}`;
    }
    return number;
  });
}
