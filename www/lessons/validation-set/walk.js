import { fromColumns } from "../../engine/sources.js";
import { fixed, range } from "../../text/format.js";
import { inset, pack, rows } from "../../stage/boxes.js";
import { NO_GUESS, guessMarker, youGuessed } from "../../stage/guess.js";
import { heap } from "../../stage/heap.js";
import { lanes, legend, pinned, plot, rule } from "../../stage/plot.js";
import { fraction, sum, symbol } from "../../walk/formula.js";
import { step, stepSlider, through } from "../../walk/step.js";
import { MEAN, lineOf, linesOf, shuffled, summaryOf, validate, withOthers } from "../ask.js";
import { walkInto } from "../lesson.js";
import { HIDDEN, ROLE_KEY, TRAINING, fitted, misses } from "../scenes/fits.js";
import { trays } from "../scenes/fold-board.js";
import { oneByOne, recall } from "../scenes/piles.js";
import { headline, trend, wholePercent } from "../scenes/trend.js";
import { intoScore, scatterAndSide } from "../scenes/turns.js";
import { TWENTY_CARS, otherCars } from "../tables.js";
import code from "./code.js";
import explore from "./explore.js";
import { tenSplits } from "./ten-splits.js";

/** @import { Box } from "../../stage/boxes.js" */
/** @import { PointSet } from "../../walk/points.js" */

const HALVES = /** @type {const} */ ({ method: "monteCarlo", test: 0.5, repeats: 10 });
const SCORES = { label: "score on the hidden cars", domain: [0, 60] };
const score = (/** @type {number | null} */ error) => fixed(error, 1);

/** @type {(points: PointSet, hidden: number[]) => number[]} */
const trainingOf = (points, hidden) => points.rows.filter((row) => !hidden.includes(row));

/** @type {(side: Box, points: PointSet, hidden: number[]) => ReturnType<typeof trays>} */
const twoPiles = (side, points, hidden) =>
  trays(
    inset(side, side.isNarrow ? { top: 0.3, bottom: 3.3 } : { top: 5, bottom: 12 }),
    [trainingOf(points, hidden), hidden],
    {
      names: ["training", "validation"],
      tones: ["train", "validation"],
      largest: 0.7,
    },
  );

const part = step({
  title: "Hide some cars",
  defines: ["split", "validation set"],
  start: { phase: 0 },
  acts: [
    { label: "Shuffle", frames: [{ phase: 1 }] },
    { label: "Part them in two", frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, points, settings: { seed }, lab }) {
    const [{ hidden }, order] = await Promise.all([
      lineOf(lab, points, { scheme: HALVES, seed }),
      shuffled(lab, points.size, seed),
    ]);
    const deck = [false, true].flatMap((isHidden) => order.filter((row) => hidden.includes(row) === isHidden));
    return {
      words: [
        `To score a model honestly, we need cars that it has not seen. But no new cars are coming: these ${points.size} are all we have. So we will hide some of our own.`,
        "First we shuffle, so that chance decides which cars are hidden, and not their order in the table.",
        `This is a split. The model may learn from the ${points.size - hidden.length} training cars. The other ${hidden.length}, the validation set, stay hidden until it is time to score it.`,
      ],
      spoken: [
        "A scatter plot of the cars.",
        "The cars, shuffled into one deck.",
        "The cars in two piles, training and validation.",
      ][phase],
      scene(stage) {
        const { scatter, side } = scatterAndSide(stage, points);
        const piles = twoPiles(side, points, hidden);
        const stack = pack({ ...piles.boxes[0], right: piles.boxes[1].right }, points.size, 0.7);
        const look = (/** @type {number} */ row) =>
          [
            {},
            { away: stack.places[deck.indexOf(row)], radius: stack.radius, delay: 20 * deck.indexOf(row) },
            { away: piles.seats[row], radius: piles.radius, ...(hidden.includes(row) ? HIDDEN : TRAINING) },
          ][phase];
        return [scatter.axes, phase !== 1 && piles.marks, points.dots(scatter, look)];
      },
    };
  },
});

const [BACK, FITTED, RETURNED, MEASURED, SCORED] = range(1, 5);

