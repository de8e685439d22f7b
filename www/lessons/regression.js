/** A linear or logistic regression: the cars' fuel use on their horsepower, or another table in their place. */
import { maxIndex, minIndex, sum } from "d3-array";
import { errorCurve } from "../charts/error-curve.js";
import { extent } from "../charts/frame.js";
import { TABLES, isExample } from "../data/examples.js";
import { fixed, listed, percent, range, shortened, significant, whole } from "../text/format.js";
import { degree } from "../settings/settings.js";
import { dataOf } from "./ask.js";
import { quoted, rolesOf, shareTick } from "./scenes/class-map.js";
import { DEGREES } from "./shared.js";
import { CARS } from "./tables.js";
import { thinned } from "./thinning.js";

/** @import { LessonTable, Needs } from "../data/needs.js" */
/** @import { Maybe } from "../text/format.js" */
/** @import { Control, Settings } from "../settings/settings.js" */
/** @import { Data } from "./ask.js" */
/**
 * @typedef {object} Facts
 * @property {boolean} isCurve whether one number is predicted from one number. If not, the axes set the target against its prediction
 * @property {string[]} [classes] the two that are predicted, by logistic regression
 * @property {string} model such as “polynomial”
 * @property {(degree: number | number[]) => import("../../pkg/engine.js").Model[]} models
 * @property {Omit<import("../charts/frame.js").Axis, "domain">} errorAxis
 * @property {string} noun for one row
 * @property {number} rows
 * @property {string} every such as “392 cars”
 * @property {number[]} drawn the rows that get a dot, in order
 * @property {number[]} degrees those that the table can bear
 * @property {Data["axes"]} figureAxes Explore's, where `axes` are the stage's
 * @property {(error: Maybe, decimals?: number) => string} write an error; only the cars' have fixed decimals
 * @property {(miss: Maybe, write?: (miss: Maybe) => string) => string} writeMiss in y's units; `write` is for the cars'
 *
 * @typedef {Data & Facts} Regression
 */

/** For anything but a curve. So many terms keep hundreds of fits to seconds, and leave some rows for each. */
const [MOST_DEGREE, MOST_TERMS, MOST_WORK, ROWS_FOR_TERM] = [4, 60, 2e6, 4];

/** @type {(table: LessonTable, degree: number) => number} A dummy for each further level, and every product of numbers. */
function termsOf({ features }, degree) {
  const numbers = features.filter(({ levels }) => !levels).length;
  const products = range(1, degree).reduce((count, power) => (count * (numbers + power)) / power, 1);
  return products + sum(features, ({ levels }) => (levels ? levels.length - 1 : 0));
}

/** @param {LessonTable} table */
const mostTerms = ({ rows }) => Math.min(MOST_TERMS, Math.floor(rows / ROWS_FOR_TERM));

/** @type {Needs} Half of the fewest rows can still fit degree 10. */
export const NEEDS = {
  x: { label: "From", takes: ["number", "categories"], most: 8, startsSimple: true },
  y: { label: "Predict", takes: ["number", "classes"], startsSimple: true },
  fewestRows: 30,
  fewestOfClass: 5,
  example: "Auto",
  // As in the textbook's exercises.
  openings: { Default: { x: "income,balance", y: "default" }, Weekly: { x: "Lag1,Lag2", y: "Direction" } },
  faultOf: (table) =>
    termsOf(table, 1) > mostTerms(table)
      ? `These columns need ${termsOf(table, 1)} coefficients, and on ${whole(table.rows)} rows this lesson fits up to ${mostTerms(table)}. Choose fewer under From, or ones with fewer categories.`
      : undefined,
};

export const MOST_DRAWN = 1200;
/** In characters: what fits beside a key on a phone. */
const LONGEST_LABEL = 22;

/** @type {Pick<Facts, "models" | "errorAxis">} */
const LEAST_SQUARES = { models: (degree) => [{ type: "linear", degree }], errorAxis: { label: "mean squared error" } };

/** @type {Regression} */
const OWN = {
  ...dataOf(CARS),
  ...LEAST_SQUARES,
  isCurve: true,
  model: "polynomial",
  noun: CARS.noun,
  rows: 392,
  every: "392 cars",
  drawn: range(0, 391),
  degrees: DEGREES,
  figureAxes: { x: { ...CARS.x, domain: [38, 238] }, y: { ...CARS.y, domain: [5, 50] } },
  write: fixed,
  writeMiss: (miss, write = fixed) => write(miss),
};

/** @type {(table: Pick<Data, "source">) => Record<string, number[]>} Another table holds only the columns that it uses. */
const cellsOf = ({ source }) => /** @type {{ columns: Record<string, number[]> }} */ (source.recipe).columns;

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

/** @type {(table: LessonTable, isCurve: boolean) => number[]} */
function degreesOn(table, isCurve) {
  // A curve needs a value of x for each coefficient, and one to spare for a row that is held out.
  const varied = Math.max(0, ...table.features.map(({ levels, distinct }) => (levels ? 0 : distinct - 2)));
  if (isCurve) return DEGREES.slice(0, Math.max(2, varied));
  const isBorne = (/** @type {number} */ degree) => {
    const terms = termsOf(table, degree);
    return degree <= varied && terms <= mostTerms(table) && terms ** 2 * table.rows <= MOST_WORK;
  };
  return [1, ...range(2, MOST_DEGREE).filter(isBorne)];
}

