import { dotPlot, ladder } from "../../charts/dot-plot.js";
import { extent } from "../../charts/frame.js";
import { fixed, percent } from "../../format.js";
import { choice, seed, slider } from "../../settings.js";
import { lesson, tex } from "../lesson.js";

const [LEVEL, SHOWN] = [0.95, 100];
export const METHODS = { percentile: "Percentile", bca: "BCa", basic: "Basic", normal: "Normal" };

export default lesson({
  title: "Coverage",
  question: "Does a 95% interval hold the truth 95% of the time?",
  controls: {
    method: choice("Interval", METHODS),
    statistic: choice("Statistic", { mean: "Mean", median: "Median", sd: "SD" }),
    n: slider("Rows", [5, 10, 20, 50, 100, 200], 20),
    skew: slider("Skew", [0, 0.25, 0.5, 0.75, 1, 1.5], 1),
    seed: seed(),
  },

  compute: ({ statistic, n, skew, seed }, lab) =>
    lab.run(
      "coverage",
      null,
      {
        population: { type: "skewed", skew },
        n,
        seed,
        datasets: 500,
        statistic: { type: statistic, column: "y" },
        repeats: 1000,
        level: LEVEL,
      },
      true,
    ),

  view({ methods, trueValue, estimates }, { method, statistic, n, skew }) {
    const own = methods.find((other) => other.method === method) ?? methods[0];
    const nameOf = (/** @type {string} */ method) => METHODS[/** @type {keyof typeof METHODS} */ (method)];
    const reach = (4 + 7 * skew ** 2) / Math.sqrt(Math.min(n, 50));
    return {
      answer: `Here it holds it ${percent(own.coverage)} of the time: of ${estimates.length} intervals, ${own.tooLow} fall below the true ${statistic === "sd" ? "SD" : statistic} and ${own.tooHigh} above it.`,
      stats: [
        { label: "Coverage", value: percent(own.coverage), tone: "train" },
        { label: "Too low", value: String(own.tooLow), tone: "test" },
        { label: "Too high", value: String(own.tooHigh), tone: "test" },
        { label: "Mean width", value: fixed(own.meanWidth) },
      ],
      figures: [
        {
          title: `The first ${SHOWN} intervals`,
          span: 8,
          height: 380,
          chart: ladder({
            y: {
              label: statistic === "sd" ? "SD" : statistic,
              domain: extent([trueValue - reach * 0.7, trueValue + reach], 0.01),
            },
            intervals: own.intervals,
            count: SHOWN,
            truth: trueValue,
          }),
          working: () => ({
            head: ["sample", "estimate", "low", "high"],
            rows: estimates.map((estimate, i) => [i + 1, estimate, ...(own.intervals[i] ?? [null, null])]),
          }),
        },
        {
          title: "Coverage, with one standard error",
          span: 4,
          height: 380,
          picks: "method",
          chart: dotPlot({
            x: {
              label: "intervals that hold the truth",
              domain: [methods.some(({ coverage }) => Number(coverage) < 0.52) ? 0 : 0.5, 1],
              format: (value) => percent(value, 0),
            },
            current: method,
            rules: [{ at: LEVEL, label: "promised", dash: true }],
            rows: methods.map(({ method, coverage, se }) => ({
              label: nameOf(method),
              pick: method,
              value: coverage,
              spread: se,
              tone: "train",
              note: percent(coverage),
            })),
          }),
          working: () => ({
            head: ["interval", "coverage", "too low", "too high", "mean width"],
            rows: methods.map((m) => [nameOf(m.method), m.coverage, m.tooLow, m.tooHigh, m.meanWidth]),
            note: `${nameOf(method)}: ${Math.round(Number(own.coverage) * estimates.length)} / ${estimates.length} = ${percent(own.coverage)}.`,
          }),
        },
      ],
      text: [
        `Each line is a new sample of ${n} rows from a population whose true value is ${fixed(trueValue)}, with its own bootstrap interval. The promise is about the long run, so we can simply count.`,
        "The bootstrap knows only the rows it was given. A small sample of a skewed quantity often lacks the rare large values, so its interval is both too low and too short. BCa corrects for skew and often helps, but no method recovers what the sample never saw.",
      ],
    };
  },
  formulas: [tex`\text{coverage} = P(\hat\theta_{\text{low}} \le \theta \le \hat\theta_{\text{high}})`],
  tries: [
    "Set the skew to zero, then raise the rows. Which closes the gap to 95% faster?",
    "Try the SD, and then the median. Which is the hard case?",
  ],
});
