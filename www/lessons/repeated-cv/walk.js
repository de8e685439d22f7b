import { extent } from "../../charts/frame.js";
import { counted, fixed, percent, range } from "../../text/format.js";
import { beside, centreOf, columns, heightOf, inset, rows, widthOf } from "../../stage/boxes.js";
import { box, dot, label } from "../../stage/marks.js";
import { curve, legend, pinned, plot } from "../../stage/plot.js";
import { fraction, symbol } from "../../walk/formula.js";
import { quickening, step, through } from "../../walk/step.js";
import { fromColumns } from "../../engine/sources.js";
import { anyRows, lineOf, summaryOf, validate, withOthers } from "../ask.js";
import { walkInto } from "../lesson.js";
import { regressionOf } from "../regression.js";
import { HIDDEN, TRAINING, fitted, misses } from "../scenes/fits.js";
import { level } from "../scenes/trend.js";
import { scatterAndSide } from "../scenes/turns.js";
import { TWENTY_CARS, otherCars } from "../tables.js";
import code from "./code.js";
import explore, { compute } from "./explore.js";

/** @import { Maybe } from "../../text/format.js" */
/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks, Options, Point } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */
/** @import { PointSet } from "../../walk/points.js" */

const SHARE = 0.25;
const K = 4;
const MOST = 200;
const RANDOM = /** @type {const} */ ({ method: "monteCarlo", test: SHARE, repeats: MOST });
const ROUNDS = /** @type {const} */ ({ method: "kfold", k: K, repeats: MOST / K });
const SPLITS = { label: "splits so far", domain: [0.9, 220], log: true, ticks: [1, 2, 5, 10, 20, 50, 200] };
const score = (/** @type {Maybe} */ error) => fixed(error, 1);

/**
 * A column for each row, with a mark for each time that it was hidden.
 * @param {string} key
 * @param {Box} outside
 * @param {{ points: PointSet, splits: { test: number[] }[], name: string, tallest: number, tone?: Options["tone"], origin?: (row: number) => Point }} spec
 * @returns {Marks}
 */
function tally(key, outside, { points, splits, name, tallest, tone = "validation", origin }) {
  const { em } = outside;
  const strips = columns(inset(outside, { top: 1.9, left: 0.4, right: 0.4, bottom: 0.4 }), points.size);
  const radius = Math.min(0.45 * em, 0.36 * widthOf(strips[0]));
  const rise = Math.min(2.8 * radius, (heightOf(strips[0]) - 4.5 * radius) / tallest);
  const marks = points.rows.map((row) => {
    const x = centreOf(strips[row])[0];
    const floor = strips[row].bottom - radius;
    const times = splits.filter(({ test }) => test.includes(row)).length;
    return [
      dot(
        `${key} car ${row}`,
        [x, floor],
        radius,
        times > 0 ? { tone: "muted", style: "soft" } : { tone: "truth", style: "ring", parts: "never" },
      ),
      range(1, times).map((time) =>
        dot(`${key} ${row} ${time}`, [x, floor - 2 * radius - time * rise], Math.min(radius, 0.5 * rise), {
          ...HIDDEN,
          tone,
          from: origin?.(row),
          parts: "hidden",
        }),
      ),
    ];
  });
  return [
    box(`${key} band`, outside, { tone, style: "guide band" }),
    label(`${key} name`, [outside.left + 0.6 * em, outside.top + 0.95 * em], name, { tone, style: "strong plain" }),
    marks,
  ];
}

/** @type {(key: string, chart: Plot, means: Maybe[], options: Options) => Marks} */
const running = (key, chart, means, options) => [
  curve(key, chart, range(1, means.length), means, { style: "bold", cuts: true, ...options }),
  pinned(`${key} end`, chart, chart.at(means.length, means.at(-1)), 0.45 * chart.em, {
    tone: options.tone,
    style: "edged",
    front: true,
    cuts: true,
  }),
];

/** @type {(points: PointSet, splits: { test: number[] }[]) => number[]} */
const timesHidden = ({ rows }, splits) => rows.map((row) => splits.filter(({ test }) => test.includes(row)).length);