const fitAndScore = step({
  title: "Fit on one, score the other",
  defines: ["hold-out"],
  start: { phase: 0 },
  acts: [
    { label: "Fit the training cars", frames: through("phase", [BACK, FITTED]) },
    { label: "Score the hidden cars", frames: through("phase", [RETURNED, MEASURED, SCORED]) },
  ],
  async show({ state: { phase }, points, settings: { seed }, lab }) {
    const fit = await lineOf(lab, points, { scheme: HALVES, seed });
    const { hidden, trainError, testError } = fit;
    const missOf = (/** @type {number} */ row) =>
      symbol(`${score(Math.abs(points.ys[row] - fit.fitted[row]))}²`, `miss-${row}`, "validation");
    return {
      words: [
        "Only the training cars go back to the plot. The line will be fitted as if the others did not exist.",
        `The line's training error is ${score(trainError)}. We know better than to trust that. To the line, the hidden cars are as good as new ones.`,
        `On the hidden cars its error is ${score(testError)}. We will call that its score. Scoring on one split is called a hold-out.\nDrag a hidden car, then a training car. Which one moves the line?`,
      ],
      formula: phase >= SCORED && [
        [
          fraction(sum(hidden.map(missOf), 4), [String(hidden.length)]),
          "≈",
          symbol(score(testError), "total", "validation"),
        ],
      ],
      spoken:
        phase >= SCORED
          ? "The line, with a stalk to each hidden car."
          : "The training and validation piles, beside the plot.",
      scene(stage) {
        const { scatter, side, key } = scatterAndSide(stage, points);
        const piles = twoPiles(side, points, hidden);
        const corner = { ...side, top: piles.boxes[0].bottom + (side.isNarrow ? 0 : side.em) };
        const look = (/** @type {number} */ row) => {
          const [role, returnsAt] = hidden.includes(row) ? [HIDDEN, RETURNED] : [TRAINING, BACK];
          return { ...role, ...(phase < returnsAt && { away: piles.seats[row], radius: piles.radius }) };
        };
        return [
          [scatter.axes, key, piles.marks, piles.copies, points.dots(scatter, look)],
          phase >= FITTED && fitted("fit", scatter, fit),
          phase >= MEASURED && misses(scatter, points, fit, hidden),
          phase >= SCORED && [
            headline(corner, "score", score(testError), { tone: "validation" }),
            intoScore(scatter, points, hidden, [corner.right - 2 * side.em, corner.top + 2.3 * side.em]),
          ],
        ];
      },
    };
  },
});

/**
 * @param {Box} stage
 * @param {PointSet} points
 * @param {string} name
 * @returns {{ scatter: import("../../stage/plot.js").Plot, lane: import("../../stage/plot.js").Plot, top: Box }}
 */
function scatterOverScores(stage, points, name) {
  const [top, bottom] = rows(stage, [1.6, 1], 0.3);
  return {
    top,
    scatter: plot("data", top, points.axes),
    lane: lanes(bottom, SCORES, [{ key: "scores", name, tone: "validation" }])[0],
  };
}

const splitAgain = step({
  title: "Split again",
  start: { guess: NO_GUESS, count: 1, current: 0 },
  acts: [
    { label: "Shuffle and split again", frames: [{ count: 2, current: 1 }] },
    { ...oneByOne("Go on to ten splits", 3), pace: 750 },
  ],
  async show({ state: { guess, count, current }, points, settings: { seed }, lab, set }) {
    const [fit, { foldErrors }] = await Promise.all([
      lineOf(lab, points, { scheme: HALVES, seed, split: current }),
      validate(lab, points, HALVES, seed),
    ]);
    const scores = foldErrors.slice(0, count);
    const { min, max } = await summaryOf(lab, scores);
    return {
      words: [
        `Our split scored ${score(foldErrors[0])}. Suppose that the shuffle had gone another way, with the same cars and the same kind of line.\nDrag the marker to guess the new score.`,
        `${youGuessed(guess, score)}The second split scores ${score(foldErrors[1])}, where the first gave ${score(foldErrors[0])}. Nothing changed but which cars were hidden.`,
        `${count} splits of the same cars give scores from ${score(min)} to ${score(max)}. One hold-out gives you just one of them, and you cannot tell which.\nPoint at a score to bring its split back.`,
      ],
      spoken: `Split ${current + 1}, above the scores so far: ${scores.map(score).join(", ")}.`,
      scene(stage) {
        const { top, scatter, lane } = scatterOverScores(
          stage,
          points,
          `split ${current + 1}: ${score(foldErrors[current])}`,
        );
        return [
          [
            scatter.axes,
            legend("roles", top, ROLE_KEY),
            lane.axes,
            fitted("fit", scatter, fit),
            misses(scatter, points, fit, fit.hidden),
          ],
          points.dots(scatter, (row) => (fit.hidden.includes(row) ? HIDDEN : TRAINING)),
          heap("score", lane, scores, {
            ...HIDDEN,
            current,
            each: count > 2 ? recall("Split", scores, set) : undefined,
          }),
          count <= 2 &&
            guessMarker(lane, { guess, start: 48, isOpen: count === 1, write: score, set: (guess) => set({ guess }) }),
        ];
      },
    };
  },
});

const PILE_SIZES = [5, 10, 20, 50, 100, 200];
const PILES = 100;

