/** A question that a teacher wrote: in a course, or in an element's `ask` attributes. */
import { isPlainNumber, numberTyped } from "./marking.js";
import { noSuchNumber, numberAt, referencesIn } from "./numbers.js";
import { numberOf as valueOf } from "./question.js";
import { seedOf } from "./seeds.js";

/** @import { Numbers } from "./numbers.js" */
/** @import { Question, Solution } from "./question.js" */
/**
 * @typedef {object} Written With neither an `answer` nor `options`, it takes a short text.
 * @property {string} name
 * @property {string} ask
 * @property {string} [answer] a number, or a live number
 * @property {number} [within]
 * @property {string} [at] the settings at which its live numbers are read, as in a link
 * @property {{ text: string, isRight: boolean, hint?: string }[]} options for a number, the wrong answers that are foreseen
 * @property {string} [hint]
 * @property {string} [because]
 */

/** Of decimals to binary, as a share of the number. */
const ROUNDING = 1e-12;

/** @type {(written: Written) => "number" | "choice" | "text"} */
export const kindOf = ({ answer, options }) =>
  answer !== undefined ? "number" : options.length > 0 ? "choice" : "text";

/** @param {string[]} parts Another question must not inherit this one's answer. */
export const nameFrom = (parts) => seedOf(parts.join()).toString(36);

/** @type {(attribute: (name: string) => string | null | undefined) => Written | undefined} */
export function askedByAttributes(attribute) {
  const [ask, about, at] = ["ask", "ask-about", "ask-at"].map((name) => attribute(name) ?? "");
  return ask ? { name: `own-${nameFrom([ask, about, at])}`, ask, answer: `{{${about}}}`, at, options: [] } : undefined;
}

/** @type {(text: string, numbers: Numbers | undefined) => string} */
function numberOf(text, numbers) {
  const [reference] = referencesIn(text);
  if (!reference || !numbers) return numberTyped(text) ?? text;
  const number = numberAt(numbers, reference);
  if (number === undefined) throw new Error(noSuchNumber(numbers, reference));
  if (!isPlainNumber(number))
    throw new Error(`“${reference}” is ${number} here, which is not a number that can be typed.`);
  return number;
}

/** @param {string} typed A teacher's 0.63 or 63% is taken to be rounded, but not a count, nor 0.5. */
const isExact = (typed) => !/[.%]/.test(typed) || typed.replace(/e.*|\D/g, "").replace(/^0+/, "").length < 2;

/** @type {(written: Written) => number | undefined} Without one, an answer must round to the right one. */
export function toleranceOf({ answer = "", within }) {
  const typed = numberTyped(answer);
  return within ?? (typed && isExact(typed) ? ROUNDING * Math.abs(valueOf(typed)) : undefined);
}

/** @type {(written: Written, numbers: Numbers | undefined) => Solution} */
function numberSolution(written, numbers) {
  const { answer: given = "", options, hint, because } = written;
  const answer = numberOf(given, numbers);
  const [reference] = referencesIn(given);
  const stats = reference && numbers ? numbers.view.stats.filter(({ value }) => isPlainNumber(value)) : [];
  const isHeadline = stats.some(({ label }) => label === reference);
  const foreseen = options.map(({ text, hint: own }) => ({
    answer: numberOf(text, numbers),
    because: own ?? hint ?? "",
  }));
  const misread = stats.map(({ label, value }) => ({
    answer: value,
    because: `That is the number under “${label}”. The question asks for another.`,
  }));
  return {
    answer,
    tolerance: toleranceOf(written),
    isOnPage: !!reference,
    because: because ?? (isHeadline ? `It is the number under “${reference}”, ${answer}.` : ""),
    mistakes: [...foreseen, ...misread],
    hint: hint ?? (isHeadline ? "The answer is one of the large numbers beside the figures." : ""),
  };
}

/** @type {(written: Written) => Solution} */
const choiceSolution = ({ options, hint = "", because = "" }) => ({
  answer: options.filter(({ isRight }) => isRight).map(({ text }) => text),
  because,
  mistakes: options.flatMap(({ text, hint: own }) => (own ? { answer: text, because: own } : [])),
  hint,
});

/** @param {Written} written Whether its words, its answer or its feedback need a figure's numbers. */
export const needsFigure = ({ ask, answer, options, hint, because }) =>
  [ask, answer, hint, because, ...options.flatMap(({ text, hint }) => [text, hint])].some(
    (text) => text && referencesIn(text).length > 0,
  );

/** @type {(written: Written) => Question} */
export function writtenQuestion(written) {
  const { name, ask, options } = written;
  const kind = kindOf(written);
  return {
    name,
    title: ask,
    moves: [],
    pose: () => ({
      ask,
      options: kind === "choice" ? options.map(({ text }) => text) : undefined,
      isOpen: kind === "text",
      isSameForAll: !referencesIn(written.answer ?? "").length,
      async solve(look) {
        const numbers = needsFigure(written) ? await look() : undefined;
        return kind === "number" ? numberSolution(written, numbers) : choiceSolution(written);
      },
    }),
  };
}
