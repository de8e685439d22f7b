import { counted, fixed, percent, range } from "../../text/format.js";
import { beside } from "../../stage/boxes.js";
import { dot, label, line } from "../../stage/marks.js";
import { plot } from "../../stage/plot.js";
import { fraction, sum, symbol } from "../../walk/formula.js";
import { CLASS_LOOKS } from "../../walk/points.js";
import { step, stepSlider } from "../../walk/step.js";
import { fitsOf, validate } from "../ask.js";
import { walkInto } from "../lesson.js";
import { foldBoard } from "../scenes/fold-board.js";
import { FINE, boundary, classDots, classKey, classPlot, mistakesOf, regions, ringed, sides } from "../scenes/plane.js";
import { headline, wholePercent } from "../scenes/trend.js";
import { FRUIT, classedRows, someFruit } from "../tables.js";
import code from "./code.js";
import explore from "./explore.js";
import { BAYES_LOOK, bayesOf, howCurved } from "./how-curved.js";
import { ROWS, scorer } from "./scores.js";

/** @import { Model } from "../../../pkg/engine.js" */

/** @type {Model} A slight penalty gives the fit an end, even where a line parts the classes perfectly. */
const LOGISTIC = { type: "logistic", lambda: 0.01 };
const K = 4;
const GRID = { points: 48 };
const fruit = (/** @type {number} */ count) => counted(count, "fruit", "fruit");

const twoKinds = step({
  title: "Apple, or pear?",
  defines: ["feature"],
  start: { isSorted: false },
  acts: [{ label: "Show which is which", frames: [{ isSorted: true }] }],
  async show({ state: { isSorted }, points }) {
    const pears = points.classes.filter((which) => which === 1).length;
    return {
      words: [
        `A packing machine must tell apples from pears. For each of these ${fruit(points.size)} it knows two things, size and firmness. What we predict from are called features.`,
        `This time we predict a class, not a number. There are ${counted(points.size - pears, "apple")} and ${counted(pears, "pear")}.\nPaint your own: choose a kind under the picture, and tap to add it. The next steps use your fruit.`,
      ],
      spoken: `${fruit(points.size)} in a plane of size and firmness.`,
      scene(stage) {
        const scatter = classPlot(stage, points);
        return [
          scatter.axes,
          points.dots(scatter, (row) => (isSorted ? {} : { tone: "muted", shape: "circle", delay: 20 * row })),
        ];
      },
    };
  },
});

const drawABoundary = step({
  title: "Draw a boundary",
  defines: ["boundary", "logistic regression"],
  start: { phase: 0 },
  acts: [
    { label: "Fit a boundary", frames: [{ phase: 1 }] },
    { label: "Ring its mistakes", frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, points, lab }) {
    const [fit] = await fitsOf(lab, points, [LOGISTIC], GRID);
    const wrong = mistakesOf(fit, points.rows);
    return {
      words: [
        "A model for classes divides the plane: apple on one side, pear on the other. The dividing line is its boundary.",
        "This boundary comes from logistic regression, the straight line's cousin for classes. Any new fruit is named by the side that it falls on.",
        `An answer is simply right or wrong, so there is nothing to square. We count: ${wrong.length} of ${points.size} wrong is a training error of ${wholePercent(fit.trainError)}.\nDrag a fruit deep into the wrong side.`,
      ],
      formula: phase > 1 && [
        [
          fraction([symbol(counted(wrong.length, "mistake"), "mistakes")], [fruit(points.size)]),
          "≈",
          wholePercent(fit.trainError),
        ],
      ],
      spoken:
        phase > 0
          ? `A straight boundary, with ${fruit(wrong.length)} on the wrong side.`
          : "Apples and pears, with no boundary yet.",
      scene(stage) {
        const scatter = classPlot(stage, points);
        return [
          scatter.axes,
          points.dots(scatter),
          phase > 0 && regions("fit", scatter, fit),
          phase > 1 && ringed(scatter, points, wrong),
        ];
      },
    };
  },
});

