/** From a line drawn by hand to a curve through every car. */
import { fixed, range } from "../../text/format.js";
import { beside, rows } from "../../stage/boxes.js";
import { NO_GUESS, guessMarker, youGuessed } from "../../stage/guess.js";
import { box, dot } from "../../stage/marks.js";
import { lanes, legend, pinned, plot, rule } from "../../stage/plot.js";
import { fraction, sum, symbol } from "../../walk/formula.js";
import { step, stepSlider, through } from "../../walk/step.js";
import { fitsOf, lineOf, oneSplit, withOthers } from "../ask.js";
import { HIDDEN, TRAINING, fitted, misses } from "../scenes/fits.js";
import { headline, lowest, trend } from "../scenes/trend.js";
import { otherCars } from "../tables.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { Marks } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */
/** @import { PointSet } from "../../walk/points.js" */

/** Where along x the line's two handles are. */
const HANDLES = [46, 234];
const FLAT = [25, 20];

/**
 * The engine fits it to the handles, and scores it on the cars.
 * @type {(lab: Session, points: PointSet, ends: number[]) => ReturnType<typeof lineOf>}
 */
function handLine(lab, points, ends) {
  const data = withOthers(points, { xs: HANDLES, ys: ends });
  return lineOf(lab, data, { scheme: oneSplit(data.added, points.rows) });
}

/** @type {(plot: Plot, ends: number[], set: (changes: { ends: number[] }) => void) => Marks} */
const handles = (plot, ends, set) =>
  ends.map((y, i) =>
    dot(`handle ${i}`, plot.at(HANDLES[i], y), 0.75 * plot.em, {
      tone: "guess",
      style: "edged",
      front: true,
      grip: {
        group: "line",
        name: `The line's ${i ? "right" : "left"} end, at ${fixed(y, 1)}`,
        move: (to) => set({ ends: ends.with(i, plot.valuesAt(to)[1]) }),
      },
    }),
  );

export const drawALine = step({
  title: "Draw a line",
  defines: ["row", "model", "residual"],
  start: { ends: FLAT, isMeasured: false },
  acts: [{ label: "Show its misses", frames: [{ isMeasured: true }] }],
  async show({ state: { ends, isMeasured }, points, lab, set }) {
    const fit = await handLine(lab, points, ends);
    return {
      words: [
        `How far will a car go on a gallon of fuel? Each dot is a real car: one row of a table. To predict from horsepower we need a rule, or model. A straight line is one.\nDrag the line's two ends to follow the cars.`,
        "Each stalk runs from a car to the line's prediction for it. That miss is called a residual. A good line keeps the stalks short.\nDrag the ends again, and shorten them.",
      ],
      spoken: `A scatter plot of ${points.size} cars, and a line from ${fixed(ends[0], 1)} to ${fixed(ends[1], 1)} miles per gallon.`,
      scene(stage) {
        const scatter = plot("data", stage, points.axes);
        return [
          [
            scatter.axes,
            points.dots(scatter),
            fitted("line", scatter, fit, { tone: "guess" }),
            handles(scatter, ends, set),
          ],
          isMeasured && misses(scatter, points, fit, points.rows, { tone: "muted" }),
        ];
      },
    };
  },
});

export const scoreIt = step({
  title: "Give it a score",
  defines: ["error", "fit"],
  start: { ends: FLAT, isSquared: false, isBest: false },
  keeps: ["ends"],
  acts: [
    { label: "Square the misses", frames: [{ isSquared: true }] },
    { label: "Find the best line", frames: [{ isBest: true }] },
  ],
  async show({ state: { ends, isSquared, isBest }, points, lab, set }) {
    const [own, best] = await Promise.all([handLine(lab, points, ends), lineOf(lab, points)]);
    const [fit, error] = isBest ? [best, best.trainError] : [own, own.testError];
    const missOf = (/** @type {number} */ row) =>
      symbol(`${fixed(Math.abs(points.ys[row] - fit.fitted[row]), 1)}²`, `miss-${row}`);
    return {
      words: [
        "To compare lines we need one number for all the misses. Misses above and below must not cancel, and a large miss should count for more. Squaring does both.",
        `The mean of the squares is the line's error, now ${fixed(own.testError, 1)}. Lower is better.\nDrag the ends. How low can you get it?`,
        `Your line's error was ${fixed(own.testError, 1)}. No straight line can get below ${fixed(best.trainError, 1)}. Finding the version of a model with the least error is called fitting it.\nDrag a car, and the fit follows.`,
      ],
      formula: isSquared && [
        [fraction(sum(points.rows.map(missOf), 4), [String(points.size)]), "≈", symbol(fixed(error, 1), "total")],
      ],
      spoken: isSquared
        ? `Each miss is the side of a square. Their mean is ${fixed(error, 1)}.`
        : "The line, with a stalk to each car.",
      scene(stage) {
        const scatter = plot("data", stage, points.axes);
        const tone = isBest ? "train" : "guess";
        const square = (/** @type {number} */ row) => {
          const from = scatter.at(points.xs[row], points.ys[row]);
          const [top, bottom] = [
            from[1],
            Math.min(scatter.bottom, Math.max(scatter.top, scatter.y(fit.fitted[row]))),
          ].sort((a, b) => a - b);
          const left = from[0] + bottom - top > stage.right ? from[0] - (bottom - top) : from[0];
          return box(
            `${points.key(row)} square`,
            { left, top, right: left + bottom - top, bottom },
            { tone, style: "faint", from, parts: `miss-${row}` },
          );
        };
        return [
          [scatter.axes, points.dots(scatter), misses(scatter, points, fit, points.rows, { tone: "muted" })],
          fitted("line", scatter, fit, { tone }),
          isBest ? fitted("own line", scatter, own, { tone: "guess", style: "dash" }) : handles(scatter, ends, set),
          isSquared && [points.rows.map(square), headline(stage, "error", fixed(error, 1), { tone })],
        ];
      },
    };
  },
});

