import { fixed, range } from "../../text/format.js";
import { cells, inset } from "../../stage/boxes.js";
import { dot, label, line } from "../../stage/marks.js";
import { panel, plot } from "../../stage/plot.js";
import { fraction, sum, symbol } from "../../walk/formula.js";
import { step, stepSlider, through } from "../../walk/step.js";
import { shuffled } from "../ask.js";
import { walkInto } from "../lesson.js";
import { HIDDEN, TRAINING, fitted, misses } from "../scenes/fits.js";
import { foldBoard, trays } from "../scenes/fold-board.js";
import { intoScore, scatterAndSide, takeTurns, turnsScene } from "../scenes/turns.js";
import { TWENTY_CARS } from "../tables.js";
import { allCars } from "./all-cars.js";
import code from "./code.js";
import explore from "./explore.js";

const K = 5;
const FIVE_FOLD = /** @type {const} */ ({ method: "kfold", k: K });
const ALL = Infinity;

const deal = step({
  title: "Deal the cars into piles",
  defines: ["fold"],
  start: { dealt: 0 },
  acts: [{ label: "Shuffle and deal", frames: ({ size }) => through("dealt", [...range(1, size), ALL]), pace: 130 }],
  async show({ state: { dealt }, points, settings, lab }) {
    const [turns, deck] = await Promise.all([
      takeTurns(lab, points, FIVE_FOLD, settings.seed),
      shuffled(lab, points.size, settings.seed),
    ]);
    // A fold lists its rows in order, and dealing them so would sweep the plot from left to right.
    const folds = turns.folds.map((fold) => deck.filter((row) => fold.includes(row)));
    const order = points.rows.map((i) => folds[i % K][Math.floor(i / K)]);
    return {
      words: [
        `We want a line that predicts a car's fuel use, and an honest score for it. We have only ${points.size} cars. Every car that we hide for scoring is one less to fit on.\nThere is a way to use each car for both. It starts like a card game.`,
        `The ${points.size} cars now lie in ${K} piles, dealt at random and as evenly as they go. Each pile is called a fold, and every car is in exactly one.\nNext, each fold will take a turn at being hidden.`,
      ],
      spoken: `A scatter plot of ${points.size} cars, beside ${K} piles. ${Math.min(dealt, points.size)} have been dealt.`,
      scene(stage) {
        const { scatter, side } = scatterAndSide(stage, points);
        const piles = inset(side, side.isNarrow ? { top: 0.5, bottom: 1 } : { top: 8, bottom: 14 });
        const board = trays(piles, folds, { names: folds.map((_, j) => String(j + 1)), largest: 0.75 });
        const look = (/** @type {number} */ row) =>
          order.indexOf(row) < dealt ? { away: board.seats[row], radius: board.radius } : {};
        const ties =
          points.selected !== undefined &&
          dealt === ALL &&
          line(
            "tie",
            [scatter.at(points.xs[points.selected], points.ys[points.selected]), board.seats[points.selected]],
            { tone: "muted", style: "dash" },
          );
        return [scatter.axes, board.marks, ties, points.dots(scatter, look)];
      },
    };
  },
});

const [PARTED, FITTED, RETURNED, MEASURED, SCORED] = range(1, 5);

