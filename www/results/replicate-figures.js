/** The figures of the plain calls that resample a statistic. */
import { histogram } from "../charts/histogram.js";
import { pValue, whole } from "../text/format.js";
import { binned, intervalName } from "../workbench/inference/terms.js";
import { short } from "../workbench/phrases.js";
import { HEIGHT } from "../workbench/predict/words.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Figure } from "../lessons/lesson.js" */

const MOST_TERMS = 6;
const INTERVALS = /** @type {const} */ ([
  ["percentile", "percentile"],
  ["bca", "BCa"],
  ["studentized", "studentized"],
]);

/** @type {(values: (number | null)[]) => number[]} */
const defined = (values) => values.filter((value) => value !== null);

/** @type {(result: { terms: (Engine.ReplicatedTerm & Partial<Omit<Engine.Term, "replicates">>)[], level?: number }) => Figure[]} */
export function termFigures({ terms, level }) {
  const drawn = terms.filter(({ replicates }) => defined(replicates).length > 0).slice(0, MOST_TERMS);
  return drawn.map((term) => {
    const { name, estimate } = term;
    const replicates = defined(term.replicates);
    const intervals = INTERVALS.flatMap(([field, label]) => (term[field] ? { label, interval: term[field] } : []));
    return {
      title: `${whole(replicates.length)} replicates of ${name}`,
      height: HEIGHT,
      // Those of a median or a maximum are the rows' own values.
      showsRows: new Set(replicates).size < replicates.length / 2,
      note: level && intervals.length > 0 ? `Each line beneath is a ${intervalName(level)}.` : undefined,
      chart: histogram({
        summary: binned(replicates, [estimate, ...intervals.flatMap(({ interval }) => interval)]),
        label: name,
        series: [{ tone: "train" }],
        rules: [{ at: estimate, label: `estimate ${short(estimate)}` }],
        intervals,
      }),
      working: () => ({
        head: ["term", "estimate", "SE", "percentile low", "high"],
        rows: terms.map((own) => [own.name, own.estimate, own.se, ...(own.percentile ?? [null, null])]),
      }),
    };
  });
}

/** @type {(result: Engine.PermutationTestResult) => Figure[]} */
export function arrangementFigures({ name, estimate, p, exact, replicates }) {
  const values = defined(replicates);
  if (values.length === 0) return [];
  const figure = {
    title: "What chance alone would give",
    height: HEIGHT,
    note: `${exact ? "All" : "Of"} ${whole(replicates.length)}${exact ? "" : " random"} arrangements of the rows. The p-value is ${pValue(p)}.`,
    chart: histogram({
      summary: binned(values, [estimate]),
      label: name,
      series: [{ tone: "muted" }],
      rules: [{ at: estimate, label: `ours ${short(estimate)}`, tone: "validation" }],
    }),
    working: () => ({ head: ["statistic", "estimate", "p"], rows: [[name, estimate, p]] }),
  };
  return [figure];
}
