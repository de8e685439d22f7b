import { minIndex } from "d3-array";
import { simulated } from "../../engine/sources.js";
import { counted, fixed, percent, range } from "../../text/format.js";
import { beside, columns, inset, rows } from "../../stage/boxes.js";
import { sketch } from "../../stage/guess.js";
import { dot, label, line } from "../../stage/marks.js";
import { curve, legend, panel, pinned, plot } from "../../stage/plot.js";
import { symbol } from "../../walk/formula.js";
import { step, through } from "../../walk/step.js";
import { fitsOf, summaryOf } from "../ask.js";
import { walkInto } from "../lesson.js";
import { HIDDEN, TRAINING, UNSEEN, fitted } from "../scenes/fits.js";
import { level, lowest, trend } from "../scenes/trend.js";
import { validatedBy } from "../shared.js";
import code from "./code.js";
import explore, { DFS } from "./explore.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */

const ROWS = 30;
const SAMPLES = 20;
const POINTS = 101;
const population = /** @type {const} */ ({ type: "curve", shape: "moderate" });
const AXES = { x: { label: "x", domain: [0, 1] }, y: { label: "y", domain: [0, 13] } };
const PAIR = [
  { name: "stiff", df: 2 },
  { name: "wiggly", df: 16 },
];

/** @type {(lab: Session) => Promise<import("../../../pkg/engine.js").TrueFunction>} */
const truthOf = (lab) => lab.run("trueFunction", null, { population, grid: { points: POINTS, ranges: [[0, 1]] } });

/**
 * @param {Session} lab
 * @param {number} seed
 * @param {number} dataset
 * @param {number[]} df
 * @returns {Promise<{ xs: number[], ys: number[], fits: import("../ask.js").Fit[] }>}
 */
async function sampleOf(lab, seed, dataset, df) {
  const source = simulated({ population, n: ROWS, seed, dataset });
  const [{ x, y }, fits] = await Promise.all([
    lab.run("columns", source, { names: ["x", "y"] }),
    fitsOf(lab, { source, axes: AXES, roles: { target: "y", features: ["x"] } }, [{ type: "spline", df }], {
      points: POINTS,
    }),
  ]);
  return { xs: x, ys: y, fits };
}

/** @type {(lab: Session, seed: number, count: number) => Promise<Awaited<ReturnType<typeof sampleOf>>[]>} */
const pairsOf = (lab, seed, count) =>
  Promise.all(
    range(0, count - 1).map((dataset) =>
      sampleOf(
        lab,
        seed,
        dataset,
        PAIR.map(({ df }) => df),
      ),
    ),
  );

/** @type {(key: string, plot: Plot, truth: { axes: number[][], grid: number[] }) => Marks} */
const trueCurve = (key, plot, truth) => fitted(key, plot, truth, { tone: "truth", style: "dash", front: true });

/** @type {(key: string, plot: Plot, sample: { xs: number[], ys: number[] }, radius?: number) => Marks} */
const sampleDots = (key, plot, { xs, ys }, radius = 0.3) =>
  xs.map((x, row) =>
    pinned(`${key} ${row}`, plot, plot.at(x, ys[row]), radius * plot.em, { tone: "muted", style: "soft" }),
  );

/** @type {(stage: Box) => Plot[]} */
const twoPanels = (stage) =>
  beside(inset(stage, { bottom: 0.3 }), [1, 1]).map((box, i) => panel(PAIR[i].name, box, AXES, PAIR[i].name));

const makeAWorld = step({
  title: "We make the world",
  defines: ["noise"],
  start: { phase: 0 },
  acts: [
    { label: "Pick thirty points on it", frames: [{ phase: 1 }] },
    { label: "Add noise", frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, settings: { seed }, lab }) {
    const [truth, { xs, ys }] = await Promise.all([truthOf(lab), sampleOf(lab, seed, 0, [2])]);
    return {
      words: [
        "Does cross-validation get the right answer? With real cars we can never know. So we will make up a world, in which y follows this curve.",
        `A sample is ${ROWS} rows, at random places along the curve. But real values never sit exactly on their rule.`,
        "Each row is pushed off by chance: that is noise. A model sees only the dots. But we know the curve too, so for once we can work out any fit's true error exactly.",
      ],
      spoken: ["A dashed curve.", "Thirty dots on the curve.", "The dots, scattered above and below the curve."][phase],
      scene(stage) {
        const scatter = plot("data", stage, AXES);
        const row = (/** @type {number} */ x, /** @type {number} */ i) => {
          const home = scatter.at(x, truth.grid[Math.round(x * (POINTS - 1))]);
          const at = phase > 1 ? scatter.at(x, ys[i]) : home;
          return [
            pinned(`row ${i}`, scatter, at, 0.45 * stage.em, { tone: "muted", delay: 15 * i }),
            line(`noise ${i}`, [home, at], { tone: "muted", style: "thin", within: scatter, delay: 15 * i }),
          ];
        };
        return [scatter.axes, trueCurve("truth", scatter, truth), phase > 0 && xs.map(row)];
      },
    };
  },
});

