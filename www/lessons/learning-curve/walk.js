import { compared, fixed, range, whole } from "../../text/format.js";
import { beside, columns, rows } from "../../stage/boxes.js";
import { sketch } from "../../stage/guess.js";
import { dot, label, line } from "../../stage/marks.js";
import { curve, legend, panel, pinned, plot } from "../../stage/plot.js";
import { step, through } from "../../walk/step.js";
import { STRAIGHT, fitsOf, lineOf, oneSplit, shuffled, withOthers } from "../ask.js";
import { walkInto } from "../lesson.js";
import { HIDDEN, ROLE_KEY, TRAINING, cloud, fitted } from "../scenes/fits.js";
import { trend } from "../scenes/trend.js";
import { CARS, TWENTY_CARS, otherCars, valuesOf } from "../tables.js";
import { DATA, HIDDEN_CARS, MODELS, SIZES, meanCurves } from "./cars.js";
import code from "./code.js";
import explore from "./explore.js";
import { fewerRows, inTheWorld } from "./shortfall.js";
import { TRIALS } from "./world.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { Maybe } from "../../text/format.js" */
/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */

const LAST = SIZES.length - 1;
const RUNS = 10;
const CHART = {
  x: { label: "training cars", domain: [8.5, 380], log: true, ticks: SIZES },
  y: { label: "error", domain: [0, 50] },
};

/** @type {(error: Maybe) => string} */
const score = (error) => fixed(error, 1);

const moreCars = step({
  title: "Is another car worth it?",
  start: { shown: 0 },
  acts: ["Fit on a few", "Measure as many again", "Measure them all"].map((label, i) => ({
    label,
    frames: [{ shown: i + 1 }],
  })),
  async show({ state: { shown }, points, settings: { seed }, lab }) {
    const sizes = [4, 2, 1].map((parts) => Math.ceil(points.size / parts));
    const [others, order] = await Promise.all([otherCars(lab), shuffled(lab, points.size, seed)]);
    const fits = await Promise.all(
      sizes.map((size) => {
        const data = withOthers(points, others, order.slice(0, size));
        return lineOf(lab, data, { scheme: data.scheme });
      }),
    );
    const errors = fits.map(({ testError }) => testError);
    const verdict = (/** @type {number} */ i) =>
      ({
        lower: `the error falls to ${score(errors[i])}.`,
        same: `the error stays at ${score(errors[i])}.`,
        higher: `the error rises to ${score(errors[i])}: luck can do that.`,
      })[compared(errors[i], errors[i - 1], score)];
    return {
      words: [
        `Measuring a car's fuel use takes a day on the track. These ${points.size} rings are cars that we could measure. Would a few be enough to fit a good line?`,
        `This line was fitted to just ${sizes[0]} cars. On ${others.xs.length} hidden cars, the small diamonds, its error is ${score(errors[0])}.`,
        `With ${sizes[1]} training cars, ${verdict(1)}`,
        `With all ${sizes[2]}, ${verdict(2)} The chart shows what each batch of cars bought.\nDrag a car up or down. Which of the errors does it move?`,
      ],
      spoken: `${points.size} cars, beside a chart of error against training cars. So far: ${errors.slice(0, shown).map(score).join(", ") || "none"}.`,
      scene(stage) {
        const [left, right] = beside(stage, [1.3, 1], [1.2, 1]);
        const scatter = plot("data", left, points.axes);
        const chart = plot("errors", right, {
          x: { label: "training cars", domain: [0, 1.15 * points.size], ticks: sizes },
          y: { label: "error", domain: [0, 70] },
        });
        const isUsed = (/** @type {number} */ row) => order.indexOf(row) < sizes[shown - 1];
        const value = (/** @type {Maybe} */ error, /** @type {number} */ i) => {
          const y = Math.max(chart.top, chart.y(error));
          const at = [chart.x(sizes[i]), y + (y < chart.top + 1.5 * stage.em ? 1.1 : -1.1) * stage.em];
          return label(`error ${i}`, at, score(error), { tone: "validation", style: "middle strong" });
        };
        return [
          [scatter.axes, chart.axes],
          shown > 0 && [
            cloud("other", scatter, others, () => ({ ...HIDDEN, style: "faint" })),
            legend("roles", left, ROLE_KEY),
          ],
          points.dots(scatter, (row) => (isUsed(row) ? { ...TRAINING, front: true } : { style: "ring" })),
          fits
            .slice(0, shown)
            .map((fit, i) => fitted(`fit ${i}`, scatter, fit, i < shown - 1 ? { style: "thin soft" } : {})),
          trend("run 0", chart, sizes, errors.slice(0, shown), { ...HIDDEN, current: shown - 1 }),
          errors.slice(0, shown).map(value),
        ];
      },
    };
  },
});

