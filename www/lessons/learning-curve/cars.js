/** Learning curves on all the cars. */
import { range } from "../../text/format.js";
import { dataOf } from "../ask.js";
import { CARS } from "../tables.js";
import { TRIALS, lineAndTree } from "./world.js";

/** @import { Session } from "../../engine/session.js" */

export const DATA = dataOf(CARS);
export const MODELS = lineAndTree(8);
export const SIZES = range(0, 5).map((doublings) => 10 * 2 ** doublings);
/** All that are left beside the largest size. */
export const HIDDEN_CARS = 72;

/**
 * Over many shuffles.
 * @param {Session} lab
 * @param {number} seed
 * @param {number[]} [sizes]
 * @param {typeof MODELS} [models]
 * @returns {Promise<import("../../../pkg/engine.js").CandidateCurve[]>}
 */
export async function meanCurves(lab, seed, sizes = SIZES, models = MODELS) {
  const scheme = /** @type {const} */ ({ method: "monteCarlo", test: HIDDEN_CARS, repeats: TRIALS });
  const request = { ...DATA.roles, models, scheme, sizes, seed };
  return (await lab.run("learningCurve", DATA.source, request)).candidates;
}
