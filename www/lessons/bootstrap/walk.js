import { simulated } from "../../engine/sources.js";
import { counted, fixed, percent, range } from "../../format.js";
import { beside, columns, inset, pack, rows } from "../../stage/boxes.js";
import { NO_GUESS, guessMarker, youGuessed } from "../../stage/guess.js";
import { heap } from "../../stage/heap.js";
import { dot, label, line } from "../../stage/marks.js";
import { curve, lanes, legend, plot } from "../../stage/plot.js";
import { fraction, symbol } from "../../walk/formula.js";
import { step, stepSlider, through } from "../../walk/step.js";
import { summaryOf } from "../ask.js";
import { walkInto } from "../lesson.js";
import { inARush, recall, spread } from "../scenes/piles.js";
import { EIGHT_COMMUTES, RETURNS, valuesOf } from "../tables.js";
import explore from "./explore.js";
import { againstTheTown, jackknife, oneResample, oneSample, thePile } from "./mean.js";

const SIZES = [2, 4, 8, 20, 50, 100, 200, 400];
const RESAMPLES = 400;
const SHARE = {
  label: "share of the rows drawn",
  domain: [0.4, 1],
  format: (/** @type {number} */ share) => percent(share, 0),
};

const shareDrawn = step({
  title: "How much gets drawn?",
  ownData: true,
  start: { n: 8 },
  sliders: { n: stepSlider(SIZES, "Rows, n") },
  acts: [
    {
      label: "Grow the sample",
      options: ["Nearly all", "Two thirds", "Half"],
      frames: through("n", SIZES.slice(3)),
      pace: 800,
    },
  ],
  async show({ state: { n }, done, choice, settings: { seed }, lab }) {
    const sizes = SIZES.filter((size) => done > 0 || size <= n);
    const plans = await Promise.all(
      sizes.map((size) =>
        lab.run("describeSplits", simulated({ population: { type: "returns" }, n: size, seed }), {
          scheme: { method: "bootstrap", repeats: RESAMPLES },
          seed,
        }),
      ),
    );
    const { splits, trainShare } = plans[sizes.indexOf(n)];
    const [{ roles, distinctTrainRows }] = splits;
    return {
      words: [
        `This resample of ${n} rows drew ${distinctTrainRows} different ones. Over ${RESAMPLES} resamples, the mean share is ${percent(trainShare, 0)}.\nGuess: with hundreds of rows, how many will a resample draw?`,
        `${choice === 1 ? "Yes. " : ""}As the sample grows, the share settles near 63.2%, a little under two thirds. With ${n} rows we measure ${percent(trainShare)}. The rows left out will be useful in the next lesson.`,
      ],
      formula: done > 0 && [
        [
          symbol("share", "share", "train"),
          "= 1 − (1 −",
          fraction(["1"], [symbol("n", "rows")]),
          ")ⁿ →",
          symbol("0.632", "limit"),
        ],
      ],
      spoken: `${distinctTrainRows} of ${n} rows are drawn, beside a curve of the mean share drawn against the number of rows.`,
      scene(stage) {
        const [left, right] = beside(stage, [1, 1.15], [1, 1.25]);
        const { places, radius } = pack(inset(left, { top: 1.8, bottom: 0.3 }), n, 1.3);
        const chart = plot("share", right, {
          x: { label: "rows, n", domain: [1.6, 500], log: true, ticks: [2, 8, 20, 100, 400] },
          y: SHARE,
        });
        const shares = plans.map(({ trainShare }) => trainShare);
        return [
          legend("drawn", left, [
            { text: "drawn", tone: "train" },
            { text: "left out", tone: "validation", style: "ring" },
          ]),
          roles.map((copies, row) =>
            dot(`tile ${row}`, places[row], radius, {
              parts: "rows",
              ...(copies ? { tone: "train" } : { tone: "validation", style: "ring thin" }),
            }),
          ),
          [chart.axes, curve("shares", chart, sizes, shares, { tone: "train", parts: "share" })],
          sizes.map((size, i) =>
            dot(`share ${size}`, chart.at(size, shares[i]), (size === n ? 0.55 : 0.3) * chart.em, {
              tone: "train",
              parts: "share",
            }),
          ),
          label("share", [chart.x(n), chart.y(trainShare) - 1.3 * chart.em], percent(trainShare), {
            tone: "train",
            style: "middle strong",
            parts: "share",
          }),
          done > 0 && [
            line(
              "limit",
              [
                [chart.left, chart.y(0.632)],
                [chart.right, chart.y(0.632)],
              ],
              { tone: "truth", style: "dash", parts: "limit" },
            ),
            label("limit", [chart.left + 0.4 * chart.em, chart.y(0.632) + chart.em], "63.2%", {
              style: "strong",
              parts: "limit",
            }),
          ],
        ];
      },
    };
  },
});

const MIXES = range(0, 20).map((twentieths) => twentieths / 20);
const ALPHA = { label: "share of our money in X, α", domain: [0, 1] };

