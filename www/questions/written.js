/** A question that a teacher wrote: in a course, or in an element's `ask` attributes. */
import { isPlainNumber, numberTyped } from "./marking.js";
import { noSuchNumber, numberAt, referencesIn } from "./numbers.js";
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

/** @type {(written: Written, numbers: Numbers | undefined) => Solution} */
function numberSolution({ answer: given = "", within, options, hint, because }, numbers) {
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
    tolerance: within,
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

/** @param {Written} written Whether marking it, or its feedback, needs a figure's numbers. */
export const needsFigure = ({ answer, options, hint, because }) =>
  [answer, hint, because, ...options.flatMap(({ text, hint }) => [answer && text, hint])].some(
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
