/** The last step: the whole table, split ten times. */
import { extent } from "../../charts/frame.js";
import { counted, range } from "../../text/format.js";
import { beside } from "../../stage/boxes.js";
import { curve, legend, pinned, plot } from "../../stage/plot.js";
import { step } from "../../walk/step.js";
import { regressionOf } from "../regression.js";
import { HIDDEN, ROLE_KEY, TRAINING, cloud, fitted, lineLook } from "../scenes/fits.js";
import { oneByOne } from "../scenes/piles.js";
import { compute, domainOn, isSteady } from "./explore.js";

export const tenSplits = step({
  title: "Ten splits of the whole table",
  defines: ["degree"],
  ownData: true,
  start: { count: 1, current: 0 },
  acts: [{ ...oneByOne("Split ten times", 2), pace: 650 }],
  async show({ state: { count, current }, settings, table, lab }) {
    const regression = regressionOf(table);
    const { noun, every, drawn, degrees, write, isCurve, errorAxis } = regression;
    const {
      curves,
      fitted: { points, line, fit },
      spread,
    } = await compute({ ...settings, split: current + 1 }, lab, table);
    const { degree } = settings;
    const curveOf = (/** @type {number} */ split) => curves.candidates.map(({ foldErrors }) => foldErrors[split]);
    const hidden = new Set(fit.test);
    const ends = `from ${write(spread.min)} to ${write(spread.max)}`;
    const verdict = isSteady(spread, write)
      ? `${ends}. With these ${every}, one hold-out owes little to luck. Smaller or noisier tables need the next lessons.`
      : `anywhere ${ends}. ${table ? "With" : "Even with"} ${every}, one hold-out owes much to luck. The next lessons do better.`;
    return {
      words: [
        `Here are all ${every}, with half of them hidden. A ${isCurve ? "curve" : "model"}'s degree sets its flexibility: 1 is straight, 2 may turn once, and so on. We score each degree. Degree ${degree} gets ${write(curveOf(0)[degree - 1])}.`,
        `Each split draws its own line of scores. The same degree-${degree} model scores ${verdict}`,
      ],
      spoken: `Split ${current + 1} of all the ${noun}s, beside the score of each degree on ${counted(count, "split")}.`,
      scene(stage) {
        const [left, right] = beside(stage, [1.1, 1], [1, 1.1]);
        const scatter = plot("data", left, regression.axes);
        const [low, high] = table ? domainOn(regression, curves) : [14, 30];
        const domain = extent([low, high, spread.min, Math.min(Number(spread.max), 2 * high)], 0.02);
        const chart = plot("degrees", right, {
          x: { label: "degree", domain: [0.6, degrees.length + 0.4], ticks: degrees },
          y: { ...errorAxis, label: "score", domain },
        });
        const splits = range(0, count - 1).map((split) => [
          curve(`split ${split}`, chart, degrees, curveOf(split), {
            tone: "validation",
            style: split === current ? "bold" : "thin soft",
          }),
          pinned(`split ${split} score`, chart, chart.at(degree, curveOf(split)[degree - 1]), 0.3 * stage.em, HIDDEN),
        ]);
        return [
          [scatter.axes, legend("roles", left, ROLE_KEY), chart.axes, splits],
          cloud("car", scatter, { ...points, drawn }, (row) => (hidden.has(row) ? HIDDEN : TRAINING)),
          fitted("curve", scatter, line, lineLook(regression)),
        ];
      },
    };
  },
});
