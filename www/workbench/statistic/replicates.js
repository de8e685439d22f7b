/** Histograms of replicates. */
import { pairs } from "d3-array";
import { extent } from "../../charts/frame.js";
import { histogram } from "../../charts/histogram.js";
import { significant, whole } from "../../text/format.js";
import { listWorking } from "../../lessons/shared.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Figure } from "../../lessons/lesson.js" */

const BINS = 40;
const MOST_BINS = 80;
const INTERVALS = /** @type {const} */ ({
  normal: "normal",
  basic: "basic",
  percentile: "percentile",
  bca: "BCa",
  studentized: "studentized",
});

/**
 * Values that come in even steps, as counts do, get a bin each; other bins would show a comb that is not there.
 * @param {Session} lab
 * @param {number[]} values
 * @param {(number | null)[]} marks that the range must hold too
 */
export function binned(lab, values, marks) {
  const [low, high] = extent(values.concat(/** @type {number[]} */ (marks)), 0.02);
  // A ratio may be infinite.
  const first = values.slice(0, 2000).filter(Number.isFinite);
  const distinct = [...new Set(first.map((value) => Number(value.toPrecision(10))))].sort((a, b) => a - b);
  const step = Math.min(...pairs(distinct, (a, b) => b - a));
  const start = distinct[0] - step * (0.5 + Math.ceil((distinct[0] - low) / step));
  const steps = Math.ceil((high - start) / step);
  /** @type {{ bins: number, range: [number, number] }} */
  const layout =
    steps > 4 && steps <= MOST_BINS
      ? { bins: steps, range: [start, start + steps * step] }
      : { bins: BINS, range: [low, high] };
  return lab.run("summarize", null, { series: [values], ...layout });
}

/** @type {(lab: Session, term: Engine.Term) => Promise<Engine.Summary>} Wide enough for every interval. */
export const binnedTerm = (lab, { estimate, replicates, normal, basic, studentized }) =>
  binned(lab, replicates, [estimate, ...(normal ?? []), ...(basic ?? []), ...(studentized ?? [])]);

/** @param {Engine.Term} term */
const intervalsOf = (term) =>
  Object.entries(INTERVALS)
    .map(([key, label]) => ({ label, interval: term[/** @type {keyof typeof INTERVALS} */ (key)] }))
    .filter(({ interval }) => interval);

/**
 * @param {Engine.Term[]} terms all of which are in its working
 * @param {Engine.Term} term the one drawn
 * @param {Engine.Summary} summary
 * @param {string} subject
 * @returns {Figure}
 */
export const replicatesFigure = (terms, term, summary, subject) => ({
  title: `${whole(term.replicates.length)} replicates of ${subject}`,
  span: 12,
  height: 340,
  note: `Each replicate is the same number, worked out on rows drawn at random from the table, with repeats. Their spread is the standard error. The bars are ways to make an interval from them; we report ${term.bca ? "BCa" : "percentile"}.`,
  chart: histogram({
    summary,
    label: term.name,
    series: [{ tone: "train" }],
    intervals: intervalsOf(term),
    rules: [{ at: term.estimate, label: `estimate ${significant(term.estimate)}` }],
  }),
  working: () => ({
    head: ["term", "estimate", "bias", "SE", "interval", "low", "high"],
    rows: terms.flatMap((own) =>
      intervalsOf(own).map(({ label, interval }) => [
        own.name,
        own.estimate,
        own.bias,
        own.se,
        label,
        ...(interval ?? []),
      ]),
    ),
  }),
  data: async () =>
    listWorking(
      ["replicate", ...terms.map(({ name }) => name)],
      terms.map(({ replicates }) => replicates),
    ),
});
