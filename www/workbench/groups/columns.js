/** Which columns the question opens with: a column of arms, or two columns that are paired row by row. */
import { greatest, least } from "d3-array";
import { holdsCounts, isNamedAsTarget, isNumber, namesOf, offer, offerTarget } from "../choices.js";
import { countsOf } from "../values.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Setting } from "../outcome.js" */

export const MOST_ARMS = 30;
const FEW_ARMS = 6;
/** How much of a long table is read to find the numbers that could be labels. */
const GLANCE = { rows: 2000, columns: 200 };
const OF_A_TRIAL = /^(arm|group|rx|treat(ment)?|trt|variant|condition)$/i;
/** @type {[RegExp, string[]][]} A word in the name of an earlier measurement, and what a later one has in its place. */
const EARLIER = [
  [/before/g, ["after"]],
  [/pre/g, ["post"]],
  [/baseline|initial|start/g, ["followup", "follow_up", "follow-up", "final", "end", "after"]],
];

/**
 * Two columns whose names say that they are one measurement, made twice.
 * @type {(columns: Engine.ColumnDescription[]) => { earlier: string, later: string } | undefined}
 */
export function beforeAndAfter(columns) {
  const names = namesOf(columns, isNumber).slice(0, GLANCE.columns);
  for (const earlier of names) {
    const own = earlier.toLowerCase();
    // A name such as "pressure_pre" holds its word twice.
    const wanted = EARLIER.flatMap(([pattern, others]) =>
      [...own.matchAll(pattern)].flatMap(({ 0: word, index }) =>
        others.map((other) => own.slice(0, index) + other + own.slice(index + word.length)),
      ),
    );
    const later = names.find((name) => wanted.includes(name.toLowerCase()));
    if (later) return { earlier, later };
  }
  return undefined;
}

/**
 * The columns with few values that recur, which a column of names does not.
 * @type {(setting: Setting) => Promise<Map<string, number>>} with how many each has
 */
export async function groupings({ lab, source, table }) {
  const names = namesOf(table.columns, isNumber).slice(0, GLANCE.columns);
  const first = await lab.run("columns", source, { names, most: GLANCE.rows });
  const sizes = table.columns.map(
    ({ name, levels }) => /** @type {const} */ ([name, names.includes(name) ? countsOf(first[name]).size : levels]),
  );
  // A long, sorted column may show only one of its values at a glance.
  const fewest = (/** @type {string} */ name) => (names.includes(name) && table.rows > GLANCE.rows ? 1 : 2);
  return new Map(sizes.filter(([name, size]) => size >= fewest(name) && size <= Math.min(MOST_ARMS, table.rows - 1)));
}

/** @type {(sizes: Map<string, number>) => string | undefined} */
export const armsOfTrial = (sizes) => [...sizes.keys()].find((name) => OF_A_TRIAL.test(name));

/**
 * The usual target, unless that is the last column and sets out the design. Then it is the numbers that vary most.
 * @param {Setting} setting
 * @param {string[]} eligible
 * @param {Map<string, number>} sizes of the groupings
 */
export async function usualOutcome({ choices, lab, source, table }, eligible, sizes) {
  const usual = offerTarget({ ...choices, target: "" }, table, eligible).value;
  if (!sizes.has(usual) || isNamedAsTarget(usual, choices.data)) return usual;
  const names = namesOf(table.columns, isNumber)
    .slice(0, GLANCE.columns)
    .filter((name) => eligible.includes(name) && !holdsCounts(name, table.columns, table.rows));
  const first = await lab.run("columns", source, { names: [...new Set([usual, ...names])], most: GLANCE.rows });
  const counts = [...countsOf(first[usual]).values()];
  const runs = first[usual].filter((cell, row) => cell !== first[usual][row - 1]).length;
  const isPlanned = runs === counts.length || counts.every((count) => count === counts[0]);
  const hasOtherArms = [...sizes].some(([name, size]) => name !== usual && size <= FEW_ARMS);
  if (hasOtherArms && !isPlanned && !OF_A_TRIAL.test(usual)) return usual;
  const measures = names.filter((name) => !first[name].every((cell, row) => cell === Number(first[name][0]) + row));
  const measure = greatest(measures.reverse(), (name) => countsOf(first[name]).size);
  return measure && countsOf(first[measure]).size > counts.length ? measure : usual;
}

/**
 * By default, a column whose name suggests a trial, or else the last of those with fewest values.
 * @type {(asked: string, sizes: Map<string, number>, rows: number) => ReturnType<typeof offer>}
 */
export function offerBy(asked, sizes, rows) {
  const recurring = [...sizes].filter(([, size]) => 2 * size <= rows).reverse();
  const usual = armsOfTrial(sizes) ?? least(recurring, ([, size]) => (size < 2 ? MOST_ARMS : size))?.[0];
  return offer(asked, [...(usual ? [] : [""]), ...sizes.keys()], usual ?? "");
}
