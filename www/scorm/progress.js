/** How far a learner has got. It is stored, so it has a version. */

/** @import { Course, Listed, Section } from "../course/course.js" */
/** @import { CourseAnswers } from "../course/study.js" */
/**
 * @typedef {object} Progress
 * @property {string} section its id
 * @property {number | null} step of its lesson
 * @property {string[]} seen the sections that were opened, and whose lesson, if they have one, was walked through
 * @property {CourseAnswers} answers
 */

const VERSION = 2;
/** SCORM 1.2 keeps so many characters, and promises only ASCII. */
const MOST_STORED = 4096;
const [WRONG, RIGHT, TEXT] = [0, 1, 2];
/** Ends a text that was cut to fit. The gradebook has all of it as a response. */
export const CUT = " […]";

/** @type {(course: Course, section: Section) => Listed[]} */
const questionsIn = ({ questions }, { blocks }) => questions.filter(({ block }) => blocks.includes(block));

/** @type {(progress: Progress, course: Course, section: Section) => boolean} */
export function isDone({ seen, answers }, course, section) {
  const asked = questionsIn(course, section);
  return asked.length > 0 ? asked.every(({ id }) => id in answers) : seen.includes(section.id);
}

/** @type {(progress: Progress, course: Course) => { asked: number, answered: number, right: number }} Of those that are marked. */
export function scoreOf({ answers }, { questions }) {
  const marks = questions.filter(({ isMarked }) => isMarked).map(({ id }) => answers[id]?.isRight);
  return {
    asked: marks.length,
    answered: marks.filter((mark) => mark !== undefined).length,
    right: marks.filter(Boolean).length,
  };
}

/** @type {(progress: Progress, longestText: number) => string} */
function written({ section, step, seen, answers }, longestText) {
  const entries = Object.entries(answers).map(([id, { given, isRight }]) =>
    isRight === undefined
      ? [id, given.length > longestText ? given.replace(CUT, "").slice(0, longestText) + CUT : given, TEXT]
      : [id, given.normalize("NFKC").replaceAll("−", "-").replace(/\s/g, ""), isRight ? RIGHT : WRONG],
  );
  const escaped = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify([VERSION, section, step, seen, ...entries]).replace(/[^ -~]/g, escaped);
}

/** @type {(progress: Progress, room?: number) => string} Texts are cut until it fits. */
export function writeProgress(progress, room = MOST_STORED) {
  const tries = [Infinity, 160, 80, 40, 20, 0].map((longestText) => written(progress, longestText));
  return tries.find(({ length }) => length <= room) ?? tries[tries.length - 1];
}

/** @type {(course: Course, longestAnswer: number) => boolean} Whether a gradebook can hold every answer to it. */
export function fitsGradebook({ sections, questions }, longestAnswer) {
  const seen = sections.map(({ id }) => id);
  const answers = Object.fromEntries(
    questions.map(({ id }) => [id, { given: "1".repeat(longestAnswer), isRight: true }]),
  );
  return writeProgress({ section: "s".repeat(30), step: null, seen, answers }).length <= MOST_STORED;
}

/**
 * Version 1 listed lessons, each with its answers. A lesson is now a section of the same name.
 * @type {(stored: any[]) => any[]}
 */
function fromVersion1([, lesson, step, ...lessons]) {
  /** @type {(lesson: string, answer: [string, string, number]) => unknown[]} */
  const entry = (name, [question, ...rest]) => [
    question.startsWith("own-") ? question : `${name}.${question}`,
    ...rest,
  ];
  return [
    VERSION,
    lesson,
    step,
    lessons.filter(([, isWalked]) => isWalked).map(([name]) => name),
    ...lessons.flatMap(([name, , ...answers]) =>
      answers.map((/** @type {[string, string, number]} */ answer) => entry(name, answer)),
    ),
  ];
}

/** @type {(text: string, course: Pick<Course, "sections">) => Progress} Throws if it is damaged, or from a later version. */
export function readProgress(text, { sections }) {
  const start = { section: sections[0].id, step: 1 };
  if (text === "") return { ...start, seen: [], answers: {} };
  const stored = JSON.parse(text);
  /** @type {[number, string, number | null, string[], ...[string, string, number][]]} */
  const [version, section, step, seen, ...entries] = stored[0] === 1 ? fromVersion1(stored) : stored;
  if (version !== VERSION) throw new Error(`Progress of version ${version}.`);
  const answers = entries.map(([id, given, mark]) => [
    id,
    mark === TEXT ? { given } : { given, isRight: mark === RIGHT },
  ]);
  // The teacher may have replaced the package with another.
  const place = sections.some(({ id }) => id === section) ? { section, step } : start;
  return { ...place, seen: [...seen], answers: Object.fromEntries(answers) };
}

/** @type {(recorded: Progress, unsent: Progress) => Progress} A mark that the gradebook has was the first. A text may be newer. */
export function withUnsent(recorded, unsent) {
  const marked = Object.entries(recorded.answers).filter(([, { isRight }]) => isRight !== undefined);
  return {
    ...recorded,
    seen: [...new Set([...recorded.seen, ...unsent.seen])],
    answers: { ...recorded.answers, ...unsent.answers, ...Object.fromEntries(marked) },
  };
}

/** @type {(progress: Progress, course: Course) => CourseAnswers} The texts that `writeProgress` has no room for. */
export function textsCut(progress, course) {
  const stored = readProgress(writeProgress(progress), course).answers;
  return Object.fromEntries(Object.entries(progress.answers).filter(([id]) => stored[id].given.endsWith(CUT)));
}
