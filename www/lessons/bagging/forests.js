/** Forests on all the cars, for Explore and the last steps alike. */
import { range } from "../../text/format.js";
import { AUTO } from "../shared.js";

/** @import { Call } from "../../engine/task.js" */
/** @import { Session } from "../../engine/session.js" */
/** @typedef {{ trees: number, tries: number, seed: number }} Forest */

export const FEATURES = ["cylinders", "displacement", "horsepower", "weight", "acceleration", "year"];
/** How many features a cut may be offered. With all of them, a forest is plain bagging. */
export const OFFERS = range(1, FEATURES.length);
export const TREE_COUNTS = [1, 2, 5, 10, 20, 50, 100, 200];
export const FOLDS = 10;
const ROLES = { target: "mpg", features: FEATURES };

/** @type {(forest: Forest) => import("../../../pkg/engine.js").FitRequest} */
export const fitRequest = ({ tries, trees, seed }) => ({ ...ROLES, models: [{ type: "forest", tries, trees }], seed });

/** @type {(forests: Forest[]) => Call<"batch">} */
const outOfBagCall = (forests) => [
  "batch",
  null,
  {
    calls: forests.map((forest) => ({ call: "fit", source: AUTO, request: fitRequest(forest) })),
  },
];

/** @type {(fits: { outOfBagError: number | null }[]) => (number | null)[]} */
export const outOfBagErrors = (fits) => fits.map(({ outOfBagError }) => outOfBagError);

/** @param {Omit<Forest, "tries">} forest A fit for each of `OFFERS`. */
export const byOfferCall = ({ trees, seed }) => outOfBagCall(OFFERS.map((tries) => ({ tries, trees, seed })));

/**
 * A fit for each count of trees.
 * @type {(counts: number[], forest: Omit<Forest, "trees">) => ReturnType<typeof outOfBagCall>}
 */
export const byTreesCall = (counts, { tries, seed }) => outOfBagCall(counts.map((trees) => ({ tries, trees, seed })));

/**
 * A single tree, and then one forest as it grows, on the same folds.
 * @param {number[]} counts of trees
 * @param {Omit<Forest, "trees">} forest
 * @returns {Call<"crossValidate">}
 */
export const foldsCall = (counts, { tries, seed }) => [
  "crossValidate",
  AUTO,
  {
    ...ROLES,
    models: [{ type: "tree" }, { type: "forest", tries, trees: counts }],
    scheme: { method: "kfold", k: FOLDS },
    seed,
  },
];

/** @param {import("../../../pkg/engine.js").CrossValidateResult} result of `foldsCall` */
export const foldErrors = ({ candidates: [tree, ...forests], rows }) => ({
  rows,
  folded: forests.map(({ error }) => error),
  training: forests.map(({ trainError }) => trainError),
  oneTree: tree.error,
});

/** @type {(lab: Session, forest: Omit<Forest, "tries">) => Promise<(number | null)[]>} */
export const errorsByOffer = async (lab, forest) => outOfBagErrors(await lab.run(...byOfferCall(forest)));

/**
 * @param {Session} lab
 * @param {number[]} counts of trees
 * @param {Omit<Forest, "trees">} forest
 */
export async function errorsByTrees(lab, counts, forest) {
  const [folds, fits] = await Promise.all([
    lab.run(...foldsCall(counts, forest)),
    lab.run(...byTreesCall(counts, forest)),
  ]);
  return { ...foldErrors(folds), outOfBag: outOfBagErrors(fits) };
}
