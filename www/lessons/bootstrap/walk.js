import { simulated } from "../../engine/sources.js";
import { percent } from "../../text/format.js";
import { beside, inset, pack } from "../../stage/boxes.js";
import { dot, label, line } from "../../stage/marks.js";
import { legend, plot } from "../../stage/plot.js";
import { fraction, symbol } from "../../walk/formula.js";
import { step, stepSlider, through } from "../../walk/step.js";
import { walkInto } from "../lesson.js";
import { trend } from "../scenes/trend.js";
import { EIGHT_COMMUTES } from "../tables.js";
import code from "./code.js";
import explore from "./explore.js";
import { againstTheTown, jackknife, oneResample, oneSample, thePile } from "./mean.js";
import { twoAssets } from "./portfolio.js";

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
  async show({ state: { n }, done, settings: { seed }, lab }) {
    const isGuessing = done === 0 && n === 8;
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
        `This resample of ${n} rows drew ${distinctTrainRows} of them at least once, and left the rest out.\nGuess: in a sample of hundreds, what share of the rows gets drawn at least once?`,
        `One draw misses a given row with chance 1 − 1/n. To be left out, the row must be missed n times running. So the share drawn settles near 63.2%. Over ${RESAMPLES} resamples of ${n} rows, we measure ${percent(trainShare)}.`,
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
      rightOption: 1,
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
          chart.axes,
          !isGuessing && [
            trend("share", chart, sizes, shares, { tone: "train", parts: "share", current: sizes.indexOf(n) }),
            label("share", [chart.x(n) + 0.8 * chart.em, chart.y(trainShare) - 1.5 * chart.em], percent(trainShare), {
              tone: "train",
              style: "middle strong",
              parts: "share",
            }),
          ],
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

export default walkInto(
  { ...explore, code },
  {
    points: EIGHT_COMMUTES,
    steps: [oneSample, oneResample, thePile, againstTheTown, shareDrawn, jackknife, twoAssets],
  },
);
