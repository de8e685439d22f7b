/** Reads the text of a course into its blocks. docs/courses.md has the format. */
import { HEADINGS } from "../element/catalogue.js";
import { COURSE } from "../lessons/course.js";
import { referencesIn } from "../questions/numbers.js";
import { COURSE_VERSION, VERSION_FIELD } from "../stored/course-text.js";
import { whole } from "../text/format.js";
import { readFields, repeatsAmong } from "./fields.js";
import { blockTokens, faultOfFormula, inlineTokens, isEmbedded, plainTextOf } from "./markdown.js";
import { readQuestion } from "./question-block.js";

/** @import { Written } from "../questions/written.js" */
/** @import { Field, Mistake } from "./fields.js" */
/** @import { Token } from "./markdown.js" */
/**
 * @typedef {object} Place
 * @property {number} line where it starts
 * @property {Mistake[]} mistakes
 *
 * @typedef {object} Shown What a placement shows.
 * @property {"lesson" | "step" | "figure" | "explore" | "workbench"} kind
 * @property {string} id its lesson's name, with a number if that has come before
 * @property {string} quiz the same, among those that ask the lesson's own questions, whose answers are kept under it
 * @property {string} lesson
 * @property {Field[]} fields its settings, and the element's other attributes
 * @property {Field[]} words in place of a step's
 * @property {string} [title] the same
 *
 * @typedef {{ reference: string, line: number }} Reference
 * @typedef {Place & Shown & { type: "placement" }} Placement
 * @typedef {Place & { type: "prose", tokens: Token[], figure?: Placement, references: Reference[] }} Prose One heading, paragraph, list or table.
 * @typedef {Place & { type: "question", written: Written, fields: Field[], figure?: Placement, references: Reference[] }} Asked
 * @typedef {Place & { type: "table", name: string, isSaved: boolean, content: string }} GivenTable
 * @typedef {Prose | Placement | Asked | GivenTable} Block `figure` is the placement above, whose numbers it may name.
 * @typedef {{ title: string, language?: string, blocks: Block[], mistakes: Mistake[] }} Parsed `mistakes` are the header's
 */

/** In characters. It leaves room for a lesson's largest table. */
export const LONGEST_COURSE = 50_000_000;
const HEADER = /^\s*---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;
/** Without one, what lies between two rules is text. */
const OWN_FIELD = /^(resample-lab|title|language) *:/im;
/** The element's attributes, besides its settings, that a placement may have. */
export const DISPLAY = ["lock", "hide", "text", "answer", "questions"];
const PLACEMENTS = ["lesson", "step", "figure", "explore", "workbench"];
const KINDS = [...PLACEMENTS, "question", "table", "saved"];

/** @param {string} code */
function isLanguage(code) {
  try {
    return Intl.getCanonicalLocales(code)[0].split("-")[0].length <= 3;
  } catch {
    return false;
  }
}

/** @param {string} header Other fields, such as an author, are left to other programs. */
function readHeader(header) {
  const fields = readFields(header, 2, []);
  const [version, title, language] = [VERSION_FIELD, "title", "language"].map((wanted) =>
    fields.find(({ name }) => name === wanted),
  );
  if (version && version.value !== String(COURSE_VERSION))
    throw new Error(`This course has format version ${version.value}; open it in a newer Resample Lab.`);
  const isKnown = !language || isLanguage(language.value);
  return {
    title: title?.value.replace(/^"(.*)"$/, "$1"),
    language: isKnown ? language?.value : undefined,
    mistakes: isKnown
      ? []
      : [{ line: language.line, message: "Give the language by its code, such as fr, pt-BR or ar." }],
  };
}

/**
 * Finds the live numbers, and what cannot be shown.
 * @type {(tokens: Token[], firstLine: number) => { references: Reference[], mistakes: Mistake[] }}
 */
function inspect(tokens, firstLine) {
  /** @type {ReturnType<typeof inspect>} */
  const found = { references: [], mistakes: [] };
  let line = firstLine;
  for (const token of tokens.flatMap((token) => [token, ...(token.children ?? [])])) {
    const { type, content, info, map } = token;
    if (map && type !== "inline") line = map[0] + 1;
    if (type.endsWith("break")) line += 1;
    if (type === "text") found.references.push(...referencesIn(content).map((reference) => ({ reference, line })));
    const [kind, lesson] = info.trim().split(/\s+/);
    const formulaFault = type.startsWith("math_") && faultOfFormula(content, type === "math_block");
    const message = [
      formulaFault && `This formula cannot be set: ${formulaFault}.`,
      type === "image" &&
        !isEmbedded(token) &&
        "A course loads nothing from elsewhere, so this picture cannot show. Link to it instead.",
      type === "text" &&
        content.replace(/\{\{.+?\}\}/g, "").includes("{{") &&
        "A live number is still open. End it with }}.",
      type === "inline" && /^#{2,6}[^\s#]/.test(content) && "For a heading, put a space after its ## marks.",
      type === "fence" &&
        KINDS.includes(kind) &&
        "This block cannot stand inside a list or a quotation. Start it at the left margin.",
      type === "fence" && HEADINGS.has(lesson ?? kind) && `Start this block with one of ${KINDS.join(", ")}.`,
    ].find(Boolean);
    if (message) found.mistakes.push({ line, message });
  }
  return found;
}