const stiffAndWiggly = step({
  title: "Stiff, or wiggly?",
  start: { count: 1 },
  acts: [
    { label: "Draw a fresh sample", frames: [{ count: 2 }] },
    { label: `Go on to ${SAMPLES}`, frames: through("count", range(3, SAMPLES)), pace: 280 },
  ],
  async show({ state: { count }, settings: { seed }, lab }) {
    const [truth, samples] = await Promise.all([truthOf(lab), pairsOf(lab, seed, count)]);
    return {
      words: [
        "We fit two models to the same sample. One is a straight line, and the other is very flexible. The dashes are the truth.",
        "Here is a fresh sample from the same world, with fresh fits. The faint curves are the old fits. Which model changed more?",
        "The stiff fits agree with each other, but all miss the bends in the same way. The wiggly fits follow the bends, but each also follows its own noise. These are two different ways to be wrong.",
      ],
      spoken: `Stiff and wiggly fits to ${counted(count, "sample")}, side by side.`,
      scene: (stage) =>
        twoPanels(stage).map((own, i) => [
          [
            own.axes,
            trueCurve(i ? "truth again" : "truth", own, truth),
            sampleDots(i ? `copy ${count}` : count > 1 ? `sample ${count}` : "row", own, samples[count - 1]),
          ],
          samples.map(({ fits }, j) =>
            fitted(`fit ${i} ${j}`, own, fits[i], { style: j === count - 1 ? "bold" : "thin soft" }),
          ),
        ]),
    };
  },
});