const countInFolds = step({
  title: "Folds count mistakes",
  start: { taken: 0, current: 0 },
  acts: [
    { label: "Hide fold 1", frames: [{ taken: 1 }] },
    { label: "Take the other turns", frames: range(2, K).map((taken) => ({ taken, current: taken - 1 })), pace: 1300 },
  ],
  async show({ state: { taken, current }, points, settings: { seed }, lab, set }) {
    const scheme = /** @type {const} */ ({ method: "kfold", k: K });
    const [fits, { error, runningErrors }] = await Promise.all([
      Promise.all(
        range(0, K - 1).map(
          async (split) =>
            (
              await fitsOf(lab, points, [LOGISTIC], {
                scheme,
                seed,
                split,
                points: split === current ? GRID.points : 2,
              })
            )[0],
        ),
      ),
      validate(lab, points, scheme, seed, LOGISTIC),
    ]);
    const folds = fits.map(({ hidden }) => hidden);
    const wrong = fits.map((fit) => mistakesOf(fit, fit.hidden));
    return {
      words: [
        `That was a training error, and we know not to trust those. Cross-validation works for classes just as it does for numbers. Here are ${K} folds.`,
        `This boundary was fitted without the ${folds[0].length} hidden fruit, which are drawn bold. It gets ${wrong[0].length} of them wrong.`,
        `Every fruit has now been judged by a boundary that never saw it. That makes ${counted(wrong.flat().length, "mistake")} in all, so the cross-validation error is ${wholePercent(error)}.\nPoint at a turn to bring it back.`,
      ],
      formula: taken === K && [
        [
          fraction(sum(wrong.map(({ length }, turn) => symbol(String(length), `score-${turn}`, "validation"))), [
            String(points.size),
          ]),
          "≈",
          symbol(wholePercent(error), "total", "validation"),
        ],
      ],
      spoken: `The mistakes in each turn so far: ${
        wrong
          .slice(0, taken)
          .map(({ length }) => length)
          .join(", ") || "none"
      }.`,
      scene(stage) {
        const [main, side] = beside(stage, [1.3, 1], [1.2, 1]);
        const scatter = classPlot(main, points);
        const board = foldBoard(side, {
          folds,
          turns: taken,
          scores: wrong.slice(0, taken).map(({ length }, turn) => `${length} of ${folds[turn].length}`),
          current: taken > 0 ? current : undefined,
          total:
            taken > 0
              ? { name: taken < K ? "so far" : "cross-validation error", value: wholePercent(runningErrors[taken - 1]) }
              : undefined,
          pick: (current) => set({ current }),
          look: (row) => CLASS_LOOKS[points.classes[row]],
          words: { score: "wrong" },
        });
        const look = (/** @type {number} */ row) =>
          taken === 0
            ? {}
            : folds[current].includes(row)
              ? { radius: 0.58 * stage.em }
              : { radius: 0.3 * stage.em, style: "soft" };
        return [
          scatter.axes,
          board.marks,
          board.copies,
          points.dots(scatter, look),
          taken > 0 && [
            regions("fit", scatter, fits[current]),
            ringed(scatter, points, wrong[current], { tone: "validation" }),
          ],
        ];
      },
    };
  },
});

const NEIGHBOURS = [1, 3, 5, 9, 15];

