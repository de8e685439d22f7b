/** Marks what a student typed or chose. */
import { numberOf } from "./question.js";

/** @import { Solution } from "./question.js" */
/**
 * @typedef {object} Verdict
 * @property {boolean} [isRight] without it, this is not yet an answer, and costs nothing
 * @property {string} feedback
 * @property {boolean} [isForeseen] whether the feedback is for this very mistake
 */

/**
 * The numbers that a text may mean: “1,250” is over a thousand to some, and under two to others.
 * @param {string} typed
 * @returns {{ value: number, step: number }[]} `step` is the size of its last digit
 */
function readings(typed) {
  const text = typed.normalize("NFKC").replaceAll("−", "-").replace(/\s|%$/g, "");
  const withCommaAsPoint = /^[^.]*$/.test(text) ? [text.replace(",", ".")] : [];
  const inThousands = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text) ? [text.replaceAll(",", "")] : [];
  return [text, ...withCommaAsPoint, ...inThousands]
    .filter((text) => /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text))
    .map((text) => ({ value: Number(text), step: stepOf(text) }));
}

/** @type {(typed: string) => string | undefined} As a page would write it, unless it is no number or could be two. */
export function numberTyped(typed) {
  const values = new Set(readings(typed).map(({ value }) => value));
  const [{ value, step } = { value: NaN, step: 1 }] = readings(typed);
  if (values.size !== 1) return undefined;
  const digits = step < 1 && step >= 1e-20 ? value.toFixed(Math.round(-Math.log10(step))) : String(value);
  return digits.replace(/^-/, "−") + (typed.includes("%") ? "%" : "");
}

/** @param {string} text a number */
function stepOf(text) {
  const [, decimals = "", exponent = "0"] = /^[^.e]*(?:\.(\d*))?(?:e([+−-]?\d+))?/i.exec(text) ?? [];
  return 10 ** (numberOf(exponent) - decimals.length);
}

/** @type {(typed: string, shown: string) => ReturnType<typeof readings>} A percentage may be given as a share. */
function inUnitsOf(typed, shown) {
  const [given, isPercentage] = [readings(typed), shown.endsWith("%")];
  /** @param {number} factor */
  const scaled = (factor) => given.map(({ value, step }) => ({ value: value * factor, step: step * factor }));
  if (typed.includes("%")) return isPercentage ? given : scaled(0.01);
  return isPercentage && /[.,]/.test(typed) ? [...given, ...scaled(100)] : given;
}

/** As much of Europe writes 1,250. */
const DOTTED_THOUSANDS = /^[1-9]\d{0,2}\.\d{3}$/;
/** Room for the rounding of decimals to binary. */
const SLACK = 1 + 1e-9;

/** @param {string} shown A page rounds a large number to four digits, and pads it with zeros. */
function precisionOf(shown) {
  const [, zeros = ""] = /^−?\d{4}(0+)$/.exec(shown.replaceAll(",", "")) ?? [];
  return stepOf(shown) * 10 ** zeros.length;
}

/** @type {(typed: string, shown: string, tolerance?: number) => boolean} */
export const matches = (typed, shown, tolerance = precisionOf(shown) / 2) =>
  inUnitsOf(typed, shown).some(({ value }) => Math.abs(value - numberOf(shown)) <= tolerance * SLACK);

/** @type {(typed: string, shown: string) => boolean} Whether it is the answer, with at least two digits but not all. */
const isRounded = (typed, shown) =>
  inUnitsOf(typed, shown).some(
    ({ value, step }) => Math.abs(value) >= 10 * step && Math.abs(value - numberOf(shown)) <= (step / 2) * SLACK,
  );

/** @param {string} shown Whether a student could type it: not a dash, a range, or “< 0.001”. */
export const isPlainNumber = (shown) => /^−?[\d,]+(\.\d+)?(e[+−-]\d+)?%?$/.test(shown);

/** @type {(given: string, solution: Solution, isChoice: boolean) => Verdict} */
export function mark(given, { answer, tolerance, because, mistakes = [], hint, isOnPage = true }, isChoice) {
  const typed = given.trim();
  const answers = [answer].flat();
  if (!isChoice && readings(typed).length === 0) return { feedback: "Type one number, such as 12.5." };
  const is = (/** @type {string} */ shown) => (isChoice ? typed === shown : matches(typed, shown, tolerance));
  if (answers.some(is)) return { isRight: true, feedback: because };
  const mistake = mistakes.find(({ answer }) => is(answer));
  if (
    !mistake &&
    !isChoice &&
    DOTTED_THOUSANDS.test(typed) &&
    answers.some((shown) => matches(typed.replaceAll(".", ""), shown, tolerance))
  )
    return { feedback: "Type it with no dot between the thousands." };
  if (!mistake && !isChoice && answers.some((shown) => isRounded(typed, shown)))
    return { feedback: isOnPage ? "Give as many digits as the page shows." : "Give more digits." };
  return { isRight: false, feedback: mistake?.because ?? hint, ...(mistake && { isForeseen: true }) };
}

/** @type {(posed: import("./question.js").Posed, given: string) => string} An option is given by its number, from 1. */
export const wordsOf = ({ options }, given) => (options ? (options[Number(given) - 1] ?? "") : given);
