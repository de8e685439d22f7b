/** Gathers chosen lessons into a SCORM package. */
import { scormPackage } from "../export/scorm-package.js";
import { ownQuestion, readOwn } from "../questions/own.js";
import { loadQuestions } from "./catalogue.js";

/** @import { Unit } from "../scorm/course.js" */

/** Homework starts at the first step, and its questions need all of Explore. */
const NOT_FOR_HOMEWORK = ["step", "figure", "lock", "hide", "text", "answer"];

/** @type {(lesson: string, given: [string, string][]) => Promise<Unit>} */
async function unitOf(lesson, given) {
  const pairs = new Map(given.filter(([name]) => !NOT_FOR_HOMEWORK.includes(name)));
  if (!pairs.has("questions") && !pairs.has("ask"))
    pairs.set("questions", (await loadQuestions(lesson)).map(({ name }) => name).join());
  const questions = [
    ...(pairs.get("questions")?.split(",") ?? []),
    ...(pairs.has("ask") ? [ownQuestion(readOwn((name) => pairs.get(name))).name] : []),
  ];
  return { lesson, pairs: [...pairs], questions };
}

/**
 * @param {string} title
 * @param {string[]} lessons
 * @param {{ lesson: string, pairs: [string, string][], analysis?: string }} current the one that the teacher has set up
 */
export async function packHomework(title, lessons, { lesson, pairs, analysis }) {
  const units = lessons.map(async (name) =>
    name === lesson ? { ...(await unitOf(name, pairs)), analysis } : unitOf(name, []),
  );
  return new Blob([await scormPackage({ version: 1, title, units: await Promise.all(units) })]);
}
