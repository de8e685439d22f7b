/** Which rows are compared with which. */
import { least } from "d3-array";
import { isNumber, namesOf, offer } from "../choices.js";
import { cellsOf, countsOf, distinctValues } from "../values.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Source } from "../../engine/sources.js" */
/** @import { Choices } from "../choices.js" */
/** @import { Value } from "../values.js" */
/** @typedef {{ name: string, rows: number[], values: number[] }} Arm For a proportion, an event is 1 and any other value 0. */

export const MOST_ARMS = 30;
/** How much of a long table is read to find the numbers that could be labels. */
const GLANCE = { rows: 2000, columns: 200 };

/**
 * The columns with few values. By default, one whose name suggests a trial, or else the last of those with fewest.
 * @type {(choices: Choices, lab: Session, source: Source, rest: Engine.ColumnDescription[]) => Promise<ReturnType<typeof offer>>}
 */
export async function offerBy({ other }, lab, source, rest) {
  const names = namesOf(rest, isNumber).slice(0, GLANCE.columns);
  const first = await lab.run("columns", source, { names, most: GLANCE.rows });
  const sizeOf = (/** @type {Engine.ColumnDescription} */ { name, levels }) =>
    names.includes(name) ? countsOf(first[name]).size : levels;
  // A sorted column may show only one of its values at a glance.
  const eligible = rest.filter((column) => sizeOf(column) >= (isNumber(column) ? 1 : 2) && sizeOf(column) <= MOST_ARMS);
  const usual =
    eligible.find(({ name }) => /^(arm|group|rx|treat(ment)?|trt|variant|condition)$/i.test(name)) ??
    least(eligible.toReversed(), (column) => (sizeOf(column) < 2 ? MOST_ARMS : sizeOf(column)));
  return offer(other, namesOf(eligible), usual?.name);
}

/**
 * @param {Choices} choices
 * @param {Session} lab
 * @param {Source} source
 * @param {string} by
 * @returns {Promise<{ levels: Value[], arm: ReturnType<typeof offer>, reference: ReturnType<typeof offer> }>}
 */
export async function offerArms(choices, lab, source, by) {
  const levels = await distinctValues(lab, source, by);
  const names = levels.map(String);
  const reference = offer(
    choices.reference,
    names,
    names.find((name) => /control|placebo|baseline/i.test(name)),
  );
  const others = names.filter((name) => name !== reference.value);
  return { levels, reference, arm: offer(choices.arm, others) };
}

/**
 * @param {Session} lab
 * @param {Source} source
 * @param {number[]} rows
 * @param {{ column: string, by: string, levels: Value[], event?: Value }} measured
 * @returns {Promise<Arm[]>}
 */
export async function armsOf(lab, source, rows, { column, by, levels, event }) {
  const [cells, labels] = await Promise.all([column, by].map((name) => cellsOf(lab, source, name)));
  /** @type {Map<Value | null, number[]>} */
  const arms = new Map(levels.map((level) => [level, []]));
  for (const row of rows) arms.get(labels[row])?.push(row);
  const valueOf = (/** @type {number} */ row) => Number(event === undefined ? cells[row] : cells[row] === event);
  return [...arms].map(([level, all]) => {
    // Gaps are dropped only from the two arms that are compared.
    const own = all.filter((row) => cells[row] !== null);
    return { name: String(level), rows: own, values: own.map(valueOf) };
  });
}

/** @type {(lab: Session, source: Source, rows: number[], columns: string[]) => Promise<Arm[]>} */
export const pairedArms = (lab, source, rows, columns) =>
  Promise.all(
    columns.map(async (name) => {
      const cells = await cellsOf(lab, source, name);
      return { name, rows, values: rows.map((row) => Number(cells[row])) };
    }),
  );

/**
 * Whether nearly all subjects have rows in both arms. Otherwise a test within subjects would speak of only a few.
 * @type {(lab: Session, source: Source, rows: number[], design: { groups: string, by: string, levels: unknown[] }) => Promise<boolean>}
 */
export async function isCrossed(lab, source, rows, { groups, by, levels }) {
  const [subjects, labels] = await Promise.all([groups, by].map((name) => cellsOf(lab, source, name)));
  const [first, second] = levels.map(
    (level) => new Set(rows.filter((row) => labels[row] === level).map((row) => subjects[row])),
  );
  return [...first].filter((subject) => second.has(subject)).length >= 0.8 * new Set([...first, ...second]).size;
}
