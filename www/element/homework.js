/** Whole lessons with their questions, as the text of a course. */
import { COURSE } from "../lessons/course.js";
import { askedByAttributes } from "../questions/written.js";
import { asPlainText, writeBlock, writeHeader } from "../stored/course-text.js";

/** @import { Pairs } from "../stored/migrations.js" */
/** @typedef {{ lesson: string, pairs: Pairs, analysis?: string }} Unit A lesson, its element's attributes, and its table. */

/** Homework starts at the first step, and its questions need all of Explore. */
const NOT_FOR_HOMEWORK = ["step", "figure", "lock", "hide", "text", "answer"];
const TABLE = "table";

/** @param {Unit} unit */
function sectionOf({ lesson, pairs, analysis }) {
  const given = new Map(pairs);
  const own = askedByAttributes((name) => given.get(name));
  // Every student has a seed of their own. `ask-at` only repeats the lesson's settings.
  for (const name of ["ask", "ask-about", "ask-at", "seed"]) given.delete(name);
  if (analysis) given.set("data", TABLE);
  return [
    `## ${asPlainText(COURSE.get(lesson)?.title ?? lesson)}\n`,
    writeBlock(`lesson ${lesson}`, [...given]),
    own &&
      writeBlock("question", [
        ["name", own.name],
        ["ask", asPlainText(own.ask)],
        ["answer", String(own.answer)],
      ]),
    analysis && writeBlock(`saved ${TABLE}`, analysis),
  ].filter(Boolean);
}

/** @type {(title: string, units: Unit[]) => string} */
export const courseOfLessons = (title, units) => [writeHeader(title), ...units.flatMap(sectionOf)].join("\n");

/** @type {(unit: Unit) => Unit} */
function asHomework(unit) {
  const pairs = new Map(unit.pairs.filter(([name]) => !NOT_FOR_HOMEWORK.includes(name)));
  if (!pairs.has("questions") && !pairs.has("ask")) pairs.set("questions", "all");
  return { ...unit, pairs: [...pairs] };
}

/**
 * @param {string} title
 * @param {string[]} lessons
 * @param {Unit} current the one that the teacher has set up
 */
export const writeHomework = (title, lessons, current) =>
  courseOfLessons(
    title,
    lessons.map((lesson) => asHomework(lesson === current.lesson ? current : { lesson, pairs: [] })),
  );
