/** What an estimate must leave out of a report. */
import { FEWEST_ROWS, rareIn, rareOutcomes, sizesOf } from "../report/small-cells.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Withholding } from "../report/contents.js" */

/** @type {(result: Engine.EstimateResult) => Withholding} */
export function withholdEstimate(result) {
  const { rows, plan } = result;
  const statistic = /** @type {Engine.Statistic} */ (plan.statistic);
  switch (statistic.type) {
    case "median":
      return { names: [], isWhole: rows < FEWEST_ROWS.median };
    case "quantile":
      return { names: [], isWhole: rows * Math.min(statistic.p, 1 - statistic.p) < FEWEST_ROWS.median / 2 };
    case "proportion": {
      const rare = rareOutcomes(sizesOf(result, statistic.column));
      return { names: rare.filter((level) => level === String(statistic.value)) };
    }
    case "difference": {
      const names = rareIn(sizesOf(result, statistic.by), FEWEST_ROWS[statistic.of ?? "mean"]);
      return { names, isWhole: names.length > 0 };
    }
    case "prediction": {
      const rare = rareLevels(result, statistic.features);
      const names = rare
        .filter(({ feature, level }) => String(statistic.at?.[feature]) === level)
        .map(({ level }) => level);
      return { names, isWhole: names.length > 0 };
    }
    default:
      return { names: [] };
  }
}

/**
 * A term for such a level fits its rows exactly, and so does one for a number that only they differ in.
 * @type {(result: Engine.EstimateResult, features: string[]) => { feature: string, level: string }[]}
 */
function rareLevels(result, features) {
  const fewest = result.event === null ? FEWEST_ROWS.mean : FEWEST_ROWS.proportion;
  const rare = [];
  for (const feature of features) {
    const sizes = sizesOf(result, feature);
    const isCategory = result.terms.some(({ name }) => name.startsWith(`${feature}: `));
    if (isCategory || sizes.size === 2) rare.push(...rareIn(sizes, fewest).map((level) => ({ feature, level })));
  }
  return rare;
}

/**
 * If a reference level is rare, the intercept is its value, and the feature's other terms give that away too.
 * @param {Engine.EstimateResult} result
 * @param {string[]} features
 */
export function hiddenTerms(result, features) {
  const all = result.terms.map(({ name }) => name);
  const rare = rareLevels(result, features);
  const hidden = rare.flatMap(({ feature, level }) => {
    const own = `${feature}: ${level}`;
    const ofFeature = all.filter((name) => name === feature || name.startsWith(`${feature}: `));
    return all.includes(own) ? [own] : [own, all[0], ...ofFeature];
  });
  return { hidden, names: [...hidden, ...rare.map(({ level }) => level)] };
}
