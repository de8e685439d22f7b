import { simulated } from "../../engine/sources.js";
import { counted, fixed, percent, range } from "../../text/format.js";
import { rows } from "../../stage/boxes.js";
import { heap } from "../../stage/heap.js";
import { dot, label, line } from "../../stage/marks.js";
import { aside, lanes } from "../../stage/plot.js";
import { fraction, symbol } from "../../walk/formula.js";
import { quickening, step, through } from "../../walk/step.js";
import { dataOf, fitsOf, summaryOf } from "../ask.js";
import { walkInto } from "../lesson.js";
import { FINE, classDots, classPlot, regions } from "../scenes/plane.js";
import { wholePercent } from "../scenes/trend.js";
import { FRUIT, classedRows } from "../tables.js";
import code from "./code.js";
import explore from "./explore.js";
import { copiesLeak, inAndOut, neighbours, optimism, ownNeighbours } from "./in-the-bag.js";

/** @import { Maybe } from "../../text/format.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks, Options } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */
/** @import { PointSet } from "../../walk/points.js" */

/** @type {import("../../walk/points-format.js").PointsSpec} */
const COIN_FLIPS = {
  noun: "point",
  x: { ...FRUIT.x, label: "one feature", domain: [-2.6, 2.6] },
  y: { ...FRUIT.y, label: "another feature", domain: [-2.6, 2.6] },
  classes: ["heads", "tails"],
  fewest: 12,
  most: 30,
  start: (lab) => classedRows(lab, { population: { type: "noise", features: 2 }, n: 20, seed: 3049 }),
};
const RESAMPLES = 200;
const GENTLE = 7;

/** @typedef {import("../ask.js").Data & { k: number, picture: (box: Box) => { plot: Plot, marks: Marks } }} Case */

/** @type {(points: PointSet) => Case} */
const flipsOf = (points) => ({
  ...points,
  k: 1,
  picture(box) {
    const plot = classPlot(box, points);
    return { plot, marks: points.dots(plot, () => ({ radius: 0.35 * box.em })) };
  },
});

/** @type {(lab: Session) => Promise<Case>} */
async function fruitOf(lab) {
  const draw = { population: FRUIT.population, n: 60, seed: 1 };
  const data = dataOf({ ...FRUIT, source: simulated(draw), target: "y" });
  const fruit = await classedRows(lab, draw);
  const picture = (/** @type {Box} */ box) => {
    const plot = classPlot(box, { ...data, spec: FRUIT });
    return { plot, marks: classDots("fruit", plot, fruit, 0.28) };
  };
  return { ...data, k: GENTLE, picture };
}

/**
 * A case's estimates, and a scene that sets some of them on one line.
 * @param {Session} lab
 * @param {Case} data
 * @param {number} seed
 */
