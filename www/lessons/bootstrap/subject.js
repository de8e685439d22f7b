/** What is bootstrapped on each table, and which rows its resamples hold. */
import { fixed, range, significant } from "../../text/format.js";
import { summaryOf } from "../ask.js";
import { quoted } from "../scenes/class-map.js";
import { RETURNS } from "../tables.js";

/** @import { Rng, Statistic, Term } from "../../../pkg/engine.js" */
/** @import { LessonTable } from "../../data/needs.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Maybe } from "../../text/format.js" */
/**
 * @typedef {object} Subject
 * @property {Statistic} statistic
 * @property {string} label of its headline number
 * @property {string} noun
 * @property {string} name in full, with its columns
 *
 * @typedef {object} Resamples The first `count` of them.
 * @property {number} count
 * @property {number[]} rows those whose copies are known
 * @property {(resample: number) => number[]} copiesIn of each of `rows`
 * @property {(resample: number) => number} distinctIn of all the table's rows
 * @property {number} leftOut the mean share
 */

/** More draws than this are too many to list, so only the first few resamples are described. */
const [MOST_DRAWS, DESCRIBED] = [500_000, 200];

/** @type {(table?: LessonTable) => Subject} */
export function subjectOf(table) {
  const { x, y } = table ?? RETURNS;
  if (!y) {
    const name = `mean of ${quoted(x.label)}`;
    return { statistic: { type: "mean", column: x.column }, label: "Mean", noun: "mean", name };
  }
  const pair = { x: x.column, y: y.column };
  if (table && table.name !== "Portfolio") {
    const name = `correlation of ${quoted(x.label, 16)} and ${quoted(y.label, 16)}`;
    return { statistic: { type: "correlation", ...pair }, label: "Correlation", noun: "correlation", name };
  }
  const name = `share of the portfolio in ${x.column}`;
  return { statistic: { type: "portfolio", ...pair }, label: "Portfolio share", noun: "share", name };
}

/**
 * An axis for the resamples' values, and a way to write them that shows their spread. Neither depends on their number.
 * @type {(subject: Subject, term: Term) => { domain: [number, number], write: (value: Maybe) => string }}
 */
export function scaleOf({ statistic }, { estimate, jackknifeSe }) {
  const [middle, se] = [Number(estimate), jackknifeSe ?? Infinity];
  if (statistic.type === "portfolio")
    return {
      domain: statistic.x === RETURNS.x.column ? [0.25, 0.95] : [0.05, 0.75],
      write: (value) => fixed(value, 3),
    };
  if (statistic.type === "correlation") {
    const reach = Math.max(4.5 * se, 0.001);
    const domain = /** @type {[number, number]} */ ([Math.max(-1, middle - reach), Math.min(1, middle + reach)]);
    return { domain, write: (value) => fixed(value, se < 0.001 ? 5 : se < 0.01 ? 4 : 3) };
  }
  const orderOf = (/** @type {number} */ value) => Math.floor(Math.log10(Math.abs(value)));
  return {
    domain: [middle - 4.5 * se, middle + 4.5 * se],
    write(value) {
      const digits = Math.max(1, Math.min(15, orderOf(Number(value)) - orderOf(se) + 3));
      return significant(value && Number(value.toPrecision(digits)), digits);
    },
  };
}

/**
 * @param {Session} lab
 * @param {{ repeats: number, seed: number, rng: Rng }} settings
 * @param {LessonTable} [table]
 * @returns {Promise<Resamples>}
 */
export async function resamplesOf(lab, { repeats, seed, rng }, table) {
  const { source } = table ?? RETURNS;
  const request = { scheme: /** @type {const} */ ({ method: "bootstrap", repeats }), seed, rng };
  if (table && table.rows * repeats > MOST_DRAWS) {
    const count = Math.min(repeats, DESCRIBED);
    const { shownRows, splits, trainShare } = await lab.run("describeSplits", source, { ...request, splits: count });
    return {
      count,
      rows: shownRows,
      copiesIn: (resample) => splits[resample].roles,
      distinctIn: (resample) => splits[resample].distinctTrainRows,
      leftOut: 1 - trainShare,
    };
  }
  const { splits, rows } = await lab.run("split", source, request);
  const missed = await summaryOf(
    lab,
    splits.map(({ test }) => test.length),
  );
  return {
    count: repeats,
    rows: range(0, rows - 1),
    copiesIn(resample) {
      const copies = new Array(rows).fill(0);
      for (const row of splits[resample].train) copies[row] += 1;
      return copies;
    },
    distinctIn: (resample) => rows - splits[resample].test.length,
    leftOut: missed.mean / rows,
  };
}