const twoAssets = step({
  title: "Beyond the mean",
  ownData: true,
  start: { guess: NO_GUESS, isMixed: false, count: 0, current: 0 },
  acts: [{ label: "Try every mix", frames: [{ isMixed: true }] }, inARush("Bootstrap the best mix", 1, 1000)],
  async show({ state: { guess, isMixed, count, current }, settings: { repeats, seed, rng }, lab, set }) {
    const { source, x, y } = RETURNS;
    const statistic = /** @type {const} */ ({ type: "portfolio", x: x.column, y: y.column });
    const [{ xs, ys }, { terms }] = await Promise.all([
      valuesOf(lab, RETURNS),
      lab.run("bootstrap", source, { statistic, repeats, seed, rng }),
    ]);
    const [{ estimate, replicates, se }] = terms;
    const shares = replicates.slice(0, Math.ceil((count / 1000) * repeats));
    const gains = (/** @type {number} */ share) => xs.map((gain, day) => share * gain + (1 - share) * ys[day]);
    const [{ series }, least, summary, { splits }] = await Promise.all([
      lab.run("summarize", null, { series: MIXES.map(gains), bins: 1 }),
      summaryOf(lab, gains(Number(estimate))),
      summaryOf(lab, shares),
      lab.run("split", source, { scheme: { method: "bootstrap", repeats: count > 0 ? repeats : 1 }, seed, rng }),
    ]);
    const shown = Math.min(current, shares.length - 1);
    const copies = (/** @type {number} */ day) => splits[shown]?.train.filter((row) => row === day).length;
    const write = (/** @type {number} */ share) => fixed(share);
    return {
      words: [
        `Each dot is one day's gains on two investments, X and Y. We put a share α of our money in X and the rest in Y, so that our gains swing as little as they can.\nDrag the marker to guess the best α.`,
        `${youGuessed(guess, write)}The curve is the risk of each mix, the SD of its gains. It is lowest at α = ${fixed(estimate, 3)}. But that rests on ${xs.length} days, and no simple formula gives its standard error.`,
        `We resampled the days, and found the best α each time. ${se === null ? "One resample has no spread; Explore can draw more." : `The pile's SD is the standard error: α is ${fixed(estimate, 3)}, give or take ${fixed(se, 3)}.`}\nPoint at a dot to see its resample. A day grows with each copy.`,
      ],
      spoken: `A scatter plot of the two gains, a curve of risk against the mix, and a pile of ${counted(shares.length, "best share")}.`,
      scene(stage) {
        const [top, bottom] = rows(stage, [1.15, 1]);
        const [left, right] = columns(top, 2, 1);
        const scatter = plot("days", left, RETURNS);
        const risk = plot("risk", right, { x: { ...ALPHA, label: "α" }, y: { label: "risk", domain: [0.85, 1.2] } });
        const [lane] = lanes(bottom, ALPHA, [
          { key: "best", name: count ? `best α in ${counted(shares.length, "resample")}` : "best α", tone: "train" },
        ]);
        const day = (/** @type {number} */ row) => {
          const [at, times] = [scatter.at(xs[row], ys[row]), copies(row)];
          if (times === 0) return dot(`day ${row}`, at, 0.16 * stage.em, { tone: "validation", style: "ring thin" });
          return dot(`day ${row}`, at, 0.23 * stage.em * Math.sqrt(times ?? 1), {
            tone: times ? "train" : "muted",
            style: "soft",
          });
        };
        const lowest = risk.at(estimate, least.sd);
        return [
          [scatter.axes, xs.map((_, row) => day(row)), risk.axes, lane.axes],
          count === 0 &&
            guessMarker(lane, { guess, start: 0.25, isOpen: !isMixed, write, set: (guess) => set({ guess }) }),
          isMixed && [
            curve(
              "risk",
              risk,
              MIXES,
              series.map(({ sd }) => sd),
              { tone: "truth", style: "bold" },
            ),
            dot("lowest", lowest, 0.45 * stage.em, { tone: "train", style: "edged", front: true }),
            label("lowest", [lowest[0], lowest[1] - 1.4 * stage.em], fixed(estimate, 3), {
              tone: "train",
              style: "middle strong",
            }),
            count === 0 &&
              dot("estimate", [lane.x(estimate), lane.bottom - 0.6 * stage.em], 0.5 * stage.em, {
                tone: "train",
                from: lowest,
                delay: 400,
              }),
          ],
          heap("alpha", lane, shares, { tone: "train", current: shown, each: recall("Resample", shares, set) }),
          count === 1000 && se !== null && spread("spread", lane, summary, `SD ${fixed(se, 3)}`),
        ];
      },
    };
  },
});

export default walkInto(explore, {
  points: EIGHT_COMMUTES,
  steps: [oneSample, oneResample, thePile, againstTheTown, shareDrawn, jackknife, twoAssets],
});
