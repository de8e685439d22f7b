import { tiles } from "../../charts/fold-matrix.js";
import { histogram } from "../../charts/histogram.js";
import { listWorking } from "../../charts/workings.js";
import { originOf } from "../../engine/sources.js";
import { counted, fixed, percent, range, span, whole } from "../../text/format.js";
import { choice, process, seed, slider, stream } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { quoted, rowsToDraw } from "../scenes/class-map.js";
import { all } from "../shared.js";
import { RETURNS } from "../tables.js";
import { worded } from "../warnings.js";
import { ANY_ROWS, chanceDrawnView } from "./chance-drawn.js";
import { kindsOn, resamplesOf, scaleOf, subjectOf, termOf, writerFor } from "./subject.js";

const REPEATS = [1, 2, 3, 4, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
/** So many take a few seconds. */
const MOST_DRAWS = 5e7;
const WORDING = {
  "alike-neighbours":
    "Neighbouring rows are alike, as in a series over time. Resampling single rows ignores that, so the standard error may be too small.",
  "failed-replicates": "Some resamples held only one value of a column, or could not be fitted. They are left out.",
};
const CHANCE_DRAWN = tex`P(\text{drawn}) = 1 - \left(1 - \frac{1}{n}\right)^n \approx 0.632`;
const SETTLING = "Reset, step through a few resamples, then play. When does the standard error settle?";

/** @param {number} rows The most of them, up to 100, that make a block no more than three times as long as wide. */
const tileCount = (rows) =>
  range(1, Math.min(rows, 100)).findLast((count) =>
    range(Math.ceil(Math.sqrt(count / 3)), Math.floor(Math.sqrt(count))).some((side) => count % side === 0),
  );

const STATISTIC = choice("Statistic", {
  "": "",
  mean: "Mean",
  median: "Median",
  quantile: "Quantile",
  correlation: "Correlation",
  portfolio: "Portfolio share",
  coefficient: "Coefficient",
});

/** @type {(table: import("../../data/needs.js").LessonTable, terms: import("../../../pkg/engine.js").Term[]) => string} */
function regressionText({ y }, [, , ...others]) {
  const model = y.levels
    ? `a logistic regression for the log-odds that ${quoted(y.label)} is ${quoted(y.levels[1].name)}`
    : `a linear regression of ${quoted(y.label)}`;
  const sentences = others.map(({ name, estimate, se, formulaSe }) => {
    const write = writerFor(formulaSe || 1);
    return ` That of ${quoted(name)} is ${write(estimate)}${se === null ? "" : `, with a bootstrap SE of ${write(se)}`}.`;
  });
  return `The coefficient is from ${model}, which is fitted again to each resample.${sentences.join("")}`;
}

export default lesson({
  cover: 1,
  needs: {
    x: { label: "Column", takes: ["number"], most: 4, startsSimple: true },
    y: { label: "Paired with", takes: ["number", "classes"], isOptional: true },
    fewestRows: 8,
    fewestOfClass: 5,
    faultOf: ({ features, y }) =>
      features.length > 1 && !y
        ? "Several columns make a regression, so choose its target under Paired with."
        : undefined,
    example: "Portfolio",
  },
  controls: {
    repeats: {
      ...process("Resamples, B", REPEATS, 1000),
      forTable: ({ rows }) => ({ values: REPEATS.filter((repeats) => repeats * rows <= MOST_DRAWS) }),
    },
    statistic: { ...STATISTIC, absent: true, forTable: (table) => ({ values: kindsOn(table), absent: false }) },
    quantile: {
      ...slider(
        "Quantile",
        range(1, 19).map((step) => step / 20),
        0.1,
        (share) => percent(share, 0),
      ),
      absent: true,
      partOf: ["statistic"],
    },
    n: { ...ANY_ROWS, partOf: ["repeats"] },
    seed: seed(),
    rng: stream(),
  },

  async compute(settings, lab, table) {
    const { repeats, seed, rng } = settings;
    const subject = subjectOf(settings, table);
    const { statistic } = subject;
    const data = await all({
      result: lab.run("bootstrap", (table ?? RETURNS).source, { statistic, repeats, seed, rng }),
      resamples: resamplesOf(lab, { repeats, seed, rng }, table),
      fresh: table
        ? undefined
        : lab.run(
            "coverage",
            null,
            { population: { type: "returns" }, n: 100, datasets: repeats, statistic, seed },
            true,
          ),
    });
    const term = termOf(subject, data.result);
    const { domain, write } = await scaleOf(lab, subject, term, table);
    const series = [...(data.fresh ? [data.fresh.estimates] : []), term.replicates];
    return all({
      ...data,
      subject,
      write,
      summary: lab.run("summarize", null, { series, range: domain, bins: 35 }),
    });
  },

  view({ subject, write, result, resamples, fresh, summary }, { repeats, statistic, n }, table) {
    const { estimate, se, formulaSe, replicates, percentile, bca } = termOf(subject, result);
    const [isShare, isMean, isCoefficient] = ["portfolio", "mean", "coefficient"].map((kind) => subject.kind === kind);
    const drawn = chanceDrawnView(n, result.rows);
    const unsuited = statistic &&
      statistic !== subject.kind && {
        code: "other-statistic",
        message: `These columns have no ${STATISTIC.name?.(statistic).toLowerCase()}, so this is their ${subject.noun}. Change Column or Paired with.`,
      };
    const finely = isShare ? (/** @type {number | null} */ value) => fixed(value, 4) : write;
    const allCopies = resamples.copiesIn(resamples.count - 1);
    const places = rowsToDraw(allCopies.length, tileCount(result.rows));
    const copies = places.map((place) => allCopies[place]);
    const held = resamples.distinctIn(resamples.count - 1);
    // Rounded first, so that the two shares add up to 100%.
    const leftOut = Math.round(1000 * resamples.leftOut) / 1000;
    const freshSd = fresh ? summary.series[0].sd : null;
    const resampled = summary.series[fresh ? 1 : 0];
    const hasIntervals = repeats >= 100;
    const [inPercentile, inBca] = [percentile, bca].map((ends) => span(ends, isShare ? undefined : write));
    const working = [
      se !== null &&
        `SE = √(Σ(${isShare ? "α*" : subject.noun} − ${finely(resampled.mean)})² / ${whole(resampled.size - 1)}) = ${finely(se)}.`,
      hasIntervals && `The 95% percentile interval is ${inPercentile}${bca ? `; BCa gives ${inBca}` : ""}.`,
    ];
    const comparison =
      isMean || isCoefficient
        ? `; the formula for a ${subject.noun} gives ${write(formulaSe)}`
        : freshSd === null
          ? ""
          : `; fresh samples from the population vary by ${write(freshSd)}`;
    const [one] = replicates;
    return {
      answer:
        se === null
          ? `${one === undefined ? "No resample has a value yet" : `One resample gives ${write(one)}`}, where the data gave ${write(estimate)}. Draw more to see the spread.`
          : `Resample the data we have. The ${isShare ? "portfolio share" : subject.name} is ${write(estimate)} with a standard error of ${write(se)}${comparison}.`,
      stats: [
        { label: subject.label, value: write(estimate) },
        { label: "Bootstrap SE", value: write(se), tone: "train" },
        ...(fresh
          ? /** @type {const} */ ([{ label: "SD of fresh samples", value: write(freshSd), tone: "test" }])
          : []),
        ...(isMean || isCoefficient ? [{ label: "Formula's SE", value: write(formulaSe) }] : []),
        { label: "Rows drawn", detail: "on average", value: percent(1 - leftOut), tone: "train" },
        { label: "Rows left out", detail: "on average", value: percent(leftOut), tone: "validation" },
        drawn.stat,
      ],
      controls: { statistic: { value: subject.kind }, quantile: { absent: subject.kind !== "quantile" } },
      figures: [
        {
          title: `Resample ${whole(resamples.count)}: copies of ${copies.length < result.rows ? `${copies.length} of the rows` : "each row"}`,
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
          working: () => ({
            head: ["row (from 0)", "copies"],
            rows: copies.map((count, i) => [originOf((table ?? RETURNS).source, resamples.rows[places[i]]), count]),
          }),
        },
        {
          title: !fresh
            ? `The ${subject.noun} in ${counted(repeats, "resample")}`
            : fresh.estimates.length === repeats
              ? `The share in ${counted(repeats, "sample")} of each kind`
              : `The share in ${counted(repeats, "resample")}, and in ${counted(fresh.estimates.length, "fresh sample")} so far`,
          span: 8,
          height: 380,
          warnings: [...(unsuited ? [unsuited] : []), ...(hasIntervals ? worded(result.warnings, WORDING) : [])],
          chart: histogram({
            summary,
            label: subject.name,
            tallest: repeats < 20 ? 5 : undefined,
            series: [
              ...(fresh ? /** @type {const} */ ([{ label: "fresh samples", tone: "test" }]) : []),
              { label: "resamples of one sample", tone: "train" },
            ],
            rules: [
              { at: estimate, label: `estimate ${write(estimate)}` },
              ...(fresh
                ? /** @type {const} */ ([
                    { at: fresh.trueValue, label: `truth ${fixed(fresh.trueValue, 1)}`, tone: "test", dash: true },
                  ])
                : []),
            ],
            intervals: hasIntervals
              ? [
                  { label: "percentile", interval: percentile },
                  { label: "BCa", interval: bca },
                ]
              : [],
          }),
          working: () => ({
            ...(fresh
              ? listWorking(["sample", "resampled", "fresh"], [replicates, fresh.estimates])
              : listWorking(["sample", "resampled"], [replicates])),
            note: working.filter(Boolean).join(" "),
          }),
        },
        drawn.figure,
      ],
      text: [
        isShare
          ? `We divide money between two assets, X and Y, so that our gains vary as little as possible. Each of ${result.rows} rows holds what X and Y gained or lost in one period. From these, the best share in ${(table ?? RETURNS).x.column} looks like ${write(estimate)}. Other periods would have given another answer.`
          : `In these ${whole(result.rows)} ${table?.noun}s, the ${subject.name} is ${write(estimate)}. Another sample would have given another answer.`,
        ...(table && isCoefficient ? [regressionText(table, result.terms)] : []),
        `A resample draws ${whole(result.rows)} rows with replacement. Resample ${whole(resamples.count)} holds ${counted(held, "different row")} and misses ${whole(result.rows - held)}. ${resamples.count < repeats ? `Among the first ${resamples.count}` : "So far"}, the average resample holds ${percent(1 - leftOut)} of the rows.`,
        fresh
          ? "The top histogram needs the population, which we never have in practice. The bottom one needs only our sample. It centres on our estimate instead of the truth, but with enough resamples it has about the right width."
          : `We have only this table, and no population to draw fresh samples from, so the truth is unknown. The histogram's width stands in for theirs.${isMean ? " A mean has a formula to check it by: the column's SD, divided by the square root of the number of rows." : ""}`,
        ...(hasIntervals
          ? [
              `Beneath it are ${bca ? "two " : ""}95% intervals for the true ${subject.noun}. The percentile one spans the middle 95% of the resamples' estimates, and BCa shifts that to allow for bias and skew.`,
            ]
          : []),
      ],
      formulas: isShare ? undefined : [...(isMean ? [tex`\text{SE} = \frac{s}{\sqrt{n}}`] : []), CHANCE_DRAWN],
      tries: table && [
        SETTLING,
        "Change the seed, with 20 resamples and then with 1,000. Which standard error moves more?",
      ],
    };
  },
  formulas: [
    tex`\hat\alpha = \frac{\hat\sigma_Y^2 - \hat\sigma_{XY}}{\hat\sigma_X^2 + \hat\sigma_Y^2 - 2\hat\sigma_{XY}}`,
    CHANCE_DRAWN,
  ],
  tries: [
    SETTLING,
    "Choose Python with seed 0 to draw the same resamples as chapter 5 of the textbook An Introduction to Statistical Learning.",
  ],
});
