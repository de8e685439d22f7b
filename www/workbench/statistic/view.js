/** What the workbench shows of one bootstrapped number. */
import { counted, percent, significant, span, whole } from "../../text/format.js";
import { paragraph, short, writerTellingApart } from "../phrases.js";
import { bootstrapInWords, dependenceNotices } from "./dependence-words.js";
import { intervalOf } from "./dependence.js";
import { binnedTerm, replicatesFigure } from "./replicates.js";

/** @import { Term } from "../../../pkg/engine.js" */
/** @import { Resampled } from "./plan.js" */

export const SAMPLING_ONLY =
  "An interval reflects only which rows happened to be sampled. It does not allow for a biased sample or faulty measurement.";

/** @type {(metric: string, term: Term, rows: number) => import("../../lessons/lesson.js").Estimate | undefined} */
export function estimateOfTerm(metric, term, rows) {
  const [low = null, high = null] = intervalOf(term) ?? [];
  return term.estimate === null ? undefined : { metric, value: term.estimate, low, high, rows };
}

/** @type {(resampled: Resampled, subject: string) => Promise<import("../outcome.js").Outcome>} */
export async function statisticOutcome(resampled, subject) {
  const { choices, lab, result, dependence, by, rows } = resampled;
  const [term] = result.terms;
  const { estimate, se, formulaSe } = term;
  const confidence = percent(result.level, 0);
  const interval = intervalOf(term);
  const write = writerTellingApart(interval);
  // The name of a difference says which group is taken from which.
  const which = by ? ` (${term.name})` : "";
  const assumes = dependence.hasBlocks || dependence.groups ? ", which takes the rows as independent," : "";
  const formula = formulaSe === null ? "" : `; the formula s/√n${assumes} gives ${short(formulaSe)}`;
  return {
    lead:
      estimate === null
        ? `The ${subject} cannot be worked out on these rows.`
        : `The ${subject}${which} is ${write(estimate)}${interval ? `, with a ${confidence} interval of ${span(interval, write)}` : ""}.`,
    detail: se
      ? `From a sample like this one, such a number is typically off by about ${short(se)}. That is its standard error${formula}.`
      : undefined,
    estimate: estimateOfTerm(choices.statistic, term, result.rows),
    stats: [
      { label: "Estimate", value: write(estimate) },
      { label: "Standard error", value: significant(se), tone: "train" },
      ...(formulaSe === null ? [] : [{ label: "Formula's SE", value: significant(formulaSe) }]),
      { label: "Bias", value: significant(term.bias, 2) },
      {
        label: `${confidence} ${term.bca ? "BCa" : "percentile"} interval`,
        value: span(term.bca ?? term.percentile, write),
      },
      { label: "Rows used", value: whole(result.rows) },
    ],
    figures: [replicatesFigure(result.terms, term, await binnedTerm(lab, term), `the ${subject}`)],
    ...dependenceNotices(resampled, write),
    rows,
    report: {
      question: `How sure is the ${subject}?`,
      seed: result.seed,
      methods: paragraph(
        `We estimated the ${subject}${which} from ${counted(result.rows, "row")}.`,
        bootstrapInWords(dependence, result, choices.resamples),
      ),
      limits: [SAMPLING_ONLY],
    },
  };
}