/** A spline's penalties, from a straight line to a curve through every point. Unlike df, they ignore the rows to be predicted. */
const PENALTIES = [1e13, 2e5, 2e4, 2500, 400, 60, 10, 1.5, 0];
const LEVELS = range(1, PENALTIES.length);
const FLEXIBILITY = stepSlider(LEVELS, "Flexibility");
const TRUE_ERROR = /** @type {const} */ ({ ...HIDDEN, tone: "test" });
const NEW_KEY = [
  { text: "training", ...TRAINING },
  { text: "new", ...HIDDEN },
];

/**
 * @param {Session} lab
 * @param {import("../ask.js").Data & { scheme?: import("../../../pkg/engine.js").Scheme }} data
 * @param {number[]} lambda
 * @returns {ReturnType<typeof fitsOf>}
 */
const splines = (lab, data, lambda) =>
  fitsOf(lab, data, [{ type: "spline", lambda }], { points: 201, scheme: data.scheme });

export const bendIt = step({
  title: "Let it bend",
  defines: ["flexibility", "training error"],
  start: { level: 1 },
  sliders: { level: FLEXIBILITY },
  acts: [{ label: "Bend it all the way", frames: through("level", LEVELS.slice(1)), pace: 600 }],
  async show({ state: { level }, points, lab }) {
    const [fit] = await splines(lab, points, [PENALTIES[level - 1]]);
    const error = fixed(fit.trainError, 1);
    const isPerfect = Number(fit.trainError) < 1e-6;
    const atTheEnd = isPerfect
      ? "It passes through every car. Is this a perfect model?"
      : "Only cars that share a horsepower keep it from 0.";
    return {
      words: `A curve with more flexibility can follow the cars more closely. They are its training cars, and its error on them, the training error, is now ${error}. ${level === LEVELS.length ? atTheEnd : "\nSlide the flexibility up. Can you reach 0?"}`,
      spoken: `A curve of flexibility ${level} among the cars, with a training error of ${error}.`,
      scene(stage) {
        const scatter = plot("data", stage, points.axes);
        return [
          [scatter.axes, points.dots(scatter, () => TRAINING), fitted("curve", scatter, fit)],
          [
            misses(scatter, points, fit, points.rows, { tone: "train" }),
            headline(stage, "training error", error, { tone: "train" }),
          ],
        ];
      },
    };
  },
});

