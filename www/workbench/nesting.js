/** How the nested estimate splits each training set again. The inner splits respect the outer groups and time. */
import { range } from "../format.js";
import { trialOn } from "./splitting.js";
import { distinctValues } from "./values.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Session } from "../engine/session.js" */
/** @import { Source } from "../engine/sources.js" */
/** @typedef {{ outer: Engine.Scheme, inner: Engine.Scheme, skipped: number }} Nesting `skipped` counts outer splits, from the first */

/** @type {(lab: Session, source: Source, splitting: Engine.SplitRequest, main: Engine.CrossValidateResult) => Promise<Nesting | undefined>} */
export async function nestingOf(lab, source, splitting, main) {
  const { scheme } = splitting;
  if (scheme.method === "rollingOrigin") return nestingInTime(lab, source, splitting, scheme);
  const groups = scheme.method === "custom" ? scheme.column : scheme.groups;
  // An outer training set is sure of about half the groups, or of all but one if each split holds out one.
  const most = !groups
    ? main.rows / 3
    : scheme.method === "loo" || scheme.method === "custom"
      ? main.testSizes.length - 1
      : (await distinctValues(lab, source, groups)).length * ("test" in scheme ? Math.min(0.5, 1 - scheme.test) : 0.5);
  const k = Math.max(2, Math.min(5, Math.floor(most)));
  return { outer: scheme, inner: { method: "kfold", k, strata: Reflect.get(scheme, "strata"), groups }, skipped: 0 };
}

/**
 * A training set that holds a single time has no past to choose on, and shuffling it would ask another question, so
 * such splits are skipped. The others get as many inner origins, up to three, as they all allow.
 * @type {(lab: Session, source: Source, splitting: Engine.SplitRequest, scheme: Extract<Engine.Scheme, { method: "rollingOrigin" }>) => Promise<Nesting | undefined>}
 */
async function nestingInTime(lab, source, splitting, scheme) {
  const works = trialOn(lab, source);
  /** @type {(split: number, k: number) => Promise<boolean>} */
  const allows = (split, k) => works({ ...splitting, inner: { split, scheme: { ...scheme, k } } });
  let skipped = 0;
  while (skipped < scheme.k && !(await allows(skipped, 1))) skipped += 1;
  if (skipped === scheme.k) return undefined;
  const allAllow = async (/** @type {number} */ k) =>
    (await Promise.all(range(skipped, scheme.k - 1).map((split) => allows(split, k)))).every(Boolean);
  const inner = { ...scheme, k: (await allAllow(3)) ? 3 : (await allAllow(2)) ? 2 : 1 };
  if (skipped === 0) return { outer: scheme, inner, skipped };
  const { splits } = await lab.run("split", source, splitting);
  return { outer: { method: "custom", splits: splits.slice(skipped) }, inner, skipped };
}

/** @type {(scheme: Engine.Scheme) => string} Why there is no nested estimate, when training sets cannot be split again. */
export function whyNotNested(scheme) {
  const start = "There is no nested estimate, because choosing inside a training set needs";
  if (scheme.method === "rollingOrigin") {
    return scheme.time
      ? `${start} two values of "${scheme.time}", and none has them. Choose a finer column under Time, or use a longer record.`
      : `${start} two rows, and none has them. Use more rows.`;
  }
  const groups = scheme.method === "custom" ? scheme.column : scheme.groups;
  const remedy =
    "test" in scheme
      ? "Lower Held out, or use"
      : scheme.method === "bootstrap"
        ? "Set Scheme to k-fold, or use"
        : "Use";
  return `${start} more ${groups ? `values of "${groups}"` : "rows"} than some have. ${remedy} a table with more of them.`;
}
