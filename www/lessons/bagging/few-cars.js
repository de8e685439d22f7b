/** Bagging by hand, on the reader's cars. */
import { counted, fixed, range } from "../../text/format.js";
import { dot } from "../../stage/marks.js";
import { plot, rule } from "../../stage/plot.js";
import { fraction, sum, symbol } from "../../walk/formula.js";
import { step, through } from "../../walk/step.js";
import { fitsOf, meansOf, summaryOf } from "../ask.js";
import { fitted } from "../scenes/fits.js";
import { headline } from "../scenes/trend.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { Marks, Options } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */
/** @import { PointSet } from "../../walk/points.js" */
/** @import { Fit } from "../ask.js" */

export const TREES = 20;
export const TREE = /** @type {const} */ ({ type: "tree" });
/** One grid point for each unit of horsepower, so that a tree's steps are upright. */
export const FINE = 201;
const BAGS = /** @type {const} */ ({ method: "bootstrap", repeats: TREES });
/** The horsepower of a car that we want to predict. */
const ASKED = 150;
export const FAINT = /** @type {const} */ ({ tone: "muted", style: "thin faint" });

/** @type {(lab: Session, points: PointSet, seed: number) => Promise<Fit[]>} One on each resample. */
export const treesOf = (lab, points, seed) =>
  Promise.all(
    range(0, TREES - 1).map(
      async (split) => (await fitsOf(lab, points, [TREE], { scheme: BAGS, seed, split, points: FINE }))[0],
    ),
  );

/** @type {(fit: Pick<Fit, "axes" | "grid">) => number} */
const answerOf = ({ axes: [xs], grid }) => grid[xs.findIndex((x) => Math.round(x) === ASKED)];

/**
 * Each tree, and its answer for the car that we ask about.
 * @type {(scatter: Plot, trees: Fit[], options?: (i: number) => Options) => Marks}
 */
const withAnswers = (scatter, trees, options) => [
  rule("asked", scatter, ASKED, "", { tone: "muted", style: "dash", front: false }),
  trees.map((tree, i) => [
    fitted(`tree ${i}`, scatter, tree, { ...FAINT, parts: `tree-${i}`, ...options?.(i) }),
    dot(`answer ${i}`, scatter.at(ASKED, answerOf(tree)), 0.3 * scatter.em, {
      tone: "b",
      shape: "square",
      front: true,
      parts: `tree-${i}`,
    }),
  ]),
];

const SWINGS = [1, 3];