export const newCars = step({
  title: "New cars arrive",
  defines: ["overfitting"],
  start: { guess: NO_GUESS, phase: 0 },
  acts: [{ label: "Bring in new cars", frames: through("phase", [1, 2]), pace: 900 }],
  async show({ state: { guess, phase }, points, settings: { seed }, lab, set }) {
    const others = await otherCars(lab);
    const [{ test }] = (
      await lab.run("split", others.source, { scheme: { method: "holdout", test: 40, strata: "y" }, seed })
    ).splits;
    const data = withOthers(points, { xs: test.map((row) => others.xs[row]), ys: test.map((row) => others.ys[row]) });
    const [gentle, wiggly] = await splines(lab, data, [PENALTIES[2], 0]);
    const write = (/** @type {number | null} */ error) => fixed(error, 1);
    const verdict =
      Number(wiggly.testError) > Number(gentle.testError)
        ? `The gentle, dashed curve does better, with ${write(gentle.testError)}. Ours learnt accidents of its training cars: that is overfitting.`
        : `The gentle, dashed curve scores ${write(gentle.testError)} on these. Still, a training error proves nothing: a curve can learn accidents, which is overfitting.`;
    return {
      words: [
        `Our most flexible curve has a training error of ${write(wiggly.trainError)}. But we want to predict cars that it has never seen.\nDrag the marker to guess its error on ${test.length} new cars.`,
        `${youGuessed(guess, write)}On the new cars, our curve's error goes from ${write(wiggly.trainError)} to ${write(wiggly.testError)}. ${verdict}`,
      ],
      spoken:
        phase > 0
          ? `The curve, with a stalk to each of ${test.length} new cars.`
          : "The curve, above a number line of errors.",
      scene(stage) {
        const [top, bottom] = rows(stage, [2.1, 1]);
        const scatter = plot("data", top, points.axes);
        const [lane] = lanes(bottom, { label: "error", domain: [0, 100] }, [{ key: "errors" }]);
        const arrival = (/** @type {number} */ row, /** @type {number} */ i) =>
          pinned(data.key(row), scatter, scatter.at(data.xs[row], data.ys[row]), 0.42 * stage.em, {
            ...HIDDEN,
            from: [scatter.x(data.xs[row]), stage.top],
            delay: 25 * i,
          });
        return [
          [scatter.axes, lane.axes, points.dots(scatter, () => TRAINING), fitted("curve", scatter, wiggly)],
          rule("training", lane, wiggly.trainError, "training", { tone: "train" }),
          phase < 2 &&
            guessMarker(lane, { guess, start: 60, isOpen: phase === 0, write, set: (guess) => set({ guess }) }),
          phase > 0 && [legend("roles", top, NEW_KEY), data.added.map(arrival)],
          phase > 1 && [
            misses(scatter, data, wiggly, data.added),
            fitted("gentle", scatter, gentle, { tone: "truth", style: "dash" }),
            rule("gentle score", lane, gentle.testError, "gentle", {
              style: "dash",
              top: lane.bottom - 1.1 * stage.em,
            }),
            rule("new", lane, wiggly.testError, `new cars: ${write(wiggly.testError)}`, { tone: "validation" }),
            guessMarker(lane, { guess, start: 60, isOpen: false, write, set: () => {} }),
          ],
        ];
      },
    };
  },
});

export const bothErrors = step({
  title: "Two errors",
  defines: ["empirical risk", "risk", "true error"],
  start: { level: 1 },
  sliders: { level: FLEXIBILITY },
  acts: [{ label: "Grow the flexibility", frames: through("level", LEVELS.slice(1)), pace: 650 }],
  async show({ state: { level }, done, points, lab }) {
    const others = await otherCars(lab);
    const data = withOthers(points, others);
    const request = {
      ...data.roles,
      scheme: data.scheme,
      seed: 0,
      models: [/** @type {const} */ ({ type: "spline", lambda: PENALTIES })],
    };
    const [[fit], result] = await Promise.all([
      splines(lab, points, [PENALTIES[level - 1]]),
      lab.run("crossValidate", data.source, { ...request, keep: ["splitTrainError"] }),
    ]);
    const { candidates } = result;
    const best = Number(result.best);
    const traced = candidates.slice(0, done > 0 ? undefined : level);
    const now = candidates[level - 1];
    return {
      words: [
        `The error that we can see is the training error, also called the empirical risk. The one that we care about is the risk, or true error: the error on all cars to come. Here ${others.xs.length} new cars stand in for those.`,
        `Bending can only lower the training error. The true error is lowest at flexibility ${best + 1}, where it is ${fixed(candidates[best].error, 1)}. So the training error cannot tell us how far to bend. We need rows that the fit has not seen.`,
      ],
      spoken: `At flexibility ${level}, the training error is ${fixed(now.splitTrainError, 1)} and the true error is ${fixed(now.error, 1)}.`,
      scene(stage) {
        const [left, right] = beside(stage, [1.15, 1], [1, 1]);
        const scatter = plot("data", left, points.axes);
        const chart = plot("errors", right, {
          x: { label: "flexibility", domain: [0.6, 9.4], ticks: LEVELS },
          y: { label: "error", domain: [0, 60] },
        });
        const unseen = others.xs.map((x, row) =>
          pinned(`other ${row}`, scatter, scatter.at(x, others.ys[row]), 0.15 * stage.em, { ...HIDDEN, style: "soft" }),
        );
        return [
          [
            scatter.axes,
            chart.axes,
            unseen,
            points.dots(scatter, () => ({ ...TRAINING, front: true })),
            fitted("curve", scatter, fit, { front: true }),
          ],
          legend("roles", left, NEW_KEY),
          legend("errors", right, [NEW_KEY[0], { text: "true error", ...TRUE_ERROR }]),
          trend(
            "training",
            chart,
            LEVELS,
            traced.map(({ splitTrainError }) => splitTrainError),
            { ...TRAINING, current: level - 1 },
          ),
          trend(
            "risk",
            chart,
            LEVELS,
            traced.map(({ error }) => error),
            { ...TRUE_ERROR, current: level - 1 },
          ),
          done > 0 && lowest("lowest", chart, best + 1, candidates[best].error, { tone: "test" }),
        ];
      },
    };
  },
});
