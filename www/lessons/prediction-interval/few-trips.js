/** The first steps, on the reader's own trips: from nine hidden misses to a band, and its trial. */
import { counted, fixed, percent, range, whole } from "../../text/format.js";
import { beside } from "../../stage/boxes.js";
import { label, line } from "../../stage/marks.js";
import { legend, pinned, plot } from "../../stage/plot.js";
import { symbol } from "../../walk/formula.js";
import { quickening, step, stepSlider, through } from "../../walk/step.js";
import { lineOf, shuffled, withOthers } from "../ask.js";
import { HIDDEN, ROLE_KEY, TRAINING, UNSEEN, fitted, misses } from "../scenes/fits.js";
import { headline, level as levelLine, wholePercent } from "../scenes/trend.js";
import { bandOf, measure, rankFor } from "./bands.js";
import { AXES, bandMarks, deliveries } from "./deliveries.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { Box } from "../../stage/boxes.js" */
/** @import { PointSet } from "../../walk/points.js" */

/** With a new one, they make ten places. */
const HIDDEN_TRIPS = 9;
export const LEVEL = 80;
const OUR_KM = 7;
const NEW_TRIPS = 1000;
const minutes = (/** @type {number} */ value) => fixed(value, 1);

/**
 * @param {Session} lab
 * @param {PointSet} points
 * @param {number} seed
 * @param {{ xs: number[], ys: number[] }} [others] new trips, whose rows follow the points'
 */
async function hiddenAndMeasured(lab, points, seed, others = { xs: [], ys: [] }) {
  const order = await shuffled(lab, points.size, seed);
  const [hidden, train] = [order.slice(0, HIDDEN_TRIPS), order.slice(HIDDEN_TRIPS)];
  const rows = withOthers(points, others, train);
  const measured = await measure(lab, { ...rows, train });
  return { hidden, rows, measured, roleOf: (/** @type {number} */ row) => (hidden.includes(row) ? HIDDEN : TRAINING) };
}

export const oneNumber = step({
  title: "When will the pizza come?",
  start: { count: 0 },
  acts: [
    {
      label: "Order ten times",
      options: ["Nearly all", "About half", "Few"],
      frames: through("count", range(1, 10)),
      pace: 330,
    },
  ],
  async show({ state: { count }, points, settings: { seed }, lab }) {
    const ours = await deliveries(lab, { n: 10, seed, km: OUR_KM });
    const rows = withOthers(points, ours);
    const fit = await lineOf(lab, rows, { scheme: rows.scheme });
    const predicted = fit.fitted[points.size];
    const close = ours.ys.filter((y) => Math.abs(y - predicted) <= 1).length;
    return {
      words: [
        `Each dot is one trip by a pizza shop's driver. We live ${OUR_KM} km away, where the line says ${minutes(predicted)} minutes.\nGuess: of our next ten pizzas, how many will come within a minute of that?`,
        `They took from ${minutes(Math.min(...ours.ys))} to ${minutes(Math.max(...ours.ys))} minutes, and ${close} came within a minute. One number hides all that. The shop should promise a range, and say how often it is right.`,
      ],
      rightOption: close > 7 ? 0 : close > 3 ? 1 : 2,
      spoken: `The trips, with a line through them, and ${counted(count, "new trip")} of ${OUR_KM} km.`,
      scene(stage) {
        const scatter = plot("data", stage, points.axes);
        const at = scatter.at(OUR_KM, predicted);
        return [
          [scatter.axes, fitted("fit", scatter, fit), points.dots(scatter)],
          count > 0 && legend("roles", stage, [{ text: "our pizzas", ...UNSEEN }]),
          pinned("prediction", scatter, at, 0.75 * stage.em, { tone: "train", style: "ring", front: true }),
          ours.ys
            .slice(0, count)
            .map((y, i) =>
              pinned(`ours ${i}`, scatter, scatter.at(OUR_KM, y), 0.36 * stage.em, { ...UNSEEN, from: at }),
            ),
        ];
      },
    };
  },
});

/**
 * The scatter, and beside it the hidden misses, standing in order of size.
 * @param {Box} stage
 * @param {PointSet} points
 * @param {Awaited<ReturnType<typeof hiddenAndMeasured>>} found
 */
function scatterAndMisses(stage, points, { hidden, measured }) {
  const [main, side] = beside(stage, [1.25, 1], [1.25, 1]);
  const ranked = hidden.toSorted((a, b) => measured.misses[a] - measured.misses[b]);
  const tallest = Math.max(1, ...hidden.map((row) => measured.misses[row]));
  const chart = plot("misses", side, {
    x: { label: "place, from the smallest", domain: [0.3, HIDDEN_TRIPS + 0.7], ticks: range(1, HIDDEN_TRIPS) },
    y: { label: "size of miss, minutes", domain: [0, 1.2 * tallest] },
  });
  const standing = ranked.map((row, i) => {
    const [foot, top] = [0, measured.misses[row]].map((size) => chart.at(i + 1, size));
    return [
      line(`${points.key(row)} miss`, [top, foot], { tone: "validation", style: "bold", delay: 60 * i }),
      label(`${points.key(row)} size`, [top[0], top[1] - 0.8 * stage.em], minutes(measured.misses[row]), {
        tone: "validation",
        style: "middle small",
      }),
    ];
  });
  return { scatter: plot("data", main, points.axes), key: legend("roles", main, ROLE_KEY), chart, standing };
}

