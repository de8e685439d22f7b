/** What is bootstrapped on each table, and which rows its resamples hold. */
import { fixed, percent, range, significant } from "../../text/format.js";
import { summaryOf } from "../ask.js";
import { quoted, rolesOf } from "../scenes/class-map.js";
import { RETURNS } from "../tables.js";

/** @import { Rng, Statistic, Term } from "../../../pkg/engine.js" */
/** @import { LessonTable } from "../../data/needs.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Settings } from "../../settings/settings.js" */
/** @import { Maybe } from "../../text/format.js" */
/**
 * @typedef {object} Subject
 * @property {Kind} kind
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

/** @typedef {"mean" | "median" | "quantile" | "correlation" | "portfolio" | "coefficient"} Kind */

/** @type {(table?: LessonTable) => Kind[]} The first is the default. */
export function kindsOn(table) {
  if (!table) return ["portfolio"];
  if (!table.y) return ["mean", "median", "quantile"];
  if (table.y.levels || table.features.length > 1) return ["coefficient"];
  return [table.name === "Portfolio" ? "portfolio" : "correlation", "coefficient"];
}

/** @type {(settings: Settings, table?: LessonTable) => Subject} */
export function subjectOf({ statistic: asked, quantile: p }, table) {
  const kind = kindsOn(table).find((own) => own === asked) ?? kindsOn(table)[0];
  const { x, y } = table ?? RETURNS;
  const { column } = x;
  /** @type {(label: string, statistic: Statistic, name?: string, noun?: string) => Subject} */
  const subject = (label, statistic, name = `${kind} of ${quoted(x.label)}`, noun = kind) => ({
    kind,
    statistic,
    label,
    noun,
    name,
  });
  switch (kind) {
    case "mean":
      return subject("Mean", { type: kind, column });
    case "median":
      return subject("Median", { type: kind, column });
    case "quantile":
      return subject("Quantile", { type: kind, column, p }, `${percent(p, 0)} quantile of ${quoted(x.label)}`);
    case "correlation": {
      const name = `correlation of ${quoted(x.label, 16)} and ${quoted(y.label, 16)}`;
      return subject("Correlation", { type: kind, x: column, y: y.column }, name);
    }
    case "portfolio": {
      const name = `share of the portfolio in ${column}`;
      return subject("Portfolio share", { type: kind, x: column, y: y.column }, name, "share");
    }
    case "coefficient":
      return subject("Coefficient", { type: "coefficients", ...rolesOf(/** @type {LessonTable} */ (table)) });
  }
}

/** @type {(subject: Subject, result: { terms: Term[] }) => Term} A regression's intercept comes before its first feature. */
export const termOf = ({ kind }, { terms }) => terms[kind === "coefficient" ? 1 : 0];

/** @type {(se: number) => (value: Maybe) => string} With the digits that show so much spread. */
export const writerFor = (se) => (value) => {
  const orderOf = (/** @type {number} */ value) => Math.floor(Math.log10(Math.abs(value)));
  const digits = Math.max(1, Math.min(15, orderOf(Number(value)) - orderOf(se) + 3));
  return significant(value && Number(value.toPrecision(digits)), digits);
};

/**
 * An axis for the resamples' values, and a way to write them that shows their spread. Neither depends on their number.
 * @param {Session} lab
 * @param {Subject} subject
 * @param {Term} term
 * @param {LessonTable} [table]
 * @returns {Promise<{ domain: [number, number], write: (value: Maybe) => string }>}
 */
export async function scaleOf(lab, { kind, statistic }, { estimate, jackknifeSe, formulaSe }, table) {
  if (!table || kind === "portfolio")
    return {
      domain: (table ?? RETURNS).x.column === RETURNS.x.column ? [0.25, 0.95] : [0.05, 0.75],
      write: (value) => fixed(value, 3),
    };
  const middle = Number(estimate);
  if (kind === "correlation") {
    const se = jackknifeSe ?? Infinity;
    const reach = Math.max(4.5 * se, 0.001);
    const domain = /** @type {[number, number]} */ ([Math.max(-1, middle - reach), Math.min(1, middle + reach)]);
    return { domain, write: (value) => fixed(value, se < 0.001 ? 5 : se < 0.01 ? 4 : 3) };
  }
  // The jackknife fails for a quantile, and among tied values even resamples may not vary.
  const pilot = async () =>
    (await lab.run("bootstrap", table.source, { statistic, repeats: 200, seed: 0 })).terms[0].se;
  const spread = kind === "median" || kind === "quantile" ? await pilot() : (jackknifeSe ?? formulaSe);
  const se = spread && spread > 1e-12 * Math.abs(middle) ? spread : Math.abs(middle) / 100 || 1;
  return { domain: [middle - 4.5 * se, middle + 4.5 * se], write: writerFor(se) };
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
