/** The steps that resample a statistic: `bootstrap` and `permutationTest`. */
import { pick } from "./literal.js";
import { codeOf } from "./sample.js";
import { resamplingNoise, shareNoise, tolerances } from "./tolerance.js";

/** @import { Finished, StatisticCall, Step } from "./analysis.js" */
/** @import { Column, Sample } from "./sample.js" */

/**
 * The statistic, with its `value` and its `first` group as their columns hold them.
 * @param {StatisticCall} call
 * @param {Column[]} columns
 */
function statisticOf({ request: { statistic } }, columns) {
  const value = "value" in statistic && statistic.value != null ? codeOf(columns[0], statistic.value) : undefined;
  if (!("by" in statistic)) return { ...statistic, value };
  const by = columns.find(({ name }) => name === statistic.by) ?? columns[0];
  const first = statistic.levels
    ? codeOf(by, statistic.levels[0])
    : by.values.reduce((least, own) => Math.min(Number(least), Number(own)));
  return { ...statistic, value, first, levels: undefined };
}

/**
 * @param {Finished<"bootstrap">} call
 * @param {Sample} sample
 * @returns {Step}
 */
export function bootstrapStep(call, { columns }) {
  const { request, result } = call;
  const { block, time, repeats } = request;
  const type = "type" in request.statistic ? request.statistic.type : "";
  const isRegression = type === "coefficients";
  const isLogistic = isRegression && Boolean(columns[0].levels);
  const jackknife = !block && !request.strata && !request.groups && result.rows <= (isLogistic ? 1500 : 20000);
  const separates = isLogistic && result.terms.some(({ replicates }) => replicates.length < repeats);
  const terms = result.terms.map((term) => {
    const page = {
      ...pick(term, ["estimate", "bias", "se"]),
      ...(jackknife && { acceleration: term.acceleration }),
      ...((isRegression || type === "mean" || type === "paired") && { formulaSe: term.formulaSe }),
      ...pick(term, ["normal", "basic", "percentile"]),
      ...(!block && { bca: term.bca }),
    };
    const note = block
      ? "The blocks are the script's own draw, so all but the estimate and formulaSe agree only up to simulation noise."
      : separates
        ? "Where a resample's classes separate, rounding decides which coefficients count as infinite, so this may agree only roughly."
        : undefined;
    const noise = note && resamplingNoise(term, result.level);
    const within = noise ? tolerances(page, (key) => noise[key] ?? 0) : undefined;
    return {
      name: JSON.stringify(term.name),
      note,
      acceleration: jackknife ? undefined : term.acceleration,
      page,
      within,
    };
  });
  return {
    name: "bootstrap",
    uses: ["bootstrap", isRegression ? "regression" : "statistic", ...(block ? ["blocks"] : [])],
    task: {
      name: `Bootstrap of ${JSON.stringify(request.statistic)}`,
      note: jackknife || block ? "" : "BCa uses the page's acceleration, as the jackknife is not repeated here.",
      statistic: statisticOf(call, columns),
      rows: result.rows,
      jackknife,
      level: result.level,
      block: block && { type: block.type, length: result.blockLength, time, repeats },
      terms,
    },
  };
}

/**
 * @param {Finished<"permutationTest">} call
 * @param {Sample} sample
 * @returns {Step}
 */
export function permutationStep(call, { columns }) {
  const { request, result } = call;
  const { exact, alternative } = result;
  const page = pick(result, ["estimate", "p"]);
  const sides = alternative === "two-sided" ? 2 : 1;
  const noise = sides * shareNoise(Number(result.p) / sides, request.repeats);
  const rough = {
    note: "The arrangements are the script's own draw, so p agrees only up to simulation noise.",
    within: tolerances({ p: 0 }, () => noise),
  };
  return {
    name: "permutation_test",
    uses: ["statistic", "permutationTest"],
    task: {
      name: `Permutation test of ${JSON.stringify(request.statistic)}`,
      statistic: statisticOf(call, columns),
      ...pick(request, ["strata", "repeats"]),
      exact,
      alternative,
      term: { name: JSON.stringify(result.name), page, ...(!exact && rough) },
    },
  };
}
