import { fixed, percent, range, whole } from "../../text/format.js";
import { label, line } from "../../stage/marks.js";
import { legend, pinned, plot } from "../../stage/plot.js";
import { step } from "../../walk/step.js";
import { walkInto } from "../lesson.js";
import { HIDDEN, TRAINING, UNSEEN, cloud, fitted } from "../scenes/fits.js";
import { wholePercent } from "../scenes/trend.js";
import { bandOf, measure } from "./bands.js";
import code from "./code.js";
import { AXES, TWENTY_TRIPS, bandMarks, deliveries } from "./deliveries.js";
import explore, { CAR_AXES, compute } from "./explore.js";
import { LEVEL, lineThemUp, makeABand, oneNumber, tryIt } from "./few-trips.js";

/** @import { Marks } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */
/** @import { Band } from "./bands.js" */

const [TRAIN, HIDDEN_TRIPS, FRESH] = [range(0, 299), range(300, 698), range(699, 1398)];
/** In km. It parts the trips in half. */
const FAR = 5.25;
const OUTSIDE = /** @type {const} */ ({ tone: "truth", shape: "square" });
const NEW_KEY = [
  { text: "inside", ...UNSEEN },
  { text: "outside", ...OUTSIDE },
];

/**
 * @param {import("../../engine/session.js").Session} lab
 * @param {number} seed
 * @param {boolean} isAdaptive
 */
async function busyShop(lab, seed, isAdaptive) {
  const trips = await deliveries(lab, { n: TRAIN.length + HIDDEN_TRIPS.length + FRESH.length, seed });
  const measured = await measure(lab, { ...trips, axes: AXES, train: TRAIN }, { isAdaptive });
  const band = bandOf(measured, HIDDEN_TRIPS, LEVEL);
  const halves = [false, true].map((isFar) => FRESH.filter((row) => trips.xs[row] >= FAR === isFar));
  return { trips, measured, band, shares: halves.map((rows) => wholePercent(band.coverageOf(rows))) };
}

/** @type {(plot: Plot, rows: { xs: number[], ys: number[] }, fresh: number[], band: Band) => Marks} */
const newRows = (plot, { xs, ys }, fresh, band) =>
  fresh.map((row) =>
    pinned(`new ${row}`, plot, plot.at(xs[row], ys[row]), (fresh.length > 400 ? 0.15 : 0.22) * plot.em, {
      ...(band.holds(row) ? UNSEEN : OUTSIDE),
      isMany: true,
    }),
  );

/** @type {(plot: Plot, shares: string[]) => Marks} */
const byDistance = (plot, shares) => [
  line(
    "divide",
    AXES.y.domain.map((y) => plot.at(FAR, y)),
    { tone: "muted", style: "dash" },
  ),
  ["short", "long"].map((name, i) =>
    label(name, [plot.x(FAR * (i + 0.5)), plot.bottom - plot.em], `${name}: ${shares[i]} inside`, {
      tone: "test",
      style: "middle strong",
    }),
  ),
];

/**
 * @param {import("../../stage/boxes.js").Box} stage
 * @param {Awaited<ReturnType<typeof busyShop>>} shop
 * @param {boolean} isParted whether short and long trips are counted apart
 */
function bandOverNewTrips(stage, { trips, measured, band, shares }, isParted) {
  const scatter = plot("data", stage, AXES);
  return [
    [scatter.axes, legend("roles", stage, NEW_KEY), bandMarks(scatter, band), newRows(scatter, trips, FRESH, band)],
    [fitted("fit", scatter, measured.fit, { front: true }), isParted && byDistance(scatter, shares)],
  ];
}

