/** The last steps: an estimator fits on fewer rows than we have, and the learning curve says what that costs. */
import { extent } from "../../charts/frame.js";
import { counted, fixed, listed, range, whole } from "../../text/format.js";
import { rows } from "../../stage/boxes.js";
import { dot, label, line } from "../../stage/marks.js";
import { curve, legend, pinned, plot } from "../../stage/plot.js";
import { quickening, step, through } from "../../walk/step.js";
import { anyRows } from "../ask.js";
import { HIDDEN, TRAINING } from "../scenes/fits.js";
import { level } from "../scenes/trend.js";
import { MODELS, meanCurves } from "./cars.js";
import { TRIALS, WAYS, placesOf } from "./world.js";

/** @import { Scheme } from "../../../pkg/engine.js" */

const CARS = 20;
const COUNTS = range(4, CARS);
/** @type {Scheme[]} One split of each of the ways. */
const SCHEMES = [
  { method: "holdout", test: 0.5 },
  { method: "bootstrap", repeats: 1 },
  { method: "kfold", k: 10 },
];

export const fewerRows = step({
  title: "Hiding rows has a price",
  ownData: true,
  start: { shown: 0 },
  acts: [
    { label: "Hide half", options: ["Higher", "Lower", "The same"], frames: [{ shown: 1 }] },
    { label: "Draw a resample", frames: [{ shown: 2 }] },
    { label: "Hide one fold in ten", frames: [{ shown: 3 }] },
  ],
  async show({ state: { shown }, settings: { seed }, lab }) {
    const [[{ errors }], ...plans] = await Promise.all([
      meanCurves(lab, seed, COUNTS, MODELS.slice(1)),
      ...SCHEMES.map((scheme) => lab.run("split", anyRows(CARS), { scheme, seed })),
    ]);
    const splits = plans.map(({ splits: [{ train, test }] }) => ({ train, order: [...new Set(train), ...test] }));
    const seen = splits.map(({ train }) => new Set(train).size);
    const errorAt = (/** @type {number} */ cars) => Number(errors[COUNTS.indexOf(cars)]);
    const [half, bag, most, aim] = [...seen, CARS].map((cars) => fixed(errorAt(cars), 1));
    const biases = seen.map((cars) => fixed(errorAt(cars) - errorAt(CARS), 1));
    return {
      words: [
        `Say we have ${CARS} cars, and will fit our tree to them all. Its learning curve says to expect an error of ${aim}. But to estimate that, we must hide some. A hold-out hides half.\nGuess: on average, will it say something higher or lower?`,
        `It scores a tree that saw only ${seen[0]} cars. So on average it reports the curve at ${seen[0]}, which is ${half}, not ${aim}. That rise of ${biases[0]} is the hold-out's bias.`,
        `A resample has ${CARS} rows, but some are copies. This one holds ${seen[1]} different cars, ${seen[1] === 13 ? "which is typical" : "where 13 is typical"}. So its out-of-bag error belongs near ${bag}. That is only rough, as copies also sway a fit.`,
        `10-fold trains on ${seen[2]} cars, where the curve is ${most}. Its bias is only ${biases[2]}. The fewer cars an estimator fits on, and the steeper the curve, the gloomier it is.`,
      ],
      rightOption: errorAt(seen[0]) > errorAt(CARS) ? 0 : 1,
      spoken: `The tree's learning curve up to ${CARS} cars. Above it, the different cars that each estimator fits on: ${seen.slice(0, shown).join(", ") || "none yet"}.`,
      scene(stage) {
        const { em } = stage;
        const [top, bottom] = rows(stage, [1, 1.6], 0.5);
        const chart = plot("errors", bottom, {
          x: { label: "different training cars", domain: [0.4, CARS + 0.6], ticks: [1, 5, 10, 15, 20] },
          y: { label: "error", domain: [28, 48], ticks: [30, 35, 40, 45] },
        });
        const radius = Math.min(0.55 * em, 0.36 * (chart.x(2) - chart.x(1)));
        const ways = rows(top, 3).map((strip, i) => {
          const { name, tone } = WAYS[i];
          const { train, order } = splits[i];
          const isShown = i < shown;
          const y = strip.bottom - 1.1 * radius;
          const car = (/** @type {number} */ row) => {
            const copies = isShown ? train.filter((other) => other === row).length : 1;
            const x = chart.x(1 + (isShown ? order.indexOf(row) : row));
            const look = !isShown ? { tone: /** @type {const} */ ("muted") } : copies > 0 ? TRAINING : HIDDEN;
            return [
              dot(`${name} car ${row}`, [x, y], radius, { ...look, style: isShown ? "" : "faint" }),
              copies > 1 &&
                label(`copies ${row}`, [x, y], String(copies), { style: "middle small reversed", delay: 400 }),
            ];
          };
          const [x, high] = chart.at(seen[i], errorAt(seen[i]));

          const late = { tone, delay: 400 };
          return [
            label(name, [chart.left, y - radius - 0.75 * em], name, { tone, style: "strong" }),
            range(0, CARS - 1).map(car),
            isShown && [
              line(
                `${name} drop`,
                [
                  [x, y],
                  [x, high],
                ],
                { ...late, style: "thin soft", from: [x, y] },
              ),
              line(
                `${name} bias`,
                [
                  [x, high],
                  [x, chart.y(errorAt(CARS))],
                ],
                { ...late, style: "bold" },
              ),
              dot(`${name} place`, [x, high], 0.45 * em, { ...late, from: [x, y], front: true }),
              label(`${name} bias`, [x + 0.4 * em, high - 0.9 * em], `+${biases[i]}`, { ...late, style: "strong" }),
            ],
          ];
        });
        return [
          [chart.axes, curve("curve", chart, COUNTS, errors, { tone: HIDDEN.tone, style: "bold" })],
          label("curve", [chart.left + 0.4 * em, chart.y(37)], "tree's learning curve", {
            tone: HIDDEN.tone,
            style: "small strong",
          }),
          [level("aim", chart, errorAt(CARS), `with all ${CARS}: ${aim}`), ways],
        ];
      },
    };
  },
});

