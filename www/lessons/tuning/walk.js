import { fixed, range } from "../../text/format.js";
import { beside, inset } from "../../stage/boxes.js";
import { legend, plot } from "../../stage/plot.js";
import { step, stepSlider, through } from "../../walk/step.js";
import { fitsOf, lineOf } from "../ask.js";
import { walkInto } from "../lesson.js";
import { fitted } from "../scenes/fits.js";
import { chooseLambda, reshuffle } from "./choosing.js";
import code from "./code.js";
import explore from "./explore.js";
import { LAMBDAS, farmOf, matters, pathOf, penalized } from "./farm.js";
import { AXES, FEATURE_KEY, SMALL, oneAtATime, tenFeatures } from "./features.js";
import { pathChart } from "./path-chart.js";

/** @import { PointsSpec } from "../../walk/points-format.js" */

const METHODS = /** @type {const} */ (["ridge", "lasso"]);
/** The last is enough to flatten the lasso's line wherever the dots are dragged. */
const PULLS = [0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10];

/** @type {PointsSpec} The same fields at every seed of the lesson. */
const SOME_FIELDS = {
  noun: "field",
  x: { ...AXES.x, digits: 2 },
  y: { ...AXES.y, digits: 2 },
  fewest: 6,
  most: 24,
  async start(lab) {
    const { B, y } = (await farmOf(lab, { ...SMALL, n: 16, seed: 33 })).columns;
    return B.map((x, row) => [x, y[row]]);
  },
};

const aPenalty = step({
  title: "Make slopes pay",
  defines: ["least squares", "ridge", "lasso"],
  start: { lambda: 0 },
  sliders: { lambda: stepSlider(PULLS, "Penalty, λ") },
  acts: [
    { label: "Charge for the slope", frames: [{ lambda: PULLS[1] }] },
    {
      label: "Turn λ up",
      options: ["Ridge", "Lasso", "Both"],
      frames: through("lambda", PULLS.slice(2, -2)),
      pace: 600,
    },
  ],
  async show({ state: { lambda }, done, points, lab }) {
    const models = METHODS.map((method) => penalized(method, PULLS.slice(1), points.size));
    const [free, all] = await Promise.all([lineOf(lab, points), fitsOf(lab, points, models, { points: 2 })]);
    const fits = METHODS.map((_, i) => (lambda > 0 ? all[i * (PULLS.length - 1) + PULLS.indexOf(lambda) - 1] : free));
    const slopeOf = (/** @type {typeof free} */ { grid, axes: [xs] }) => (grid[1] - grid[0]) / (xs[1] - xs[0]);
    const [ridge, lasso] = fits.map(slopeOf);
    const written = (/** @type {number} */ slope) => (slope === 0 ? "exactly 0" : fixed(slope));
    return {
      words: [
        `Instead of picking features, we can tame their slopes. To see how, take just feature B, on ${points.size} new fields. This is the usual line, called least squares: it minds only its misses.`,
        "Now a line also pays a penalty for its slope, at a price called λ (“lambda”). Ridge pays for the slope's square, and the lasso for its size.\nGuess: as λ grows, which line can go perfectly flat?",
        `At λ = ${lambda}, ridge's slope is ${written(ridge)}, and the lasso's is ${written(lasso)}. Ridge only shrinks a slope by a share. The lasso takes an amount off, so it can reach zero and drop the feature.\nSlide λ, or drag a field.`,
      ],
      rightOption: 1,
      spoken: `${points.size} fields, with ridge's line, of slope ${fixed(ridge)}, and the lasso's, of slope ${fixed(lasso)}.`,
      scene(stage) {
        const scatter = plot("data", inset(stage, { top: stage.isNarrow ? 1.4 : 0 }), points.axes);
        const shown = done > 0 || lambda > 0 ? METHODS : [];
        const tones = /** @type {const} */ (["train", "b"]);
        return [
          [scatter.axes, fitted("free", scatter, free, { tone: "truth", style: "dash", front: true })],
          shown.map((method, i) => fitted(method, scatter, fits[i], { tone: tones[i] })),
          legend("lines", stage, [
            { text: "least squares", tone: "truth" },
            ...shown.map((method, i) => ({ text: `${method} ${fixed([ridge, lasso][i])}`, tone: tones[i] })),
          ]),
          points.dots(scatter),
        ];
      },
    };
  },
});

const NOTCHES = range(0, LAMBDAS.length - 1);
const PART_WAY = LAMBDAS.indexOf(0.5);

const tenSlopes = step({
  title: "Ten slopes at once",
  ownData: true,
  start: { notch: 0 },
  sliders: { notch: stepSlider(NOTCHES, "Penalty, λ", (notch) => String(LAMBDAS[notch])) },
  acts: [{ label: "Turn λ up", frames: through("notch", range(1, PART_WAY)), pace: 260 }],
  async show({ state: { notch }, settings: { seed }, lab }) {
    const farm = await farmOf(lab, { ...SMALL, seed });
    const paths = await Promise.all(METHODS.map((method) => pathOf(lab, farm, method)));
    const [ridge, lasso] = paths.map((path) => path[notch].kept);
    const real = lasso.filter(matters).length;
    return {
      words: [
        "Back to all ten features, in one model. Each dot is one feature's slope. With almost no penalty, even useless features get slopes, by chance.\nWatch the grey dots as λ grows.",
        `Each slope leaves a path. At λ = ${LAMBDAS[notch]}, ridge keeps ${ridge.length} of the ten. The lasso keeps ${real || "none"} of the real features, and ${lasso.length - real || "none"} of the useless ones. But a penalty shrinks the real slopes too, so it can be too strong.\nSlide λ to each end.`,
      ],
      spoken: `Ten slopes against the penalty, for ridge and for the lasso, which keeps ${lasso.join(", ") || "none"}.`,
      scene: (stage) =>
        beside(stage, [1, 1]).map((side, i) => {
          const marks = pathChart(METHODS[i], side, farm.names, paths[i], {
            notch,
            hasAxis: i > 0 || !stage.isNarrow,
            name: `${METHODS[i]}: keeps ${paths[i][notch].kept.length}`,
          });
          return [marks, i === (stage.isNarrow ? 0 : 1) && legend("features", side, [...FEATURE_KEY])];
        }),
    };
  },
});

export default walkInto(
  { ...explore, code },
  {
    points: SOME_FIELDS,
    steps: [tenFeatures, oneAtATime, aPenalty, tenSlopes, chooseLambda, reshuffle],
  },
);
