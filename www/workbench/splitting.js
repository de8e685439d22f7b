/** Finds, by trying, which splits the table allows, and which control is at fault where it allows none. */
import { range } from "../format.js";
import { codeOf } from "./failures.js";
import { columnsOfScheme } from "./scheme.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Caution } from "../ui/figure.js" */
/** @import { Session } from "../engine/session.js" */
/** @import { Source } from "../engine/sources.js" */
/** @typedef {(request: Engine.DescribeSplitsRequest) => Promise<boolean>} Trial false if the engine refuses these splits; the real call reports any other failure */

/** @type {(error: Error | undefined) => boolean} */
export const isRefusal = (error) => codeOf(error) === "invalid-request";

/** @type {(lab: Session, source: Source) => Trial} */
export const trialOn = (lab, source) => (request) =>
  lab.run("describeSplits", source, { ...request, splits: 1 }).then(
    () => true,
    (error) => (error.name === "AbortError" ? Promise.reject(error) : !isRefusal(error)),
  );

/** @type {(works: Trial, request: Engine.SplitRequest) => Promise<Engine.Scheme | undefined>} With the largest k that works. */
export async function withFewerFolds(works, request) {
  const { scheme } = request;
  if (!("k" in scheme) || (await works(request))) return undefined;
  for (const k of range(scheme.method === "kfold" ? 2 : 1, scheme.k - 1).reverse()) {
    if (await works({ ...request, scheme: { ...scheme, k } })) return { ...scheme, k };
  }
}

/** @type {(scheme: Engine.Scheme, asked: number) => Caution[]} */
export function fewerFolds(scheme, asked) {
  if (!("k" in scheme) || scheme.k === asked) return [];
  const { groups, time } = columnsOfScheme(scheme);
  const cause = time
    ? `Rows with the same "${time}" stay together, which allows`
    : groups
      ? `The groups of "${groups}" allow`
      : "The rows used allow";
  return [{ code: "fewer-folds", message: `${cause} only ${scheme.k} of the ${asked} folds asked for.` }];
}

/**
 * The engine's refusals name the fields of a request, so a refusal of the splits is put in the controls' names.
 * @type {(works: Trial, request: Engine.SplitRequest, refusal: Error) => Promise<Error>}
 */
export async function explained(works, request, refusal) {
  if (!isRefusal(refusal) || (await works(request))) return refusal;
  const { scheme, rng } = request;
  const fewest = "k" in scheme ? { ...scheme, k: scheme.method === "kfold" ? 2 : 1 } : scheme;
  const { groups, time } = columnsOfScheme(scheme);
  const columns = [...(request.columns ?? []), ...[groups, time].filter((name) => name !== undefined)];
  /** @type {[unknown, object, string][]} When each applies, the change that would mend the scheme, and the advice. */
  const causes = [
    [
      rng !== "default",
      {},
      `${rng === "r" ? "R" : "Python"} has no way to draw with these Strata or Groups. Set Random stream to Default, or set them to None.`,
    ],
    [
      "test" in scheme,
      { test: 0.5 },
      "With so few rows, that share leaves none to hold out, or none to train on. Move Held out towards 50%.",
    ],
    [
      groups && scheme.method !== "custom",
      { groups: undefined },
      `All the rows used have the same "${groups}". Choose another column under Groups, or None.`,
    ],
    [time, { time: undefined }, `All the rows used have the same "${time}". Choose another column under Time.`],
  ];
  for (const [applies, change, advice] of causes) {
    const mended = { ...request, columns, rng: /** @type {const} */ ("default"), scheme: { ...fewest, ...change } };
    if (applies && (await works(mended))) return new Error(advice, { cause: refusal });
  }
  return refusal;
}
