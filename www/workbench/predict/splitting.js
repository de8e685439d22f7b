/** Finds how many folds the table allows. */
import { codeOf, isEngineError } from "../failures.js";
import { columnsOfScheme } from "./scheme.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Caution } from "../../ui/figure.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Source } from "../../engine/sources.js" */

/** @type {Record<string, (values: Record<string, unknown>) => unknown>} By reason, the next k to try. */
const MOST_FOLDS = {
  "more-folds-than-rows": ({ rows }) => rows,
  "too-few-groups": ({ groups }) => groups,
  "more-blocks-than-rows": ({ most }) => most,
  "bad-horizon": ({ rows, value }) => Math.floor((Number(rows) - 1) / Number(value)),
  // Which counts work depends on where the ties fall.
  "tied-times": ({ value }) => Number(value) - 1,
};

/** @type {(error: unknown) => number | undefined} Undefined unless the error refuses the number of folds. */
const foldsAllowedBy = (error) =>
  isEngineError(error) && error.reason in MOST_FOLDS ? Number(MOST_FOLDS[error.reason](error.values)) : undefined;

/** @type {(error: Error | undefined) => boolean} */
export const isTooManyFolds = (error) => foldsAllowedBy(error) !== undefined;

/**
 * Why the engine refuses these splits, if it does. The real call reports any other refusal.
 * @type {(lab: Session, source: Source, request: Engine.DescribeSplitsRequest) => Promise<Error | undefined>}
 */
export const refusalOf = (lab, source, request) =>
  lab.run("describeSplits", source, { ...request, splits: 1 }).then(
    () => undefined,
    (error) => {
      if (!isEngineError(error)) throw error;
      return codeOf(error) === "invalid-request" ? error : undefined;
    },
  );

/**
 * The scheme with the largest k that works, if that is fewer than asked for; or else why not even the least works.
 * @type {(lab: Session, source: Source, request: Engine.SplitRequest) => Promise<{ fewer?: Engine.Scheme, refusal?: Error }>}
 */
export async function fitFolds(lab, source, request) {
  if (!("k" in request.scheme)) return {};
  let { scheme } = request;
  for (;;) {
    const refusal = await refusalOf(lab, source, { ...request, scheme });
    if (!refusal) return scheme === request.scheme ? {} : { fewer: scheme };
    const k = foldsAllowedBy(refusal);
    if (k === undefined || k < (scheme.method === "kfold" ? 2 : 1)) return { refusal };
    scheme = { ...scheme, k };
  }
}

/** @type {(scheme: Engine.Scheme, asked: number | "auto") => Caution[]} */
export function fewerFolds(scheme, asked) {
  if (!("k" in scheme) || asked === "auto" || scheme.k === asked) return [];
  const { groups, time } = columnsOfScheme(scheme);
  const cause =
    "horizon" in scheme
      ? "Looking so far ahead allows"
      : time
        ? `Rows with the same "${time}" stay together, which allows`
        : groups
          ? `The groups of "${groups}" allow`
          : "The rows used allow";
  return [{ code: "fewer-folds", message: `${cause} only ${scheme.k} of the ${asked} folds asked for.` }];
}
