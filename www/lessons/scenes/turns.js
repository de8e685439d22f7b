/** Cross-validation of a line on the reader's points, a turn at a time. */
import { fixed } from "../../text/format.js";
import { beside } from "../../stage/boxes.js";
import { dot } from "../../stage/marks.js";
import { legend, plot } from "../../stage/plot.js";
import { linesOf, validate } from "../ask.js";
import { HIDDEN, ROLE_KEY, TRAINING, fitted, misses } from "./fits.js";
import { foldBoard } from "./fold-board.js";

/** @import { Scheme } from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks } from "../../stage/marks.js" */
/** @import { PointSet } from "../../walk/points.js" */

/**
 * @param {Session} lab
 * @param {PointSet} points
 * @param {Scheme} scheme
 * @param {number} seed
 */
export async function takeTurns(lab, points, scheme, seed) {
  const k = scheme.method === "kfold" ? scheme.k : points.size;
  const [fits, result] = await Promise.all([
    linesOf(lab, points, scheme, seed, k),
    validate(lab, points, scheme, seed),
  ]);
  return {
    ...result,
    fits,
    folds: fits.map(({ hidden }) => hidden),
    scores: result.foldErrors.map((error) => fixed(error, 1)),
  };
}

/**
 * @param {Box} stage
 * @param {PointSet} points
 * @returns {{ scatter: import("../../stage/plot.js").Plot, main: Box, side: Box, key: Marks }}
 */
export function scatterAndSide(stage, points) {
  const [main, side] = beside(stage, [1.3, 1], [1.12, 1]);
  return { scatter: plot("data", main, points.axes), main, side, key: legend("roles", main, ROLE_KEY) };
}

/**
 * Each miss flies into the score.
 * @type {(plot: import("../../stage/plot.js").Plot, points: PointSet, rows: number[], to: number[]) => Marks}
 */
export const intoScore = (plot, points, rows, to) =>
  rows.map((row) =>
    dot(`${points.key(row)} loss`, to, 0.35 * plot.em, {
      ...HIDDEN,
      opacity: 0,
      from: plot.at(points.xs[row], points.ys[row]),
    }),
  );

/**
 * @param {PointSet} points
 * @param {Awaited<ReturnType<typeof takeTurns>>} turns
 * @param {{ done: number, current?: number, pick?: (turn: number) => void, unit?: string }} progress
 * @returns {import("../../stage/marks.js").Scene}
 */
export const turnsScene =
  (points, { fits, folds, scores, runningErrors }, { done, current, pick, unit }) =>
  (stage) => {
    const { scatter, side, key } = scatterAndSide(stage, points);
    const name = done < folds.length ? "mean so far" : "cross-validation error";
    const total = { name, value: fixed(runningErrors[done - 1], 1) };
    const board = foldBoard(side, {
      folds,
      turns: done,
      scores: scores.slice(0, done),
      current,
      total,
      pick,
      words: { unit },
    });
    const others = fits.slice(0, done).map((fit, turn) => fitted(`fit ${turn}`, scatter, fit, { style: "thin soft" }));
    if (current === undefined) return [scatter.axes, board.marks, board.copies, others, points.dots(scatter)];
    const hidden = folds[current];
    return [
      [scatter.axes, key, board.marks, board.copies, others],
      fitted("fit", scatter, fits[current]),
      misses(scatter, points, fits[current], hidden),
      intoScore(scatter, points, hidden, board.scoreSpot(current)),
      points.dots(scatter, (row) => (hidden.includes(row) ? HIDDEN : TRAINING)),
    ];
  };
