/** The steps that estimate models' errors: `crossValidate`, `compare` and `bootstrapError`. */
import { pick } from "./literal.js";
import { modelling, refits, warns } from "./models.js";
import { closeness, lossSe, metricSe, tolerances } from "./tolerance.js";

/** @import { BootstrapCandidate, Candidate } from "../../../pkg/engine.js" */
/** @import { ErrorCall, Finished, Step } from "./analysis.js" */
/** @import { Peer } from "./literal.js" */
/** @import { Refit } from "./models.js" */
/** @import { Sample } from "./sample.js" */

/**
 * @param {BootstrapCandidate} candidate
 * @param {Refit} refit
 * @param {Finished<"bootstrapError">} call
 */
function bootstrapped(candidate, { slack }, { result }) {
  const page = {
    ...pick(candidate, ["trainError", "optimism", "corrected", "outOfBag", "leaveOneOut"]),
    ...pick(candidate, ["noInformation", "e632", "e632plus"]),
  };
  const { leaveOneOut, noInformation } = candidate;
  const of = (/** @type {string} */ key) =>
    slack * lossSe(result, key === "noInformation" ? noInformation : leaveOneOut);
  return { page, within: slack ? tolerances(page, of) : undefined };
}

/**
 * @param {Candidate} candidate
 * @param {Refit} refit
 * @param {Finished<"crossValidate"> | Finished<"compare">} call
 * @param {string[]} metrics
 */
function validated(candidate, { slack, picks, uses, mayTie, note }, { result }, metrics) {
  const page = pick(candidate, ["trainError", "error", "meanOfFolds", "se", "pointSe", "interval", "logInterval"]);
  if (picks) delete page.trainError;
  // One fold of a rough model says too little to check.
  const hasFolds = candidate.foldErrors.length <= 200 && !uses.includes("forest") && !uses.includes("boost");
  if (hasFolds) page.foldErrors = candidate.foldErrors;
  if (candidate.splitTrainError !== null) page.splitTrainError = candidate.splitTrainError;
  for (const name of metrics) {
    page[`${name}.mean`] = candidate.metrics[name].mean;
    page[`${name}.pooled`] = candidate.metrics[name].pooled;
  }
  const tests = result.testSizes.reduce((sum, size) => sum + size, 0);
  const rows = Math.min(result.rows, tests);
  const se = lossSe({ ...result, rows }, candidate.error, candidate.pointSe);
  const of = (/** @type {string} */ key) => {
    const [name, kind] = key.split(".");
    if (kind) {
      // Folds that differ widely, as those of a series may, are a better guide than the formula.
      const [low, high] = candidate.metrics[name].interval ?? [0, 0];
      return slack * Math.max(metricSe(name, Number(page[key]), rows), kind === "mean" ? (high - low) / 10 : 0);
    }
    if (/trainError/i.test(key)) return slack * se + closeness(candidate.error, candidate.trainError);
    if (key === "foldErrors") return slack * se * result.testSizes.length ** 0.5;
    // These move with the folds' spread as well as with their mean, and few folds say little of that.
    const [low, high] = candidate.interval ?? [0, 0];
    const ends = (2 + 10 / result.testSizes.length) * slack * se + (high - low) / 4;
    if (key === "logInterval") return (ends * Number(candidate.logInterval?.[1])) / Number(candidate.error);
    return key === "interval" ? ends : slack * se + (key === "se" ? Number(candidate.se) / 2 : 0);
  };
  if (slack) return { page, within: tolerances(page, of) };
  const ranked = Object.keys(page).filter((key) => mayTie && /^(auc|averagePrecision)/.test(key));
  if (ranked.length === 0) return { page };
  return {
    note: `${note} Rounding may break ties between levels, so metrics that rank the rows may agree only roughly.`.trim(),
    page,
    within: tolerances(pick(page, ranked), (key) => metricSe(key.split(".")[0], Number(page[key]), rows) / 2),
  };
}

/**
 * @param {Finished<"compare">} call
 * @param {{ packages: string[], within?: Record<string, number> }[]} candidates
 */
function pairedTests({ result: { correctedT, wilcoxon } }, candidates) {
  if (!correctedT) return undefined;
  const page = pick(correctedT, ["mean", "se", "t", "p"]);
  const item = { name: "First minus second", packages: [...new Set(candidates.flatMap(({ packages }) => packages))] };
  const gap = candidates.reduce((sum, { within }) => sum + (within?.error ?? 0), 0);
  if (!gap) return { ...item, page: { ...page, wilcoxon: wilcoxon?.statistic, wilcoxonP: wilcoxon?.p } };
  const { t, se } = correctedT;
  /** @type {Record<string, number>} */
  const within = { mean: gap, se: gap, t: gap / Number(se) + Math.abs(Number(t)) / 3, p: 0 };
  const note = "This agrees only as roughly as the models do. Wilcoxon's test, which ranks small gaps, is left out.";
  return { ...item, note, page, within: tolerances(page, (key) => within[key]) };
}

/**
 * For each repeat, whether its splits differ, in any order, from those of every earlier one.
 * @param {string[]} splits
 * @param {number} repeats
 */
function novelty(splits, repeats) {
  const seen = new Set();
  const size = splits.length / repeats;
  return Array.from({ length: repeats }, (_, repeat) => {
    const own = splits.slice(repeat * size, (repeat + 1) * size);
    return seen.size < seen.add(own.sort().join()).size;
  });
}

/**
 * @param {ErrorCall} call
 * @param {Sample} sample
 * @param {Peer} peer
 * @returns {Step}
 */
export function errorStep(call, sample, peer) {
  const shared = modelling(call, sample);
  const fits = refits(call.result.candidates, call, sample, peer);
  const uses = ["models", ...fits.flatMap((fit) => fit.uses)];
  const candidates = fits.map((fit, i) => ({
    name: JSON.stringify(call.result.candidates[i].model),
    ...pick(fit, ["note", "model", "picks"]),
    packages: fit.packages,
    ...(call.call === "bootstrapError"
      ? bootstrapped(call.result.candidates[i], fit, call)
      : validated(call.result.candidates[i], fit, call, shared.metrics)),
  }));
  if (call.call === "bootstrapError") {
    return { name: "bootstrap_error", uses: [...uses, "bootstrapError"], task: { ...shared, candidates } };
  }
  const repeats = call.result.candidates[0].repeatErrors.length;
  const isNew = sample.splits && warns(call.result, "identical-repeats") ? novelty(sample.splits, repeats) : undefined;
  const note = isNew && "Some repeats gave the same splits, which standard errors and tests count once.";
  const tests = call.call === "compare" ? pairedTests(call, candidates) : undefined;
  if (tests) uses.push("pairedTests");
  if (shared.metrics.length > 0) uses.push("metrics");
  return {
    name: "cross_validate",
    uses: [...uses, "crossValidate"],
    task: { ...shared, note, repeats, isNew, candidates, tests },
  };
}
