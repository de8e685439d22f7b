/** Which columns the question opens with: a column of arms, or two columns that are paired row by row. */
import { least } from "d3-array";
import { isNumber, namesOf, offer } from "../choices.js";
import { countsOf } from "../values.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Setting } from "../outcome.js" */

export const MOST_ARMS = 30;
/** How much of a long table is read to find the numbers that could be labels. */
const GLANCE = { rows: 2000, columns: 200 };
const OF_A_TRIAL = /^(arm|group|rx|treat(ment)?|trt|variant|condition)$/i;
/** @type {[RegExp, string[]][]} A word in the name of an earlier measurement, and what a later one has in its place. */
const EARLIER = [
  [/before/, ["after"]],
  [/pre/, ["post"]],
  [/baseline|initial|start/, ["followup", "follow_up", "follow-up", "final", "end", "after"]],
];

/**
 * Two columns whose names say that they are one measurement, made twice.
 * @type {(columns: Engine.ColumnDescription[]) => { earlier: string, later: string } | undefined}
 */
export function beforeAndAfter(columns) {
  const names = namesOf(columns, isNumber).slice(0, GLANCE.columns);
  for (const earlier of names) {
    const wanted = EARLIER.flatMap(([word, others]) =>
      others.map((other) => earlier.toLowerCase().replace(word, other)),
    );
    const later = names.find((name) => name !== earlier && wanted.includes(name.toLowerCase()));
    if (later) return { earlier, later };
  }
  return undefined;
}

/**
 * The columns with few values that recur, which a column of names does not.
 * @type {(setting: Setting, rest: Engine.ColumnDescription[]) => Promise<Map<string, number>>} with how many each has
 */
export async function groupings({ lab, source, table }, rest) {
  const names = namesOf(rest, isNumber).slice(0, GLANCE.columns);
  const first = await lab.run("columns", source, { names, most: GLANCE.rows });
  const sizes = rest.map(
    ({ name, levels }) => /** @type {const} */ ([name, names.includes(name) ? countsOf(first[name]).size : levels]),
  );
  // A long, sorted column may show only one of its values at a glance.
  const fewest = (/** @type {string} */ name) => (names.includes(name) && table.rows > GLANCE.rows ? 1 : 2);
  return new Map(sizes.filter(([name, size]) => size >= fewest(name) && size <= Math.min(MOST_ARMS, table.rows - 1)));
}

/** @type {(sizes: Map<string, number>) => string | undefined} */
export const armsOfTrial = (sizes) => [...sizes.keys()].find((name) => OF_A_TRIAL.test(name));

/**
 * By default, a column whose name suggests a trial, or else the last of those with fewest values.
 * @type {(asked: string, sizes: Map<string, number>, rows: number) => ReturnType<typeof offer>}
 */
export function offerBy(asked, sizes, rows) {
  const recurring = [...sizes].filter(([, size]) => 2 * size <= rows).reverse();
  const usual = armsOfTrial(sizes) ?? least(recurring, ([, size]) => (size < 2 ? MOST_ARMS : size))?.[0];
  return offer(asked, [...(usual ? [] : [""]), ...sizes.keys()], usual ?? "");
}