const biasAndVariance = step({
  title: "Bias and variance",
  defines: ["bias", "variance"],
  start: { spot: 24, isMeasured: false },
  acts: [{ label: "Measure them at one spot", frames: [{ isMeasured: true }] }],
  async show({ state: { spot, isMeasured }, settings: { seed }, lab, set }) {
    const [truth, samples] = await Promise.all([truthOf(lab), pairsOf(lab, seed, SAMPLES)]);
    const guesses = PAIR.map((_, i) => samples.map(({ fits }) => fits[i].grid[spot]));
    const summaries = await Promise.all(guesses.map((values) => summaryOf(lab, values)));
    const biases = summaries.map(({ mean }) => fixed(mean - truth.grid[spot]));
    const variances = summaries.map(({ sd }) => fixed(sd ** 2));
    return {
      words: [
        `Let us put numbers on those two faults. Pick one spot along x, and look at what each of the ${SAMPLES} fits predicts there.`,
        `Bias is how far their mean is from the truth. Variance is their SD, squared. Both add to the error, as does the noise's variance, 1.\nDrag the spot along.`,
      ],
      formula: isMeasured && [
        ["error = bias² + variance + noise"],
        ...PAIR.map(({ name }, i) => [
          `${name}:`,
          symbol(`(${biases[i]})²`, `bias-${i}`, "test"),
          "+",
          symbol(variances[i], `variance-${i}`, "validation"),
          `+ 1 ≈ ${fixed((summaries[i].mean - truth.grid[spot]) ** 2 + summaries[i].sd ** 2 + 1, 1)}`,
        ]),
      ],
      spoken: `Each model's predictions at x = ${fixed(truth.axes[0][spot])}.${isMeasured ? ` The biases are ${biases.join(" and ")}.` : ""}`,
      scene: (stage) =>
        twoPanels(stage).map((own, i) => {
          const x = own.x(truth.axes[0][spot]);
          const { mean, sd } = summaries[i];
          const gap = 0.9 * stage.em;
          const move = (/** @type {number[]} */ to) => set({ spot: Math.round(own.valuesAt(to)[0] * (POINTS - 1)) });
          const grip = { group: "spot", name: `The spot, x = ${fixed(truth.axes[0][spot])}`, move };
          const bar = (/** @type {number} */ shift, /** @type {number[]} */ ends) =>
            ends.map((y) => [x + shift, own.y(y)]);
          return [
            [
              own.axes,
              trueCurve(i ? "truth again" : "truth", own, truth),
              samples.map(({ fits }, j) => fitted(`fit ${i} ${j}`, own, fits[i], { style: "thin faint" })),
            ],
            line(
              `spot ${i}`,
              [
                [x, own.top],
                [x, own.bottom],
              ],
              { tone: "guess", style: "thin" },
            ),
            dot(`spot ${i}`, [x, own.bottom - 0.7 * stage.em], 0.65 * stage.em, {
              tone: "guess",
              style: "edged",
              front: true,
              grip,
            }),
            isMeasured && [
              guesses[i].map((y, j) =>
                pinned(`guess ${i} ${j}`, own, [x, own.y(y)], 0.25 * stage.em, { ...TRAINING, parts: `variance-${i}` }),
              ),
              line(`bias ${i}`, bar(-gap, [truth.grid[spot], mean]), {
                tone: "test",
                style: "bold",
                within: own,
                front: true,
                parts: `bias-${i}`,
              }),
              line(`variance ${i}`, bar(gap, [mean - sd, mean + sd]), {
                tone: "validation",
                style: "bold",
                within: own,
                front: true,
                parts: `variance-${i}`,
              }),
              label(`bias ${i}`, [own.left + 0.5 * stage.em, own.top + stage.em], `bias ${biases[i]}`, {
                tone: "test",
                style: "strong",
                parts: `bias-${i}`,
              }),
              label(`variance ${i}`, [own.right - 0.5 * stage.em, own.top + stage.em], `variance ${variances[i]}`, {
                tone: "validation",
                style: "strong end",
                parts: `variance-${i}`,
              }),
            ],
          ];
        }),
    };
  },
});

const LEVELS = [2, 3, 4, 6, 9, 13, 20];
const CHART = {
  x: { label: "flexibility", domain: [1.8, 22], log: true, ticks: LEVELS },
  y: { label: "error", domain: [0, 5] },
};
const KEY = [
  { text: "training", ...TRAINING },
  { text: "true", ...UNSEEN },
  { text: "10-fold", ...HIDDEN },
];

/**
 * @param {Session} lab
 * @param {number} seed
 * @returns {Promise<{ floor: number, samples: { truth: number[], training: number[], folds: number[] }[] }>}
 */
async function errorCurves(lab, seed) {
  const estimators = [/** @type {const} */ ({ type: "training" }), validatedBy({ method: "kfold", k: 10 })];
  const { candidates, floor } = await lab.run("study", null, {
    population,
    n: ROWS,
    seed,
    datasets: SAMPLES,
    models: [{ type: "spline", df: LEVELS }],
    estimators,
  });
  const curvesOf = (/** @type {number} */ sample) => ({
    truth: candidates.map(({ trueErrors }) => trueErrors[sample]),
    training: candidates.map(({ estimators }) => estimators[0].estimates[sample]),
    folds: candidates.map(({ estimators }) => estimators[1].estimates[sample]),
  });
  return { floor, samples: range(0, SAMPLES - 1).map(curvesOf) };
}

/**
 * @param {Box} stage
 * @param {{ axes: number[][], grid: number[] }} truth
 * @param {Awaited<ReturnType<typeof sampleOf>>} sample
 * @param {typeof KEY} key
 * @returns {{ chart: Plot, marks: Marks }}
 */
function fitBesideChart(stage, truth, sample, key) {
  const [left, right] = beside(stage, [1, 1.4], [1, 2]);
  const picture = panel(
    "fit",
    inset(left, { bottom: stage.isNarrow ? 0.2 : 2.8 }),
    AXES,
    `flexibility ${Reflect.get(sample.fits[0].model, "df")}`,
  );
  const chart = plot("errors", right, CHART);
  const marks = [
    picture.axes,
    trueCurve("truth", picture, truth),
    sampleDots("row", picture, sample),
    fitted("fit", picture, sample.fits[0]),
    chart.axes,
    legend("errors", right, key),
  ];
  return { chart, marks };
}

