/** A course, ready to show: its lessons are loaded, its settings checked, and its questions and sections listed. */
import { isExample } from "../data/examples.js";
import { findLesson, loadLesson, loadQuestions } from "../element/catalogue.js";
import { kindOf, writtenQuestion } from "../questions/written.js";
import { namesIn, readSettings } from "../settings/settings.js";
import { migrated } from "../stored/migrations.js";
import { plainTextOf } from "./markdown.js";
import { DISPLAY, parseCourse } from "./parse.js";

/** @import { Lesson } from "../lessons/lesson.js" */
/** @import { Question } from "../questions/question.js" */
/** @import { Pairs } from "../stored/migrations.js" */
/** @import { Field, Mistake } from "./fields.js" */
/** @import { Asked, Block, GivenTable, Placement } from "./parse.js" */
/**
 * @typedef {object} Listed One question of a course: the teacher's, or a lesson's own.
 * @property {string} id as answers are kept and reported
 * @property {number} number from 1
 * @property {Question} question
 * @property {Asked | Placement} block
 * @property {boolean} isMarked
 *
 * @typedef {object} Section What lies under one heading of the first two levels.
 * @property {string} id its first placement's, if it has one
 * @property {string} title
 * @property {Block[]} blocks
 *
 * @typedef {object} Course
 * @property {string} text
 * @property {string} title
 * @property {string} [language]
 * @property {Block[]} blocks
 * @property {Section[]} sections
 * @property {Listed[]} questions
 * @property {Mistake[]} mistakes those that show without computing, in order
 */

/** The course sets these itself. */
const RESERVED = ["student", "step", "figure"];

/** @type {(placement: Placement, name: string) => string | undefined} */
export const fieldOf = ({ fields }, name) => fields.find((field) => field.name === name)?.value;

/** @type {(blocks: Block[], placement: Placement) => GivenTable | undefined} */
export const tableFor = (blocks, placement) =>
  blocks.filter((block) => block.type === "table").find(({ name }) => name === fieldOf(placement, "data"));

/** @type {(at?: string) => Pairs} Written as in a link, or with commas. */
export const pairsAt = (at = "") => [
  ...new URLSearchParams(at.replace(/\s*=\s*/g, "=").replace(/\s*[&,;]\s*(?=\w+=)/g, "&")),
];

/** @type {(lesson: Lesson, field: Field, others: Pairs) => string | undefined} */
function faultOfSetting({ name: lesson, controls }, { name, value }, others) {
  const { pairs } = migrated(lesson, [[name, value]]);
  const own = readSettings(controls, [...others, ...pairs]).ignored.some((ignored) => ignored.startsWith(`${name}=`));
  if (!own) return undefined;
  if (!Object.hasOwn(controls, name))
    return `This has no setting “${name}”. Use one of ${Object.keys(controls)
      .filter((name) => !RESERVED.includes(name))
      .join(", ")}.`;
  const { values, kind } = controls[name];
  const choices = kind === "toggle" ? ["true", "false"] : values?.filter((stop) => stop !== "");
  const shown = choices && choices.length > 25 ? [...choices.slice(0, 20), "…", choices.at(-1)] : choices;
  return `“${name}” cannot be “${value}”.${shown ? ` Use one of ${shown.join(", ")}.` : ""}`;
}

/** @type {(field: Field, placement: Placement, lesson: Lesson) => string | undefined} */
function faultOfDisplay({ name, value }, placement, { controls }) {
  const listed = namesIn(value);
  if (name === "text") return ["on", "off"].includes(value) ? undefined : "“text” is on or off.";
  if (name === "answer")
    return value === "held" ? undefined : "Here “answer” can only be “held”. For a question, start a new block.";
  if (name !== "questions") {
    const unknown = listed.find((own) => !Object.hasOwn(controls, own) && own !== "all" && own !== "actions");
    return unknown === undefined ? undefined : `This has no setting “${unknown}” to ${name}.`;
  }
  if (!["lesson", "explore"].includes(placement.kind))
    return "Only a whole lesson, or its Explore, can ask the lesson's own questions.";
  if (fieldOf(placement, "lock") ?? fieldOf(placement, "hide"))
    return "The lesson's own questions need its controls, so lock and hide nothing here.";
}

/** @type {(placement: Placement, blocks: Block[]) => Pairs} A table of the course's is the element's `own`. */
export const pairsOf = (placement, blocks) =>
  placement.fields.map(({ name, value }) => [name, name === "data" && tableFor(blocks, placement) ? "own" : value]);

/** @type {(placement: Placement, blocks: Block[], lesson: Lesson) => Mistake[]} */
function checkPlacement(placement, blocks, lesson) {
  const pairs = pairsOf(placement, blocks);
  const table = pairs.filter(([name]) => ["data", "x", "y"].includes(name));
  return placement.fields.flatMap((field, i) => {
    const { name, value, line } = field;
    const isUnknownTable = name === "data" && pairs[i][1] === value && !isExample(value) && value !== "simulated";
    const message = DISPLAY.includes(name)
      ? faultOfDisplay(field, placement, lesson)
      : RESERVED.includes(name) && line !== placement.line
        ? `“${name}” cannot be set here.${name === "student" ? "" : ` Start the block with “${name} ${lesson.name} ${value}” instead.`}`
        : isUnknownTable
          ? `There is no table “${value}”. Use an example, such as Auto, or add a block “table ${value}” that holds its rows.`
          : faultOfSetting(
              lesson,
              { ...field, value: pairs[i][1] },
              table.filter(([other]) => other !== name),
            );
    return message ? { line, message } : [];
  });
}

