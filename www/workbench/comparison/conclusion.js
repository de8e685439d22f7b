/** The sentence that answers a comparison of models. */
import { modelName } from "../../text/format.js";
import { short } from "../phrases.js";
import { LOSSES } from "../predict/words.js";

/** @import { Results } from "./calls.js" */

/** @type {(results: Results) => string} */
export function conclusion(results) {
  const {
    main,
    ranking: [winner, runnerUp],
    pair,
    nested,
    scheme,
  } = results;
  const isOrdered = scheme.method === "rollingOrigin";
  const name = modelName(winner.model);
  const p = pair.result?.correctedT?.p;
  const honest = nested?.result?.candidates[0].error;
  if (winner.model.type === "baseline")
    return `No model beats ignoring the features, which gives a ${LOSSES[main.loss]} of ${short(winner.error)}.`;
  const baseline = main.candidates[0].error;
  if (honest != null && honest >= Number(baseline) && !isOrdered) {
    return `No model can be trusted to beat ignoring the features (${short(baseline)}): ${name} scores ${short(winner.error)}, but allowing for the choice gives ${short(honest)}.`;
  }
  const rival = runnerUp.model.type === "baseline" ? "ignoring the features" : modelName(runnerUp.model);
  const verdict =
    Number(p) < 0.05
      ? `, and its lead over ${rival} is unlikely to be chance`
      : `, but its lead over ${rival} could be chance`;
  const lead = winner.error === runnerUp.error ? `, level with ${rival}` : p == null ? "" : verdict;
  const allowing = `allowing for the choice, expect about ${short(honest)} on ${isOrdered ? "later" : "new"} rows`;
  const caveat = honest == null ? "winning makes that figure a little optimistic" : allowing;
  return `The lowest ${LOSSES[main.loss]} is ${short(winner.error)}, for ${name}${lead}; ${caveat}.`;
}
