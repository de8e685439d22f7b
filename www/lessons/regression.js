/** A number predicted from a number: the cars, or another table in their place. */
import { maxIndex, minIndex } from "d3-array";
import { fixed, range, shortened, significant, whole } from "../text/format.js";
import { degree } from "../settings/settings.js";
import { dataOf } from "./ask.js";
import { DEGREES } from "./shared.js";
import { CARS } from "./tables.js";
import { thinned } from "./thinning.js";

/** @import { LessonTable, Needs } from "../data/needs.js" */
/** @import { Maybe } from "../text/format.js" */
/** @import { Control } from "../settings/settings.js" */
/** @import { Data } from "./ask.js" */
/**
 * @typedef {object} Facts
 * @property {string} noun for one row
 * @property {number} rows
 * @property {string} every such as “392 cars”
 * @property {number[]} drawn the rows that get a dot, in order
 * @property {number[]} degrees those that the table can bear
 * @property {Data["axes"]} figureAxes Explore's, where `axes` are the stage's
 * @property {(error: Maybe, decimals?: number) => string} write a squared error; only the cars' have fixed decimals
 * @property {(miss: Maybe, write?: (miss: Maybe) => string) => string} writeMiss in y's units; `write` is for the cars'
 *
 * @typedef {Data & Facts} Regression
 */

/** @type {Needs} Half of the fewest rows can still fit degree 10. */
export const NEEDS = {
  x: { label: "From", takes: ["number"] },
  y: { label: "Predict", takes: ["number"] },
  fewestRows: 30,
  example: "Auto",
};

export const MOST_DRAWN = 1200;
/** In characters: what fits beside a key on a phone. */
const LONGEST_LABEL = 22;

/** @type {Regression} */
const OWN = {
  ...dataOf(CARS),
  noun: CARS.noun,
  rows: 392,
  every: "392 cars",
  drawn: range(0, 391),
  degrees: DEGREES,
  figureAxes: { x: { ...CARS.x, domain: [38, 238] }, y: { ...CARS.y, domain: [5, 50] } },
  write: fixed,
  writeMiss: (miss, write = fixed) => write(miss),
};

/** @type {(table: Pick<Data, "source" | "roles">) => number[][]} Another table's x and y. */
const cellsOf = ({ source: { recipe }, roles: { features, target } }) =>
  [features[0], target].map((name) => /** @type {{ columns: Record<string, number[]> }} */ (recipe).columns[name]);

/** @param {number[][]} columns The extremes are among them, since they pull a fit hardest. */
const drawnRows = (columns) =>
  thinned(
    columns[0].length,
    MOST_DRAWN,
    columns.flatMap((cells) => [minIndex(cells), maxIndex(cells)]),
  );

/** @type {(noise: number) => (value: Maybe) => string} Four digits, and 0 for what only rounding has left. */
const writerAbove = (noise) => (value) => {
  if (value == null || !Number.isFinite(value)) return significant(value);
  if (Math.abs(value) < noise) return "0";
  if (Math.abs(value) >= 1e9) return value.toExponential(3).replace("-", "−");
  return significant(Math.abs(value) < 1e6 ? value : Number(value.toPrecision(4)));
};

/** @type {(table: LessonTable) => Regression} */
function described(table) {
  const { noun, rows, x, y } = table;
  const data = dataOf(table);
  const drawn = drawnRows(cellsOf(data));
  const label = (/** @type {string} */ text) => shortened(text, LONGEST_LABEL);
  const across =
    drawn.length < rows
      ? `${label(x.label)} (showing ${whole(drawn.length)} of ${whole(rows)})`
      : shortened(x.label, 2 * LONGEST_LABEL);
  const noise = Math.max(1e-8 * (y.domain[1] - y.domain[0]), 1e-13 * Math.abs(y.domain[1]));
  return {
    ...data,
    axes: { x: { ...x, label: across }, y: { ...y, label: label(y.label) } },
    figureAxes: { x: { ...x, label: across }, y },
    noun,
    rows,
    every: `${whole(rows)} ${noun}s`,
    drawn,
    // A curve needs a value of x for each coefficient, and one to spare for a row that is held out.
    degrees: DEGREES.slice(0, Math.max(2, x.distinct - 2)),
    write: writerAbove(noise ** 2),
    writeMiss: writerAbove(noise),
  };
}

/** @type {WeakMap<LessonTable, Regression>} */
const known = new WeakMap();

/** @type {(table: LessonTable | undefined) => Regression} */
export function regressionOf(table) {
  if (table && !known.has(table)) known.set(table, described(table));
  return (table && known.get(table)) ?? OWN;
}

/** @type {(regression: Regression) => Regression} The drawn rows, as a table of their own. */
export function drawnPart(regression) {
  const { source, roles, rows, drawn } = regression;
  if (drawn.length === rows) return regression;
  const [xs, ys] = cellsOf(regression).map((cells) => drawn.map((row) => cells[row]));
  const columns = { [roles.features[0]]: xs, [roles.target]: ys };
  return {
    ...regression,
    source: { key: `drawn rows of ${source.key}`, recipe: { columns }, isFile: false },
    rows: drawn.length,
    drawn: range(0, drawn.length - 1),
  };
}

/** @type {(lab: import("../engine/session.js").Session, data: Data) => Promise<{ xs: number[], ys: number[] }>} */
export async function pointsOf(lab, { source, roles: { features, target } }) {
  const columns = await lab.run("columns", source, { names: [features[0], target] });
  return { xs: columns[features[0]], ys: columns[target] };
}

/** @type {Control<number>} */
export const DEGREE = { ...degree(2), forTable: (table) => ({ values: regressionOf(table).degrees }) };

/**
 * An axis for another table's errors. Those far above `usual` are left off, or one wild fit would flatten the rest.
 * @param {Regression} regression
 * @param {Maybe[]} errors
 * @param {Maybe} usual
 * @param {number} room as a share of the errors at each end
 */
export function errorDomain({ write, rows, axes: { y } }, errors, usual, room) {
  if (write(usual) === "0") return [0, (y.domain[1] - y.domain[0]) ** 2 / 100];
  // The more rows, the closer the errors lie, and the less it takes to flatten them.
  const ceiling = Number(usual) * (1 + Math.min(0.5, 8 / Math.sqrt(rows)));
  const tame = errors.flatMap((error) => (error != null && error <= ceiling ? error : []));
  const [low, high] = [Math.min(...tame), Math.max(...tame)];
  const margin = 0.05 * (high - low);
  return [Math.max(0, low * (1 - room) - margin), high * (1 + room) + margin];
}

/**
 * Where curves fit exactly, only rounding ranks them, so the simplest is the best.
 * @template {import("../../pkg/engine.js").CrossValidateResult} Result
 * @param {Regression} regression
 * @param {Result} result
 * @returns {Result}
 */
export function ranked({ write }, result) {
  const exact = result.candidates.findIndex(({ error }) => write(error) === "0");
  return exact < 0 ? result : { ...result, best: exact, oneSe: exact };
}
