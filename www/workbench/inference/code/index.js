/** An interval or a test as a short script, with the rows that it reads. */
import { paragraph } from "../../phrases.js";
import { python } from "./python.js";
import { r } from "./r.js";
import { armsColumns, regressionColumns, rowsFile } from "./rows-file.js";

/** @import * as Engine from "../../../../pkg/engine.js" */
/** @import { Code } from "../../../lessons/lesson.js" */
/** @import { Setting } from "../../outcome.js" */
/** @import { Columns } from "./rows-file.js" */
/**
 * @typedef {object} Script What both languages write from. The file's columns have fixed names, so no user's text is in the code.
 * @property {"student" | "studentized" | "jackknife" | "binomial" | "ranks" | "regression" | "welch" | "fisher" | "mcnemar" | "medians" | "resampled"} recipe
 * @property {string} statistic or the summary of an arm
 * @property {string} file
 * @property {string} legend what the file's columns hold
 * @property {number} alpha
 * @property {number} seed
 * @property {number} inflation
 * @property {number[]} dfs of each term that is printed
 * @property {string} summary
 * @property {string} note on how closely the script should agree with the page
 * @property {number} [worth] how many independent rows the rows are worth
 * @property {number} [p] of a quantile
 * @property {number} [contrasts] how many arms are set against the reference, which is arm 0
 * @property {boolean} [isLogistic]
 * @property {boolean} [isWald]
 * @property {boolean} [isPrediction]
 * @property {boolean} [isWithin]
 * @property {boolean} [isShuffled]
 * @property {boolean} [isRatio]
 */

const FILE = "rows.csv";
const SAME = "These should be the page's numbers.";
const NEAR = "The page draws other resamples, so its ends differ a little.";
const SHUFFLED = "The page also checks these by shuffling whole units, so its ends differ a little.";
const SCORED = "The page's method is more careful where events are few, so its ends differ a little.";
const TINY = "The page's method is more careful with a very small group, so its ends may differ.";

/** @param {number | null} value */
const rounded = (value) => Number(Number(value).toPrecision(7));

/**
 * @param {Setting} setting
 * @param {Engine.EstimateResult | Engine.CompareGroupsResult} result
 * @param {Pick<Script, "recipe" | "statistic" | "legend"> & Partial<Script>} own
 * @param {Columns} columns
 * @returns {Code}
 */
function codeOf(setting, result, own, columns) {
  const { level, seed, inflation, summary } = result;
  const units = result.units.length > 0 ? "Rows of one unit depend on each other." : "Each row is a unit of its own.";
  const script = {
    file: FILE,
    alpha: rounded(1 - level),
    seed,
    inflation: rounded(inflation),
    summary,
    note: SAME,
    dfs: [],
    ...own,
    legend: paragraph(units, own.legend),
  };
  return {
    python: python(script),
    r: r(script),
    file: { name: FILE, content: () => rowsFile(setting, result, columns) },
  };
}

/**
 * @param {Setting} setting
 * @param {Engine.EstimateResult | Engine.CompareGroupsResult} result
 * @param {Parameters<typeof armsColumns>[0] & { of: string, isWithin?: boolean, terms: { df: number | null }[] }} compared
 */
function armsCode(setting, result, compared) {
  const { of, terms, isWithin } = compared;
  const { method, ...plan } = result.plan;
  const isRatio = "ratio" in plan && !!plan.ratio;
  const shared = {
    statistic: of,
    contrasts: terms.length,
    isRatio,
    isWithin,
    legend: "Arm 0 is the reference, and the others follow in the page's order.",
  };
  const columns = armsColumns(compared);
  if (of === "median" && !isRatio && result.units.length === 0)
    return codeOf(setting, result, { ...shared, recipe: "medians" }, columns);
  if (of === "median" || isRatio) {
    const note =
      "The page's method is more careful than these percentiles, so its interval differs, most with few units.";
    return codeOf(setting, result, { ...shared, recipe: "resampled", note }, columns);
  }
  if (method === "fisher" || method === "mcnemar")
    return codeOf(setting, result, { ...shared, recipe: method }, columns);
  const isShuffled = method === "permutation";
  const hasTinyArm = "arms" in result && terms.length > 1 && result.arms.some(({ rows }) => rows <= 3);
  if (method !== "sandwich" && result.units.length === 0)
    return codeOf(
      setting,
      result,
      { ...shared, recipe: "welch", isShuffled, note: hasTinyArm ? TINY : isShuffled ? NEAR : SAME },
      columns,
    );
  const note = isShuffled ? SHUFFLED : of === "proportion" ? SCORED : SAME;
  return codeOf(
    setting,
    result,
    { ...shared, recipe: "regression", dfs: terms.map(({ df }) => rounded(df)), note },
    columns,
  );
}