const keepSplitting = step({
  title: "Just keep splitting",
  defines: ["Monte Carlo"],
  start: { count: 1 },
  acts: [
    { label: "Split again", frames: [{ count: 2 }] },
    { label: "Go on to six splits", frames: through("count", range(3, 6)), pace: 1000 },
  ],
  async show({ state: { count }, done, points, settings: { seed }, lab }) {
    const [fit, all] = await Promise.all([
      lineOf(lab, points, { scheme: RANDOM, seed, split: count - 1 }),
      lab.run("split", anyRows(points.size), { scheme: RANDOM, seed }),
    ]);
    const splits = all.splits.slice(0, count);
    const times = timesHidden(points, splits);
    const never = times.filter((time) => time === 0).length;
    const most = Math.max(...times);
    const hidden = fit.hidden.length;
    const luck =
      never > 0
        ? `${counted(never, "car has", "cars have")} never been hidden, while one has been hidden ${most} times`
        : "every car has had a turn, by luck";
    return {
      words: [
        `Why deal folds at all? We could hide ${hidden} cars at random, score the line, and do it again as often as we like. The tally marks each time that a car is hidden.`,
        "The second split takes no notice of the first. A car may be hidden twice while another is still waiting. This is Monte Carlo cross-validation.",
        `After ${count} splits, ${luck}. Each split hides a share p = ${fixed(hidden / points.size)}, so a car escapes it with chance 1 − p. To stay unscored it must escape all B splits. (Some books use p for the training share instead.)`,
      ],
      formula: done > 1 && [
        ["chance of", symbol("never", "never"), "= (1 −", symbol("p", "hidden", "validation"), ")ᴮ"],
        [`With B = ${count}, that is ${percent((1 - hidden / points.size) ** count, 0)}.`],
      ],
      spoken: `Split ${count}, beside a tally of how often each car has been hidden: ${times.join(", ")}.`,
      scene(stage) {
        const { scatter, side, key } = scatterAndSide(stage, points);
        const origin = (/** @type {number} */ row) => scatter.at(points.xs[row], points.ys[row]);
        return [
          [scatter.axes, key, fitted("fit", scatter, fit), misses(scatter, points, fit, fit.hidden)],
          points.dots(scatter, (row) => (fit.hidden.includes(row) ? HIDDEN : TRAINING)),
          tally("tally", side.isNarrow ? side : inset(side, { top: 9, bottom: 12 }), {
            points,
            splits,
            name: `times hidden, in ${counted(count, "split")}`,
            tallest: 6,
            origin,
          }),
        ];
      },
    };
  },
});

const settle = step({
  title: "The mean settles",
  start: { count: 1 },
  acts: [
    { label: "Go on to ten", frames: through("count", range(2, 10)), pace: 450 },
    { label: `Now ${MOST}`, frames: through("count", quickening(11, MOST)), pace: 130 },
  ],
  async show({ state: { count }, points, settings: { seed }, lab }) {
    const [fit, { foldErrors, runningErrors }] = await Promise.all([
      lineOf(lab, points, { scheme: RANDOM, seed, split: count - 1 }),
      validate(lab, points, RANDOM, seed),
    ]);
    const [scores, late] = await Promise.all([
      summaryOf(lab, foldErrors.slice(0, count)),
      summaryOf(lab, runningErrors.slice(MOST / 2)),
    ]);
    return {
      words: [
        `Each split gives a score. The first is ${score(foldErrors[0])}. As more arrive, we will follow their mean.`,
        `The scores run from ${score(scores.min)} to ${score(scores.max)}. The line is their mean so far. With so few, each new score can still pull it about.`,
        `Single scores jump as much as ever, but their mean settles. Over the last ${MOST / 2} splits it stays between ${score(late.min)} and ${score(late.max)}. Repeating wears away the luck of the split.`,
      ],
      formula: count > 1 && [
        [
          fraction(["sum of the", symbol("scores", "scores", "validation")], [`B = ${count}`]),
          "≈",
          symbol(score(runningErrors[count - 1]), "total"),
        ],
      ],
      spoken: `After ${counted(count, "split")}, the mean score is ${score(runningErrors[count - 1])}.`,
      scene(stage) {
        const [left, right] = beside(stage, [1, 1.35], [1, 1.3]);
        const scatter = plot("data", left, points.axes);
        const chart = plot("running", right, { x: SPLITS, y: { label: "score", domain: [0, 60] } });
        return [
          [
            scatter.axes,
            fitted("fit", scatter, fit),
            points.dots(scatter, (row) => (fit.hidden.includes(row) ? HIDDEN : TRAINING)),
            chart.axes,
          ],
          foldErrors.slice(0, count).map((error, i) =>
            pinned(`score ${i}`, chart, chart.at(i + 1, error), (i < 10 ? 0.35 : 0.2) * stage.em, {
              ...HIDDEN,
              style: "soft",
              parts: "scores",
            }),
          ),
          running("mean", chart, runningErrors.slice(0, count), { tone: "truth", front: true, parts: "total" }),
          legend("mean", right, [{ text: `mean ${score(runningErrors[count - 1])}`, tone: "truth", parts: "total" }]),
        ];
      },
    };
  },
});

