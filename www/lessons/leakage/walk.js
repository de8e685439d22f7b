import { least } from "d3-array";
import { extent } from "../../charts/frame.js";
import { simulated } from "../../engine/sources.js";
import { counted, fixed, range } from "../../text/format.js";
import { heap } from "../../stage/heap.js";
import { dot, line } from "../../stage/marks.js";
import { aside, curve, lanes, legend, plot } from "../../stage/plot.js";
import { CLASS_LOOKS } from "../../walk/points.js";
import { quickening, step, through } from "../../walk/step.js";
import { summaryOf } from "../ask.js";
import { walkInto } from "../lesson.js";
import { HIDDEN, ROLE_KEY, TRAINING } from "../scenes/fits.js";
import { classKey } from "../scenes/plane.js";
import { wholePercent } from "../scenes/trend.js";
import { validatedBy } from "../shared.js";
import code from "./code.js";
import explore, { LEAKS } from "./explore.js";
import { pureNoise, whoTouchesWhat, wrongOrder } from "./selection.js";

/** @import { Population, Scheme } from "../../../pkg/engine.js" */

const ROWS = 30;
const SAMPLES = 200;
const VISITS = 3;
const SHUFFLED = /** @type {const} */ ({ method: "kfold", k: 5 });
const NEAREST = [/** @type {const} */ ({ type: "knn", k: 1, scale: "none" })];

/**
 * One sample and one of its splits, with each scheme's mean estimate over many samples.
 * @param {import("../../engine/session.js").Session} lab
 * @param {{ population: Population, names: string[], schemes: Scheme[], seed: number }} world
 * @param {{ scheme: number, split: number }} shown
 */
async function tryBoth(lab, { population, names, schemes, seed }, { scheme, split }) {
  const draw = { population, n: ROWS, seed };
  const [table, { splits }, { candidates }] = await Promise.all([
    lab.run("columns", simulated(draw), { names }),
    lab.run("split", simulated(draw), { scheme: schemes[scheme], seed }),
    lab.run("study", null, { ...draw, datasets: SAMPLES, models: NEAREST, estimators: schemes.map(validatedBy) }),
  ]);
  return {
    table,
    ...splits[split],
    means: candidates[0].estimators.map(({ mean }) => mean),
    truth: candidates[0].trueError,
  };
}

const samePatient = step({
  title: "The same patient twice",
  start: { phase: 0 },
  acts: [
    { label: "Hide rows at random", frames: [{ phase: 1 }] },
    { label: "Hide whole patients", frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, settings: { seed }, lab }) {
    const world = {
      population: /** @type {const} */ ({ type: "subjects", size: VISITS }),
      names: ["x1", "x2", "y", "subject"],
      schemes: [SHUFFLED, { ...SHUFFLED, groups: "subject" }],
      seed,
    };
    const { table, train, test, means } = await tryBoth(lab, world, { scheme: phase > 1 ? 1 : 0, split: 0 });
    const { x1: xs, x2: ys, subject } = table;
    const nearestTo = (/** @type {number} */ row) =>
      least(train, (other) => Math.hypot(xs[other] - xs[row], ys[other] - ys[row])) ?? row;
    const own = test.filter((row) => subject[nearestTo(row)] === subject[row]).length;
    return {
      words: [
        `Here ${ROWS / VISITS} patients made ${VISITS} visits each, so each cluster of rows is one person. Once more, a coin flip decided who is ill. We predict with 1-NN.`,
        `For ${own} of the ${test.length} hidden rows, the nearest neighbour is the same patient. Over ${SAMPLES} samples, this kind of split reports ${wholePercent(means[0])} wrong. The model knows faces, not illness.`,
        `With whole patients hidden, each row must ask a stranger, as a new patient would. Now cross-validation reports ${wholePercent(means[1])}, where the truth is 50%. Keep together the rows that belong together.`,
      ],
      spoken: `${ROWS / VISITS} clusters of rows.${phase > 0 ? ` Each of ${test.length} hidden rows is joined to its nearest training row.` : ""}`,
      scene(stage) {
        const scatter = plot("visits", stage, {
          x: { label: "one feature", domain: extent(xs, 0.1), ticks: [] },
          y: { label: "another feature", domain: extent(ys, 0.1), ticks: [] },
        });
        const at = (/** @type {number} */ row) => scatter.at(xs[row], ys[row]);
        const hidden = phase > 0 ? test : [];
        return [
          [scatter.axes, classKey(stage, ["well", "ill"])],
          xs.map((_, row) =>
            dot(`visit ${row}`, at(row), 0.36 * stage.em, {
              ...CLASS_LOOKS[table.y[row] === "b" ? 1 : 0],
              style: "edged",
            }),
          ),
          hidden.map((row) => [
            dot(`hidden ${row}`, at(row), 0.62 * stage.em, { ...HIDDEN, style: "ring" }),
            line(`asks ${phase} ${row}`, [at(row), at(nearestTo(row))], {
              tone: "validation",
              style: "bold",
              from: at(row),
              delay: 400,
            }),
          ]),
        ];
      },
    };
  },
});