async function estimatesOf(lab, data, seed) {
  const models = neighbours(data.k);
  const [[fit], { candidates }] = await Promise.all([
    fitsOf(lab, data, models, { points: FINE }),
    lab.run("bootstrapError", data.source, { ...data.roles, models, repeats: RESAMPLES, seed }),
  ]);
  const [own] = candidates;
  /**
   * @param {{ name: string, value: Maybe, tone: Options["tone"], part: string }[]} stops
   * @returns {import("../../stage/marks.js").Scene}
   */
  const sceneOf = (stops) => (stage) => {
    const [top, bottom] = rows(stage, [stage.isNarrow ? 1 : 1.4, 1], 0.2);
    const picture = data.picture(top);
    const [lane] = lanes(bottom, { label: "share wrong", domain: [0, 0.9], format: wholePercent }, [{ key: "line" }]);
    // Each label has its own level, falling from left to right, so that no stem crosses one.
    const levels = rows({ ...lane, top: lane.top - 1.5 * stage.em, bottom: lane.bottom - 0.6 * stage.em }, 5);
    const marks = stops
      .toSorted((a, b) => Number(a.value) - Number(b.value))
      .map(({ name, value, tone, part }, i) => {
        const x = Math.min(lane.right, lane.x(value));
        const y = (levels[i].top + levels[i].bottom) / 2;
        return [
          line(
            `${part} stem`,
            [
              [x, y],
              [x, lane.bottom],
            ],
            { tone, style: "thin", parts: part },
          ),
          dot(part, [x, lane.bottom], 0.5 * stage.em, {
            tone,
            style: "edged",
            front: true,
            parts: part,
            from: [lane.x(own.trainError), lane.bottom],
          }),
          label(part, [x + 0.3 * stage.em, y], `${name} ${wholePercent(value)}`, {
            tone,
            style: "strong",
            parts: part,
          }),
        ];
      });
    const span = line("span", [lane.at(own.trainError, 0), lane.at(Math.min(0.9, Number(own.leaveOneOut)), 0)], {
      tone: "truth",
      style: "bold",
    });
    return [picture.plot.axes, picture.marks, regions("fit", picture.plot, fit), lane.axes, span, marks];
  };
  /** @type {Parameters<typeof sceneOf>[0]} */
  const ends = [
    { name: "training", value: own.trainError, tone: "train", part: "training" },
    { name: "out of bag", value: own.leaveOneOut, tone: "validation", part: "out" },
    { name: ".632:", value: own.e632, tone: "truth", part: "e632" },
  ];
  return { own, ends, sceneOf };
}

const fixedBlend = step({
  title: "Meet in between: .632",
  start: { isBlended: false },
  acts: [{ label: "Blend the two", frames: [{ isBlended: true }] }],
  async show({ state: { isBlended }, points, settings: { seed }, lab }) {
    const { own, ends, sceneOf } = await estimatesOf(lab, flipsOf(points), seed);
    const [training, out] = [own.trainError, own.leaveOneOut].map(wholePercent);
    return {
      words: [
        `Scoring each point only when it is out of the bag gives ${out}. For most models that is a little harsh, since a bag holds only about 63.2% of the points. The training error, ${training}, is too kind.`,
        `The .632 estimate always goes 63.2% of the way from the training error to the error out of the bag: here, to ${wholePercent(own.e632)}. But a model that learns by heart earns its training error for free, and the fixed share trusts it anyway.`,
      ],
      formula: isBlended && [
        [
          "0.368 ×",
          symbol(percent(own.trainError), "training", "train"),
          "+ 0.632 ×",
          symbol(percent(own.leaveOneOut), "out", "validation"),
          "≈",
          symbol(percent(own.e632), "e632"),
        ],
      ],
      spoken: `A line from the training error, ${training}, to the error out of the bag, ${out}.`,
      scene: sceneOf(ends.slice(0, isBlended ? 3 : 2)),
    };
  },
});