const sketchIt = step({
  title: "Sketch the true error",
  start: { drawn: LEVELS.map(() => 2.5), shown: 0 },
  acts: [{ label: "Show the true error", frames: through("shown", range(1, LEVELS.length)), pace: 650 }],
  async show({ state: { drawn, shown }, settings: { seed }, lab, set }) {
    const current = Math.max(0, shown - 1);
    const [truth, sample, { floor, samples }] = await Promise.all([
      truthOf(lab),
      sampleOf(lab, seed, 0, [LEVELS[current]]),
      errorCurves(lab, seed),
    ]);
    const [own] = samples;
    const best = minIndex(own.truth);
    return {
      words: [
        "Here a flexibility of 2 is a straight line. As it grows, the training error only falls. What does the true error do?\nDraw your guess across the chart, or drag the purple dots.",
        `It is lowest at flexibility ${LEVELS[best]}, where it is ${fixed(own.truth[best])}. Too stiff a model suffers from bias, and too wiggly a one from variance. No model can get below the noise, ${fixed(floor, 0)}, though a training error can.`,
      ],
      spoken: `A chart of error against flexibility. The true errors shown so far: ${
        own.truth
          .slice(0, shown)
          .map((error) => fixed(error))
          .join(", ") || "none"
      }.`,
      scene(stage) {
        const { chart, marks } = fitBesideChart(stage, truth, sample, KEY.slice(0, shown > 0 ? 2 : 1));
        const isSketched = new Set(drawn).size > 1;
        return [
          [
            marks,
            trend("training", chart, LEVELS, own.training, TRAINING),
            trend("true", chart, LEVELS, own.truth.slice(0, shown), { ...UNSEEN, style: "bold" }),
          ],
          (shown === 0 || isSketched) &&
            sketch(chart, { xs: LEVELS, ys: drawn, isOpen: shown === 0, write: fixed, set: (drawn) => set({ drawn }) }),
          shown === LEVELS.length && [
            level("noise", chart, floor, "noise"),
            lowest("true lowest", chart, LEVELS[best], own.truth[best], { tone: "test" }),
          ],
        ];
      },
    };
  },
});

const againstCrossValidation = step({
  title: "What 10-fold sees",
  start: { isShown: false, count: 1 },
  acts: [
    { label: "Cross-validate", frames: [{ isShown: true }] },
    { label: `Try ${SAMPLES} samples`, frames: through("count", range(2, SAMPLES)), pace: 400 },
  ],
  async show({ state: { isShown, count }, settings: { seed }, lab }) {
    const [truth, { samples }] = await Promise.all([truthOf(lab), errorCurves(lab, seed)]);
    const own = samples[count - 1];
    const best = minIndex(own.truth);
    const chosen = minIndex(own.folds);
    const sample = await sampleOf(lab, seed, count - 1, [LEVELS[isShown ? chosen : best]]);
    const isClose = (/** @type {number} */ value, /** @type {number} */ target) => Math.abs(value / target - 1) <= 0.1;
    const measures = samples.filter(({ truth, folds }) => isClose(Math.min(...folds), truth[minIndex(folds)])).length;
    const chooses = samples.filter(({ truth, folds }) => isClose(truth[minIndex(folds)], Math.min(...truth))).length;
    return {
      words: [
        "In life we never see the true error. All that we have is the sample, and cross-validation. Will it trace the same curve?",
        `10-fold is lowest at flexibility ${LEVELS[chosen]}, and the true error at ${LEVELS[best]}. At its choice, 10-fold says ${fixed(own.folds[chosen])}, and the truth is ${fixed(own.truth[chosen])}. One sample may be lucky, so let us try more.`,
        `Its curve floats up and down with the sample. Its score came within 10% of the truth in ${measures} of the ${SAMPLES} samples. It picked a model within 10% of the best in ${chooses} of the ${SAMPLES}. ${chooses > measures ? "It chooses better than it measures." : "Usually it chooses better than that."}`,
      ],
      spoken: `The true error of sample ${count}${isShown ? ", and its 10-fold estimate" : ""}, against flexibility.`,
      scene(stage) {
        const { chart, marks } = fitBesideChart(stage, truth, sample, KEY.slice(1, isShown ? 3 : 2));
        return [
          [
            marks,
            trend("true", chart, LEVELS, own.truth, { ...UNSEEN, style: "bold" }),
            lowest("true lowest", chart, LEVELS[best], own.truth[best], { tone: "test" }),
          ],
          samples
            .slice(0, count - 1)
            .map(({ folds }, i) =>
              curve(`earlier ${i}`, chart, LEVELS, folds, { tone: "validation", style: "thin faint" }),
            ),
          isShown && [
            trend("folds", chart, LEVELS, own.folds, { ...HIDDEN, style: "bold" }),
            lowest("folds lowest", chart, LEVELS[chosen], own.folds[chosen], { tone: "validation" }),
          ],
        ];
      },
    };
  },
});

