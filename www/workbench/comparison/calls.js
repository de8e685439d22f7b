/** The calls that depend on which candidates won. */
import { assignments } from "../../lessons/shared.js";
import { nestingOf } from "../predict/nesting.js";
import { columnsOfScheme } from "../predict/scheme.js";

/** @import * as Engine from "../../../pkg/engine.js" */

/**
 * @param {import("../../engine/session.js").Session} lab
 * @param {import("../../engine/sources.js").Source} source
 * @param {{ main: Engine.CrossValidateResult, common: Omit<Engine.CrossValidateRequest, "models" | "scheme">, splitting: Engine.SplitRequest,
 *   models: Engine.Model[], shown: string, isDeep: boolean }} plan
 */
export async function followUp(lab, source, { main, common, splitting, models, shown, isDeep }) {
  const byError = main.ranking.map((index) => main.candidates[index]);
  const ranking = byError.filter(({ model }, i) => byError.findIndex((other) => other.model.type === model.type) === i);
  const [winner, runnerUp] = ranking;
  const closer =
    ranking.find(({ model }) => model.type === (shown || winner.model.type) && model.type !== "baseline") ?? runnerUp;
  const { scheme } = splitting;
  const { groups } = columnsOfScheme(scheme);
  const nesting = isDeep ? await nestingOf(lab, source, splitting, main) : undefined;
  return {
    main,
    ranking,
    closer,
    scheme,
    isDeep,
    skipped: nesting?.skipped ?? 0,
    folds: assignments(lab, source, splitting),
    plan: lab.later("describeSplits", source, {
      ...splitting,
      splits: 50,
      by: main.classes.length === 2 ? common.target : undefined,
    }),
    held: lab.later("crossValidate", source, { ...common, scheme, models: [closer.model], keep: ["predictions"] }),
    pair: lab.later("compare", source, { ...common, scheme, models: [winner.model, runnerUp.model] }),
    nested:
      nesting &&
      lab.later("crossValidate", source, {
        ...common,
        scheme: nesting.outer,
        models: [
          { type: "tuned", models: [{ type: "baseline" }, ...models], scheme: nesting.inner },
          // An estimate on fewer splits can be compared only with the winner's on those same splits.
          ...(nesting.skipped > 0 ? [winner.model] : []),
        ],
      }),
    // Resampling rows would ignore their order in time.
    bagged:
      isDeep && scheme.method !== "rollingOrigin"
        ? lab.later("bootstrapError", source, {
            ...common,
            rng: groups ? "default" : common.rng,
            models: [winner.model],
            repeats: 50,
            groups,
          })
        : undefined,
  };
}
