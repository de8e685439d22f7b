/** The file that an answer's script reads: a row for each case, with every category already made into numbers. */
import { csv } from "../../../export/csv.js";
import { countsOf } from "../../values.js";

/** @import * as Engine from "../../../../pkg/engine.js" */
/** @import { Value } from "../../values.js" */
/**
 * @typedef {Pick<Engine.CompareGroupsRequest, "column" | "by" | "value" | "adjust" | "categories"> & Order} Compared
 * @typedef {{ levels?: unknown[] }} Order
 * @typedef {[name: string, cells: Value[]]} Column
 * @typedef {(read: (name: string) => Promise<Value[]>) => Promise<Column[]>} Columns `read` gives a column's cell for each case
 */

/** @type {(cells: Value[]) => Value[]} */
const levelsOf = (cells) => [...countsOf(cells).keys()];

/**
 * A number as it is, or a dummy for each level but the reference. `at` is taken from each.
 * @type {(name: string, cells: Value[], given?: { reference?: unknown, at?: unknown }) => [string, number[], number][]}
 */
function coded(name, cells, { reference, at } = {}) {
  if (typeof cells[0] === "number") return [[name, cells.map(Number), Number(at ?? 0)]];
  const levels = levelsOf(cells);
  return levels
    .filter((level) => level !== (reference ?? levels[0]))
    .map((level) => [`${name}: ${level}`, cells.map((cell) => Number(cell === level)), Number(at === level)]);
}

/** @type {(count: number, degree: number, from?: number) => number[][]} Each product's factors, in the engine's order. */
const products = (count, degree, from = 0) =>
  degree === 0
    ? [[]]
    : Array.from({ length: count - from }, (_, i) =>
        products(count, degree - 1, from + i).map((rest) => [from + i, ...rest]),
      ).flat();

/** @type {(statistic: Extract<Engine.Statistic, { features: string[] }>, result: Engine.EstimateResult) => Columns} */
export const regressionColumns =
  (statistic, { terms, event }) =>
  async (read) => {
    const { target, features, degree = 1, references = {} } = statistic;
    const at = statistic.type === "prediction" ? statistic.at : undefined;
    const all = await Promise.all(features.map(read));
    const design = features.flatMap((name, i) => coded(name, all[i], { reference: references[name], at: at?.[name] }));
    const numbers = design.filter(([name]) => typeof all[features.indexOf(name)]?.[0] === "number");
    for (let power = 2; power <= degree; power++) {
      for (const factors of products(numbers.length, power).map((places) => places.map((place) => numbers[place]))) {
        const product = (/** @type {(factor: (typeof numbers)[number]) => number} */ part) =>
          factors.reduce((all, factor) => all * part(factor), 1);
        const cells = factors[0][1].map((_, row) => product(([, values]) => values[row]));
        design.push([factors.map(([name]) => name).join(" × "), cells, product(([, , centre]) => centre)]);
      }
    }
    const targets = await read(target);
    return [
      ["y", event === null ? targets : targets.map((cell) => Number(String(cell) === event))],
      // A term that the others make up has no coefficient.
      ...design
        .filter((_, i) => terms[i + 1]?.value !== null)
        .map(([name, cells, centre]) => /** @type {Column} */ ([name, cells.map((cell) => cell - centre)])),
    ];
  };

/**
 * `levels` start with the reference. Without them there are two, and the later is the reference.
 * @param {Compared} compared
 * @returns {Columns}
 */
export function armsColumns({ column, by, value, adjust = [], categories = [], levels }) {
  return async (read) => {
    const [cells, labels, ...covariates] = await Promise.all([column, by, ...adjust].map(read));
    const order = levels ?? levelsOf(labels).reverse();
    return [
      ["y", value === undefined ? cells : cells.map((cell) => Number(cell === value))],
      ["arm", labels.map((label) => order.indexOf(label))],
      ...adjust
        .flatMap((name, i) => coded(name, categories.includes(name) ? covariates[i].map(String) : covariates[i]))
        .map(([name, values]) => /** @type {Column} */ ([name, values])),
    ];
  };
}

/**
 * @param {import("../../outcome.js").Setting} setting
 * @param {Engine.EstimateResult | Engine.CompareGroupsResult} result
 * @param {Columns} columns
 */
export async function rowsFile({ lab, source }, { usedRows, units, plan }, columns) {
  const read = async (/** @type {string} */ name) => {
    const cells = (await lab.once("columns", source, { names: [name] }))[name];
    return usedRows.map((row) => /** @type {Value} */ (cells[row]));
  };
  const weights = plan.weights ? await read(plan.weights) : undefined;
  const own = await columns(read);
  return csv({
    head: ["unit", "weight", ...own.map(([name]) => name)],
    rows: usedRows.map((_, i) => [units[i] ?? i, weights?.[i] ?? 1, ...own.map(([, cells]) => cells[i])]),
  });
}