/** @type {(placement: Placement) => Promise<Question[]>} It adds to the placement's mistakes. */
async function ownQuestions(placement) {
  const field = placement.fields.find(({ name }) => name === "questions");
  if (!field || field.value === "none" || placement.mistakes.length > 0) return [];
  const all = await loadQuestions(placement.lesson);
  const names = namesIn(field.value);
  const unknown = names.find((name) => name !== "all" && !all.some((question) => question.name === name));
  if (unknown === undefined) return all.filter(({ name }) => field.value === "all" || names.includes(name));
  const message = `This lesson has no question “${unknown}”. Use all, or some of ${all.map(({ name }) => name).join(", ")}.`;
  placement.mistakes.push({ line: field.line, message });
  return [];
}

/** @type {(asked: Asked, blocks: Block[]) => Mistake[]} */
function checkAsked({ figure, fields }, blocks) {
  const at = fields.find(({ name }) => name === "at");
  const lesson = figure && findLesson(figure.lesson);
  if (!at) return [];
  if (!lesson) return [{ line: at.line, message: "“at” changes the settings of the figure above, and there is none." }];
  const table = pairsOf(figure, blocks).filter(([name]) => ["data", "x", "y"].includes(name));
  const held = ["lock", "hide"].flatMap((name) => namesIn(fieldOf(figure, name)));
  const faults = pairsAt(at.value).map(([name, value]) =>
    held.includes(name) || held.includes("all")
      ? `Students cannot set “${name}”, since the figure locks or hides it.`
      : name === "data" && !isExample(value)
        ? "“at” can change only to an example table. For another, add a figure of it."
        : faultOfSetting(lesson, { name, value, line: at.line }, table),
  );
  return faults.flatMap((message) => (message ? { line: at.line, message } : []));
}

/** @type {(blocks: Block[]) => Promise<Listed[]>} A block with a mistake asks nothing. */
async function listQuestions(blocks) {
  /** @type {Listed[]} */
  const listed = [];
  /** @type {(id: string, question: Question, block: Listed["block"], isMarked?: boolean) => void} */
  const add = (id, question, block, isMarked = true) =>
    listed.push({ id, number: listed.length + 1, question, block, isMarked });
  for (const block of blocks) {
    if (block.type === "placement")
      for (const question of await ownQuestions(block)) add(`${block.quiz}.${question.name}`, question, block);
    if (block.type !== "question") continue;
    const { written, line, mistakes, references, figure } = block;
    const twin = listed.find(({ id }) => id === written.name);
    if (twin)
      mistakes.push({
        line,
        message: `This is the same question as on line ${twin.block.line}. Reword it, or give it a “name: …” of its own.`,
      });
    if (references.length > 0 && figure?.mistakes.length)
      mistakes.push({ line, message: "This question needs the figure above it, which has a mistake." });
    if (mistakes.length === 0) add(written.name, writtenQuestion(written), block, kindOf(written) !== "text");
  }
  return listed;
}

/** @type {(block: Block) => boolean} */
export const startsSection = (block) => block.type === "prose" && ["h1", "h2"].includes(block.tokens[0].tag);

/** @type {(blocks: Block[], title: string) => Section[]} */
function sectionsOf(blocks, title) {
  /** @type {Block[][]} */
  const groups = [];
  for (const block of blocks.filter(({ type, mistakes }) => type !== "table" || mistakes.length > 0)) {
    if (groups.length === 0 || startsSection(block)) groups.push([]);
    groups[groups.length - 1].push(block);
  }
  return (groups.length > 0 ? groups : [[]]).map((own, i) => ({
    id: own.find((block) => block.type === "placement")?.id ?? String(i + 1),
    title: own[0]?.type === "prose" && startsSection(own[0]) ? plainTextOf(own[0].tokens) : title,
    blocks: own,
  }));
}

/** @type {(text: string) => Promise<Course>} Rejects if it cannot be read at all, or a lesson cannot be loaded. */
export async function readCourse(text) {
  const { blocks, mistakes, ...about } = parseCourse(text);
  const placements = blocks
    .filter((block) => block.type === "placement")
    .filter(({ mistakes }) => mistakes.length === 0);
  await Promise.all(placements.map(({ lesson }) => findLesson(lesson) ?? loadLesson(lesson)));
  for (const placement of placements)
    placement.mistakes.push(...checkPlacement(placement, blocks, /** @type {Lesson} */ (findLesson(placement.lesson))));
  for (const block of blocks) if (block.type === "question") block.mistakes.push(...checkAsked(block, blocks));
  const questions = await listQuestions(blocks);
  return {
    ...about,
    text,
    blocks,
    questions,
    sections: sectionsOf(blocks, about.title),
    mistakes: [...mistakes, ...blocks.flatMap((block) => block.mistakes)].sort((a, b) => a.line - b.line),
  };
}