const askTheNeighbours = step({
  title: "Ask the neighbours",
  defines: ["nearest neighbours"],
  start: { k: 3, spot: [0.2, 0.4] },
  sliders: { k: stepSlider(NEIGHBOURS, "Neighbours, k") },
  acts: [{ label: "Ask at every spot", frames: [] }],
  async show({ state: { k, spot }, done, points, lab, set }) {
    const models = [/** @type {const} */ ({ type: "knn", k, scale: "none" })];
    const atSpot = {
      ...points,
      axes: { x: { label: "", domain: [spot[0], spot[0]] }, y: { label: "", domain: [spot[1], spot[1]] } },
    };
    const [[fit], [vote]] = await Promise.all([
      fitsOf(lab, points, models, { points: done > 0 ? FINE : 2 }),
      fitsOf(lab, atSpot, models, { points: 2 }),
    ]);
    const away = (/** @type {number} */ row) => Math.hypot(points.xs[row] - spot[0], points.ys[row] - spot[1]);
    const nearest = points.rows.toSorted((a, b) => away(a) - away(b)).slice(0, k);
    const [answer] = vote.grid;
    const verdict = `${k === 1 ? "Its nearest fruit says" : `Of its ${k} nearest, ${Math.round(k * vote.probabilities[answer])} say`} ${FRUIT.classes[answer]}.`;
    return {
      words: [
        `Here is a model with no formula: nearest neighbours. To name a new fruit, find the k most like it, and let them vote. ${verdict}\nDrag the new fruit about.`,
        `Asking at every spot traces a boundary. With k = ${k}, the training error is ${wholePercent(fit.trainError)}. Here a smaller k means more flexibility: at k = 1, each training fruit is its own nearest neighbour.\nSlide k.`,
      ],
      spoken: `A new fruit, joined to its ${k} nearest. ${verdict}`,
      scene(stage) {
        const scatter = classPlot(stage, points);
        const at = scatter.at(spot[0], spot[1]);
        const grip = {
          group: "new fruit",
          name: `The new fruit, at ${spot.map((value) => fixed(value, 1)).join(", ")}`,
          move: (/** @type {number[]} */ to) => set({ spot: scatter.valuesAt(to) }),
        };
        return [
          [scatter.axes, points.dots(scatter), done > 0 && regions("fit", scatter, fit)],
          nearest.map((row) =>
            line(`${points.key(row)} vote`, [at, scatter.at(points.xs[row], points.ys[row])], {
              tone: CLASS_LOOKS[points.classes[row]].tone,
              from: at,
            }),
          ),
          dot("new fruit", at, 0.85 * stage.em, { tone: "truth", style: "edged", front: true, grip }),
          label("new fruit", at, "?", { style: "middle reversed" }),
        ];
      },
    };
  },
});

const theBest = step({
  title: "The best possible",
  defines: ["Bayes"],
  ownData: true,
  start: { isShown: false },
  acts: [{ label: "Show it", options: ["Yes", "No"], frames: [{ isShown: true }] }],
  async show({ state: { isShown }, settings: { seed }, lab }) {
    const [rows, bayes, { bayes: floor }] = await Promise.all([
      classedRows(lab, { population: FRUIT.population, n: ROWS, seed }),
      bayesOf(lab),
      scorer(lab, seed).now({ type: "logistic", degree: 1 }),
    ]);
    return {
      words: [
        `Here are ${ROWS} fruit. We made this orchard up, so at every spot we know which kind is likelier. That gives the best boundary there can be.\nGuess: will it be right about every fruit?`,
        `This is the Bayes boundary. Even it is wrong ${percent(floor)} of the time, because some apples grow on the pears' side, and some pears on the apples'. No model's true error can be lower. It plays the part of the noise.`,
      ],
      rightOption: 1,
      spoken: `${ROWS} apples and pears that overlap${isShown ? ", with a curved boundary between them" : ""}.`,
      scene(stage) {
        const scatter = plot("data", stage, FRUIT);
        return [
          [scatter.axes, classKey(stage, FRUIT.classes), classDots("fruit", scatter, rows, 0.3)],
          isShown && [
            sides("bayes", scatter, bayes.axes, bayes.grid),
            boundary("bayes", scatter, bayes.axes, bayes.grid, BAYES_LOOK),
            headline(scatter, "Bayes error", percent(floor)),
          ],
        ];
      },
    };
  },
});

export default walkInto(
  { ...explore, code },
  {
    points: someFruit({ n: 24, seed: 1 }, 48),
    steps: [twoKinds, drawABoundary, countInFolds, askTheNeighbours, theBest, howCurved],
  },
);
