import { tiles } from "../../charts/fold-matrix.js";
import { histogram } from "../../charts/histogram.js";
import { example } from "../../engine/sources.js";
import { counted, fixed, percent, range, span, whole } from "../../format.js";
import { process, seed, stream } from "../../settings.js";
import { summaryOf } from "../ask.js";
import { lesson, tex } from "../lesson.js";
import { all, listWorking } from "../shared.js";
import { worded } from "../warnings.js";

const PORTFOLIO = example("Portfolio");
const statistic = /** @type {const} */ ({ type: "portfolio", x: "X", y: "Y" });

export default lesson({
  cover: 1,
  controls: {
    repeats: process("Resamples, B", [1, 2, 3, 4, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000], 1000),
    seed: seed(),
    rng: stream(),
  },

  async compute({ repeats, seed, rng }, lab) {
    const data = await all({
      result: lab.run("bootstrap", PORTFOLIO, { statistic, repeats, seed, rng }),
      resamples: lab.run("split", PORTFOLIO, { scheme: { method: "bootstrap", repeats }, seed, rng }),
      fresh: lab.run(
        "coverage",
        null,
        { population: { type: "returns" }, n: 100, datasets: repeats, statistic, seed },
        true,
      ),
    });
    const series = [data.fresh.estimates, data.result.terms[0].replicates];
    const missed = data.resamples.splits.map(({ test }) => test.length);
    return all({
      ...data,
      summary: lab.run("summarize", null, { series, range: [0.25, 0.95], bins: 35 }),
      missed: summaryOf(lab, missed),
    });
  },

  view({ result, resamples, missed, fresh, summary }, { repeats }) {
    const [{ estimate, se, replicates, percentile, bca }] = result.terms;
    const { train, test } = resamples.splits[repeats - 1];
    const copies = range(0, result.rows - 1).map((row) => train.filter((drawn) => drawn === row).length);
    // Rounded first, so that the two shares add up to 100%.
    const leftOut = Math.round((1000 * missed.mean) / result.rows) / 1000;
    const freshSd = summary.series[0].sd;
    const hasIntervals = repeats >= 100;
    const working = [
      repeats > 1 && `SE = √(Σ(α* − ${fixed(summary.series[1].mean, 4)})² / ${whole(repeats - 1)}) = ${fixed(se, 4)}.`,
      hasIntervals && `The 95% percentile interval is ${span(percentile)}; BCa gives ${span(bca)}.`,
    ];
    return {
      answer:
        repeats === 1
          ? `One resample gives ${fixed(replicates[0], 3)}, where the data gave ${fixed(estimate, 3)}. Draw more to see the spread.`
          : `Resample the data we have. The portfolio share is ${fixed(estimate, 3)} with a standard error of ${fixed(se, 3)}${freshSd === null ? "" : `; fresh samples from the population vary by ${fixed(freshSd, 3)}`}.`,
      stats: [
        { label: "Portfolio share", value: fixed(estimate, 3) },
        { label: "Bootstrap SE", value: fixed(se, 3), tone: "train" },
        { label: "SD of fresh samples", value: fixed(freshSd, 3), tone: "test" },
        { label: "Rows drawn", detail: "on average", value: percent(1 - leftOut), tone: "train" },
        { label: "Rows left out", detail: "on average", value: percent(leftOut), tone: "validation" },
      ],
      figures: [
        {
          title: `Resample ${whole(repeats)}: copies of each row`,
          span: 4,
          height: 380,
          chart: tiles({
            key: [
              { label: "once", tone: "train", shape: "faint" },
              { label: "repeated", tone: "train" },
              { label: "left out", tone: "validation", shape: "ring" },
            ],
            cells: copies.map((count) =>
              count === 0
                ? { tone: "validation", shape: "ring" }
                : { tone: "train", text: String(count), shape: count === 1 ? "faint" : undefined },
            ),
          }),
          working: () => ({ head: ["row (from 0)", "copies"], rows: copies.map((count, row) => [row, count]) }),
        },
        {
          title:
            fresh.estimates.length === repeats
              ? `The share in ${counted(repeats, "sample")} of each kind`
              : `The share in ${counted(repeats, "resample")}, and in ${counted(fresh.estimates.length, "fresh sample")} so far`,
          span: 8,
          height: 380,
          warnings: hasIntervals ? worded(result.warnings) : [],
          chart: histogram({
            summary,
            label: "share of the portfolio in X",
            tallest: repeats < 20 ? 5 : undefined,
            series: [
              { label: "fresh samples", tone: "test" },
              { label: "resamples of one sample", tone: "train" },
            ],
            rules: [
              { at: estimate, label: `estimate ${fixed(estimate, 3)}` },
              { at: fresh.trueValue, label: `truth ${fixed(fresh.trueValue, 1)}`, tone: "test", dash: true },
            ],
            intervals: hasIntervals
              ? [
                  { label: "percentile", interval: percentile },
                  { label: "BCa", interval: bca },
                ]
              : [],
          }),
          working: () => ({
            ...listWorking(["sample", "resampled", "fresh"], [replicates, fresh.estimates]),
            note: working.filter(Boolean).join(" "),
          }),
        },
      ],
      text: [
        `We divide money between two assets, X and Y, so that our gains vary as little as possible. Each of ${result.rows} rows holds what X and Y gained or lost in one period. From these, the best share in X looks like ${fixed(estimate, 3)}. Other periods would have given another answer.`,
        `A resample draws ${result.rows} rows with replacement. Resample ${whole(repeats)} holds ${result.rows - test.length} different rows and misses ${test.length}. So far, the average resample holds ${percent(1 - leftOut)} of the rows.`,
        "The top histogram needs the population, which we never have in practice. The bottom one needs only our sample. It centres on our estimate instead of the truth, but with enough resamples it has about the right width.",
        ...(hasIntervals
          ? [
              "Beneath it are two 95% intervals for the true share. The percentile one spans the middle 95% of the resamples' estimates, and BCa shifts that to allow for bias and skew.",
            ]
          : []),
      ],
    };
  },
  formulas: [
    tex`\hat\alpha = \frac{\hat\sigma_Y^2 - \hat\sigma_{XY}}{\hat\sigma_X^2 + \hat\sigma_Y^2 - 2\hat\sigma_{XY}}`,
    tex`P(\text{drawn}) = 1 - \left(1 - \frac{1}{n}\right)^n \approx 0.632`,
  ],
  tries: [
    "Reset, step through a few resamples, then play. When does the standard error settle?",
    "Choose Python with seed 0 to draw the same resamples as chapter 5 of the textbook An Introduction to Statistical Learning.",
  ],
});
