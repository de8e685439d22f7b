/** Forests on all the cars, for Explore and the last steps alike. */
import { range } from "../../text/format.js";
import { AUTO } from "../shared.js";

/** @import { Session } from "../../engine/session.js" */
/** @typedef {{ trees: number, tries: number, seed: number }} Forest */

export const FEATURES = ["cylinders", "displacement", "horsepower", "weight", "acceleration", "year"];
/** How many features a cut may be offered. With all of them, a forest is plain bagging. */
export const OFFERS = range(1, FEATURES.length);
export const TREE_COUNTS = [1, 2, 5, 10, 20, 50, 100, 200];
export const FOLDS = 10;
const ROLES = { target: "mpg", features: FEATURES };

/** @type {(lab: Session, forest: Forest) => Promise<number | null>} */
const outOfBagError = async (lab, { seed, ...options }) =>
  (await lab.run("fit", AUTO, { ...ROLES, models: [{ type: "forest", ...options }], seed })).outOfBagError;

/** @type {(lab: Session, forest: Omit<Forest, "tries">) => Promise<(number | null)[]>} The out-of-bag error at each of `OFFERS`. */
export const errorsByOffer = (lab, { trees, seed }) =>
  Promise.all(OFFERS.map((tries) => outOfBagError(lab, { tries, trees, seed })));

/**
 * One forest's errors as it grows, and a single tree's on the same folds.
 * @param {Session} lab
 * @param {number[]} counts of trees
 * @param {Omit<Forest, "trees">} forest
 */
export async function errorsByTrees(lab, counts, { tries, seed }) {
  const [{ candidates, rows }, outOfBag] = await Promise.all([
    lab.run("crossValidate", AUTO, {
      ...ROLES,
      models: [{ type: "tree" }, { type: "forest", tries, trees: counts }],
      scheme: { method: "kfold", k: FOLDS },
      seed,
    }),
    Promise.all(counts.map((trees) => outOfBagError(lab, { tries, trees, seed }))),
  ]);
  const [tree, ...forests] = candidates;
  return {
    rows,
    outOfBag,
    folded: forests.map(({ error }) => error),
    training: forests.map(({ trainError }) => trainError),
    oneTree: tree.error,
  };
}
