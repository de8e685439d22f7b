/** How a placement is set up for one student, on the page or away from it. */
import { findLesson } from "../element/catalogue.js";
import { giveData, openSaved } from "../element/given-data.js";
import { LessonRun } from "../element/run.js";
import { pageOf } from "../questions/look.js";
import { seedOf } from "../questions/seeds.js";
import { fieldOf, pairsOf, tableFor } from "./course.js";

/** @import { ResampleLab } from "../element/resample-lab.js" */
/** @import { Placing } from "../element/run.js" */
/** @import { Lesson } from "../lessons/lesson.js" */
/** @import { Numbers } from "../questions/numbers.js" */
/** @import { Page } from "../questions/question.js" */
/** @import { Pairs } from "../stored/migrations.js" */
/** @import { Course } from "./course.js" */
/** @import { GivenTable, Placement } from "./parse.js" */
/** @typedef {{ lesson: string, pairs: Pairs, table?: Pick<GivenTable, "isSaved" | "content">, placing: Placing }} Setup */

/**
 * A student has a seed of their own, unless the teacher has fixed one.
 * @param {Course} course
 * @param {Placement} placement
 * @param {string | undefined} student
 * @param {Pairs} [changes]
 * @returns {Setup}
 */
export function setupOf({ blocks }, placement, student, changes = []) {
  const { kind, lesson, title, words } = placement;
  const pairs = new Map([...pairsOf(placement, blocks), ...changes]);
  if (student && !pairs.has("seed")) {
    if (kind === "workbench") pairs.set("seed", String(seedOf(student)));
    else pairs.set("student", student);
  }
  if (kind !== "workbench" && !pairs.has("questions")) pairs.set("questions", "none");
  if (kind === "lesson") pairs.set("step", "1");
  if (kind === "step" || kind === "figure") pairs.set("hide", `${fieldOf(placement, "hide") ?? ""} step figure`);
  // A question may be about the numbers that stand beside a figure.
  const isAskedAbout = blocks.some(
    (block) => block.type === "question" && block.figure === placement && block.references.length > 0,
  );
  if (kind === "figure" && isAskedAbout && !pairs.has("text")) pairs.set("text", "on");
  const table = tableFor(blocks, placement);
  return {
    lesson,
    pairs: [...pairs],
    table: table && { isSaved: table.isSaved, content: table.content },
    placing: { isWhole: kind === "lesson", title, words: words.map(({ value }) => value) },
  };
}

/** @param {Setup} setup */
export function elementFor({ lesson, pairs, table, placing }) {
  const element = /** @type {ResampleLab} */ (document.createElement("resample-lab"));
  for (const [name, text] of [["lesson", lesson], ...pairs]) element.setAttribute(name, text);
  const run = /** @type {LessonRun} */ (element.lessonRun);
  run.placing = placing;
  run.answers.isKeptElsewhere = true;
  if (table?.isSaved)
    element.append(Object.assign(document.createElement("script"), { type: "application/json", text: table.content }));
  else if (table) element.data = table.content;
  return element;
}

/**
 * Runs it with no page, until `use` is done. Rejects with the reason if its settings have no result.
 * @template T
 * @param {Setup} setup
 * @param {(run: LessonRun, settled: () => Promise<void>) => T | Promise<T>} use
 * @param {AbortSignal} [signal]
 */
async function offstage({ lesson: name, pairs, table }, use, signal) {
  const lesson = /** @type {Lesson} */ (findLesson(name));
  const run = new LessonRun(lesson, { redraw() {}, drawn: async () => {}, changed() {}, finished() {} });
  const stop = () => run.stop();
  const settled = async () => {
    await run.until(() => run.status !== "busy");
    signal?.throwIfAborted();
    const failure = run.notice ? new Error(run.notice) : (run.error ?? run.view?.error);
    if (failure) throw failure;
  };
  signal?.addEventListener("abort", stop);
  try {
    run.read(pairs.filter(([setting]) => Object.hasOwn(lesson.controls, setting) || setting === "v"));
    if (table) (table.isSaved ? openSaved : giveData)(run, table.content);
    run.isActive = true;
    run.retry();
    await settled();
    return await use(run, settled);
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}

/** @type {(setup: Setup, signal?: AbortSignal) => Promise<Page & NonNullable<LessonRun["numbers"]>>} Of its Explore. */
export function numbersOf(setup, signal) {
  const read = (/** @type {LessonRun} */ run) => {
    const numbers = /** @type {NonNullable<LessonRun["numbers"]>} */ (run.numbers);
    return { ...numbers, ...pageOf(numbers.view) };
  };
  return offstage({ ...setup, pairs: setup.pairs.filter(([name]) => name !== "step") }, read, signal);
}

/** @type {(setup: Setup, signal?: AbortSignal) => Promise<{ passage: string, calls: Numbers["calls"], settings: object }[]>} A step's own words, before and after each act. */
export const passagesOf = (setup, signal) =>
  offstage(
    setup,
    async (run, settled) => {
      const now = () => ({ passage: run.view?.step?.passage ?? "", calls: run.numbers?.calls, settings: run.shown });
      const passages = [now()];
      while (run.walk?.nextAct && !run.view?.step?.isAwkward) {
        await run.walk.act({ isInstant: true });
        await settled();
        passages.push(now());
      }
      return passages;
    },
    signal,
  );