const firstTurn = step({
  title: "Hide one fold",
  start: { phase: 0 },
  acts: [
    { label: "Hide fold 1, fit the rest", frames: through("phase", [PARTED, FITTED]) },
    { label: "Score the hidden cars", frames: through("phase", [RETURNED, MEASURED, SCORED]) },
  ],
  async show({ state: { phase }, points, settings, lab }) {
    const { folds, fits, scores } = await takeTurns(lab, points, FIVE_FOLD, settings.seed);
    const [hidden] = folds;
    const [fit] = fits;
    const missOf = (/** @type {number} */ row) => fixed(Math.abs(points.ys[row] - fit.fitted[row]));
    return {
      words: [
        `A line tends to look too good on the cars that it was fitted to. So fold 1 stays behind, hidden, and only the other ${K - 1} folds go back to the plot.`,
        `This line was fitted to the ${points.size - hidden.length} training cars. It knows nothing of the ${hidden.length} hidden cars, so they can give it a fair score.`,
        `Each stalk is a miss on a hidden car. Square the misses and take their mean: fold 1 scores ${scores[0]}. Lower is better.\nDrag a hidden car. The score changes, but the line stays put.`,
      ],
      formula: phase >= SCORED && [
        [
          fraction(sum(hidden.map((row) => symbol(`${missOf(row)}²`, `miss-${row}`, "validation"))), [
            String(hidden.length),
          ]),
          "≈",
          symbol(scores[0], "score-0", "validation"),
        ],
      ],
      spoken:
        phase >= SCORED
          ? `The line misses the hidden cars by ${hidden.map(missOf).join(", ")}.`
          : `Fold 1 holds ${hidden.length} cars.`,
      scene(stage) {
        const { scatter, side, key } = scatterAndSide(stage, points);
        const [turns, current] = phase >= PARTED ? [1, 0] : [0, undefined];
        const board = foldBoard(side, { folds, turns, current, scores: phase >= SCORED ? [scores[0]] : [] });
        const look = (/** @type {number} */ row) => {
          const [role, returnsAt] = hidden.includes(row) ? [HIDDEN, RETURNED] : [TRAINING, PARTED];
          return {
            ...(phase >= PARTED && role),
            ...(phase < returnsAt && { away: board.seats[row], radius: board.radius }),
          };
        };
        return [
          [scatter.axes, board.marks, board.copies, points.dots(scatter, look)],
          phase >= PARTED && key,
          phase >= FITTED && fitted("fit", scatter, fit),
          phase >= MEASURED && misses(scatter, points, fit, hidden),
          phase >= SCORED && intoScore(scatter, points, hidden, board.scoreSpot(0)),
        ];
      },
    };
  },
});

/** @type {(turns: Awaited<ReturnType<typeof takeTurns>>, cars: number) => import("../../walk/formula.js").Formula} */
function meanFormula({ scores, folds, error }, cars) {
  const isEven = cars % folds.length === 0;
  const terms = scores.map((score, j) =>
    symbol(isEven ? score : `${folds[j].length}×${score}`, `score-${j}`, "validation"),
  );
  const mean = fraction(sum(terms, isEven ? 5 : 4), [String(isEven ? folds.length : cars)]);
  return [[mean, "≈", symbol(fixed(error, 1), "total", "validation")]];
}

const allTurns = step({
  title: "Every fold takes a turn",
  defines: ["k-fold"],
  start: { taken: 1, current: 0 },
  acts: [
    { label: "Hide fold 2 instead", frames: [{ taken: 2, current: 1 }] },
    { label: "Take the other turns", frames: range(3, K).map((taken) => ({ taken, current: taken - 1 })), pace: 1200 },
  ],
  async show({ state: { taken, current }, points, settings, lab, set }) {
    const turns = await takeTurns(lab, points, FIVE_FOLD, settings.seed);
    const { scores, folds } = turns;
    return {
      words: [
        `Fold 1's score rests on just ${folds[0].length} cars, so luck has a large say in it. Nothing stops us from putting them back, and hiding another fold.`,
        `With fold 2 hidden, we fit a fresh line, and it scores ${scores[1]}, where fold 1 gave ${scores[0]}. Each turn's score goes into a running mean.`,
        `Every car has now been hidden once, and used for training ${K - 1} times. The mean over all the turns, ${fixed(turns.error, 1)}, is the ${K}-fold estimate of how well a line predicts.${points.size % K ? " Larger folds count more." : ""}\nPoint at a turn to bring it back.`,
      ],
      formula: taken === K && meanFormula(turns, points.size),
      spoken: `The turns so far score ${scores.slice(0, taken).join(", ")}. The plot shows turn ${current + 1}.`,
      scene: turnsScene(points, turns, { done: taken, current, pick: (current) => set({ current }) }),
    };
  },
});