const timeTravel = step({
  title: "A peek at tomorrow",
  start: { phase: 0 },
  acts: [
    { label: "Hide days at random", frames: [{ phase: 1 }] },
    { label: "Hide the future", frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, settings: { seed }, lab }) {
    const schemes = [SHUFFLED, /** @type {const} */ ({ method: "rollingOrigin", k: 9 })];
    const world = { population: /** @type {const} */ ({ type: "walk" }), names: ["t", "y"], schemes, seed };
    const shown = phase > 1 ? { scheme: 1, split: 8 } : { scheme: 0, split: 0 };
    const [{ table, test, means, truth }, { candidates }] = await Promise.all([
      tryBoth(lab, world, shown),
      lab.run("predict", simulated({ population: world.population, n: ROWS, seed }), {
        target: "y",
        features: ["t"],
        models: NEAREST,
        scheme: schemes[shown.scheme],
        split: shown.split,
        seed,
      }),
    ]);
    return {
      words: [
        `A price drifts up and down by chance for ${ROWS} days. We want to forecast the next three. Our model copies the nearest day that it knows. Its true error is ${fixed(truth, 1)}.`,
        `A day hidden at random usually has both its yesterday and its tomorrow in training. Filling such a gap is easy: over ${SAMPLES} samples, the error comes out as ${fixed(means[0], 1)}. But no forecast gets to see tomorrow.`,
        `Train on the past and hide what follows, again and again, and the estimate is ${fixed(means[1], 1)}, against a true ${fixed(truth, 1)}. Make every split look like the real task.`,
      ],
      spoken: `A price over ${ROWS} days.${phase > 0 ? ` Days ${test.map((day) => day + 1).join(", ")} are hidden.` : ""}`,
      scene(stage) {
        const chart = plot("prices", stage, {
          x: { label: "day", domain: [0, ROWS + 1] },
          y: { label: "price, above its start", domain: extent(table.y, 0.12) },
        });
        const days = range(1, ROWS);
        const hidden = phase > 0 ? test : [];
        const forecasts = hidden.map((row) => {
          const [real, guess] = [table.y[row], candidates[0].fitted[row]].map((y) => chart.at(row + 1, y));
          return [
            line(`miss ${row}`, [real, guess], { tone: "validation", style: "bold", from: real }),
            dot(`forecast ${row}`, guess, 0.35 * stage.em, { tone: "truth", style: "ring" }),
          ];
        });
        return [
          [chart.axes, curve("price", chart, days, table.y, { tone: "muted", style: "thin soft" }), forecasts],
          days.map((day, row) =>
            dot(
              `day ${row}`,
              chart.at(day, table.y[row]),
              (stage.isNarrow ? 0.34 : 0.45) * stage.em,
              hidden.includes(row) ? HIDDEN : TRAINING,
            ),
          ),
          phase > 0 && legend("roles", stage, [ROLE_KEY[1], { text: "predicted", tone: "truth", style: "ring" }]),
        ];
      },
    };
  },
});

const atFullSize = step({
  title: "How bad can it get?",
  start: { count: 1 },
  acts: [
    { label: "Try a hundred samples", frames: through("count", [...range(2, 5), ...quickening(6, 100)]), pace: 170 },
  ],
  async show({ state: { count }, settings, lab }) {
    const { study } = await explore.compute(settings, lab);
    const { leak, features } = settings;
    const { ways, n } = LEAKS[leak](features);
    const series = study.candidates.flatMap(({ estimators }) =>
      estimators.map(({ estimates }) => estimates.slice(0, count)),
    );
    const write = (/** @type {number | null} */ error) => (leak === "time" ? fixed(error, 1) : wholePercent(error));
    const means = await Promise.all(series.map(async (estimates) => write((await summaryOf(lab, estimates)).mean)));
    const [{ trueError }] = study.candidates;
    const setting =
      leak === "features"
        ? `A typical gene study: ${n} patients and ${features} genes of pure noise, of which we keep the 20 that look best.`
        : `Here is the same slip on samples of ${n} rows.`;
    return {
      words: [
        `${setting} We cross-validate both ways. The dashed line is the true error, ${write(trueError)}.`,
        `The leaky estimate averages ${means[0]}, and the sound one ${means[1]}, against a true ${write(trueError)}. Nothing in a leaky result warns you. You must check the pipeline itself.`,
      ],
      spoken: `Leaky and sound estimates from ${counted(series[0].length, "sample")}.`,
      scene(stage) {
        const axis =
          leak === "time"
            ? { label: "error", domain: [0, 12.5] }
            : { label: "share wrong", domain: [-0.01, 0.81], format: wholePercent };
        const tones = /** @type {const} */ (["b", "validation"]);
        const piles = lanes(
          stage,
          axis,
          ways.map((way, i) => ({ key: `way ${i}`, name: way, tone: tones[i] })),
        );
        return piles.map((lane, i) => [
          [
            lane.axes,
            heap(`way ${i}`, lane, series[i], { tone: tones[i], peers: series }),
            aside(`mean ${i}`, lane, means[i]),
          ],
          line(`truth ${i}`, [lane.at(trueError, 1), lane.at(trueError, 0)], {
            tone: "test",
            style: "dash",
            front: true,
          }),
        ]);
      },
    };
  },
});

export default walkInto(
  { ...explore, code },
  {
    steps: [pureNoise, wrongOrder, whoTouchesWhat, samePatient, timeTravel, atFullSize],
  },
);
