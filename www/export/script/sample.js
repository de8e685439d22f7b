/** Recovers the rows that a call used, and its resamples of them. */
import { fromColumns } from "../../engine/sources.js";

/** @import { Cell, Scheme } from "../../../pkg/engine.js" */
/** @import { Engine } from "../script.js" */
/** @import { StatisticCall } from "./analysis.js" */

/** @typedef {{ name: string, levels?: string[], values: (number | null)[] }} Column A category's values are codes. */
/**
 * @typedef {object} Sample
 * @property {Column[]} columns
 * @property {string[]} splits a mark for each row; none if the script draws its own
 */

/** @param {number} bytes */
export function requireRoom(bytes) {
  if (bytes <= 30e6) return;
  const message = "The script would be larger than 30 MB; use fewer rows, features or resamples.";
  throw Object.assign(new Error(message), { code: "limit" });
}

/**
 * The columns that some part of a request names.
 * @param {object} part
 * @param {string[]} keys
 * @returns {string[]}
 */
function named(part, keys) {
  const fields = new Map(Object.entries(part));
  return keys.flatMap((key) => fields.get(key) ?? []).filter((name) => typeof name === "string");
}

/** The engine's order, by code point. @param {string} a @param {string} b */
function byCodePoint(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** @param {string} name @param {(number | string | null)[]} cells @returns {Column} */
function coded(name, cells) {
  const levels = [...new Set(cells)].filter((cell) => typeof cell === "string").sort(byCodePoint);
  const codes = new Map(levels.map((level, code) => [level, code]));
  const values = cells.map((cell) => (typeof cell === "string" ? Number(codes.get(cell)) : cell));
  return { name, levels: levels.length > 0 ? levels : undefined, values };
}

/**
 * A request's cell as its column holds it. Text may spell a number or a date, and a number may spell a level.
 * @param {Column} column
 * @param {Cell} cell
 */
export function codeOf({ levels }, cell) {
  if (levels) return levels.indexOf(String(cell));
  return Number.isNaN(Number(cell)) ? Date.parse(String(cell)) / 864e5 : Number(cell);
}

/**
 * None where the script draws its own.
 * @param {StatisticCall} call
 * @returns {(Scheme & { repeats: number }) | undefined}
 */
function schemeOf({ call, request }) {
  if (call === "permutationTest" || request.block) return undefined;
  const { repeats = 0, strata, groups } = request;
  return { method: "bootstrap", repeats, strata, groups };
}

/**
 * The columns that a script holds, and those in which a row must have a value.
 * @param {StatisticCall} call
 */
function namesOf({ call, request }) {
  const own = named(request.statistic, ["column", "target", "x", "y", "by", "features"]);
  const order = named(request, call === "permutationTest" ? ["strata"] : ["time"]);
  return {
    held: [...new Set([...own, ...order])],
    complete: [...own, ...named(request, ["strata", "groups", "time"])],
  };
}

/**
 * For each row, a dot if it is tested, or else the digit of its copies in training.
 * @param {{ train: number[], test?: number[] }[]} splits
 * @param {number[]} rows
 */
function marked(splits, rows) {
  const places = new Map(rows.map((row, place) => [row, place]));
  return splits.map(({ train, test = [] }) => {
    const codes = new Array(rows.length + 1).fill(48);
    for (const row of train) codes[places.get(row) ?? rows.length]++;
    for (const row of test) codes[places.get(row) ?? rows.length] = 46;
    return rows.map((_, place) => String.fromCodePoint(codes[place])).join("");
  });
}

/**
 * @param {StatisticCall} call
 * @param {Engine} engine
 * @returns {Promise<Sample>}
 */
export async function sampleOf(call, engine) {
  const { request, result } = call;
  const { held, complete } = namesOf(call);
  const scheme = schemeOf(call);
  requireRoom(result.rows * ((scheme?.repeats ?? 0) + 2 * held.length));

  let { source } = call;
  const split = async (/** @type {Scheme} */ scheme) =>
    (await engine.run("split", source, { scheme, columns: complete, rng: request.rng, seed: result.seed })).splits;
  // Any hold-out lists every row that is left after gaps.
  const [{ train, test }] = await split({ method: "holdout", test: 1 });
  let rows = [...train, ...test].sort((a, b) => a - b);
  let cells = await engine.columns(source, [...new Set([...held, ...complete])]);

  const { statistic } = request;
  if ("by" in statistic && "levels" in statistic && Array.isArray(statistic.levels)) {
    // `split` cannot leave the other levels out, so it is given a table that lacks them.
    const by = coded("", cells[String(statistic.by)]);
    const wanted = statistic.levels.map((level) => codeOf(by, level));
    const kept = rows.filter((row) => wanted.includes(Number(by.values[row])));
    cells = Object.fromEntries(Object.entries(cells).map(([name, all]) => [name, kept.map((row) => all[row])]));
    source = fromColumns(cells);
    rows = kept.map((_, place) => place);
  }
  const columnOf = (/** @type {string} */ name) => rows.map((row) => cells[name][row]);
  return {
    columns: held.map((name) => coded(name, columnOf(name))),
    splits: scheme ? marked(await split(scheme), rows) : [],
  };
}
