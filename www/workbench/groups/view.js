/** What the workbench shows of a comparison of groups. */
import { dotPlot } from "../../charts/dot-plot.js";
import { histogram } from "../../charts/histogram.js";
import { counted, pValue, percent, shortened, significant, span, whole } from "../../text/format.js";
import { binWorking } from "../../lessons/shared.js";
import { thatApply } from "../outcome.js";
import { capitalized, pEquals } from "../phrases.js";
import { dependenceNotices } from "../statistic/dependence-words.js";
import { intervalOf } from "../statistic/dependence.js";
import { binned, binnedTerm, replicatesFigure } from "../statistic/replicates.js";
import { estimateOfTerm } from "../statistic/view.js";
import { resultWarnings } from "../wording.js";
import {
  effectName,
  effectUnit,
  effectWriter,
  eventsOf,
  hasUnequalSpread,
  headline,
  measureOf,
  reportOf,
} from "./words.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Figure } from "../../lessons/lesson.js" */
/** @import { Comparison } from "./plan.js" */

const HEIGHT = 280;

/**
 * @param {Comparison} comparison
 * @param {Engine.SeriesSummary[]} summaries
 * @returns {NonNullable<import("../outcome.js").Outcome["table"]>}
 */
function armsTable({ of, by, column, event, arms, reference }, summaries) {
  /** @type {(summary: Engine.SeriesSummary) => string[]} */
  const figuresOf = (summary) =>
    of === "proportion"
      ? [whole(eventsOf(summary)), percent(summary.mean)]
      : [summary.mean, summary.sd, summary.median].map((value) => significant(value));
  return {
    title: by ? `"${column}" in each group` : "The two columns",
    head: [by ?? "Column", "Rows", ...(of === "proportion" ? [`With "${event}"`, "Share"] : ["Mean", "SD", "Median"])],
    rows: arms.map(({ name }, i) => [
      name === reference ? `${name} (reference)` : name,
      whole(summaries[i].size),
      ...figuresOf(summaries[i]),
    ]),
  };
}

/** @type {(comparison: Comparison, summary: Engine.Summary) => Figure} Of the arm and then the reference. */
function armsFigure(comparison, summary) {
  const { of, column, arm, reference } = comparison;
  const names = [arm, reference];
  const tones = /** @type {const} */ (["b", "a"]);
  const shares = summary.series.map(({ mean }) => mean);
  const values = summary.series.map((own) => (of === "median" ? own.median : own.mean));
  const common = { title: of === "paired" ? "The two columns" : "The two groups", height: HEIGHT };
  if (of !== "proportion") {
    return {
      ...common,
      note: `The lines mark the two ${of === "median" ? "medians" : "means"}.`,
      chart: histogram({
        summary,
        label: of === "paired" ? "value" : column,
        series: names.map((name, i) => ({
          label: shortened(comparison.by ? `${comparison.by}: ${name}` : name, 36),
          tone: tones[i],
        })),
        rules: values.map((at, i) => ({ at, label: significant(at), tone: tones[i], dash: i > 0 })),
      }),
      working: () => binWorking(summary, names),
    };
  }
  return {
    ...common,
    note: `The ${measureOf(comparison)}.`,
    chart: dotPlot({
      x: {
        label: "share of rows",
        domain: [0, Math.min(1, 1.15 * Math.max(...shares.map(Number))) || 1],
        format: (share) => `${Number((100 * share).toPrecision(3))}%`,
      },
      bars: true,
      rows: names.map((label, i) => ({ label, value: shares[i], tone: tones[i], note: percent(shares[i]) })),
    }),
    working: () => ({
      head: ["group", "rows", "share"],
      rows: names.map((name, i) => [name, summary.series[i].size, shares[i]]),
    }),
  };
}

/** @type {(comparison: Comparison, test: Engine.PermutationTestResult) => Promise<Figure>} */
async function shufflesFigure(comparison, { replicates, estimate, p, exact }) {
  const summary = await binned(comparison.lab, replicates, [estimate]);
  const write = effectWriter(comparison);
  const unit = effectUnit(comparison);
  const how = comparison.by ? "the group labels were shuffled" : "each pair was swapped at random";
  return {
    title: "What chance alone would give",
    height: HEIGHT,
    note: `The ${effectName(comparison)} in ${exact ? "all " : ""}${counted(replicates.length, "copy", "copies")} of the table where ${how}.${p === null ? "" : ` The fewer that reach ours, the harder it is to put down to chance. Counting both directions, ${pEquals(p)}.`}`,
    chart: histogram({
      summary,
      label: `${effectName(comparison)}${unit && `, in${unit}`}`,
      format: unit ? (share) => significant(Number((100 * share).toPrecision(6)), 2) : undefined,
      series: [{ tone: "muted" }],
      rules: [{ at: estimate, label: `ours: ${write(estimate)}`, tone: "test" }],
    }),
    working: () => binWorking(summary, ["shuffles"]),
  };
}

/** @type {(comparison: Comparison) => Promise<import("../outcome.js").Outcome>} */
export async function groupsOutcome(comparison) {
  const { lab, result, arms, arm, reference, test, rows, isRatio } = comparison;
  const [term] = result.terms;
  const valuesOf = (/** @type {string} */ wanted) => arms.find(({ name }) => name === wanted)?.values ?? [];
  const all = await lab.run("summarize", null, { series: arms.map(({ values }) => values), bins: 1 });
  const two = await lab.run("summarize", null, { series: [arm, reference].map(valuesOf), bins: 24 });
  const write = effectWriter(comparison);
  const { decisions, cautions, asides } = dependenceNotices(comparison, write);
  const figures = [
    armsFigure(comparison, two),
    test?.result
      ? await shufflesFigure(comparison, test.result)
      : !test && {
          ...replicatesFigure([term], term, await binnedTerm(lab, term), `the ${effectName(comparison)}`),
          span: 6,
          height: HEIGHT,
        },
  ];
  const isNews = (/** @type {Engine.Warning} */ own) => cautions.every(({ message }) => message !== own.message);
  return {
    ...headline(comparison, two.series[0], two.series[1]),
    estimate: estimateOfTerm(isRatio ? "ratio" : "difference", term, result.rows),
    stats: [
      {
        label: capitalized(effectName(comparison)),
        value: write(term.estimate),
        detail: effectUnit(comparison) && "points",
      },
      { label: `${percent(result.level, 0)} interval`, value: span(intervalOf(term), write) },
      ...(test ? [{ label: "Permutation p", value: pValue(test.result?.p) }] : []),
      { label: "Rows used", value: whole(result.rows) },
    ],
    table: armsTable(comparison, all.series),
    figures: figures.filter((figure) => !!figure),
    decisions: [
      ...decisions,
      ...thatApply({
        "no-p-value":
          !test &&
          "There is no p-value, because shuffling single rows would treat them as independent. Go by the interval.",
        "other-groups":
          arms.length > 2 &&
          `This compares two of the ${arms.length} groups. If you try several pairs, one may stand out by chance.`,
      }),
    ],
    cautions: [
      ...thatApply({
        "unequal-spread":
          hasUnequalSpread(comparison, two.series[0], two.series[1]) &&
          "The smaller group varies much more than the larger. That alone can make p small, even if their centres are the same, so go by the interval.",
      }),
      ...cautions,
      ...resultWarnings(test?.result?.warnings ?? []).filter(isNews),
    ],
    asides,
    rows,
    report: reportOf(comparison),
  };
}