const sideBySide = step({
  title: "Five turns, five lines",
  start: { isSpread: false },
  acts: [{ label: "Lay them side by side", frames: [{ isSpread: true }] }],
  async show({ state: { isSpread }, points, settings, lab }) {
    const { fits, scores, error } = await takeTurns(lab, points, FIVE_FOLD, settings.seed);
    return {
      words: [
        `We scored ${K} lines, each with a different fold left out. So the result describes the recipe, “fit a line to cars like these”. The line that we finally use is fitted to all ${points.size} cars.`,
        `Each car is hidden in exactly one picture, and is a training car in the other ${K - 1}.\nDrag a hidden car. It can pull ${K - 1} of the lines, but never the line that scores it.`,
      ],
      spoken: `${K} lines, one for each turn, which score ${scores.join(", ")}.`,
      scene(stage) {
        if (!isSpread) {
          const scatter = plot("data", stage, points.axes);
          return [
            scatter.axes,
            points.dots(scatter),
            fits.map((fit, j) => fitted(`fit ${j}`, scatter, fit, { style: "" })),
          ];
        }
        const boxes = cells(
          inset(stage, { top: 0.3, bottom: 0.3 }),
          stage.isNarrow ? 2 : 3,
          stage.isNarrow ? 3 : 2,
          stage.isNarrow ? 0.3 : 1,
        );
        const radius = 0.32 * stage.em;
        const pictures = fits.map((fit, j) => {
          const own = panel(`turn ${j}`, boxes[j], points.axes, `turn ${j + 1}`);
          const dots = points.rows.map((row) => {
            const at = own.at(points.xs[row], points.ys[row]);
            return fit.hidden.includes(row)
              ? dot(points.key(row), at, 1.15 * radius, { ...HIDDEN, front: true, grip: points.grip(own, row) })
              : dot(`${points.key(row)} in ${j}`, at, radius, { ...TRAINING, style: "soft", delay: 300 });
          });
          const score = label(`score ${j}`, [own.right, own.top - 0.75 * own.em], scores[j], {
            tone: "validation",
            style: "end strong",
          });
          return [
            own.axes,
            dots,
            score,
            fitted(`fit ${j}`, own, fit, { style: "" }),
            misses(own, points, fit, fit.hidden, { delay: 550, from: undefined }),
          ];
        });
        const last = panel("all turns", boxes[K], points.axes, "all five");
        return [
          [
            pictures,
            last.axes,
            fits.map((fit, j) => fitted(`fit ${j} again`, last, fit, { style: "thin", delay: 400 })),
          ],
          label(
            "total",
            [last.right, last.top - 0.75 * last.em],
            `${points.size % K ? "per car" : "mean"} ${fixed(error, 1)}`,
            {
              tone: "validation",
              style: "end strong",
            },
          ),
        ];
      },
    };
  },
});

const FOLD_COUNTS = [2, 3, 4, 5, 7, 10, ALL];

const chooseK = step({
  title: "How many folds?",
  start: { k: K },
  sliders: { k: stepSlider(FOLD_COUNTS, "Folds, k", (k) => (k === ALL ? "n, every car" : String(k))) },
  acts: [{ label: "Slide k from 2 to the end", frames: through("k", FOLD_COUNTS), pace: 900 }],
  async show({ state, points, settings, lab }) {
    const k = Math.min(state.k, points.size);
    const turns = await takeTurns(lab, points, { method: "kfold", k }, settings.seed);
    const sizes = [...new Set(turns.folds.map(({ length }) => points.size - length))].join(" or ");
    const isEven = points.size % k === 0;
    const verdict = !isEven
      ? "Larger folds count more in it. The usual k is 5 or 10."
      : k === points.size
        ? "With one car in each fold, this is leave-one-out. No shuffle can change it."
        : "Few folds starve each line, and many cost many fits. The usual balance is 5 or 10.";
    return {
      words: `The number of folds is called k. With k = ${k} we fit ${k} lines, each on ${sizes} of the ${points.size} cars, and the estimate is ${fixed(turns.error, 1)}. ${verdict}\nSlide k, and watch the lines.`,
      formula: !isEven && meanFormula(turns, points.size),
      spoken: `${k} lines, and a diagram of ${k} turns in which the hidden block steps down the diagonal.`,
      scene: turnsScene(points, turns, { done: k }),
    };
  },
});

export default walkInto(
  { ...explore, code },
  {
    points: TWENTY_CARS,
    steps: [deal, firstTurn, allTurns, sideBySide, chooseK, allCars],
  },
);
