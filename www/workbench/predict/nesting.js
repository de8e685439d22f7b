/** How the nested estimate splits each training set again. The inner splits respect the outer groups and time. */
import { range } from "../../text/format.js";
import { columnsOfScheme } from "./scheme.js";
import { refusalOf } from "./splitting.js";
import { distinctValues } from "../values.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Source } from "../../engine/sources.js" */
/** @typedef {{ outer: Engine.Scheme, inner: Engine.Scheme, skipped: number }} Nesting `skipped` counts outer splits, from the first */

/**
 * @param {Session} lab
 * @param {Source} source
 * @param {Engine.SplitRequest} splitting
 * @param {Engine.Scheme} inner
 * @param {number[]} splits
 * @returns {Promise<boolean>}
 */
async function allAllow(lab, source, splitting, inner, splits) {
  const refusal = (/** @type {number} */ split) =>
    refusalOf(lab, source, { ...splitting, inner: { split, scheme: inner } });
  return !(await Promise.all(splits.map(refusal))).some(Boolean);
}

/**
 * @param {Session} lab
 * @param {Source} source
 * @param {Engine.SplitRequest} splitting
 * @param {Engine.CrossValidateResult} main
 * @param {number} [mostFolds]
 * @returns {Promise<Nesting | undefined>}
 */
export async function nestingOf(lab, source, splitting, main, mostFolds = 5) {
  const innerFolds = (/** @type {number} */ most) => Math.max(2, Math.min(mostFolds, Math.floor(most)));
  const { scheme } = splitting;
  if (scheme.method === "rollingOrigin") return nestingInTime(lab, source, splitting, scheme, main.rows);
  const { strata, groups } = columnsOfScheme(scheme);
  /** @type {(k: number) => Nesting} */
  const withFolds = (k) => ({ outer: scheme, inner: { method: "kfold", k, strata, groups }, skipped: 0 });
  if (!groups) return withFolds(innerFolds(main.rows / 3));
  if (scheme.method === "loo" || scheme.method === "custom") return withFolds(innerFolds(main.testSizes.length - 1));

  const values = await distinctValues(lab, source, groups);
  // Links and saved analyses depend on these counts, the three for numbered groups among them.
  let k = typeof values[0] === "number" ? innerFolds(3) : innerFolds(values.length / 2);
  // An outer training set is sure of about half the groups, so only more folds than that need trying.
  const sure = innerFolds(values.length * ("test" in scheme ? Math.min(0.5, 1 - scheme.test) : 0.5));
  const splits = range(0, main.testSizes.length - 1);
  while (k > sure && !(await allAllow(lab, source, splitting, withFolds(k).inner, splits))) k -= 1;
  return withFolds(k);
}

/**
 * A training set that holds a single time has no past to choose on, and shuffling it would ask another question, so
 * such splits are skipped. The others get as many inner origins as they all allow: up to three, or six for a short horizon.
 * @type {(lab: Session, source: Source, splitting: Engine.SplitRequest, scheme: Extract<Engine.Scheme, { method: "rollingOrigin" }>, rows: number) => Promise<Nesting | undefined>}
 */
async function nestingInTime(lab, source, splitting, scheme, rows) {
  /** @type {(k: number, first: number, last?: number) => Promise<boolean>} */
  const allow = (k, first, last = scheme.k - 1) =>
    allAllow(lab, source, splitting, { ...scheme, k }, range(first, last));
  let skipped = 0;
  while (skipped < scheme.k && !(await allow(1, skipped, skipped))) skipped += 1;
  if (skipped === scheme.k) return undefined;
  let k = Number(scheme.horizon) < 12 ? 6 : 3;
  while (k > 1 && !(await allow(k, skipped))) k -= 1;
  // Blocks are counted back from the last row, so fewer of the same length are the same later splits.
  const later = { ...scheme, k: scheme.k - skipped, horizon: scheme.horizon ?? Math.floor(rows / (scheme.k + 1)) };
  return { outer: skipped === 0 ? scheme : later, inner: { ...scheme, k }, skipped };
}

/**
 * Why there is no nested estimate, when training sets cannot be split again.
 * @type {(scheme: Engine.Scheme) => string}
 */
export function whyNotNested(scheme) {
  const start = "There is no nested estimate, because choosing inside a training set needs";
  if (scheme.method === "rollingOrigin") {
    return scheme.time
      ? `${start} two values of "${scheme.time}", and none has them. Choose a finer column under Time, or use a longer record.`
      : `${start} two rows, and none has them. Use more rows.`;
  }
  const { groups } = columnsOfScheme(scheme);
  const remedy =
    "test" in scheme
      ? "Lower Held out, or use"
      : scheme.method === "bootstrap"
        ? "Set Scheme to k-fold, or use"
        : "Use";
  return `${start} more ${groups ? `values of "${groups}"` : "rows"} than some have. ${remedy} a table with more of them.`;
}
