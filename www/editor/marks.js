/** A class's answers as a table of marks, with each question's commonest mistakes. */
import { rollups } from "d3-array";
import { seedOf } from "../questions/seeds.js";

/** @import { Listed } from "../course/course.js" */
/** @import { HandIn } from "../course/hand-in.js" */
/** @import { CourseAnswers } from "../course/study.js" */

const MOST_MISTAKES = 3;

/**
 * One for each student. A mark in an earlier file stands, since the first answer counts; a later text replaces an earlier.
 * @type {(files: HandIn[]) => { student: string, files: number, answers: CourseAnswers }[]}
 */
export function byStudent(files) {
  const inOrder = files.toSorted((a, b) => a.savedAt.localeCompare(b.savedAt));
  const merged = (/** @type {HandIn[]} */ own) => {
    const entries = own.flatMap(({ answers }) => Object.entries(answers));
    const firstMarks = entries.filter(([, { isRight }]) => isRight !== undefined).reverse();
    const versions = new Set(own.map(({ savedAt }) => savedAt)).size;
    return { student: own[0].student, files: versions, answers: Object.fromEntries([...entries, ...firstMarks]) };
  };
  const students = rollups(inOrder, merged, ({ student }) => seedOf(student)).map(([, own]) => own);
  return students.sort((a, b) => a.student.localeCompare(b.student));
}

/** @type {(answers: CourseAnswers, questions: Listed[]) => number} */
export const rightAmong = (answers, questions) =>
  questions.filter(({ id, isMarked }) => isMarked && answers[id]?.isRight).length;

/**
 * Students have numbers of their own, so a foreseen mistake is counted by its hint, whatever was typed.
 * @param {{ answers: CourseAnswers }[]} students
 * @param {Listed} listed
 */
export function tallyOf(students, { id }) {
  const answers = students.flatMap(({ answers }) => answers[id] ?? []);
  const wrong = answers.filter(({ isRight }) => isRight === false);
  const mistakes = rollups(
    wrong,
    (own) => ({
      count: own.length,
      hint: own[0].mistake,
      said: [...new Set(own.map(({ said, given }) => said ?? given))],
    }),
    ({ said, mistake, given }) => said ?? mistake ?? given,
  ).map(([, mistake]) => mistake);
  return {
    answered: answers.length,
    right: answers.filter(({ isRight }) => isRight).length,
    mistakes: mistakes.sort((a, b) => b.count - a.count).slice(0, MOST_MISTAKES),
  };
}

/** @type {(students: ReturnType<typeof byStudent>, questions: Listed[]) => import("../lessons/lesson.js").Working} */
export function marksTable(students, questions) {
  const outOf = questions.filter(({ isMarked }) => isMarked).length;
  const columns = questions.flatMap(({ id, number, isMarked }) => [
    ...(isMarked
      ? [
          {
            name: `Q${number} mark`,
            of: (/** @type {CourseAnswers} */ answers) => answers[id] && Number(answers[id].isRight),
          },
        ]
      : []),
    {
      name: `Q${number} answer`,
      of: (/** @type {CourseAnswers} */ answers) => answers[id]?.said ?? answers[id]?.given,
    },
  ]);
  return {
    head: ["student", "right", "out of", ...columns.map(({ name }) => name)],
    rows: students.map(({ student, answers }) => [
      student,
      rightAmong(answers, questions),
      outOf,
      ...columns.map(({ of }) => of(answers)),
    ]),
  };
}
