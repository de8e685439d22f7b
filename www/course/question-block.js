/** Reads a course's `question` block. */
import { matches, numberTyped } from "../questions/marking.js";
import { referencesIn } from "../questions/numbers.js";
import { nameFrom, toleranceOf } from "../questions/written.js";
import { repeatsAmong } from "./fields.js";

/** @import { Written } from "../questions/written.js" */
/** @import { Field, Mistake } from "./fields.js" */

const NAMES = ["ask", "answer", "within", "at", "right", "wrong", "hint", "because", "name"];

/** @param {string} text */
const isNumber = (text) =>
  (referencesIn(text).length === 1 && /^\{\{.*\}\}$/.test(text)) || numberTyped(text) !== undefined;

/** @type {(fields: Field[], written: Written, line: number) => Mistake[]} */
function mistakesIn(fields, written, line) {
  const { ask, answer, options } = written;
  const fixed = answer && numberTyped(answer);
  /** @type {(field: Field) => string | false} */
  const faultOf = ({ name, value }) => {
    if (!NAMES.includes(name)) return `A question has no “${name}”. Use ${NAMES.join(", ")}.`;
    if (!value) return `“${name}” is empty. Fill it in, or remove the line.`;
    if (name === "name")
      return value in {}
        ? `The name “${value}” is reserved. Choose another.`
        : !/^[\w-]{1,30}$/.test(value) && "A name has up to 30 letters from A to Z, digits and dashes.";
    if (answer === undefined) return ["within", "at"].includes(name) && `“${name}” needs a number under “answer”.`;
    if (name === "right")
      return "A question has an “answer”, which is a number, or options under “right” and “wrong”. It cannot have both.";
    if (name === "within")
      return (
        (numberTyped(value) === undefined || /^[-−]|%/.test(value)) &&
        "“within” is how far an answer may be off, in its own units and with no %, such as 0.1."
      );
    if (name === "wrong" && fixed && matches(value, fixed, toleranceOf(written)))
      return `${value} would be marked right. Give the answer more digits, or a smaller “within”.`;
    return (
      ["answer", "wrong"].includes(name) &&
      !isNumber(value) &&
      `“${value}” is not one plain number, such as 0.632, or a live one, such as {{Standard error}}. For options in words, use “right” and “wrong”.`
    );
  };
  const isChoice = answer === undefined && options.length > 0;
  const ofWhole = [
    !ask && "This question needs a line “ask: …” with its words.",
    isChoice &&
      !options.some(({ isRight }) => isRight) &&
      "None of these options is right. Add a line “right: …”, or for a number “answer: …”.",
    isChoice &&
      options.every(({ isRight }) => isRight) &&
      "A choice needs at least one line “wrong: …”. For a number, use “answer: …”.",
    isChoice && new Set(options.map(({ text }) => text)).size < options.length && "Two options have the same words.",
  ];
  return [
    ...fields.map((field) => ({ line: field.line, message: faultOf(field) || "" })),
    ...ofWhole.map((message) => ({ line, message: message || "" })),
    ...repeatsAmong(fields, ["right", "wrong", "hint"]),
  ].filter(({ message }) => message);
}

/**
 * @param {Field[]} fields
 * @param {number} line of the block
 * @param {string} about what sets its figure apart, so that the same words under another one are another question
 * @returns {{ written: Written, mistakes: Mistake[] }}
 */
export function readQuestion(fields, line, about) {
  const valueOf = (/** @type {string} */ wanted) => fields.find(({ name }) => name === wanted)?.value;
  // A hint belongs to the wrong answer just above it. Any other is for all.
  const hintAfter = (/** @type {number} */ i) =>
    fields[i].name === "wrong" && fields[i + 1]?.name === "hint" ? fields[i + 1].value : undefined;
  const options = fields.flatMap(({ name, value }, i) =>
    name === "right" || name === "wrong" ? { text: value, isRight: name === "right", hint: hintAfter(i) } : [],
  );
  const [ask = "", answer, at, within] = ["ask", "answer", "at", "within"].map(valueOf);
  const substance =
    answer === undefined
      ? options.map(({ text, isRight }) => `${isRight} ${text}`)
      : [answer, within ?? "", ...(referencesIn(answer).length > 0 ? [at ?? "", about] : [])];
  const written = {
    name: valueOf("name") ?? nameFrom([ask, ...substance]),
    ask,
    answer,
    at,
    within: within === undefined ? undefined : parseFloat(String(numberTyped(within))),
    options,
    hint: fields.find(({ name }, i) => name === "hint" && fields[i - 1]?.name !== "wrong")?.value,
    because: valueOf("because"),
  };
  return { written, mistakes: mistakesIn(fields, written, line) };
}