export const jumpyTree = step({
  title: "One jumpy tree",
  start: { count: -1 },
  acts: [
    { label: "Grow a tree", frames: [{ count: 0 }] },
    {
      label: "Grow one on a resample",
      options: [`Under ${SWINGS[0]}`, `${SWINGS[0]} to ${SWINGS[1]}`, `Over ${SWINGS[1]}`],
      frames: [{ count: 1 }],
    },
    { label: `Try ${TREES} resamples`, frames: through("count", range(2, TREES)), pace: 380 },
  ],
  async show({ state: { count }, points, settings: { seed }, lab }) {
    const [[whole], trees] = await Promise.all([
      fitsOf(lab, points, [TREE], { points: FINE }),
      treesOf(lab, points, seed),
    ]);
    const current = trees[count - 1] ?? whole;
    const { min: low, max: high } = await summaryOf(lab, trees.map(answerOf));
    const move = Number(fixed(Math.abs(answerOf(trees[0]) - answerOf(whole)), 1));
    const moral =
      high - low < SWINGS[0]
        ? "Here they agree well, but a tree often hangs on the luck of its rows."
        : "A tree hangs on the luck of its rows: it has high variance.";
    return {
      words: [
        `A new car has ${ASKED} horsepower. How many miles per gallon will it do? We have ${points.size} cars to learn from, and will ask a tree.`,
        `We let the tree cut until nothing was left to cut, so it follows every bump. It says ${fixed(answerOf(whole), 1)}.\nGuess: if we grow it on a resample of the same cars, by how many miles per gallon will its answer move?`,
        `This resample missed the ${counted(trees[0].hidden.length, "hollow car")}, and its tree says ${fixed(answerOf(trees[0]), 1)}, where ours said ${fixed(answerOf(whole), 1)}. Wherever a car is missing, the steps may shift. Another resample would miss other cars.`,
        `The ${TREES} answers run from ${fixed(low, 1)} to ${fixed(high, 1)}. ${moral}\nDrag a car near the dashed line, and see how many trees follow it.`,
      ],
      rightOption: move < SWINGS[0] ? 0 : move <= SWINGS[1] ? 1 : 2,
      spoken:
        count < 0
          ? `A scatter plot of ${points.size} cars, with a line at ${ASKED} horsepower.`
          : `A tree, drawn as a staircase, says ${fixed(answerOf(current), 1)} at ${ASKED} horsepower.`,
      scene(stage) {
        const scatter = plot("data", stage, points.axes);
        return [
          scatter.axes,
          withAnswers(scatter, trees.slice(0, Math.max(0, count))),
          points.dots(scatter, (row) => (current.hidden.includes(row) ? { style: "ring" } : {})),
          count >= 0 && [
            fitted("fit", scatter, current, { tone: "b" }),
            dot("answer", scatter.at(ASKED, answerOf(current)), 0.5 * stage.em, {
              tone: "b",
              shape: "square",
              style: "edged",
              front: true,
            }),
            headline(scatter, count > 0 ? `by tree ${count}` : "by the tree", fixed(answerOf(current), 1), {
              tone: "b",
            }),
          ],
        ];
      },
    };
  },
});

export const average = step({
  title: "Ask them all",
  defines: ["bagging"],
  start: { count: 1 },
  acts: [
    { label: "Average two trees", frames: [{ count: 2 }] },
    { label: `Average all ${TREES}`, frames: through("count", range(3, TREES)), pace: 320 },
  ],
  async show({ state: { count }, points, settings: { seed }, lab }) {
    const trees = (await treesOf(lab, points, seed)).slice(0, count);
    const [{ axes }] = trees;
    const heights = axes[0].map((_, i) => trees.map(({ grid }) => grid[i]));
    const bagged = { axes, grid: await meansOf(lab, heights) };
    const answer = fixed(answerOf(bagged), 1);
    const terms = trees.map((tree, i) => symbol(fixed(answerOf(tree), 1), `tree-${i}`, "b"));
    return {
      words: [
        `Which of the ${TREES} trees should we believe? None has a better claim than the others. So we will not choose. Here is the first one again.`,
        `At each horsepower, the thick line is the mean of the two trees. Where they disagree, it runs halfway between them. For our new car it says ${answer}.`,
        `The mean of all ${TREES} says ${answer}. No one tree has much say, so their accidents partly cancel. This is bagging, short for bootstrap aggregating.\nDrag a car. Only the trees that drew it can follow.`,
      ],
      formula: count > 1 && [[fraction(sum(terms, 4), [String(count)]), "≈", symbol(answer, "total", "train")]],
      spoken: `The mean of ${counted(count, "tree")} says ${answer} at ${ASKED} horsepower.`,
      scene(stage) {
        const scatter = plot("data", stage, points.axes);
        return [
          scatter.axes,
          withAnswers(scatter, trees, (i) => (count <= 2 || i === count - 1 ? { tone: "b", style: "thin" } : {})),
          points.dots(scatter),
          fitted("fit", scatter, bagged, { front: true, parts: "total" }),
          dot("answer", scatter.at(ASKED, answerOf(bagged)), 0.55 * stage.em, {
            tone: "train",
            shape: "square",
            style: "edged",
            front: true,
            parts: "total",
          }),
          headline(scatter, count > 1 ? `mean of ${count} trees` : "by tree 1", answer, { tone: "train" }),
        ];
      },
    };
  },
});
