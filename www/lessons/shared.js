/** Requests and figures that several lessons, and the workbench, have in common. */
import { originOf } from "../engine/sources.js";
import { counted, range, significant, whole } from "../text/format.js";
import { CARS } from "./tables.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Session } from "../engine/session.js" */
/** @import { Working } from "./lesson.js" */

export const AUTO = CARS.source;
export const DEGREES = range(1, 10);

/** @type {(result: { candidates: { error: number | null }[] }) => (number | null)[]} */
export const errorsOf = ({ candidates }) => candidates.map(({ error }) => error);

/**
 * Awaits every value of an object at once.
 * @template {Record<string, unknown>} T
 * @param {T} promises
 * @returns {Promise<{ [Key in keyof T]: Awaited<T[Key]> }>}
 */
export async function all(promises) {
  const values = await Promise.all(Object.values(promises));
  return /** @type {{ [Key in keyof T]: Awaited<T[Key]> }} */ (
    Object.fromEntries(Object.keys(promises).map((key, i) => [key, values[i]]))
  );
}

/** @type {(result: Engine.CrossValidateResult) => NonNullable<import("../charts/error-curve.js").Series["marks"]>} */
export const choices = ({ best, oneSe }) => [
  { index: best, label: "minimum" },
  { index: oneSe, label: "one-SE choice" },
];

/** @type {(result: Engine.CrossValidateResult, candidate: number) => Working} The folds, and the formula filled in. */
export function foldWorking({ candidates, testSizes }, candidate) {
  const { foldErrors, error, meanOfFolds } = candidates[candidate];
  const terms = foldErrors.slice(0, 10).map((fold, i) => `${testSizes[i]} × ${significant(fold)}`);
  const sum = [...terms, ...(foldErrors.length > 10 ? ["…"] : [])].join(" + ");
  const rows = whole(testSizes.reduce((total, size) => total + size, 0));
  return {
    head: ["split", "held-out rows", "mean loss"],
    rows: foldErrors.map((fold, i) => [i + 1, testSizes[i], fold]),
    note: `Error = (${sum}) / ${rows} = ${significant(error)}. The plain mean of the splits is ${significant(meanOfFolds)}.`,
  };
}

/** @param {number} copies of a row in a training set */
function trainingRole(copies) {
  if (copies === 0) return "";
  return copies === 1 ? "train" : `train × ${copies}`;
}

/**
 * Every row's part in every split.
 * @param {Session} lab
 * @param {import("../engine/sources.js").Source} source
 * @param {Engine.SplitRequest} request
 * @returns {() => Promise<Working>}
 */
export const assignments = (lab, source, request) => async () => {
  const { splits } = await lab.once("split", source, request);
  const rows = [...new Set(splits.flatMap(({ train, test }) => train.concat(test)))].sort((a, b) => a - b);
  const roles = splits.map(({ train, test }) => {
    const copies = new Uint32Array(rows[rows.length - 1] + 1);
    for (const row of train) copies[row] += 1;
    const role = Array.from(copies, trainingRole);
    for (const row of test) role[row] = "held out";
    return role;
  });
  return {
    head: ["row (from 0)", ...splits.map((_, i) => `split ${i + 1}`)],
    rows: rows.map((row) => [originOf(source, row), ...roles.map((role) => role[row])]),
  };
};

/**
 * The same, for a table so small that its description holds every row.
 * @param {Engine.SplitsDescription} plan
 * @param {{ unit?: string, heldOut?: string, unused?: string }} [names]
 * @returns {() => Promise<Working>}
 */
export const describedAssignments =
  ({ shownRows, splits }, { unit = "split", heldOut = "held out", unused = "" } = {}) =>
  async () => ({
    head: ["row (from 0)", ...splits.map((_, i) => `${unit} ${i + 1}`)],
    rows: shownRows.map((row, i) => [
      row,
      ...splits.map(({ roles }) => (roles[i] > 0 ? "train" : roles[i] === 0 ? heldOut : unused)),
    ]),
  });

/** @type {(result: Engine.StudyResult, names: string[]) => Working} For the first candidate. */
export function studyWorking({ candidates: [{ estimators, trueError }], datasets }, names) {
  return {
    head: ["estimator", "mean", "bias", "variance", "RMSE", "fits"],
    rows: estimators.map(({ mean, bias, variance, rmse, fits }, i) => [names[i], mean, bias, variance, rmse, fits]),
    note: `Over ${counted(datasets, "data set")}, whose mean true error is ${significant(trueError)}. Bias = mean − ${significant(trueError)}.`,
  };
}

/** @type {(scheme: Engine.Scheme) => Engine.Estimator} */
export const validatedBy = (scheme) => ({ type: "crossValidation", scheme });
