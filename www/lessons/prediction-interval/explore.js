import { mean } from "d3-array";
import { dotPlot } from "../../charts/dot-plot.js";
import { histogram } from "../../charts/histogram.js";
import { scatter } from "../../charts/scatter.js";
import { listWorking } from "../../charts/workings.js";
import { fixed, percent, whole } from "../../text/format.js";
import { choice, seed, slider } from "../../settings/settings.js";
import { anyRows, shuffled } from "../ask.js";
import { lesson, tex } from "../lesson.js";
import { wholePercent } from "../scenes/trend.js";
import { CARS, valuesOf } from "../tables.js";
import { bandOf, measure, rankFor } from "./bands.js";

export const TRAINING_CARS = 130;
export const DEALS = 200;
export const CAR_AXES = { x: { ...CARS.x, domain: [38, 238] }, y: { ...CARS.y, domain: [0, 50] } };
/** By horsepower, each with about a third of the cars. */
const KINDS = [
  { name: "under 85 hp", from: 0, to: 85 },
  { name: "85 to 109 hp", from: 85, to: 110 },
  { name: "110 hp or more", from: 110, to: Infinity },
];

/**
 * One fit. The other cars are dealt many times into hidden and new ones.
 * @param {import("../../settings/settings.js").Settings} settings
 * @param {import("../../engine/session.js").Session} lab
 */
export async function compute({ level, width, hidden, seed }, lab) {
  const cars = await valuesOf(lab, CARS);
  const order = await shuffled(lab, cars.xs.length, seed);
  const [train, others] = [order.slice(0, TRAINING_CARS), order.slice(TRAINING_CARS)];
  const scheme = /** @type {const} */ ({ method: "monteCarlo", test: hidden, repeats: DEALS });
  const [measured, { splits }] = await Promise.all([
    measure(
      lab,
      { ...cars, axes: CAR_AXES, train },
      { isAdaptive: width === "adaptive", model: { type: "linear", degree: 2 } },
    ),
    lab.run("split", anyRows(others.length), { scheme, seed }),
  ]);
  const deals = splits.map((split) => {
    const [hiddenCars, fresh] = [split.test, split.train].map((places) => places.map((place) => others[place]));
    return { hidden: hiddenCars, fresh, band: bandOf(measured, hiddenCars, level) };
  });
  const coverages = deals.map(({ band, fresh }) => band.coverageOf(fresh));
  const summary = await lab.run("summarize", null, { series: [coverages], range: [0.2, 1.0001], bins: 40 });
  return { cars, train, measured, deals, coverages, summary };
}

export default lesson({
  controls: {
    level: slider("Level", [50, 80, 90, 95], 80, (level) => `${level}%`),
    width: choice("Width", { adaptive: "Adapts to the car", constant: "The same for all" }),
    hidden: slider("Hidden cars", [19, 39, 79, 129], 129),
    seed: seed(),
  },

  compute,

  view({ cars: { xs, ys }, measured, deals, coverages, summary }, { level, width, hidden }) {
    const [{ band, fresh }] = deals;
    const { fit, scores } = measured;
    const [spread] = summary.series;
    const kinds = KINDS.map(({ name, from, to }) => {
      const among = (/** @type {number[]} */ rows) => rows.filter((row) => from <= xs[row] && xs[row] < to);
      return {
        name,
        coverage: Number(mean(deals, ({ band, fresh }) => band.coverageOf(among(fresh)))),
        width: Number(mean(deals, ({ band, fresh }) => band.widthAt(among(fresh)))),
      };
    });
    const shares = kinds.map(({ coverage }) => coverage);
    const promise = { at: level / 100, label: `promised: ${level}%`, dash: true };
    const rank = rankFor(hidden, level);
    return {
      answer: `As far as hidden cars did. This ${level}% band holds ${percent(coverages[0])} of ${fresh.length} unseen cars. Over ${DEALS} deals of the cars, it holds ${percent(spread.mean)} on average.`,
      stats: [
        { label: "Unseen cars inside", value: percent(coverages[0]), tone: "test" },
        { label: "Inside on average", detail: `${DEALS} deals`, value: percent(spread.mean), tone: "test" },
        { label: "Mean width", detail: "mpg", value: fixed(band.widthAt(fresh)), tone: "validation" },
      ],
      figures: [
        {
          title: `The ${level}% band, and ${fresh.length} unseen cars`,
          span: 12,
          height: 300,
          chart: scatter({
            ...CAR_AXES,
            tone: "test",
            key: [
              { label: "inside", tone: "test", shape: "dot" },
              { label: "outside", tone: "validation" },
            ],
            xs: fresh.map((row) => xs[row]),
            ys: fresh.map((row) => ys[row]),
            heldOut: fresh.flatMap((row, place) => (band.holds(row) ? [] : place)),
            band: band.edges(),
            curves: [{ xs: fit.axes[0], ys: fit.grid, tone: "train" }],
          }),
          working: () => ({
            head: ["place", "horsepower", "miss", "score"],
            rows: band.ranked.map((row, i) => [i + 1, xs[row], measured.misses[row], scores[row]]),
            note: `These are the hidden cars. With a new car there are ${hidden + 1} places, and ${level}% of that, rounded up, is ${rank}, and the score in that place is ${fixed(band.margin)}.`,
          }),
        },
        {
          title: "How often each kind of car is inside",
          height: 230,
          chart: dotPlot({
            x: { label: `share inside, over ${DEALS} deals`, domain: [0.2, 1], format: wholePercent },
            rules: [promise],
            rows: kinds.map(({ name, coverage }) => ({
              label: name,
              value: coverage,
              tone: "test",
              note: percent(coverage),
            })),
          }),
          working: () => ({
            head: ["cars", "share inside", "mean width"],
            rows: kinds.map(({ name, coverage, width }) => [name, coverage, width]),
          }),
        },
        {
          title: `The share inside, in each of ${DEALS} deals`,
          height: 230,
          chart: histogram({
            summary,
            label: "share of unseen cars inside",
            format: wholePercent,
            series: [{ tone: "test" }],
            rules: [promise],
          }),
          working: () => listWorking(["deal", "share inside"], [coverages]),
        },
      ],
      text: [
        `A parabola is fitted to ${TRAINING_CARS} cars, and misses each of ${hidden} hidden ones. ${width === "adaptive" ? "A line through the training cars' misses says how large a miss to expect of each prediction, and a hidden car's score is its miss over that." : "A hidden car's score is the size of its miss."} The prediction interval reaches as far as the score in place ${rank}, from the smallest.`,
        `The promise is about the average. One deal's band holds from ${percent(spread.min)} to ${percent(spread.max)} of its unseen cars, and the three kinds of car get from ${percent(Math.min(...shares))} to ${percent(Math.max(...shares))}.`,
        `It needs no bell curve, and the model need not be right. But unseen cars must be like the ${whole(hidden)} hidden ones: it promises nothing for later models, or for lorries.`,
      ],
    };
  },
  formulas: [tex`\hat y(x) \pm \hat s(x) \cdot \text{score}_{(\lceil \text{level} \cdot (m + 1) \rceil)}`],
  tries: [
    "Give every car the same width. Which kind is then held too often, and which too seldom?",
    "Hide only 19 cars. Does the average move, or only the spread between deals?",
  ],
});