/** @type {(table: LessonTable, isCurve: boolean) => Data["axes"]} */
function axesOn({ x, y }, isCurve) {
  if (!y.levels) return { x: isCurve ? x : { ...y, label: "predicted" }, y };
  const [first, second] = y.levels.map(({ name }) => name);
  return {
    x: { label: `chance of ${quoted(second, 10)}`, domain: [-0.02, 1.02], format: shareTick },
    y: { ...y, domain: [-0.5, 1.5], ticks: [0, 1], format: (place) => shortened(place ? second : first, 8) },
  };
}

/** @type {(table: LessonTable) => Pick<Facts, "classes" | "models" | "errorAxis" | "write" | "writeMiss">} */
function scoringOf({ y, rows }) {
  if (!y.levels) {
    const noise = Math.max(1e-8 * (y.domain[1] - y.domain[0]), 1e-13 * Math.abs(y.domain[1]));
    return { ...LEAST_SQUARES, write: writerAbove(noise ** 2), writeMiss: writerAbove(noise) };
  }
  // Among many rows, errors differ only in a second decimal.
  const write = (/** @type {Maybe} */ share) => percent(share, rows > 5000 ? 2 : 1);
  return {
    classes: y.levels.map(({ name }) => name),
    models: (degree) => [{ type: "logistic", degree }],
    errorAxis: { label: "misclassified", format: shareTick },
    write,
    writeMiss: write,
  };
}

/** @type {(table: LessonTable) => Regression} */
function described(table) {
  const { noun, rows, source, features } = table;
  const isCurve = features.length === 1 && !table.x.levels && table.x.distinct > 2 && !table.y.levels;
  const { x, y } = axesOn(table, isCurve);
  const drawn = isCurve ? drawnRows(Object.values(cellsOf(table))) : thinned(rows, MOST_DRAWN);
  const label = (/** @type {string} */ text) => shortened(text, LONGEST_LABEL);
  const across =
    drawn.length < rows
      ? `${label(x.label)} (showing ${whole(drawn.length)} of ${whole(rows)})`
      : shortened(x.label, 2 * LONGEST_LABEL);
  return {
    ...scoringOf(table),
    source,
    roles: rolesOf(table),
    isCurve,
    model: isCurve ? "polynomial" : `${table.y.levels ? "logistic" : "linear"} regression`,
    axes: { x: { ...x, label: across }, y: { ...y, label: label(y.label) } },
    figureAxes: { x: { ...x, label: across }, y },
    noun,
    rows,
    every: `${whole(rows)} ${noun}s`,
    drawn,
    degrees: degreesOn(table, isCurve),
  };
}

/** @param {Regression} regression What is fitted, unless that is a plain curve. */
export function introductionTo({ isCurve, classes, model, roles, noun }) {
  const fitted = `A ${model} predicts ${quoted(roles.target)} from ${listed(roles.features.map((name) => quoted(name)))}.`;
  if (!classes) return isCurve ? [] : [fitted];
  return [
    `${fitted} It gives each ${noun} a chance of ${quoted(classes[1])}, and gives that answer above 50%. Its error is the share that it gets wrong.`,
  ];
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
  const { source, rows, drawn } = regression;
  if (drawn.length === rows) return regression;
  const columns = Object.fromEntries(
    Object.entries(cellsOf(regression)).map(([name, cells]) => [name, drawn.map((row) => cells[row])]),
  );
  return {
    ...regression,
    source: { key: `drawn rows of ${source.key}`, recipe: { columns }, isFile: false },
    rows: drawn.length,
    drawn: range(0, drawn.length - 1),
  };
}

/**
 * Several features, or an example's classes, start from the plain model, as in the textbook.
 * @param {Settings} settings
 */
function usualDegree({ data = NEEDS.example, x = "", y }) {
  const { y: usual = [], classes = [] } = isExample(data) ? TABLES[data] : {};
  const hasClasses = classes.length > 0 && (y ? [y] : usual).every((name) => classes.includes(name));
  // A name in the reader's own file may hold a comma.
  return hasClasses || x.includes(isExample(data) ? "," : '","') ? 1 : 2;
}

/** @type {Control<number>} */
export const DEGREE = {
  ...degree(2),
  usual: usualDegree,
  forTable: (table) => ({ values: regressionOf(table).degrees }),
};

/**
 * An axis for another table's errors. Those far above `usual` are left off, or one wild fit would flatten the rest.
 * @param {Regression} regression
 * @param {Maybe[]} errors
 * @param {Maybe} usual
 * @param {number} room as a share of the errors at each end
 */
export function errorDomain({ classes, write, rows, axes: { y } }, errors, usual, room) {
  // No share runs wild, but it moves in steps of one row.
  if (classes) {
    const [low, high] = extent([...errors, ...[-room, room].map((share) => Number(usual) * (1 + share))], 0.1);
    return [Math.max(0, low - 2 / rows), Math.min(1, high + 2 / rows)];
  }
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

/**
 * Errors by degree.
 * @param {Regression} regression
 * @param {Omit<Parameters<typeof errorCurve>[0], "x" | "y" | "xs">} spec
 * @param {number[]} domain
 */
export const degreeCurve = ({ degrees, errorAxis }, spec, domain) =>
  errorCurve({
    x: { label: "degree", domain: [0.6, degrees.length + 0.4], ticks: degrees },
    y: { ...errorAxis, domain },
    xs: degrees,
    picks: degrees,
    ...spec,
  });
