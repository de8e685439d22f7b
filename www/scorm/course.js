/** What a package asks of a learner, and how far they have got. Both are stored, so both have a version. */

/** @import { Answers } from "../questions/answers.js" */
/**
 * @typedef {object} Unit One lesson of a package.
 * @property {string} lesson
 * @property {[string, string][]} pairs its element's attributes
 * @property {string[]} questions the names of those that count
 * @property {string} [analysis] its table, as a saved analysis
 *
 * @typedef {{ version: 1, title: string, units: Unit[] }} Course
 * @typedef {{ isWalked: boolean, answers: Answers }} Standing
 * @typedef {{ lesson: string, step: number | null, standings: Map<string, Standing> }} Progress
 */

const VERSION = 1;

/** @type {(progress: Progress, unit: Unit) => Standing} */
export const standingIn = ({ standings }, { lesson }) => standings.get(lesson) ?? { isWalked: false, answers: {} };

/**
 * A lesson without questions is done once it has been walked through.
 * @type {(progress: Progress, unit: Unit) => boolean}
 */
export function isDone(progress, unit) {
  const { isWalked, answers } = standingIn(progress, unit);
  return unit.questions.length > 0 ? unit.questions.every((name) => name in answers) : isWalked;
}

/** @type {(progress: Progress, units: Unit[]) => { asked: number, answered: number, right: number }} */
export function scoreOf(progress, units) {
  const answers = units.flatMap((unit) => unit.questions.map((name) => standingIn(progress, unit).answers[name]));
  const given = answers.filter(Boolean);
  return { asked: answers.length, answered: given.length, right: given.filter(({ isRight }) => isRight).length };
}

/** @param {Progress} progress As lists, because SCORM 1.2 keeps 4,096 characters, and promises only ASCII. */
export function writeProgress({ lesson, step, standings }) {
  const lessons = [...standings].map(([name, { isWalked, answers }]) => [
    name,
    Number(isWalked),
    ...Object.entries(answers).map(([question, { given, isRight }]) => [
      question,
      given.normalize("NFKC").replaceAll("−", "-").replace(/\s/g, ""),
      Number(isRight),
    ]),
  ]);
  return JSON.stringify([VERSION, lesson, step, ...lessons]);
}

/** @type {(text: string, course: Course) => Progress} Throws if it is damaged, or from a later version. */
export function readProgress(text, { units }) {
  const start = { lesson: units[0].lesson, step: 1 };
  if (text === "") return { ...start, standings: new Map() };
  /** @type {[number, string, number | null, ...[string, number, ...[string, string, number][]][]]} */
  const [version, lesson, step, ...lessons] = JSON.parse(text);
  if (version !== VERSION) throw new Error(`Progress of version ${version}.`);
  const standings = lessons.map(([name, isWalked, ...answers]) => {
    const entries = answers.map(([question, given, isRight]) => [question, { given, isRight: !!isRight }]);
    return /** @type {const} */ ([name, { isWalked: !!isWalked, answers: Object.fromEntries(entries) }]);
  });
  // The teacher may have replaced the package with one of other lessons.
  const place = units.some((unit) => unit.lesson === lesson) ? { lesson, step } : start;
  return { ...place, standings: new Map(standings) };
}

/** @type {(recorded: Progress, unsent: Progress) => Progress} An answer that the gradebook has was the first. */
export function withUnsent(recorded, unsent) {
  const standings = new Map(recorded.standings);
  for (const [lesson, { isWalked, answers }] of unsent.standings) {
    const known = standings.get(lesson);
    standings.set(lesson, { isWalked: isWalked || !!known?.isWalked, answers: { ...answers, ...known?.answers } });
  }
  return { ...recorded, standings };
}