export const lineThemUp = step({
  title: "Line up the misses",
  start: { phase: 0 },
  acts: [
    { label: "Measure the hidden trips", frames: [{ phase: 1 }] },
    { label: "Sort the misses", frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, points, settings: { seed }, lab }) {
    const found = await hiddenAndMeasured(lab, points, seed);
    const { hidden, measured, roleOf } = found;
    const sizes = hidden.map((row) => measured.misses[row]).sort((a, b) => a - b);
    return {
      words: [
        `How far will the line miss a new trip? Its own trips would flatter it. So we hide ${HIDDEN_TRIPS} at random, and fit the line to the other ${points.size - HIDDEN_TRIPS}.`,
        "To the line, each hidden trip is as good as a new one. Some came early and some late. We care only how far.",
        `The misses run from ${minutes(sizes[0])} to ${minutes(sizes[HIDDEN_TRIPS - 1])} minutes. Before, we would have averaged their squares. This time we keep them all.\nDrag a hidden trip, and watch its miss change places.`,
      ],
      spoken:
        phase < 2
          ? `The line, and ${HIDDEN_TRIPS} hidden trips${phase ? ", each with a stalk to it" : ""}.`
          : `The hidden misses in order: ${sizes.map(minutes).join(", ")}.`,
      scene(stage) {
        const { scatter, key, chart, standing } = scatterAndMisses(stage, points, found);
        return [
          [scatter.axes, key, chart.axes, fitted("fit", scatter, measured.fit), points.dots(scatter, roleOf)],
          phase === 1 && misses(scatter, points, measured.fit, hidden),
          phase === 2 && standing,
        ];
      },
    };
  },
});

export const makeABand = step({
  title: "From misses to a band",
  defines: ["prediction interval"],
  start: { level: LEVEL, isDrawn: false },
  sliders: { level: stepSlider([50, 60, 70, LEVEL, 90], "Level", (level) => `${level}%`) },
  acts: [{ label: "Draw the band", options: ["1 in 2", "8 in 10", "8 in 9"], frames: [{ isDrawn: true }] }],
  async show({ state: { level }, done, points, settings: { seed }, lab }) {
    const found = await hiddenAndMeasured(lab, points, seed);
    const { hidden, measured, roleOf } = found;
    const [band, rank] = [bandOf(measured, hidden, level), rankFor(HIDDEN_TRIPS, level)];
    return {
      words: [
        `A new trip's miss would join this line-up, and make ten. It is as likely to take any one place as another.\nGuess: what is the chance that it is smaller than the one now in place ${rankFor(HIDDEN_TRIPS, LEVEL)}?`,
        `Of the 10 places, ${rank} lie below the miss in place ${rank}, which is ${minutes(band.margin)}. So we reach that far each side of the line. This band gives each new trip its ${level}% prediction interval.\nSlide the level. What does a surer promise cost?`,
      ],
      formula: done > 0 && [["prediction ±", symbol(minutes(band.margin), "margin", "validation"), "minutes"]],
      rightOption: 1,
      spoken:
        done > 0
          ? `A band that reaches ${minutes(band.margin)} minutes each side of the line.`
          : "The line, beside the hidden misses in order.",
      scene(stage) {
        const { scatter, key, chart, standing } = scatterAndMisses(stage, points, found);
        return [
          [scatter.axes, key, chart.axes, fitted("fit", scatter, measured.fit), points.dots(scatter, roleOf), standing],
          done > 0 && [
            bandMarks(scatter, band),
            levelLine("margin", chart, band.margin, `${level}%`, { tone: "validation", parts: "margin" }),
          ],
        ];
      },
    };
  },
});

export const tryIt = step({
  title: "Does it hold?",
  start: { count: 0 },
  acts: [
    { label: "Deliver one pizza", frames: [{ count: 1 }] },
    { label: "Go on to ten", frames: through("count", range(2, 10)), pace: 330 },
    { label: "Now a thousand", frames: through("count", quickening(11, NEW_TRIPS)), pace: 130 },
  ],
  async show({ state: { count }, points, settings: { seed }, lab }) {
    const others = await deliveries(lab, { n: NEW_TRIPS, seed });
    const { hidden, rows, measured, roleOf } = await hiddenAndMeasured(lab, points, seed, others);
    const band = bandOf(measured, hidden, LEVEL);
    const fresh = rows.added.slice(0, count);
    const inside = fresh.filter(band.holds).length;
    const isNear = Math.abs(inside / count - LEVEL / 100) <= 0.05;
    return {
      words: [
        `We made this shop up, so we can send out as many new trips as we like. The band promises to hold ${LEVEL}% of them.`,
        `This one fell ${inside ? "inside" : "outside"} the band. One trip says little.`,
        `The band holds ${inside} of these ten.`,
        `It holds ${percent(inside / count)}, which is ${isNear ? "near" : "some way from"} ${LEVEL}%. Only ${HIDDEN_TRIPS} hidden trips set its width, so luck plays a large part. If they are like the new trips, such bands hold ${LEVEL}% on average. More hidden trips make each band surer.`,
      ],
      spoken: `The band holds ${whole(inside)} of ${counted(count, "new trip")}.`,
      scene(stage) {
        const scatter = plot("data", stage, AXES);
        const trip = (/** @type {number} */ row) =>
          pinned(rows.key(row), scatter, scatter.at(rows.xs[row], rows.ys[row]), (count > 10 ? 0.15 : 0.4) * stage.em, {
            ...(band.holds(row) ? UNSEEN : { tone: "truth", shape: "square" }),
            isMany: count > 200,
          });
        return [
          [scatter.axes, bandMarks(scatter, band), fitted("fit", scatter, measured.fit, { front: true })],
          points.dots(scatter, (row) => ({ ...roleOf(row), style: "edged", front: true })),
          fresh.map(trip),
          count > 0 &&
            headline(
              { ...scatter, right: scatter.x(stage.isNarrow ? 4.6 : 2.6) },
              `${whole(inside)} of ${whole(count)} inside`,
              wholePercent(inside / count),
              { tone: "test" },
            ),
        ];
      },
    };
  },
});
