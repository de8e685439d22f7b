/** A term or a contrast as the page shows it: its interval in words, and the histogram of its replicates. */
import { pairs } from "d3-array";
import { binsOf } from "../../charts/bins.js";
import { extent } from "../../charts/frame.js";
import { histogram } from "../../charts/histogram.js";
import { listWorking } from "../../charts/workings.js";
import { whole } from "../../text/format.js";
import { dateText } from "../values.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Axis } from "../../charts/frame.js" */
/** @import { Figure } from "../../lessons/lesson.js" */
/** @typedef {Engine.EstimatedTerm | Engine.Contrast} Term */
/** @import { Outcome, Report } from "../outcome.js" */
/** @typedef {Omit<Outcome, "lead"> & { limits?: string[] } & Pick<Report, "question" | "withhold">} View A question's own numbers and figures. */

export const SAMPLING_ONLY =
  "An interval reflects only which rows happened to be sampled. It does not allow for a biased sample or faulty measurement.";

const BINS = 40;
const MOST_BINS = 80;

/** @type {Record<Engine.InferenceMethod, string>} */
const METHODS = {
  studentized: "Studentized bootstrap",
  jackknife: "Jackknife with t",
  binomial: "Binomial",
  "order-statistics": "Order statistics",
  sandwich: "Robust t",
  wald: "Wald",
  percentile: "Percentiles",
  permutation: "Welch, with shuffles",
  welch: "Welch",
  fisher: "Fisher's exact",
  mcnemar: "McNemar's exact",
};

/** @type {(method: Engine.InferenceMethod) => import("../outcome.js").Outcome["stats"][number]} */
export const methodStat = (method) => ({ label: "Method", value: METHODS[method] });

/** @type {(term: Term) => string} */
export function spanOf({ written: [, low, high] }) {
  if (low && high) return `${low} to ${high}`;
  return low ? `from ${low} up` : high ? `up to ${high}` : "none";
}

/** @type {(level: number) => string} */
export const intervalName = (level) => `${Number((100 * level).toPrecision(6))}% interval`;

/** @type {(metric: string, term: Term, rows: number) => import("../../lessons/lesson.js").Estimate | undefined} */
export const estimateOf = (metric, { value, low, high }, rows) =>
  value === null ? undefined : { metric, value, low, high, rows };

/** @type {Record<"share" | "points" | "date", Axis["format"]>} */
export const AXIS_FORMATS = {
  share: (share) => `${Number((100 * share).toPrecision(4))}%`,
  points: (share) => String(Number((100 * share).toPrecision(4))),
  date: (days) => dateText(Math.round(days)),
};

/**
 * Values that come in even steps, as counts do, get a bin each; other bins would show a comb that is not there.
 * @param {number[]} values
 * @param {(number | null)[]} marks that the range must hold too
 */
export function binned(values, marks) {
  const [low, high] = extent(values.concat(/** @type {number[]} */ (marks)), 0.02);
  const distinct = [...new Set(values.slice(0, 2000).map((value) => Number(value.toPrecision(10))))].sort(
    (a, b) => a - b,
  );
  const step = Math.min(...pairs(distinct, (a, b) => b - a));
  const start = distinct[0] - step * (0.5 + Math.ceil((distinct[0] - low) / step));
  const steps = Math.ceil((high - start) / step);
  const areSteps = steps > 4 && steps <= MOST_BINS;
  return areSteps ? binsOf(values, steps, [start, start + steps * step]) : binsOf(values, BINS, [low, high]);
}

/** @type {(plan: Pick<Engine.EstimateRequest, "groups" | "series" | "copies" | "counts">) => string} */
function whatIsDrawn({ groups, series, copies, counts }) {
  if (groups) return `whole values of "${groups}"`;
  return series ? "blocks of the series" : copies ? "distinct rows" : counts ? "cases" : "rows";
}

/**
 * @param {Engine.EstimateResult | Engine.CompareGroupsResult | Engine.ScoreResult} result
 * @param {{ term: Term, title: string, axis: string, format?: Axis["format"], all: [string, Term][] }} shown `all` are in its working
 * @returns {Figure | undefined}
 */
export function replicatesFigure({ plan, level }, { term, title, axis, format, all }) {
  const { value, low, high, replicates, written } = term;
  if (value === null || replicates.length === 0) return undefined;
  const summary = binned(replicates, [value, low, high]);
  const isFirstOrder = plan.method === "sandwich" || plan.method === "wald";
  const hasEnd = low !== null || high !== null;
  // A missing end runs off the scale.
  const reach = summary.edges[summary.edges.length - 1] - summary.edges[0];
  return {
    title: `${whole(replicates.length)} replicates of ${title}`,
    span: 12,
    // A median's replicates are the rows' own values.
    showsRows: plan.method === "order-statistics",
    height: 300,
    note: `Each replicate is the same number${isFirstOrder ? ", to a first approximation," : ""} on ${whatIsDrawn(plan)} drawn at random, with repeats.${hasEnd ? " The interval is not simply their middle, which is often too narrow." : ""}`,
    chart: histogram({
      summary,
      label: axis,
      format,
      series: [{ tone: "train" }],
      intervals: hasEnd
        ? [{ label: intervalName(level), interval: [low ?? value - 2 * reach, high ?? value + 2 * reach] }]
        : [],
      rules: [{ at: value, label: axis.endsWith("log-odds") ? "estimate" : `estimate ${written[0]}` }],
    }),
    working: () => ({
      head: ["term", "estimate", "low", "high", "degrees of freedom"],
      rows: all.map(([name, own]) => [name, own.value, own.low, own.high, own.df]),
    }),
    data: async () =>
      listWorking(
        ["replicate", ...all.map(([name]) => name)],
        all.map(([, own]) => own.replicates),
      ),
  };
}