/** @type {(setting: Setting, result: Engine.CompareGroupsResult) => (() => Code) | undefined} */
export function comparisonCode(setting, result) {
  const { plan, contrasts, withinGroups } = result;
  if (contrasts.some(({ low, high }) => (low ?? high) === null)) return undefined;
  const levels = [plan.reference, ...contrasts.map(({ level }) => level)];
  return () =>
    armsCode(setting, result, { ...plan, of: plan.of ?? "mean", levels, terms: contrasts, isWithin: withinGroups });
}

/** @type {(result: Engine.EstimateResult, type: string) => Script["recipe"]} */
function recipeOf({ terms: [{ method }], units, plan }, type) {
  if (method === "order-statistics") return "ranks";
  if (method === "binomial" || method === "studentized") return method;
  return type === "mean" && units.length === 0 && !plan.weights ? "student" : "jackknife";
}

/** @type {(statistic: { x: string, y: string }) => Columns} */
const bothColumns =
  ({ x, y }) =>
  async (read) => [
    ["x", await read(x)],
    ["y", await read(y)],
  ];

/** @type {(setting: Setting, result: Engine.EstimateResult) => Code} */
function writeEstimate(setting, result) {
  const statistic = /** @type {Engine.Statistic} */ (result.plan.statistic);
  const terms = result.terms.filter(({ value }) => value !== null);
  const [{ method, worth }] = terms;
  const dfs = terms.map(({ df }) => rounded(df));
  /** @type {(own: Partial<Script>, columns: Columns) => Code} */
  const ofOneTerm = (own, columns) => {
    const type = own.statistic ?? statistic.type;
    const note = method === "studentized" ? NEAR : SAME;
    return codeOf(
      setting,
      result,
      { recipe: recipeOf(result, type), statistic: type, legend: "", dfs, note, worth: rounded(worth), ...own },
      columns,
    );
  };
  switch (statistic.type) {
    case "coefficients":
    case "prediction": {
      const isPrediction = statistic.type === "prediction";
      const legend = isPrediction
        ? "Each term is less its value at the point, so the intercept is the prediction."
        : "Then comes a column for each term.";
      const own = { isLogistic: result.event !== null, isWald: method === "wald", isPrediction, dfs, legend };
      return codeOf(
        setting,
        result,
        { recipe: "regression", statistic: statistic.type, ...own },
        regressionColumns(statistic, result),
      );
    }
    case "difference":
      return armsCode(setting, result, { ...statistic, of: "mean", terms });
    case "paired":
      if (method === "mcnemar")
        return ofOneTerm(
          { recipe: "mcnemar", legend: "x and y are the two outcomes of a pair." },
          bothColumns(statistic),
        );
      return ofOneTerm({ statistic: "mean", legend: "y is the difference within a pair." }, async (read) => {
        const [x, y] = await Promise.all([statistic.x, statistic.y].map(read));
        return [["y", x.map((value, i) => Number(value) - Number(y[i]))]];
      });
    case "correlation":
    case "portfolio":
      return ofOneTerm({}, bothColumns(statistic));
    case "proportion":
      return ofOneTerm({ legend: "y is 1 for an event." }, async (read) => [
        ["y", (await read(statistic.column)).map((cell) => Number(cell === statistic.value))],
      ]);
    default: {
      const { column, p = 0.5 } = /** @type {{ column: string, p?: number }} */ (statistic);
      const isDate = setting.table.columns.some(({ name, date }) => name === column && date);
      return ofOneTerm({ p, legend: isDate ? "y is in days since 1970." : "" }, async (read) => [
        ["y", await read(column)],
      ]);
    }
  }
}

/**
 * There is none without an interval.
 * @type {(setting: Setting, result: Engine.EstimateResult) => (() => Code) | undefined}
 */
export const estimateCode = (setting, result) =>
  result.terms.some(({ low, high }) => (low ?? high) !== null) ? () => writeEstimate(setting, result) : undefined;
