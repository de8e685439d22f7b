import { dotPlot, holds, ladder } from "../../charts/dot-plot.js";
import { compared, counted, fixed, percent } from "../../text/format.js";
import { choice, seed, slider } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";

/** @import { MethodCoverage } from "../../../pkg/engine.js" */

const LEVEL = 0.95;
const SHOWN = 100;
/** Each statistic's axes, which hold still as the rows and the skew change. */
const AXES = {
  mean: { label: "mean", domain: [-1.2, 3.4], leastCoverage: 0.5 },
  median: { label: "median", domain: [-1.4, 1.8], leastCoverage: 0.5 },
  sd: { label: "SD", domain: [0, 7], leastCoverage: 0 },
};
/** The recipes that serve any statistic. */
export const GENERAL = { percentile: "Percentile", bca: "BCa", basic: "Basic", normal: "Normal" };
export const METHODS = { ...GENERAL, studentized: "Studentized" };

/**
 * Percentile stands in for one that is not there.
 * @type {(methods: MethodCoverage[], name: string) => MethodCoverage}
 */
export const recipeOf = (methods, name) =>
  methods.find(({ method }) => method === name) ?? recipeOf(methods, "percentile");

/** @type {(methods: MethodCoverage[]) => string} What the studentized interval gains and costs, for a mean. */
function studentizedTerms(methods) {
  const [own, plain] = ["studentized", "percentile"].map((name) => recipeOf(methods, name));
  return `Here its coverage is ${percent(own.coverage)} against the percentile interval's ${percent(plain.coverage)}, and its mean width is ${fixed(own.meanWidth)} against ${fixed(plain.meanWidth)}.`;
}

export default lesson({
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

  view({ methods, trueValue, estimates }, { method: chosen, statistic, n, skew }) {
    const own = recipeOf(methods, chosen);
    const { method } = own;
    const nameOf = (/** @type {string} */ method) => METHODS[/** @type {keyof typeof METHODS} */ (method)];
    const { leastCoverage, ...y } = AXES[statistic];
    const shown = own.intervals.slice(0, SHOWN);
    const misses = shown.filter((interval) => !holds(interval, trueValue)).length;
    const unmade = own.intervals.filter((interval) => !interval).length;
    const [percentile, bca] = ["percentile", "bca"].map((name) => methods.find((m) => m.method === name)?.coverage);
    const help = {
      higher: `here it does, with ${percent(bca)} against the percentile interval's ${percent(percentile)}`,
      same: `here it only matches the percentile interval's ${percent(percentile)}`,
      lower: `here it holds the truth less often than the percentile interval, ${percent(bca)} against ${percent(percentile)}`,
    }[compared(bca, percentile, percent)];
    const blindSpot =
      skew > 0 && statistic !== "median"
        ? "A small sample of a skewed quantity often lacks the rare large values, so its interval tends to be both too low and too short."
        : "Even where rare large values do no harm, a small sample is a rough picture of its population.";
    const isStandIn = method !== chosen;
    const standIn = `The studentized interval needs a formula for the standard error, and we have none for the ${y.label}, so this is the percentile interval. `;
    const fifth = `A fifth, studentized, checks each resample's standard error against how far its estimate strayed, and stretches the interval to match. ${statistic === "mean" ? studentizedTerms(methods) : "That takes a formula for the standard error, which here only the mean has."}`;
    const detail = isStandIn ? "percentile" : undefined;
    return {
      answer: `${isStandIn ? standIn : ""}Here it holds it ${percent(own.coverage)} of the time: of ${counted(estimates.length, "interval")}, ${own.tooLow} fell below the true ${y.label} and ${own.tooHigh} above it.${unmade > 0 ? ` Another ${unmade} could not be made, which counts as a miss.` : ""}`,
      stats: [
        { label: "Coverage", detail, value: percent(own.coverage), tone: "train" },
        { label: "Too low", value: String(own.tooLow), tone: "test" },
        { label: "Too high", value: String(own.tooHigh), tone: "test" },
        { label: "Mean width", value: fixed(own.meanWidth) },
      ],
      figures: [
        {
          title: `The first ${counted(shown.length, "interval")}, with ${counted(misses, "miss", "misses")}${shown.includes(null) ? " (× could not be made)" : ""}`,
          span: 8,
          height: 380,
          chart: ladder({ y, intervals: shown, count: SHOWN, truth: trueValue }),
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
              domain: [leastCoverage, 1],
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
        "Four recipes turn the resamples' estimates into an interval. Percentile takes their middle 95%. Basic flips that range round the sample's own estimate. Normal reaches about two standard errors each way. BCa shifts the percentile range to allow for bias and skew.",
        ...(chosen === "studentized" ? [fifth] : []),
        `The bootstrap knows only the rows it was given. ${blindSpot} BCa often raises the coverage; ${help}. No method recovers what the sample never saw.`,
      ],
    };
  },
  formulas: [tex`\text{coverage} = P(\hat\theta_{\text{low}} \le \theta \le \hat\theta_{\text{high}})`],
  tries: [
    "Set the skew to zero, then raise the rows. Which closes the gap to 95% faster?",
    "Try the SD, and then the median. Which is the hard case?",
    "Choose Studentized for the mean, and drop to five rows. What does its coverage cost?",
  ],
});
