/** The sentences about a comparison of groups. */
import { counted, fixed, percent, significant, span, whole } from "../../text/format.js";
import { pEquals, paragraph, writerTellingApart } from "../phrases.js";
import { bootstrapInWords } from "../statistic/dependence-words.js";
import { intervalOf } from "../statistic/dependence.js";
import { SAMPLING_ONLY } from "../statistic/view.js";

/** @import { SeriesSummary } from "../../../pkg/engine.js" */
/** @import { Comparison } from "./plan.js" */

const RARE = 0.05;

/** @type {(comparison: Comparison) => (value: number | null | undefined) => string} For the difference or ratio. */
export function effectWriter({ of, isRatio, result }) {
  if (of !== "proportion" || isRatio) return writerTellingApart(intervalOf(result.terms[0]), 3);
  const digits = Number(result.terms[0].se) < 0.005 ? 2 : 1;
  return (value) => fixed(value == null ? null : 100 * value, digits);
}

/** @param {Comparison} comparison */
export const effectName = ({ of, isRatio }) => (isRatio ? "ratio" : of === "paired" ? "mean difference" : "difference");

/** @param {Comparison} comparison */
export const effectUnit = ({ of, isRatio }) => (of === "proportion" && !isRatio ? " percentage points" : "");

/** @param {Comparison} comparison */
export const measureOf = ({ of, column, event }) =>
  of === "proportion"
    ? `share of rows where "${column}" is "${event}"`
    : `${of === "median" ? of : "mean"} of "${column}"`;

/** @type {(summary: SeriesSummary) => number} */
export const eventsOf = ({ mean, size }) => Math.round(Number(mean) * size);

/** @type {(comparison: Comparison, summary: SeriesSummary) => string} */
const armValue = ({ of }, { mean, median }) =>
  of === "proportion" ? percent(mean) : significant(of === "median" ? median : mean);

/** @type {(comparison: Comparison, own: SeriesSummary, other: SeriesSummary) => string} */
function armsInWords(comparison, own, other) {
  const { of, column, event, arm, reference } = comparison;
  const [first, second] = [own, other].map((summary) => armValue(comparison, summary));
  if (of === "paired")
    return `Over ${counted(own.size, "pair")}, "${arm}" averages ${first} and "${reference}" ${second}.`;
  if (of === "proportion") {
    const [ours, theirs] = [own, other].map((summary) => `${whole(eventsOf(summary))} of ${whole(summary.size)}`);
    return `"${column}" is "${event}" in ${ours} (${first}) with "${arm}", against ${theirs} (${second}) with "${reference}".`;
  }
  return `The ${measureOf(comparison)} is ${first} in the ${counted(own.size, "row")} with "${arm}", against ${second} in the ${whole(other.size)} with "${reference}".`;
}

/**
 * Shuffling gives both arms one spread. That understates chance where the smaller arm varies more.
 * @type {(comparison: Comparison, own: SeriesSummary, other: SeriesSummary) => boolean}
 */
export function hasUnequalSpread({ of, test }, own, other) {
  const [small, large] = own.size < other.size ? [own, other] : [other, own];
  const isLopsided = large.size >= 1.5 * small.size && Number(small.sd) >= 1.5 * Number(large.sd);
  return !!test && (of === "mean" || of === "median") && isLopsided;
}

/** @type {(comparison: Comparison, isOverstated: boolean) => string} */
function verdictOf({ test, result, isRatio }, isOverstated) {
  const nil = isRatio ? 1 : 0;
  const [low, high] = intervalOf(result.terms[0]) ?? [];
  const excludesNil = Number(low) > nil || Number(high) < nil;
  const notProof = "That does not show that they are alike.";
  if (!test) {
    if (low === undefined) return "";
    return excludesNil
      ? `The interval excludes ${nil}.`
      : `The interval includes ${nil}, so this could be chance. ${notProof}`;
  }
  const p = test.result?.p;
  if (p == null) return "";
  if (isOverstated && p < RARE) return `Shuffling gives ${pEquals(p)}, but here that overstates the evidence.`;
  const conflict = `The interval ${excludesNil ? "excludes" : "includes"} ${nil} all the same, so take the evidence as borderline.`;
  const agree = low === undefined || result.level !== 1 - RARE || p < RARE === excludesNil;
  return p < RARE
    ? paragraph(`Chance alone would rarely give so large a gap (${pEquals(p)}).`, !agree && conflict)
    : paragraph(`Chance alone could give a gap this large (${pEquals(p)}).`, agree ? notProof : conflict);
}

/** @type {(comparison: Comparison, own: SeriesSummary, other: SeriesSummary) => { lead: string, detail: string }} */
export function headline(comparison, own, other) {
  const { result, by, arm, reference, of, column, event, isRatio } = comparison;
  const [term] = result.terms;
  const write = effectWriter(comparison);
  const interval = intervalOf(term);
  const range = interval ? ` (${percent(result.level, 0)} interval ${span(interval, write)})` : "";
  const measure = of === "proportion" ? `the share of "${event}"` : `${of} "${column}"`;
  const what = by ? ` ${isRatio ? "of" : "in"} ${measure}` : "";
  const effect = `For ${by ? `${by} ` : ""}"${arm}" against "${reference}", the ${effectName(comparison)}${what}`;
  return {
    lead:
      term.estimate === null
        ? `${effect} cannot be worked out.`
        : `${effect} is ${write(term.estimate)}${effectUnit(comparison)}${range}.`,
    detail: paragraph(
      armsInWords(comparison, own, other),
      verdictOf(comparison, hasUnequalSpread(comparison, own, other)),
    ),
  };
}

/** @type {(comparison: Comparison) => NonNullable<import("../outcome.js").Outcome["report"]>} */
export function reportOf(comparison) {
  const { choices, result, dependence, by, arm, reference, test, shuffles } = comparison;
  const { exact, replicates = [] } = test?.result ?? {};
  const moved = by
    ? `reassigning "${by}"${dependence.groups ? ` within each "${dependence.groups}"` : ""}`
    : "flipping the signs of the differences";
  const tried = exact ? `all ${whole(replicates.length)} arrangements` : `${whole(shuffles)} random arrangements`;
  return {
    question: by ? `Does "${comparison.column}" differ by "${by}"?` : `Does "${arm}" differ from "${reference}"?`,
    seed: result.seed,
    methods: paragraph(
      by
        ? `We compared the ${measureOf(comparison)} between the levels "${arm}" and "${reference}" (the reference) of "${by}", as a ${effectName(comparison)}, in ${counted(result.rows, "row")}.`
        : `We took the mean of "${arm}" less "${reference}" over ${counted(result.rows, "pair")}.`,
      bootstrapInWords(dependence, result, choices.resamples),
      test
        ? `The two-sided p-value, twice the lesser tail, comes from a permutation test over ${tried}, ${moved}.`
        : "No permutation test was made, since the rows are not exchangeable.",
    ),
    limits: [
      SAMPLING_ONLY,
      "Unless the groups were assigned at random, a difference between them does not show a cause.",
      "The comparison is not adjusted for any other column.",
    ],
  };
}