export const inTheWorld = step({
  title: "Do they land there?",
  ownData: true,
  start: { count: 0 },
  acts: [
    { label: "Try one sample", frames: [{ count: 1 }] },
    { label: "Average ten", frames: through("count", range(2, 10)), pace: 450 },
    { label: `Average ${whole(TRIALS)}`, frames: through("count", quickening(11, TRIALS)), pace: 150 },
  ],
  async show({ state: { count }, settings: { n, leaves, noise, seed }, lab }) {
    const { sizes, truth, ways } = await placesOf(lab, { n, leaves, noise, seed });
    // One scale holds all of the first ten means, so that the rings keep still.
    const counts = count > 10 ? [count] : range(1, 10);
    const series = counts.flatMap((own) => ways.map(({ estimates }) => estimates.slice(0, own)));
    const passing = (await lab.run("summarize", null, { series, bins: 1 })).series.map(({ mean }) => mean);
    const means = passing.slice(WAYS.length * counts.indexOf(count));
    const margins = ways.map(({ sd }) => (2 * Number(sd)) / Math.sqrt(TRIALS));
    const misses = WAYS.filter((_, i) => Math.abs(Number(means[i]) - truth[i]) > margins[i]).map(({ name }) => name);
    const landings = [
      "All three bars reach the curve.",
      `Only the ${misses[0]} bar misses the curve.`,
      `The ${listed(misses)} bars miss the curve.`,
      "Here all three bars miss the curve.",
    ][misses.length];
    const said = `hold-out says ${fixed(means[0])}, the bootstrap ${fixed(means[1])} and 10-fold ${fixed(means[2])}`;
    return {
      words: [
        `Let us check, in a made-up world where we know the true error. Samples have ${n} rows, and our tree may have ${leaves} leaves. The rings show where its learning curve says that each estimator should land.`,
        `On one sample, ${said}. The luck of one sample can swamp a bias, which shows only in the long run.`,
        `Averaged over ten samples, ${said}. Luck still has a say.`,
        `Each bar shows the luck that is left in a mean of ${whole(TRIALS)}. ${landings} All three aim at the true error with ${n} rows, ${fixed(truth[3])}. Fitting on fewer rows tends to make them too gloomy.`,
      ],
      spoken: `A learning curve from ${sizes[0]} to ${n} rows, with three estimators' means over ${counted(count, "sample")}.`,
      scene(stage) {
        const { em } = stage;
        const chart = plot("errors", stage, {
          x: { label: "different training rows", domain: [0.4 * n, 1.04 * n], ticks: sizes },
          y: { label: "error", domain: extent([...truth, ...passing], count > 10 ? 0.5 : 0.25) },
        });
        const way = (/** @type {(typeof WAYS)[number]} */ { name, tone }, /** @type {number} */ i) => {
          const [ring, mean] = [truth[i], means[i]].map((error) => chart.at(sizes[i], error));
          const beside =
            mean[1] > ring[1] + 0.4 * em || count === TRIALS
              ? [mean[0] - 2.3 * em, Math.max(mean[1], ring[1] + 0.5 * em)]
              : [mean[0], Math.min(mean[1], ring[1]) - 1.6 * em];
          return [
            dot(`${name} place`, ring, 0.8 * em, { tone, style: "ring" }),
            label(name, [ring[0], chart.bottom - (stage.isNarrow && i === 1 ? 2.1 : 0.9) * em], name, {
              tone,
              style: "middle strong",
            }),
            count > 0 && [
              count < TRIALS
                ? line(`${name} miss`, [ring, mean], { tone, style: "thin", within: chart })
                : line(
                    `${name} luck`,
                    [-1, 1].map((side) => chart.at(sizes[i], Number(means[i]) + side * margins[i])),
                    { tone, style: "bold", within: chart },
                  ),
              pinned(`${name} mean`, chart, mean, 0.5 * em, { tone, shape: "diamond", front: true }),
              label(`${name} mean`, beside, fixed(means[i]), {
                tone,
                style: "middle strong",
              }),
            ],
          ];
        };
        const key = count > 1 ? `mean of ${whole(count)}` : "one sample";
        return [
          [chart.axes, curve("curve", chart, sizes, truth, { tone: "test", style: "bold" }), WAYS.map(way)],
          level("aim", chart, truth[3], `with all ${n}: ${fixed(truth[3])}`),
          legend("key", stage, [
            { text: "true error", tone: "test" },
            ...(count > 0 ? [{ text: key, tone: /** @type {const} */ ("muted"), shape: HIDDEN.shape }] : []),
          ]),
        ];
      },
    };
  },
});