/** @type {(heading: string[], fields: Field[], place: Place, earlier: Placement[]) => Placement} */
function readPlacement([own, ...rest], fields, { line, mistakes }, earlier) {
  const kind = /** @type {Shown["kind"]} */ (own);
  const [lesson = "", number, ...surplus] = kind === "workbench" ? [kind, ...rest] : rest;
  const isNumbered = kind === "step" || kind === "figure";
  const isWording = (/** @type {Field} */ { name }) => name === "words" || name === "title";
  const fault =
    kind !== "workbench" && !COURSE.has(lesson)
      ? `${lesson ? `There is no lesson “${lesson}”` : "This block names no lesson"}. Use one of ${[...COURSE.keys()].join(", ")}.`
      : (isNumbered !== (number !== undefined) || surplus.length > 0) &&
        `Start this block with “${[kind, kind !== lesson && lesson, isNumbered && "1"].filter(Boolean).join(" ")}”, and put each setting on a line of its own.`;
  const stray = kind !== "step" && fields.find(isWording);
  const same = earlier.filter((other) => other.lesson === lesson);
  const numbered = (/** @type {Placement[]} */ { length }) => (length > 0 ? `${lesson}-${length + 1}` : lesson);
  return {
    type: "placement",
    kind,
    id: numbered(same),
    quiz: numbered(same.filter(({ fields }) => fields.some(({ name }) => name === "questions"))),
    lesson,
    line,
    fields: [
      ...(isNumbered ? [{ name: kind, value: number, line }] : []),
      ...fields.filter((field) => !isWording(field)),
    ],
    words: fields.filter(({ name }) => name === "words"),
    title: fields.find(({ name }) => name === "title")?.value,
    mistakes: [
      ...mistakes,
      ...(fault ? [{ line, message: fault }] : []),
      ...(stray
        ? [
            {
              line: stray.line,
              message: `Only a step takes “${stray.name}”. Write your words above or below this block.`,
            },
          ]
        : []),
      ...repeatsAmong(fields, ["words"]),
    ],
  };
}

/** @type {(fields: Field[], place: Place, figure: Placement | undefined) => Asked} */
function readAsked(fields, { line, mistakes }, figure) {
  const settings = figure?.fields.filter(({ name }) => !DISPLAY.includes(name) && name !== "figure") ?? [];
  const about = [figure?.lesson, ...settings.map(({ name, value }) => `${name}=${value}`).sort()].join();
  const question = readQuestion(fields, line, about);
  const found = fields.map((field) => inspect(inlineTokens(field.value), field.line));
  return {
    type: "question",
    line,
    written: question.written,
    fields,
    figure,
    references: found.flatMap(({ references }) => references),
    mistakes: [...mistakes, ...question.mistakes, ...found.flatMap(({ mistakes }) => mistakes)],
  };
}

/** @type {(tokens: Token[], earlier: Block[]) => Block} */
function readBlock(tokens, earlier) {
  const [{ type, info, content, map }] = tokens;
  const [line, end] = [Number(map?.[0]) + 1, Number(map?.[1])];
  const placements = earlier.filter((block) => block.type === "placement");
  const figure = placements.at(-1);
  const heading = info
    .trim()
    .replace(/^\S+/, (/** @type {string} */ word) => word.toLowerCase())
    .split(/\s+/);
  const [kind] = heading;
  if (type !== "fence" || !KINDS.includes(kind))
    return { type: "prose", line, tokens, figure, ...inspect(tokens, line) };
  const isOpen = content.split("\n").length - 1 >= end - line;
  const place = {
    line,
    mistakes: isOpen ? [{ line, message: "This block never ends. Close it with a line of ```." }] : [],
  };
  if (kind === "table" || kind === "saved") {
    if (heading.length !== 2)
      place.mistakes.push({ line, message: `Name this table in one word, as in “${kind} trial”.` });
    return { type: "table", ...place, name: heading[1], isSaved: kind === "saved", content };
  }
  const fields = readFields(content, line + 1, place.mistakes);
  return kind === "question" ? readAsked(fields, place, figure) : readPlacement(heading, fields, place, placements);
}

/** @param {Prose | Asked} block */
function lacksFigure(block) {
  const [first] = block.references;
  const hasNumbers = block.figure && block.figure.kind !== "step";
  if (!first || hasNumbers) return [];
  return [
    {
      line: first.line,
      message:
        "A live number comes from the nearest figure above it, and there is none, or it is a step. Add a figure, an Explore or the workbench first.",
    },
  ];
}

/** @type {(given: string) => Parsed} Throws only if it cannot be read at all. */
export function parseCourse(given) {
  if (given.length > LONGEST_COURSE)
    throw new Error(
      `A course may have up to ${whole(LONGEST_COURSE)} characters, and this has ${whole(given.length)}.`,
    );
  const text = given.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const ruled = HEADER.exec(text);
  const [header, inside] = ruled && OWN_FIELD.test(ruled[1]) ? ruled : ["", ""];
  const { title, ...about } = readHeader(inside);
  /** @type {Token[][]} */
  const groups = [];
  // Blank lines stand in for the header, so that the others keep their numbers.
  for (const token of blockTokens(header.replace(/.+/g, "") + text.slice(header.length))) {
    if (token.level === 0 && token.nesting >= 0) groups.push([]);
    groups[groups.length - 1].push(token);
  }
  const opening = !title && groups[0]?.[0].tag === "h1" ? groups.shift() : undefined;
  /** @type {Block[]} */
  const blocks = [];
  for (const tokens of groups) blocks.push(readBlock(tokens, blocks));
  for (const block of blocks) if ("references" in block) block.mistakes.push(...lacksFigure(block));
  return { ...about, title: title || (opening && plainTextOf(opening)) || "Untitled course", blocks };
}