const TALLIED = 20;
const WAYS = /** @type {const} */ ([
  { text: "Monte Carlo", ...HIDDEN },
  { text: "in rounds", tone: "a" },
]);

const inRounds = step({
  title: "Or repeat whole rounds",
  start: { count: K },
  acts: [
    { label: "Play five rounds", frames: through("count", range(K + 1, TALLIED)), pace: 280 },
    { label: `Go on to ${MOST} splits`, frames: through("count", quickening(TALLIED + 1, MOST)), pace: 130 },
  ],
  async show({ state: { count }, points, settings: { seed }, lab }) {
    const schemes = [RANDOM, ROUNDS];
    const [results, plans] = await Promise.all([
      Promise.all(schemes.map((scheme) => validate(lab, points, scheme, seed))),
      Promise.all(schemes.map((scheme) => lab.run("split", anyRows(points.size), { scheme, seed }))),
    ]);
    const tallied = plans.map(({ splits }) => splits.slice(0, Math.min(count, TALLIED)));
    const times = timesHidden(points, tallied[0]);
    const [early, late] = [TALLIED, MOST].map((splits) =>
      results.map(({ runningErrors }) => runningErrors[splits - 1]),
    );
    const [randomDrift, roundsDrift] = [0, 1].map((way) => Math.abs(late[way] - early[way]));
    return {
      words: [
        `There is a tidier way to spend the same fits: run ${K}-fold, reshuffle, and run it again. This is repeated k-fold. After one round, every car has been hidden exactly once.`,
        `After ${TALLIED} splits, Monte Carlo has hidden a car anywhere from ${Math.min(...times)} to ${Math.max(...times)} times. In rounds, every car has been hidden ${TALLIED / K} times, so no car counts for more than another.`,
        `They end at ${score(late[0])} and ${score(late[1])}. Since split ${TALLIED}, Monte Carlo has moved by ${score(randomDrift)}, and the rounds by ${score(roundsDrift)}. ${roundsDrift < randomDrift ? "With equal turns, the mean tends to settle sooner." : "With equal turns it usually settles sooner, though not this time."}`,
      ],
      hidesPoints: true,
      spoken: `Two tallies, beside two running means after ${count} splits.`,
      scene(stage) {
        const [first, second] = beside(stage, [1, 1.35], [1, 1.3]);
        const boards = stage.isNarrow ? columns(first, 2, 0.3) : rows(first, 2, 0.6);
        const chart = plot("running", second, {
          x: SPLITS,
          y: {
            label: "mean score",
            domain: extent(
              results.flatMap(({ runningErrors }) => runningErrors),
              0.15,
            ),
          },
        });
        return [
          [chart.axes, legend("ways", second, [...WAYS])],
          WAYS.map(({ text, tone }, way) => [
            tally(`tally ${way}`, boards[way], {
              points,
              splits: tallied[way],
              name: count > TALLIED ? `${text}, first ${TALLIED}` : text,
              tallest: 11,
              tone,
            }),
            running(way ? "rounds" : "mean", chart, results[way].runningErrors.slice(0, count), { tone }),
          ]),
        ];
      },
    };
  },
});

const OTHER_SAMPLES = 8;