const onAverage = step({
  title: "Right only on average",
  ownData: true,
  start: { isParted: false },
  acts: [
    { label: "Part them by distance", options: ["Short trips", "Long trips", "Neither"], frames: [{ isParted: true }] },
  ],
  async show({ state: { isParted }, settings: { seed }, lab }) {
    const shop = await busyShop(lab, seed, false);
    const { band, shares } = shop;
    return {
      words: [
        `Now the shop has ${TRAIN.length} trips to fit on, and ${HIDDEN_TRIPS.length} hidden ones. Its ${LEVEL}% band holds ${percent(band.coverageOf(FRESH))} of these ${FRESH.length} new trips.\nGuess: on which trips does it break its promise?`,
        `It holds ${shares[0]} of the short trips, but only ${shares[1]} of the long ones. Long trips vary more, and one width cannot suit both. Those who live far away are let down.`,
      ],
      rightOption: 1,
      spoken: "A band of one width over the new trips, which fan out as the distance grows.",
      scene: (stage) => bandOverNewTrips(stage, shop, isParted),
    };
  },
});

const adapt = step({
  title: "Let the width adapt",
  ownData: true,
  start: { phase: 0 },
  acts: [
    { label: "Fit a line to the misses", frames: [{ phase: 1 }] },
    { label: "Redraw the band", frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, settings: { seed }, lab }) {
    const shop = await busyShop(lab, seed, true);
    const { trips, measured, band, shares } = shop;
    const { fit, misses, sizes } = measured;
    return {
      words: [
        "Here is the size of each training trip's miss, against its distance. The misses can be predicted too.",
        `This second line says what miss to expect at each distance. Of the hidden trips, ${LEVEL}% miss by no more than ${fixed(band.margin)} times what it expects.`,
        `So the band reaches ${fixed(band.margin)} expected misses each way: narrow nearby, and wide far off. It now holds ${shares[0]} of the short trips, and ${shares[1]} of the long ones.`,
      ],
      spoken:
        phase < 2
          ? `The sizes of the misses, which grow with distance${phase ? ", and a line through them" : ""}.`
          : "A band that widens with distance, over the new trips.",
      scene(stage) {
        if (phase === 2) return bandOverNewTrips(stage, shop, true);
        const scatter = plot("data", stage, {
          x: AXES.x,
          y: { label: "size of miss, minutes", domain: [0, 1.05 * Math.max(...TRAIN.map((row) => misses[row]))] },
        });
        return [
          [scatter.axes, cloud("trip", scatter, { xs: trips.xs, ys: misses, drawn: TRAIN }, () => TRAINING)],
          phase === 1 && fitted("fit", scatter, { axes: fit.axes, grid: sizes }, { tone: "validation", front: true }),
        ];
      },
    };
  },
});

const realCars = step({
  title: "On real cars",
  ownData: true,
  start: { phase: 0 },
  acts: [
    { label: "Measure the hidden cars", frames: [{ phase: 1 }] },
    { label: "Try it on the rest", frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, settings, lab }) {
    const { cars, train, measured, deals, coverages } = await compute(settings, lab);
    const [{ hidden, fresh, band }] = deals;
    const { level, width } = settings;
    return {
      words: [
        `The recipe works for any model. Here a curve is fitted to ${whole(train.length)} real cars, to predict their fuel use.`,
        `The misses of ${hidden.length} hidden cars set a band for ${level}% of cars, ${width === "adaptive" ? "whose width adapts" : "of one width"}.`,
        `It holds ${percent(coverages[0])} of the ${fresh.length} cars that had no part in it. We assumed no bell curve: only that future cars are like the hidden ones.`,
      ],
      spoken: [
        "The training cars, and their curve.",
        "The hidden cars, and the band round the curve.",
        "The other cars, over the band.",
      ][phase],
      scene(stage) {
        const scatter = plot("data", stage, CAR_AXES);
        const [drawn, look, text] = phase ? [hidden, HIDDEN, "hidden"] : [train, TRAINING, "training"];
        return [
          [scatter.axes, phase > 0 && bandMarks(scatter, band), fitted("fit", scatter, measured.fit, { front: true })],
          phase < 2
            ? [legend("roles", stage, [{ text, ...look }]), cloud("car", scatter, { ...cars, drawn }, () => look)]
            : [legend("roles", stage, NEW_KEY), newRows(scatter, cars, fresh, band)],
        ];
      },
    };
  },
});

export default walkInto(
  { ...explore, code },
  { points: TWENTY_TRIPS, steps: [oneNumber, lineThemUp, makeABand, tryIt, onAverage, adapt, realCars] },
);
