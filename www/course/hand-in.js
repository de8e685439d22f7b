/** The small file in which a student hands their answers in. */

/** @import { CourseAnswers } from "./study.js" */
/** @typedef {{ course: string, student: string, savedAt: string, answers: CourseAnswers }} HandIn */

const FORMAT = "resample-lab-answers";
const VERSION = 1;

/** @type {(course: string, student: string, answers: CourseAnswers) => string} It holds no right answer, to be passed on. */
export function writeHandIn(course, student, answers) {
  const given = Object.entries(answers).map(([id, answer]) => [id, { ...answer, right: undefined }]);
  const savedAt = new Date().toISOString();
  return JSON.stringify(
    { format: FORMAT, version: VERSION, course, student, savedAt, answers: Object.fromEntries(given) },
    null,
    1,
  );
}

/** @param {any} answer */
const isAnswer = (answer) =>
  typeof answer?.given === "string" &&
  [true, false, undefined].includes(answer.isRight) &&
  [answer.said, answer.mistake].every((text) => text === undefined || typeof text === "string");

/** @type {(text: string) => HandIn} Throws, with the end of a sentence about the file. */
export function readHandIn(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    // Reported below.
  }
  const { format, version, course, student, savedAt, answers } = file ?? {};
  if (format === FORMAT && version > VERSION) throw new Error("was made by a newer Resample Lab");
  const isWhole =
    [course, student, savedAt].every((part) => typeof part === "string") &&
    answers &&
    Object.values(answers).every(isAnswer);
  if (format !== FORMAT || !isWhole) throw new Error("is not a file of answers, or is damaged");
  return { course, student, savedAt, answers };
}

/** @param {string} text As the name of a file, on any system. */
export const fileNameOf = (text) =>
  text
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 60) || "course";
