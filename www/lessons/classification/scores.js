/** The models that the lesson compares, and their errors. Only on its own, simulated, data is the true error known. */
import { stopsUpTo } from "../../data/needs.js";
import { simulated } from "../../engine/sources.js";
import { percent, range } from "../../text/format.js";
import { quoted, rolesOf } from "../scenes/class-map.js";
import { DEGREES, validatedBy } from "../shared.js";
import { FRUIT } from "../tables.js";

/** @import { CrossValidateResult, Model, StudyResult } from "../../../pkg/engine.js" */
/** @import { LessonTable } from "../../data/needs.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Maybe } from "../../text/format.js" */
/** @typedef {{ model: Model, training: Maybe, folds: Maybe, se?: Maybe, truth?: Maybe, bayes?: Maybe }} Scores */

export const ROWS = 200;
const NEIGHBOURS = [150, 100, 60, 40, 25, 15, 9, 5, 3, 1];
const TEN_FOLD = /** @type {const} */ ({ method: "kfold", k: 10 });
/** Beyond this many values, the high degrees take too long. */
const MANY_CELLS = 20_000;

/** @type {(seed: number) => import("../scenes/class-map.js").Modelled} */
export const orchard = (seed) => ({
  noun: "point",
  source: simulated({ population: FRUIT.population, n: ROWS, seed }),
  features: [FRUIT.x, FRUIT.y].map(({ column, domain }) => ({ column, domain, label: column })),
  y: { column: "y", label: "class", domain: [0, 1] },
});

/** @param {LessonTable} [table] A curve of higher degree would have more terms than the rows, or a feature's values, can settle. */
export function degreesFor(table) {
  if (!table) return DEGREES;
  const { rows, features } = table;
  const limits = [
    rows / 10,
    rows * features.length > MANY_CELLS ? 5 : 10,
    ...features.map(({ distinct }) => distinct - 1),
  ];
  return range(1, Math.floor(Math.min(...limits)));
}

/** @param {LessonTable} [table] */
export const neighboursFor = (table) =>
  table ? stopsUpTo(Math.min(NEIGHBOURS[0], 0.75 * table.rows), NEIGHBOURS.length).reverse() : NEIGHBOURS;

/** @type {(result: StudyResult | CrossValidateResult) => Scores} */
function scoresIn(result) {
  if (!("floor" in result)) {
    const [{ model, trainError, error, pointSe }] = result.candidates;
    return { model, training: trainError, folds: error, se: pointSe };
  }
  const [{ model, estimators, trueError }] = result.candidates;
  return { model, training: estimators[0].mean, folds: estimators[1].mean, truth: trueError, bayes: result.floor };
}

/**
 * @param {Session} lab
 * @param {number} seed
 * @param {LessonTable} [table]
 * @returns {{ now: (model: Model) => Promise<Scores>, later: (model: Model) => { scores?: Scores, error?: Error } }}
 */
export function scorer(lab, seed, table) {
  const estimators = [/** @type {const} */ ({ type: "training" }), validatedBy(TEN_FOLD)];
  /** @type {(model: Model) => ["study" | "crossValidate", LessonTable["source"] | null, any]} */
  const callOf = (model) =>
    table
      ? ["crossValidate", table.source, { ...rolesOf(table), models: [model], scheme: TEN_FOLD, seed }]
      : ["study", null, { population: FRUIT.population, n: ROWS, seed, datasets: 1, models: [model], estimators }];
  return {
    now: async (model) => scoresIn(await lab.run(...callOf(model))),
    later(model) {
      const { result, error } = lab.later(...callOf(model));
      return { scores: result && scoresIn(result), error };
    },
  };
}

/**
 * How a model compares with always guessing the commoner class. The best of several can win by a little through luck.
 * @type {(table: LessonTable, chosen: Scores, guess: Maybe) => string}
 */
export function againstGuessing({ y: { levels = [] } }, { folds, se }, guess) {
  const commoner = levels[Number(levels[1].count > levels[0].count)].name;
  const isBetter = Number(guess) - Number(folds) > 2 * Number(se);
  return `That is ${isBetter ? "clearly better" : "not clearly better"} than always guessing ${quoted(commoner, 16)}, which gets ${percent(guess)} wrong.`;
}
