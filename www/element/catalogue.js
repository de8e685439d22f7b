/** What an element can show: the lessons and the workbench, and which of them have been loaded. */
import { COURSE } from "../lessons/course.js";

/** @import { Heading } from "../lessons/course.js" */
/** @import { Lesson, LessonBody } from "../lessons/lesson.js" */

/** @type {Map<string, Heading>} */
export const HEADINGS = new Map([
  ...COURSE,
  ["workbench", { title: "The workbench", question: "What can your own table predict?" }],
]);

/** @type {Map<string, Lesson>} */
const loaded = new Map();

/** @param {string} name resample-lab.js has every lesson from the start; the hosted site must first load one. */
export const findLesson = (name) => loaded.get(name);

/** @type {(name: string, body: LessonBody) => void} */
export function addLesson(name, body) {
  // An element starts afresh if its lesson is replaced.
  if (!loaded.has(name)) loaded.set(name, { name, .../** @type {Heading} */ (HEADINGS.get(name)), ...body });
}

/** @param {string} name one of `HEADINGS` */
export async function loadLesson(name) {
  const module = await (name === "workbench"
    ? import("../workbench/workbench.js")
    : import(`../lessons/${name}/walk.js`));
  addLesson(name, module.default);
}

/** @type {(name: string) => Promise<import("../questions/question.js").Question[]>} */
export const loadQuestions = async (name) => (await import(`../lessons/${name}/questions.js`)).default;

/** @type {typeof import("../course/run.js").CourseRun | undefined} A course holds elements, so it is added from outside. */
export let CourseRunner;

/** @param {NonNullable<typeof CourseRunner>} runner */
export function addCourses(runner) {
  CourseRunner = runner;
}
