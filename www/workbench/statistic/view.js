/** What the workbench shows of a bootstrapped statistic. */
import { histogram } from "../../charts/histogram.js";
import { percent, significant, span, whole } from "../../format.js";
import { listWorking } from "../../lessons/shared.js";
import { resultWarnings } from "../wording.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { planStatistic } from "./plan.js" */

const INTERVALS = /** @type {const} */ ({ normal: "normal", basic: "basic", percentile: "percentile", bca: "BCa" });

/** @type {(results: NonNullable<Awaited<ReturnType<typeof planStatistic>>["results"]>) => Pick<import("../../lessons/lesson.js").View, "answer" | "stats" | "figures">} */
export function statisticView({ result: { terms, level, rows, warnings }, type, subject, summaries }) {
  const first = terms[0];
  const confidence = percent(level, 0);
  const best = (/** @type {Engine.Term} */ term) => term.bca ?? term.percentile;
  const clear = terms.slice(1).filter((term) => best(term)?.every((end) => end * Number(term.estimate) > 0));
  const intervalsOf = (/** @type {Engine.Term} */ term) =>
    Object.entries(INTERVALS).map(([key, label]) => ({
      label,
      interval: term[/** @type {keyof typeof INTERVALS} */ (key)],
    }));
  // The name of a difference says which group is taken from which.
  const which = type === "difference" ? ` (${first.name})` : "";
  return {
    answer: subject
      ? `The ${subject}${which} is ${significant(first.estimate)}, with a ${confidence} interval of ${span(best(first))}.`
      : `${clear.length} of the ${terms.length - 1} slopes have a ${confidence} interval that excludes zero${terms.length > summaries.length ? `; the first ${summaries.length} terms are drawn` : ""}.`,
    stats: [
      ...(subject
        ? [
            { label: "Estimate", value: significant(first.estimate) },
            { label: "Standard error", value: significant(first.se) },
            { label: "Bias", value: significant(first.bias, 2) },
            { label: `${confidence} ${first.bca ? "BCa" : "percentile"} interval`, value: span(best(first)) },
          ]
        : []),
      { label: "Rows used", value: whole(rows) },
    ],
    figures: summaries.map((summary, i) => ({
      title: `${whole(terms[i].replicates.length)} replicates of ${subject ? `the ${subject}` : terms[i].name}`,
      span: subject ? 12 : 4,
      height: subject ? 360 : 270,
      warnings: i === 0 ? resultWarnings(warnings) : [],
      chart: histogram({
        summary,
        label: terms[i].name,
        series: [{ tone: "train" }],
        intervals: intervalsOf(terms[i]),
        rules: [{ at: terms[i].estimate, label: `estimate ${significant(terms[i].estimate)}` }],
      }),
      working: () => ({
        head: ["term", "estimate", "bias", "SE", "interval", "low", "high"],
        rows: terms.flatMap((term) =>
          intervalsOf(term).map(({ label, interval }) => [
            term.name,
            term.estimate,
            term.bias,
            term.se,
            label,
            ...(interval ?? [null, null]),
          ]),
        ),
      }),
      data: async () =>
        listWorking(
          ["replicate", ...terms.map(({ name }) => name)],
          terms.map(({ replicates }) => replicates),
        ),
    })),
  };
}