const notTheTruth = step({
  title: "Settled is not true",
  start: { isShown: false, samples: 0 },
  acts: [
    {
      label: "Try other cars",
      options: ["The same", "Close by", "Far apart"],
      frames: through("samples", range(1, OTHER_SAMPLES)),
      pace: 450,
    },
    { label: "Show our true error", frames: [{ isShown: true }] },
  ],
  async show({ state: { isShown, samples }, points, settings: { seed }, lab }) {
    const others = await otherCars(lab);
    const data = withOthers(points, others);
    const { splits } = await lab.run("split", others.source, {
      scheme: { method: "monteCarlo", test: points.size, repeats: OTHER_SAMPLES },
      seed,
    });
    const sampleOf = (/** @type {number[]} */ rows) => ({
      ...data,
      source: fromColumns({ x: rows.map((row) => others.xs[row]), y: rows.map((row) => others.ys[row]) }),
    });
    const [fit, own, ...rivals] = await Promise.all([
      lineOf(lab, data, { scheme: data.scheme }),
      validate(lab, points, ROUNDS, seed),
      ...splits.slice(0, samples).map(({ test }) => validate(lab, sampleOf(test), ROUNDS, seed)),
    ]);
    const { min, max } = await summaryOf(
      lab,
      rivals.map(({ error }) => error),
    );
    return {
      words: [
        `After ${MOST} splits our estimate has all but stopped, at ${score(own.error)}. It looks exact.\nGuess: where would other samples of ${points.size} cars settle?`,
        `Other samples of ${points.size} cars settle just as firmly, at anywhere from ${score(min)} to ${score(max)}. They cannot all be right about cars in general.`,
        `On ${others.xs.length} other cars, our line's true error is ${score(fit.testError)}, and we estimated ${score(own.error)}. However near that is, more splits will not close the gap. Repeating removes the luck of the split. The luck of which cars we have remains.`,
      ],
      rightOption: max > 1.5 * min ? 2 : 1,
      spoken: `Our running mean, with those of ${counted(samples, "other sample")}.`,
      scene(stage) {
        const [left, right] = beside(stage, [1, 1.35], [1, 1.3]);
        const scatter = plot("data", left, points.axes);
        const chart = plot("running", right, { x: SPLITS, y: { label: "score", domain: [0, 60] } });
        const latest = splits[samples - 1]?.test ?? [];
        const visitor = (/** @type {number} */ row) =>
          pinned(
            `other ${row}`,
            scatter,
            scatter.at(others.xs[row], others.ys[row]),
            (isShown ? 0.15 : 0.35) * stage.em,
            isShown ? { tone: "test", style: "soft" } : { tone: "muted" },
          );
        /** @type {(Options & { text: string })[]} */
        const key = [
          { text: "ours", tone: "a" },
          { text: "others", tone: "muted" },
          { text: `true ${score(fit.testError)}`, tone: "test", shape: "square" },
        ];
        return [
          [
            scatter.axes,
            (isShown ? range(0, others.xs.length - 1) : latest).map(visitor),
            points.dots(scatter, () => ({ tone: "a", front: true })),
          ],
          [
            fitted("fit", scatter, fit, { tone: "a" }),
            chart.axes,
            legend("samples", right, key.slice(0, isShown ? 3 : samples > 0 ? 2 : 1)),
          ],
          rivals.map(({ runningErrors }, i) =>
            running(`sample ${i}`, chart, runningErrors, { tone: "muted", style: "thin soft" }),
          ),
          running("rounds", chart, own.runningErrors, { tone: "a", front: true }),
          isShown && level("truth", chart, fit.testError, "", { tone: "test" }),
        ];
      },
    };
  },
});

const allCars = step({
  title: "The whole table",
  ownData: true,
  start: { count: 1 },
  acts: [
    {
      label: `Run ${MOST} splits of each`,
      frames: through("count", [...range(2, 10), ...quickening(11, MOST)]),
      pace: 150,
    },
  ],
  async show({ state: { count }, settings, table, lab }) {
    const { noun, every, write, isCurve, errorAxis } = regressionOf(table);
    const { runs } = await compute(settings, lab, table);
    const { splits, share } = settings;
    const means = runs.map(({ candidates }) => candidates[0].runningErrors);
    const after = (/** @type {number} */ fits) => means.map((errors) => write(errors[fits - 1]));
    const isExact = after(MOST).every((error) => error === "0");
    return {
      words: [
        `Now for all ${every}, and a ${isCurve ? "curve of degree 2" : "model of degree 1"}. Both ways hide ${share}% of the ${noun}s in each split, so both pay the same for each score.`,
        `After ${counted(splits, "split")}, Monte Carlo says ${after(splits)[0]} and repeated ${100 / share}-fold says ${after(splits)[1]}. After ${MOST} they say ${after(MOST).join(" and ")}. Stop repeating when the mean moves by less than you care about.`,
      ],
      spoken: `Two running means, which stand at ${after(count).join(" and ")} after ${counted(count, "split")}.`,
      scene(stage) {
        const chart = plot("running", stage, {
          x: SPLITS,
          y: { ...errorAxis, label: "mean score", domain: isExact ? [0, 1] : extent(means.flat(), 0.15) },
        });
        return [
          chart.axes,
          legend("ways", stage, [...WAYS]),
          WAYS.map(({ tone }, way) => running(way ? "rounds" : "mean", chart, means[way].slice(0, count), { tone })),
        ];
      },
    };
  },
});

export default walkInto(
  { ...explore, code },
  {
    points: TWENTY_CARS,
    steps: [keepSplitting, settle, inRounds, notTheTruth, allCars],
  },
);
