/** Spells a call's models out as a script takes them, and says what each needs and how well it can agree. */
import { codeOf } from "./sample.js";

/** @import { Chosen, Model, Usage } from "../../../pkg/engine.js" */
/** @import { ModelCall } from "./analysis.js" */
/** @import { Peer } from "./literal.js" */
/** @import { Sample } from "./sample.js" */

/**
 * Options that are not listed here pass through.
 * @typedef {object} ScriptModel
 * @property {string} type
 * @property {string[]} [features]
 * @property {ScriptModel} [model]
 * @property {unknown} [degree]
 * @property {unknown} [lambda]
 * @property {unknown} [maxDepth]
 * @property {unknown} [maxLeaves]
 * @property {unknown} [trees]
 * @property {unknown[]} [stages] the `trees` of every candidate that one fit serves
 * @property {string} [time]
 * @property {boolean} [impute]
 * @property {boolean} [maySeparate]
 */
/**
 * @typedef {object} Refit
 * @property {ScriptModel} model
 * @property {ScriptModel[]} [picks] what a tuned model chose in each split
 * @property {string[]} uses
 * @property {string[]} packages
 * @property {string} note
 * @property {boolean} mayTie whether unlike rows may have probabilities that differ only by rounding
 * @property {number} slack how many standard errors of the loss its own fits may stray; 0 if it is exact
 */

const METRICS = ["rmse", "mae", "r2", "auc", "averagePrecision", "balancedAccuracy"];

const REASONS = {
  forest: "A forest draws its own resamples and features here, so it agrees only roughly.",
  boost: "Boosting here uses no bins, and treats ties and categories in its own way, so it may agree only roughly.",
  ranger:
    "Where the features drawn cannot cut a node, ranger stops and the page tries others. " +
    "So on features of few values its trees are smaller, and its log loss may be far lower.",
  separation: "Where the classes separate, no best fit exists, and rounding can change where the search stops.",
};

/** @type {(result: Usage, code: string) => boolean} */
export const warns = (result, code) => result.warnings.some((warning) => warning.code === code);

/**
 * A model with its features spelt out, and the baseline where it comes to that.
 * @param {ScriptModel} model
 * @param {string[]} inherited
 * @param {ModelCall} call
 * @returns {ScriptModel}
 */
function explicit(model, inherited, call) {
  const { type, degree, lambda, maxDepth, maxLeaves, trees, features = inherited } = model;
  if (type === "tuned") return { type };
  if (type === "lastValue") return { type, time: timeOf(call) };
  if (type === "baseline" || degree === 0 || maxDepth === 0 || maxLeaves === 1 || features.length === 0) {
    return { type: "baseline" };
  }
  return {
    ...model,
    features,
    stages: type === "forest" || type === "boost" ? [trees] : undefined,
    maySeparate: (type === "logistic" && !lambda && warns(call.result, "separation")) || undefined,
  };
}

/** @param {ModelCall} call */
export const timeOf = ({ request }) =>
  "scheme" in request && request.scheme.method === "rollingOrigin" ? request.scheme.time : undefined;

/**
 * Why a fit agrees only roughly, and by how many standard errors of the loss it may stray.
 * @param {ScriptModel} model
 * @returns {[string, number][]}
 */
function doubts({ type, trees, maySeparate }) {
  // More trees steady a forest, but let two boosted fits drift further apart.
  if (type === "forest") return [[REASONS.forest, 1.5 + 5 / Number(trees) ** 0.5]];
  if (type === "boost") return [[REASONS.boost, Math.min(2, 1 + Number(trees) / 300)]];
  return maySeparate ? [[REASONS.separation, 0.1]] : [];
}

/**
 * @param {{ model: Model, choices?: (Chosen | null)[] }} candidate
 * @param {ModelCall} call
 * @param {Sample} sample
 * @param {Peer} peer
 * @returns {Refit}
 */
function refit({ model, choices }, call, { columns }, peer) {
  const gappy = columns.filter(({ levels, values }) => !levels && values.includes(null)).map(({ name }) => name);
  const isCoarse = (/** @type {string} */ name) =>
    columns.some((own) => own.name === name && (own.levels || new Set(own.values).size <= 10));
  const spelt = (/** @type {Model} */ own) => {
    const fit = explicit(own, model.features ?? call.request.features ?? [], call);
    return { ...fit, impute: fit.features?.some((name) => gappy.includes(name)) || undefined };
  };
  const isTuned = model.type === "tuned";
  const picks = isTuned && choices?.length ? choices.map((choice) => spelt(choice?.model ?? model)) : undefined;
  const fits = (picks ?? [spelt(model)]).flatMap((fit) => (fit.model ? [fit, fit.model] : fit));
  const uses = [...new Set(fits.flatMap(({ type, impute }) => (impute ? [type, "impute"] : type)))];
  const packages = [...new Set(uses.flatMap((type) => peer.packages[type] ?? []))];
  const reasons = fits.flatMap(doubts);
  const stopsEarly = (/** @type {ScriptModel} */ { type, features = [] }) =>
    type === "forest" && packages.includes("ranger") && 2 * features.filter(isCoarse).length >= features.length;
  for (const [, slack] of fits.filter(stopsEarly).flatMap(doubts)) reasons.push([REASONS.ranger, 2 * slack]);
  const notes = new Set(reasons.map(([reason]) => reason));
  if (picks)
    notes.add("The inner splits are not exported: each outer split refits the model that the page chose there.");
  else if (isTuned) notes.add("No equal model: the inner splits are not exported.");
  return {
    model: spelt(model),
    picks,
    uses,
    packages,
    mayTie: fits.some(({ type, features }) => /^(logistic|lda|qda)$/.test(type) && features?.every(isCoarse)),
    note: [...notes].join(" "),
    slack: Math.max(0, ...reasons.map(([, slack]) => slack)),
  };
}

/**
 * Neighbouring candidates that differ only in `trees` share their `stages`.
 * @param {{ model: Model, choices?: (Chosen | null)[] }[]} candidates
 * @param {ModelCall} call
 * @param {Sample} sample
 * @param {Peer} peer
 */
export function refits(candidates, call, sample, peer) {
  const all = candidates.map((candidate) => refit(candidate, call, sample, peer));
  const options = all.map(({ model }) => JSON.stringify({ ...model, trees: 0, stages: 0 }));
  all.forEach(({ model }, i) => {
    if (!model.stages || options[i] !== options[i - 1]) return;
    model.stages = all[i - 1].model.stages;
    model.stages?.push(model.trees);
  });
  return all;
}

/**
 * What the task of every modelling call holds.
 * @param {ModelCall} call
 * @param {Sample} sample
 */
export function modelling({ call, request, result }, { columns: [target] }) {
  const { positive, metrics = [], selectBy } = request;
  return {
    name: `${call} of ${JSON.stringify(request.target)}: ${result.rows} rows, ${result.loss} loss, seed ${result.seed}`,
    target: request.target,
    loss: result.loss,
    metrics: METRICS.filter((name) => call !== "bootstrapError" && [...metrics, selectBy].some((own) => own === name)),
    positive: target.levels && (positive === undefined ? 1 : codeOf(target, positive)),
  };
}