const SHAPES = { nearlyLinear: "nearly straight", moderate: "moderate", wiggly: "wiggly" };

const threeWorlds = step({
  title: "Three worlds",
  start: { shown: 0 },
  acts: [{ label: "Let 10-fold choose", frames: through("shown", [1, 2, 3]), pace: 1000 }],
  async show({ state: { shown }, settings, lab }) {
    const worlds = await Promise.all(
      Object.keys(SHAPES).map(async (shape) => {
        const { study } = await explore.compute({ ...settings, shape }, lab);
        const chosen = Number(study.favoured[1]);
        const errors = [
          study.candidates.map(({ trueError }) => trueError),
          study.candidates.map(({ estimators }) => estimators[1].mean),
        ];
        return {
          ...(await explore.compute({ ...settings, shape, df: DFS[chosen] }, lab)),
          errors,
          places: [Number(study.best), chosen],
        };
      }),
    );
    const listed = (/** @type {number} */ which) =>
      new Intl.ListFormat("en-GB").format(worlds.map(({ places }) => String(DFS[places[which]])));
    const cost = Math.max(...worlds.map(({ study }) => Number(study.regret[1])));
    const own = Object.keys(SHAPES).indexOf(settings.shape);
    const [truth, estimate] = worlds[own].errors.map((errors) => fixed(errors[worlds[own].places[1]]));
    return {
      words: [
        `Here are three worlds, with ${settings.n} rows from each. Each needs its own flexibility. Can cross-validation find it from the dots alone?`,
        `The best flexibilities are ${listed(0)}. Seeing only the dots, 10-fold picks ${listed(1)}. ${cost < 0.1 ? "The valleys are flat, so that costs little:" : "Here that has a price:"} at worst, ${percent(cost)} more error. In the ${Object.values(SHAPES)[own]} world it estimates ${estimate}, against a true ${truth}.`,
      ],
      spoken: "Three samples, each above a chart of its true and 10-fold errors.",
      scene: (stage) => [
        legend("errors", inset(stage, { top: stage.bottom / stage.em - 1.4 }), KEY.slice(1)),
        columns(inset(stage, { bottom: 1.3 }), 3, stage.isNarrow ? 0.3 : 1.2).map((column, i) => {
          const { data, truth, fit, errors, places } = worlds[i];
          const [top, bottom] = rows(column, [1, 1.15], 0.3);
          const picture = panel(`world ${i}`, top, AXES, Object.values(SHAPES)[i]);
          const chart = plot(`errors ${i}`, bottom, {
            x: { label: "flexibility", domain: [1.8, 39], log: true, ticks: [2, 8, 32] },
            y: { label: "error", domain: [0.5, 10], log: true, ticks: [1, 3, 10] },
          });
          const drawn = errors.map((ys, which) => {
            const { tone } = KEY[which + 1];
            return [
              curve(`curve ${i} ${which}`, chart, DFS, ys, { tone }),
              lowest(`lowest ${i} ${which}`, chart, DFS[places[which]], ys[places[which]], { tone }),
            ];
          });
          return [
            [
              picture.axes,
              chart.axes,
              sampleDots(`world ${i} row`, picture, { xs: data.x, ys: data.y }, 0.17),
              trueCurve(`truth ${i}`, picture, truth),
            ],
            i < shown && [drawn, fitted(`choice ${i}`, picture, { axes: fit.axes, grid: fit.candidates[0].grid })],
          ];
        }),
      ],
    };
  },
});

export default walkInto(
  { ...explore, code },
  {
    steps: [makeAWorld, stiffAndWiggly, biasAndVariance, sketchIt, againstCrossValidation, threeWorlds],
  },
);
