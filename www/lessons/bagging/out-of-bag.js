/** Each car, judged by the trees that missed it. */
import { fromColumns } from "../../engine/sources.js";
import { fixed, range } from "../../text/format.js";
import { inset, pack, rows } from "../../stage/boxes.js";
import { dot, label, token } from "../../stage/marks.js";
import { legend, plot } from "../../stage/plot.js";
import { fraction, sum, symbol } from "../../walk/formula.js";
import { step, through } from "../../walk/step.js";
import { meansOf } from "../ask.js";
import { HIDDEN, fitted, misses } from "../scenes/fits.js";
import { headline } from "../scenes/trend.js";
import { FAINT, TREES, treesOf } from "./few-cars.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { Fit } from "../ask.js" */

/**
 * The mean squared miss of each list's mean. The baseline model predicts the mean of its training rows, so a split that
 * trains on a list and tests on its target has the engine both average and score.
 * @param {Session} lab
 * @param {number[]} targets
 * @param {number[][]} lists one for each target, which is not scored if its list is empty
 */
async function errorOfMeans(lab, targets, lists) {
  const y = [...targets];
  const splits = lists.flatMap((list, row) =>
    list.length > 0 ? { train: list.map((value) => y.push(value) - 1), test: [row] } : [],
  );
  const { candidates } = await lab.run("crossValidate", fromColumns({ y }), {
    target: "y",
    features: [],
    models: [{ type: "baseline" }],
    scheme: { method: "custom", splits },
    seed: 0,
  });
  return candidates[0].error;
}

const [FOUND, AVERAGED, SCORED] = range(1, 3);
/** A car with room around it, which even the fewest points include. */
const FIRST_CAR = 9;

export const judges = step({
  title: "Judged by strangers",
  start: { phase: 0, turn: -1 },
  acts: [
    { label: "Find the trees that missed it", frames: [{ phase: FOUND }] },
    { label: "Average only those", frames: [{ phase: AVERAGED }] },
    {
      label: "Do it for every car",
      frames: ({ rows }) => [...through("turn", rows), { phase: SCORED, turn: -1 }],
      pace: 330,
    },
  ],
  async show({ state: { phase, turn }, points, settings: { seed }, lab }) {
    const trees = await treesOf(lab, points, seed);
    const strangers = points.rows.map((row) => trees.filter(({ hidden }) => hidden.includes(row)));
    const votes = strangers.map((own, row) => own.map((tree) => tree.fitted[row]));
    const judged = points.rows.filter((row) => votes[row].length > 0);
    const [means, error] = await Promise.all([meansOf(lab, votes), errorOfMeans(lab, points.ys, votes)]);
    const focus = points.rows[turn] ?? points.selected ?? FIRST_CAR;
    const own = strangers[focus];
    const shown = phase === SCORED ? judged : judged.filter((row) => row <= turn || row === focus);
    const isJudged = own.length > 0;
    const who = judged.length === points.size ? "Every car" : `Each of ${judged.length} cars`;
    const unjudged = "By rare luck this car is in every bag, so no tree can judge it.\nPick another car.";
    const missOf = (/** @type {number} */ row) => fixed(Math.abs(points.ys[row] - means[row]), 1);
    const terms =
      phase === SCORED
        ? judged.map((row) => symbol(`${missOf(row)}²`, `miss-${row}`, "validation"))
        : own.map((tree) => symbol(fixed(tree.fitted[focus], 1), `tree-${trees.indexOf(tree)}`, "validation"));
    const result =
      phase === SCORED
        ? symbol(fixed(error, 1), "total", "validation")
        : symbol(fixed(means[focus], 1), "verdict", "validation");
    return {
      words: [
        `How well do our ${TREES} bagged trees predict? Take the marked car. Any tree that drew it has learnt it by heart, and cannot judge fairly. But a resample misses about a third of the cars.`,
        isJudged
          ? `This car is out of the bag for ${own.length} of the ${TREES} trees. To them it is as good as new, though we never set it aside.\nPick another car: it has its own judges.`
          : unjudged,
        isJudged
          ? `Those trees make a small bagged model of their own. It says ${fixed(means[focus], 1)} where the car does ${fixed(points.ys[focus], 1)}, a miss of ${missOf(focus)}. We average first and score afterwards, because we are judging the average, and not the single trees.`
          : unjudged,
        `${who} has now been predicted by the trees that missed it. The mean squared miss, ${fixed(error, 1)}, is the out-of-bag error. We grew no extra tree to get it.\nDrag a car up or down. Its judges never follow.`,
      ],
      formula: phase >= AVERAGED &&
        terms.length > 0 && [[fraction(sum(terms, 4), [String(terms.length)]), "≈", result]],
      spoken: `Of ${TREES} trees, ${own.length} missed the car with ${points.xs[focus]} horsepower.`,
      scene(stage) {
        const [top, bottom] = rows(stage, stage.isNarrow ? [1, 3.6] : [1, 6]);
        const scatter = plot("data", bottom, points.axes);
        const { places, radius } = pack(inset(top, { top: 1.6 }), TREES, 0.85);
        const isOut = (/** @type {Fit} */ tree) => phase >= FOUND && own.includes(tree);
        const at = (/** @type {number} */ y) => scatter.at(points.xs[focus], y);
        return [
          scatter.axes,
          label("trees", [top.left, top.top + 0.7 * stage.em], "the trees", { style: "guide" }),
          phase >= FOUND &&
            legend("key", top, [
              { text: "drew this car", tone: "muted" },
              { text: "missed it", tone: "validation", style: "ring" },
            ]),
          trees.map((tree, i) => {
            const parts = `tree-${i}`;
            const look = /** @type {const} */ ({ tone: "validation", parts });
            return [
              token(
                `token ${i}`,
                places[i],
                radius,
                String(i + 1),
                isOut(tree) ? { ...look, style: "ring" } : { tone: "muted" },
              ),
              phase < FOUND && fitted(`tree ${i}`, scatter, tree, FAINT),
              isOut(tree) && [
                fitted(`tree ${i}`, scatter, tree, {
                  ...look,
                  style: phase === FOUND ? "thin soft" : "thin faint",
                }),
                phase === FOUND &&
                  dot(`vote ${i}`, at(tree.fitted[focus]), 0.3 * stage.em, { ...look, from: places[i], front: true }),
              ],
            ];
          }),
          points.dots(scatter, (row) => (row === focus ? HIDDEN : {})),
          dot("focus", at(points.ys[focus]), 0.95 * stage.em, { tone: "validation", style: "ring" }),
          phase >= AVERAGED && [
            misses(scatter, points, { fitted: means }, shown, { style: "bold" }),
            shown.map((row) =>
              dot(`${points.key(row)} verdict`, scatter.at(points.xs[row], means[row]), 0.35 * stage.em, {
                tone: "validation",
                shape: "square",
                style: "edged",
                front: true,
                parts: "verdict",
              }),
            ),
          ],
          phase === SCORED && headline(scatter, "out-of-bag error", fixed(error, 1), { tone: "validation" }),
        ];
      },
    };
  },
});
