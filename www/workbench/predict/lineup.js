/** The kinds of model on offer, and those of them that are compared. */

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Choices } from "../choices.js" */
/** @typedef {Engine.Suggestion & { name: string }} Kind */

/** Besides those that the engine calls usual. */
const ALSO_USUAL = ["lasso", "penalized", "spline", "knn", "tree", "forest", "boost", "deepBoost"];
/** These give the first look. */
const QUICKEST = ["linear", "ridge", "lasso", "lda"];

/** @param {Engine.Model} model a candidate */
export function kindOf(model) {
  if (model.type === "logistic" && model.lambda) return "penalized";
  return model.type === "boost" && Number(model.maxDepth) > 3 ? "deepBoost" : model.type;
}

/** @type {(model: Engine.Model) => boolean} */
export const isBaseline = ({ type }) => type === "baseline" || type === "lastValue";

/** @type {(result: Engine.CrossValidateResult) => Engine.Candidate[]} From the best down. */
export function bestOfEachKind({ ranking, candidates }) {
  const byError = ranking.map((index) => candidates[index]);
  return byError.filter(({ model }, i) => byError.findIndex((other) => kindOf(other.model) === kindOf(model)) === i);
}

/**
 * The engine's grid, adjusted, and its variant.
 * @type {(kind: Kind, choices: Choices, hasClasses: boolean) => Kind[]}
 */
function variantsOf(kind, { split }, hasClasses) {
  const { model, axis } = kind;
  switch (model.type) {
    case "tree":
      return [{ ...kind, model: { ...model, minSplit: split } }];
    case "forest":
      // Leaves of one row give probabilities of 0, which the log loss punishes.
      return [{ ...kind, model: { ...model, trees: 100, minLeaf: hasClasses ? 5 : 1 } }];
    case "boost":
      return [
        kind,
        { ...kind, name: "deepBoost", label: "Deep boosting", model: { ...model, maxDepth: 5, minLeaf: 5 } },
      ];
    case "logistic":
      return [
        kind,
        {
          name: "penalized",
          label: "Penalized logistic",
          model: { type: "logistic", lambda: [1000, 300, 100, 30, 10, 1] },
          axis: axis && { ...axis, option: "lambda", label: "penalty λ" },
          isUsual: false,
        },
      ];
    default:
      return [kind];
  }
}

/**
 * @param {Choices} choices
 * @param {Engine.Suggestion[]} suggestions
 * @param {import("./effort.js").Effort} effort
 * @param {boolean} hasClasses
 */
export function lineUp(choices, suggestions, effort, hasClasses) {
  const offered = suggestions.flatMap((own) => variantsOf({ ...own, name: own.model.type }, choices, hasClasses));
  const asked = offered.filter(({ name }) => choices.models?.includes(name));
  const usual = offered.filter(({ name, isUsual }) => isUsual || ALSO_USUAL.includes(name));
  const skipped = asked.length > 0 ? [] : usual.filter(({ name }) => effort.skips(name));
  const compared = asked.length > 0 ? asked : usual.filter((kind) => !skipped.includes(kind));
  return {
    offered,
    compared,
    skipped,
    quickest: compared.filter(({ name }) => QUICKEST.includes(name)),
    labelOf: (/** @type {string} */ wanted) => offered.find(({ name }) => name === wanted)?.label ?? "The winner",
  };
}
