/** The kinds by which the engine's line-up groups its models. */

/** @import * as Engine from "../../../pkg/engine.js" */

/** @param {Engine.Model} model */
export const isBaseline = ({ type }) => type === "baseline" || type === "persistence";

/** @param {Engine.Model} model or one of its candidates */
export const kindOf = (model) => (model.type === "boost" && Number(model.maxDepth) > 3 ? "deepBoost" : model.type);

/** @type {(kinds: Engine.Kind[], plan: Engine.AssessRequest) => Engine.Kind[]} */
export const triedKinds = (kinds, { models = [] }) =>
  kinds.filter(({ name }) => models.some((model) => kindOf(model) === name));
