/** Each question as one of SCORM's interactions, which a platform's report sets out by student. */
import { inlineTokens, plainTextOf } from "../course/markdown.js";
import { numberTyped } from "../questions/marking.js";
import { pickerFor } from "../questions/seeds.js";
import { CUT } from "./progress.js";

/** @import { Course, Listed } from "../course/course.js" */
/** @import { CourseAnswers } from "../course/study.js" */

/** @param {Listed} listed An id may hold only ASCII, and no spaces. This one is for the teacher to recognize. */
function idOf({ number, question }) {
  const words = plainTextOf(inlineTokens(question.title)).normalize("NFKD").replace(/\p{M}/gu, "");
  return `Q${number}_${words}`
    .replace(/[^A-Za-z\d]+/g, "_")
    .slice(0, 70)
    .replace(/_$/, "");
}

/** @param {string} number SCORM's decimal has no sign of percent. */
const decimalOf = (number) => (numberTyped(number) ?? number).replace("−", "-").replace(/[%,\s]/g, "");

/**
 * Every question has its place from the start, so that a report's columns mean the same for all students.
 * @type {(course: Course, answers: CourseAnswers) => Record<string, string>}
 */
export function interactionsOf({ questions }, answers) {
  const entries = questions.flatMap((listed, i) => {
    const { options, isOpen } = listed.question.pose(pickerFor(1, listed.id));
    const type = isOpen ? "fill-in" : options ? "choice" : "numeric";
    const { given, isRight, right } = answers[listed.id] ?? {};
    const write = (/** @type {string} */ text) => (type === "numeric" ? decimalOf(text) : text.replace(/\s+/g, " "));
    const isWhole = given !== undefined && !(isOpen && given.endsWith(CUT));
    const fields = {
      id: idOf(listed),
      type,
      ...(right !== undefined && { "correct_responses.0.pattern": write(right) }),
      ...(isWhole && { student_response: write(given), result: isOpen ? "neutral" : isRight ? "correct" : "wrong" }),
    };
    return Object.entries(fields).map(([name, value]) => [`cmi.interactions.${i}.${name}`, value]);
  });
  return Object.fromEntries(entries);
}
