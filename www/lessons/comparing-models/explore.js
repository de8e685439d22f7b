import { histogram } from "../../charts/histogram.js";
import { binWorking, listWorking } from "../../charts/workings.js";
import { simulated } from "../../engine/sources.js";
import { compared, counted, fixed, pValue, percent } from "../../text/format.js";
import { seed, slider } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { all } from "../shared.js";
import { worded } from "../warnings.js";

export const DATASETS = 300;
export const population = /** @type {const} */ ({ type: "twins" });
/** @type {import("../../../pkg/engine.js").Model[]} */
export const models = [
  { type: "linear", features: ["x1"] },
  { type: "linear", features: ["x2"] },
];
const PAIRINGS = ["shared folds", "separate folds"];
const TESTS = ["Wilcoxon", "corrected t"];

export default lesson({
  cover: 1,
  controls: {
    repeats: slider("Repeats of 10-fold", [2, 3, 5, 6, 8, 10, 15, 20], 10),
    n: slider("Rows", [30, 50, 100, 200, 400], 100),
    seed: seed(),
  },

  async compute({ repeats, n, seed }, lab) {
    const common = { models, seed, scheme: /** @type {const} */ ({ method: "kfold", k: 10, repeats }) };
    const pair = await lab.run("compare", simulated({ population, n, seed }), { ...common, target: "y" });
    const alarms = await lab.run("comparisonStudy", null, { ...common, population, n, datasets: DATASETS }, true);
    return all({
      pair,
      alarms,
      gaps: lab.run("summarize", null, {
        series: [pair.differences, pair.unpairedDifferences],
        range: [-5, 5],
        bins: 30,
      }),
      pValues: lab.run("summarize", null, {
        series: [alarms.wilcoxon.p, alarms.correctedT.p],
        range: [0, 1],
        bins: 20,
      }),
    });
  },

  view({ pair, alarms, gaps, pValues }, { n, repeats }) {
    const [shared, separate] = gaps.series.map(({ sd }) => fixed(sd));
    const test = pair.correctedT;
    const datasets = counted(alarms.datasets, "data set");
    const pairing =
      compared(gaps.series[0].sd, gaps.series[1].sd, fixed) === "lower"
        ? "On shared folds, a hard fold is hard for both and partly cancels:"
        : "Sharing folds usually helps, because a hard fold is hard for both. In this data set it does not:";
    const survival =
      repeats <= 5
        ? "but so few repeats can never convince it"
        : `and it ${Math.round(100 * Number(alarms.wilcoxon.rate)) > 50 ? "usually does" : `does in ${percent(alarms.wilcoxon.rate, 0)} of the data sets`}`;
    return {
      answer: `These two are equally good by design. Over ${datasets}, Wilcoxon calls them different in ${percent(alarms.wilcoxon.rate, 0)}, and the corrected t in ${percent(alarms.correctedT.rate, 0)}.${repeats <= 5 ? " With five repeats or fewer, Wilcoxon's p cannot reach 0.05." : ""}`,
      stats: [
        { label: "Mean difference", value: fixed(test?.mean) },
        { label: "Wilcoxon p", value: pValue(pair.wilcoxon?.p), tone: "b" },
        { label: "Corrected t p", value: pValue(test?.p), tone: "a" },
        { label: "Wilcoxon false alarms", value: percent(alarms.wilcoxon.rate, 0), tone: "b" },
        { label: "Corrected t false alarms", value: percent(alarms.correctedT.rate, 0), tone: "a" },
      ],
      figures: [
        {
          title: "One data set: the difference in error, fold by fold",
          height: 380,
          warnings: worded(pair.warnings),
          chart: histogram({
            summary: gaps,
            label: "first model's error less the second's",
            rules: [{ at: 0, label: "no difference", dash: true }],
            series: [
              { label: `${PAIRINGS[0]}: SD ${shared}`, tone: "validation" },
              { label: `${PAIRINGS[1]}: SD ${separate}`, tone: "muted" },
            ],
          }),
          working: () => ({
            ...listWorking(
              ["split", "first", "second", "difference", "on separate folds"],
              [...pair.candidates.map((c) => c.foldErrors), pair.differences, pair.unpairedDifferences],
            ),
            note: `t = ${fixed(test?.mean, 3)} / ${fixed(test?.se, 3)} = ${fixed(test?.t)}, on ${test?.df} degrees of freedom.`,
          }),
        },
        {
          title: `${datasets}: the p-values of each test`,
          height: 380,
          chart: histogram({
            summary: pValues,
            label: "p-value",
            rules: [{ at: 0.05, label: "0.05", dash: true }],
            series: [
              { label: TESTS[0], tone: "b" },
              { label: TESTS[1], tone: "a" },
            ],
          }),
          working: () => binWorking(pValues, TESTS),
        },
      ],
      text: [
        `The target depends equally on two features, and each model sees one. ${pairing} the differences have an SD of ${shared} on shared folds, against ${separate} on separate folds.`,
        `In any one sample of ${n} rows, one feature happens to predict better. Wilcoxon's test over the ${repeats} repeats asks only whether that gap survives reshuffling these rows, ${survival}. The corrected t allows for the overlap of the training sets, so it speaks about new data.`,
        "Each test ends in a p-value, shown as its “p” for the one data set. A p below 0.05 calls the models different, which here is a false alarm.",
      ],
    };
  },
  formulas: [
    tex`t = \frac{\bar d}{\sqrt{\left( \frac{1}{J} + \frac{n_{\text{test}}}{n_{\text{train}}} \right) s_d^2}}`,
  ],
  tries: [
    "Raise the repeats. No new data arrives, so why does Wilcoxon grow surer?",
    "Drop to five repeats. Why can Wilcoxon no longer raise an alarm at all?",
  ],
});