const largerPile = step({
  title: "A larger hidden pile",
  defines: ["law of large numbers"],
  start: { size: 5 },
  sliders: { size: stepSlider(PILE_SIZES, "Hidden cars") },
  acts: [{ label: "Grow the pile", frames: through("size", PILE_SIZES.slice(1)), pace: 900 }],
  async show({ state: { size }, points, settings: { seed }, lab }) {
    const [{ hidden }, others] = await Promise.all([lineOf(lab, points, { scheme: HALVES, seed }), otherCars(lab)]);
    const training = trainingOf(points, hidden);
    const data = withOthers(points, others, training);
    const fit = await lineOf(lab, data, { scheme: data.scheme });
    const scheme = /** @type {const} */ ({ method: "monteCarlo", test: others.xs.length - size, repeats: PILES });
    const [{ terms }, { splits }] = await Promise.all([
      lab.run("replicate", fromColumns({ x: fit.losses.slice(points.size) }), { statistic: MEAN, scheme, seed }),
      lab.run("split", others.source, { scheme: { ...scheme, repeats: 1 }, seed }),
    ]);
    const scores = terms[0].replicates;
    const pile = splits[0].train.map((row) => points.size + row);
    const summary = await summaryOf(lab, scores);
    return {
      words: `Keep the first line fixed, and borrow more cars to score it. On all ${others.xs.length} others, its error is ${score(fit.testError)}. Piles of ${size} stray from that by about ${score(summary.sd)}. The larger the pile, the closer its score tends to come. This law of large numbers is why a held-out score can be trusted.`,
      spoken: `One fixed line, with ${size} hidden cars, above the scores of ${PILES} such piles.`,
      scene(stage) {
        const { top, scatter, lane } = scatterOverScores(stage, points, `${PILES} piles`);
        const borrowed = pile.map((row) =>
          pinned(
            data.key(row),
            scatter,
            scatter.at(data.xs[row], data.ys[row]),
            (size > 20 ? 0.22 : 0.38) * stage.em,
            HIDDEN,
          ),
        );
        return [
          [
            scatter.axes,
            legend("roles", top, ROLE_KEY),
            lane.axes,
            fitted("fit", scatter, fit, { front: true }),
            borrowed,
          ],
          points.dots(scatter, (row) =>
            hidden.includes(row) ? { style: "ring thin faint" } : { ...TRAINING, front: true },
          ),
          heap("pile", lane, scores, { tone: "validation" }),
          rule("truth", lane, fit.testError, `all others: ${score(fit.testError)}`, { tone: "test", style: "dash" }),
        ];
      },
    };
  },
});

const SHARES = [0.1, 0.3, 0.5, 0.7, 0.8];
const SPLITS = 100;
const LINES = 12;

const starve = step({
  title: "But the fit starves",
  start: { share: 0.1 },
  sliders: { share: stepSlider(SHARES, "Share hidden", wholePercent) },
  acts: [{ label: "Hide more and more", frames: through("share", SHARES.slice(1)), pace: 1000 }],
  async show({ state: { share }, done, points, settings: { seed }, lab }) {
    const schemeAt = (/** @type {number} */ test) =>
      /** @type {const} */ ({ method: "monteCarlo", test, repeats: SPLITS });
    const shares = SHARES.filter((other) => done > 0 || other <= share);
    const [fits, results] = await Promise.all([
      linesOf(lab, points, schemeAt(share), seed, LINES),
      Promise.all(shares.map((other) => validate(lab, points, schemeAt(other), seed))),
    ]);
    const errors = results.map(({ error }) => error);
    const left = points.size - fits[0].hidden.length;
    const now = `With ${wholePercent(share)} hidden, each line learns from ${left} cars, and the mean score of ${SPLITS} splits is ${score(errors[shares.indexOf(share)])}.`;
    return {
      words: [
        `In life there are no cars to borrow. Every hidden car is taken from the training pile. ${now} The first ${LINES} lines are drawn.`,
        `${now} So a hold-out pulls both ways. Hide few, and the score is mostly luck. Hide many, and we score a starved line, not the one we could have had.`,
      ],
      spoken: `${LINES} lines, each fitted to ${left} cars, beside the mean score for each share hidden.`,
      scene(stage) {
        const { scatter, side } = scatterAndSide(stage, points);
        const chart = plot("starving", side, {
          x: { label: "share hidden", domain: [0, 0.9], ticks: [0.1, 0.3, 0.5, 0.8], format: wholePercent },
          y: { label: `mean of ${SPLITS} scores`, domain: [0, 100] },
        });
        return [
          [
            scatter.axes,
            points.dots(scatter),
            fits.map((fit, i) => fitted(`fit ${i}`, scatter, fit, { style: "thin soft" })),
          ],
          [chart.axes, trend("mean score", chart, shares, errors, { ...HIDDEN, current: shares.indexOf(share) })],
        ];
      },
    };
  },
});

export default walkInto(
  { ...explore, code },
  {
    points: TWENTY_CARS,
    steps: [part, fitAndScore, splitAgain, largerPile, starve, tenSplits],
  },
);