/**
 * One shuffle's split at each size.
 * @type {(lab: Session, seed: number, run: number) => Promise<{ train: number[], test: number[] }[]>}
 */
async function splitsOf(lab, seed, run) {
  const order = await shuffled(lab, SIZES[LAST] + HIDDEN_CARS, (seed + run) % 2 ** 32);
  return SIZES.map((size) => ({ train: order.slice(0, size), test: order.slice(-HIDDEN_CARS) }));
}

/**
 * One shuffle's fits at one size, each as a way to draw it among the cars.
 * @type {(lab: Session, seed: number, run: number, size: number) => Promise<((key: string, plot: Plot) => Marks)[]>}
 */
async function picturesOf(lab, seed, run, size) {
  const { train, test } = (await splitsOf(lab, seed, run))[size];
  const [{ xs, ys }, fits] = await Promise.all([
    valuesOf(lab, CARS),
    fitsOf(lab, DATA, MODELS, { scheme: oneSplit(train, test), points: 120 }),
  ]);
  return fits.map((fit) => (key, plot) => {
    const cars = (/** @type {number[]} */ rows, /** @type {number} */ ems, /** @type {object} */ look) =>
      rows.map((row) => dot(`${key} car ${row}`, plot.at(xs[row], ys[row]), ems * plot.em, look));
    return [
      plot.axes,
      cars(test, 0.2, { ...HIDDEN, style: "soft" }),
      cars(train, train.length > 40 ? 0.18 : 0.3, { ...TRAINING, style: train.length > 40 ? "soft" : "" }),
      fitted(`${key} fit`, plot, fit, { front: true }),
    ];
  });
}

/** @type {(stage: Box, size: number) => { scatter: Plot, chart: Plot, side: Box }} */
function carsBesideChart(stage, size) {
  const [left, side] = beside(stage, [1, 1.25], [1, 1.9]);
  const scatter = stage.isNarrow
    ? panel("data", left, DATA.axes, `${SIZES[size]} training cars`)
    : plot("data", left, DATA.axes);
  return { scatter, chart: plot("errors", side, CHART), side };
}