const slidingBlend = step({
  title: "Let it slide: .632+",
  defines: ["no-information error"],
  start: { isFruit: false },
  acts: [
    { label: "Slide the estimate", frames: [] },
    { label: "Try a gentler case", frames: [{ isFruit: true }] },
  ],
  async show({ state: { isFruit }, done, points, settings: { seed }, lab }) {
    const { own, ends, sceneOf } = await estimatesOf(lab, isFruit ? await fruitOf(lab) : flipsOf(points), seed);
    const [training, out, gamma] = [own.trainError, own.leaveOneOut, own.noInformation].map((error) =>
      percent(error, 1),
    );
    const rate = fixed(own.overfitRate);
    const weight = Number(own.e632plusWeight);
    const isCapped = own.overfitRate === 1;
    const low = symbol(training, "training", "train");
    const high = symbol(out, "out", "validation");
    const top = symbol(gamma, "gamma", "test");
    const result = ["≈", symbol(percent(own.e632plus, 1), "plus", "guess")];
    const formulas = [
      Number(own.overfitRate) > 0 && [["R =", fraction([isCapped ? top : high, "−", low], [top, "−", low]), "≈", rate]],
      isCapped
        ? [["0.368 ×", top, "+ 0.632 ×", high, ...result]]
        : [
            ["share =", fraction(["0.632"], ["1 − 0.368 R"]), "≈", fixed(weight)],
            [`${fixed(1 - weight)} ×`, low, `+ ${fixed(weight)} ×`, high, ...result],
          ],
    ];
    return {
      words: [
        `First measure the overfitting. Dealing this fit's answers out at random would get ${gamma} wrong: the no-information error, γ. R is how far the error out of the bag has climbed from the training error towards γ, up to 1. Here it is ${rate}.`,
        `The larger R is, the further .632+ slides towards the error out of the bag. With R = ${rate} it says ${percent(own.e632plus, 1)}.${isCapped ? " At 1, γ takes the training error's place." : ""}`,
        `These points are apples and pears, not coin flips. They have a real pattern, and with ${GENTLE} neighbours less is learnt by heart. With R = ${rate} it says ${percent(own.e632plus, 1)}, beside .632's ${percent(own.e632, 1)}.`,
      ],
      formula: formulas[Math.min(done, 1)],
      hidesPoints: isFruit,
      spoken: `On one line: training ${training}, out of bag ${out}, and γ ${gamma}.`,
      scene: sceneOf([
        ...ends,
        { name: "γ", value: own.noInformation, tone: "test", part: "gamma" },
        ...(done > 0
          ? [/** @type {const} */ ({ name: ".632+:", value: own.e632plus, tone: "guess", part: "plus" })]
          : []),
      ]),
    };
  },
});

const SHOWN = /** @type {const} */ ([
  { index: 1, name: "with optimism", tone: "train" },
  { index: 2, name: "out of bag", tone: "validation" },
  { index: 3, name: ".632", tone: "muted" },
  { index: 4, name: ".632+", tone: "guess" },
]);

const manySamples = step({
  title: "A hundred samples",
  ownData: true,
  start: { count: 1 },
  acts: [{ label: "Try them all", frames: through("count", [...range(2, 5), ...quickening(6, 100)]), pace: 170 }],
  async show({ state: { count }, settings, lab }) {
    const { study, one } = await explore.compute(settings, lab);
    const [{ estimators, trueError }] = study.candidates;
    const series = SHOWN.map(({ index }) => estimators[index].estimates.slice(0, count));
    const means = await Promise.all(series.map(async (estimates) => (await summaryOf(lab, estimates)).mean));
    const nearest = means
      .map((mean) => Math.abs(mean - Number(trueError)))
      .reduce((best, gap, i, gaps) => (gap < gaps[best] ? i : best), 0);
    return {
      words: [
        `Which of the four can we trust? We try each on fresh samples of ${one.rows} points, with ${settings.k}-NN. The dashed line is the true error, ${percent(trueError)}.`,
        `On average, .632 says ${percent(means[2])} and .632+ says ${percent(means[3])}, against a true ${percent(trueError)}. Of the four, “${SHOWN[nearest].name}” comes nearest here. Explore lets you try other models, and classes with a real pattern.`,
      ],
      spoken: `Four piles of estimates, from ${counted(series[0].length, "sample")}.`,
      scene(stage) {
        const piles = lanes(
          stage,
          { label: "share wrong", domain: [0, 0.75], format: wholePercent },
          SHOWN.map(({ name, tone }) => ({ key: name, name, tone })),
        );
        return [
          piles.map((lane, i) => [
            lane.axes,
            heap(SHOWN[i].name, lane, series[i], { tone: SHOWN[i].tone, peers: series }),
            aside(`mean ${i}`, lane, percent(means[i])),
          ]),
          line("truth", [piles[0].at(trueError, 1), piles[3].at(trueError, 0)], {
            tone: "test",
            style: "dash",
            front: true,
          }),
        ];
      },
    };
  },
});

export default walkInto(
  { ...explore, code },
  {
    points: COIN_FLIPS,
    steps: [inAndOut, ownNeighbours, copiesLeak, optimism, fixedBlend, slidingBlend, manySamples],
  },
);