const manyRuns = step({
  title: "Take the luck out",
  defines: ["learning curve"],
  ownData: true,
  start: { runs: 1, grown: 0, run: 0, size: 0, hasMean: false },
  acts: [
    { label: "Keep doubling", frames: range(1, LAST).map((size) => ({ grown: size, size })) },
    {
      label: `Reshuffle, to ${RUNS} runs`,
      frames: range(2, RUNS).map((runs) => ({ runs, run: runs - 1, size: 0 })),
      pace: 450,
    },
    { label: `Average ${whole(TRIALS)} runs`, frames: [{ hasMean: true }] },
  ],
  async show({ state: { runs, grown, run, size, hasMean }, settings: { seed }, lab, set }) {
    const errorsOf = async (/** @type {number} */ run) => {
      const scheme = /** @type {const} */ ({ method: "custom", splits: await splitsOf(lab, seed, run) });
      const request = { ...DATA.roles, models: [STRAIGHT], scheme, seed };
      return (await lab.run("crossValidate", DATA.source, request)).candidates[0].foldErrors;
    };
    const [threads, [picture], [{ errors }]] = await Promise.all([
      Promise.all(range(0, runs - 1).map(errorsOf)),
      picturesOf(lab, seed, run, size),
      meanCurves(lab, seed),
    ]);
    return {
      words: [
        `Now take all the cars. We shuffle them, hide ${HIDDEN_CARS}, and fit a line to the first ${SIZES[0]} of the rest. Its error is ${score(threads[0][0])}.`,
        `With ${SIZES[LAST]} training cars, the error is ${score(threads[0][LAST])}. But this is one run, and it depends on which cars came first and which were hidden.`,
        "Each shuffle draws its own path. Any one of them could mislead us.\nPoint at a diamond to bring its line back.",
        `The mean of many runs is the learning curve. It falls fast, and then flattens: from ${score(errors[0])} to ${score(errors[1])} with the first ${SIZES[0]} extra cars, but only from ${score(errors[LAST - 1])} to ${score(errors[LAST])} with the last ${SIZES[LAST - 1]}.`,
      ],
      spoken: `A line fitted to ${SIZES[size]} cars in run ${run + 1}, whose error is ${score(threads[run][size])}, beside a chart of every run's errors.`,
      scene(stage) {
        const { scatter, chart, side } = carsBesideChart(stage, size);
        const thread = (/** @type {Maybe[]} */ ys, /** @type {number} */ i) => [
          curve(`run ${i}`, chart, SIZES, ys.slice(0, grown + 1), {
            tone: hasMean ? "muted" : "validation",
            style: i === run && !hasMean ? "" : "thin faint",
          }),
          range(0, grown).map((j) => {
            const isOnShow = i === run && j === size;
            const name = `Run ${i + 1}, ${SIZES[j]} cars: ${score(ys[j])}`;
            return pinned(`run ${i} ${j}`, chart, chart.at(SIZES[j], ys[j]), (isOnShow ? 0.5 : 0.25) * stage.em, {
              ...HIDDEN,
              ...(isOnShow
                ? { tone: "truth", front: true }
                : hasMean
                  ? { tone: "muted", style: "faint" }
                  : { style: "soft" }),
              grip: { group: "runs", name, pick: () => set({ run: i, size: j }) },
            });
          }),
        ];
        return [
          [picture("data", scatter), chart.axes, legend("roles", side, ROLE_KEY), threads.map(thread)],
          hasMean && trend("hidden 0", chart, SIZES, errors, { ...HIDDEN, style: "bold", front: true }),
        ];
      },
    };
  },
});

/**
 * @param {string} key
 * @param {Plot} chart
 * @param {import("../../../pkg/engine.js").CandidateCurve} curves
 * @param {number} size
 * @returns {Marks}
 */
function gapAt(key, chart, { errors, trainErrors }, size) {
  const ends = [errors, trainErrors].map((ys) => chart.at(SIZES[size], ys[size]));
  const isLate = size > LAST / 2;
  // A late label reaches back over the curve, which is higher there.
  const [x, y] = [ends[0][0], chart.y(errors[isLate ? size - (chart.isNarrow ? 2 : 1) : size])];
  const text = `gap ${score(Number(errors[size]) - Number(trainErrors[size]))}`;
  return [
    line(key, ends, { tone: "truth", within: chart }),
    label(key, [x + (isLate ? 0.4 : 0.2) * chart.em, y - 1.1 * chart.em], text, {
      tone: "truth",
      style: isLate ? "strong end" : "strong",
    }),
  ];
}

const trainingError = step({
  title: "And the training error?",
  ownData: true,
  start: { drawn: SIZES.map(() => 10), shown: 0 },
  acts: [{ label: "Show the training error", frames: through("shown", range(1, SIZES.length)), pace: 650 }],
  async show({ state: { drawn, shown }, settings: { seed }, lab, set }) {
    const size = Math.max(0, shown - 1);
    const [[picture], [own]] = await Promise.all([picturesOf(lab, seed, 0, size), meanCurves(lab, seed)]);
    return {
      words: [
        "More cars bring the hidden error down. What do they do to the training error, measured on the line's own cars?\nDraw your guess across the chart, or drag the purple dots.",
        `It rises, from ${score(own.trainErrors[0])} to ${score(own.trainErrors[LAST])}. A line can tilt to suit a few cars, but it cannot flatter hundreds. The two curves close in on one level, which is the best that any line can do. More cars only close the gap.`,
      ],
      spoken: `The line's learning curve. The training errors shown so far: ${own.trainErrors.slice(0, shown).map(score).join(", ") || "none"}.`,
      scene(stage) {
        const { scatter, chart, side } = carsBesideChart(stage, size);
        return [
          [picture("data", scatter), chart.axes, legend("roles", side, ROLE_KEY)],
          trend("hidden 0", chart, SIZES, own.errors, { ...HIDDEN, style: "bold" }),
          trend("training 0", chart, SIZES, own.trainErrors.slice(0, shown), { ...TRAINING, style: "bold" }),
          (shown === 0 || new Set(drawn).size > 1) &&
            sketch(chart, { xs: SIZES, ys: drawn, isOpen: shown === 0, write: score, set: (drawn) => set({ drawn }) }),
          shown === SIZES.length && [0, LAST].map((size) => gapAt(`gap ${size}`, chart, own, size)),
        ];
      },
    };
  },
});

const NAMES = ["line", "tree"];
const SO_FAR = 1;

const wouldItHelp = step({
  title: "Would more cars help?",
  ownData: true,
  start: { size: SO_FAR },
  acts: [
    {
      label: "Measure more cars",
      options: ["The line", "The tree", "Neither"],
      frames: through("size", range(SO_FAR + 1, LAST)),
      pace: 800,
    },
  ],
  async show({ state: { size }, settings: { seed }, lab }) {
    const [pictures, curves] = await Promise.all([picturesOf(lab, seed, 0, size), meanCurves(lab, seed)]);
    const [early, late] = [SO_FAR, LAST].map((at) => curves.map(({ errors }) => score(errors[at])));
    return {
      words: [
        `A line is stiff, and a tree of 8 leaves is flexible. With ${SIZES[SO_FAR]} cars the line has the lower error: ${early[0]} against ${early[1]}. Look at each model's gap.\nGuess: which will be ahead with ${SIZES[LAST]} cars?`,
        `The tree overtakes, with ${late[1]} against ${late[0]}. Its wide gap was overfitting, which more cars cure. The line's gap was narrow, so it had little to gain: it needs a bend, not more cars. The better model depends on how many rows we have.`,
      ],
      rightOption: Number(curves[1].errors[LAST]) < Number(curves[0].errors[LAST]) ? 1 : 0,
      spoken: `A line and a tree fitted to ${SIZES[size]} cars, above their learning curves, which have reached ${curves.map(({ errors }) => score(errors[size])).join(" and ")}.`,
      scene: (stage) =>
        columns(stage, 2, stage.isNarrow ? 0.4 : 2).map((column, i) => {
          const [top, bottom] = rows(column, [1, 1.6], 0.4);
          const ticks = stage.isNarrow ? [10, 40, 160] : SIZES;
          const chart = plot(i ? "errors again" : "errors", bottom, { ...CHART, x: { ...CHART.x, ticks } });
          const { errors, trainErrors } = curves[i];
          return [
            pictures[i](i ? "again" : "data", panel(NAMES[i], top, DATA.axes, `${NAMES[i]}, ${SIZES[size]} cars`)),
            [chart.axes, gapAt(`gap of ${i}`, chart, curves[i], size)],
            i > 0 && !stage.isNarrow && legend("roles", bottom, ROLE_KEY),
            trend(`hidden ${i}`, chart, SIZES, errors.slice(0, size + 1), { ...HIDDEN, style: "bold" }),
            trend(`training ${i}`, chart, SIZES, trainErrors.slice(0, size + 1), { ...TRAINING, style: "bold" }),
          ];
        }),
    };
  },
});

export default walkInto(
  { ...explore, code },
  {
    points: { ...TWENTY_CARS, y: CARS.y },
    steps: [moreCars, manyRuns, trainingError, wouldItHelp, fewerRows, inTheWorld],
  },
);
