/** What the workbench shows of one estimated number. */
import { pValue, percent, significant, whole } from "../../text/format.js";
import { AXIS_FORMATS, estimateOf, intervalName, methodStat, replicatesFigure, spanOf } from "../inference/terms.js";
import { withholdEstimate } from "./withholding.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { View } from "../inference/terms.js" */

/**
 * @param {Engine.EstimateResult | Engine.ScoreResult} result
 * @param {Engine.EstimatedTerm} term
 * @param {string} axis
 * @returns {Omit<View, "withhold">}
 */
export function termView(result, term, axis) {
  const { subject, level, plan, rows } = result;
  const isShare = term.written[0].endsWith("%");
  const isDate = /^\d+-\d\d-\d\d/.test(term.written[0]);
  const format = isShare ? AXIS_FORMATS.share : isDate ? AXIS_FORMATS.date : undefined;
  const figure = replicatesFigure(result, {
    term,
    title: `the ${subject}`,
    axis,
    format,
    all: [[term.name, term]],
  });
  const se = isShare ? percent(term.se, Number(term.se) < 0.01 ? 2 : 1) : significant(term.se, 3);
  return {
    question: `How sure is the ${subject}?`,
    stats: [
      { label: "Estimate", value: term.written[0] || "none" },
      { label: intervalName(level), value: spanOf(term) },
      ...(term.se === null ? [] : [{ label: "Standard error", value: se, detail: isDate ? "days" : "" }]),
      ...(term.p === null ? [] : [{ label: "p-value", value: pValue(term.p) }]),
      { label: plan.counts ? "Cases" : "Rows used", value: whole(rows) },
      methodStat(term.method),
    ],
    figures: figure ? [figure] : [],
  };
}

/** @type {(result: Engine.EstimateResult) => View} */
export function statisticView(result) {
  const [term] = result.terms;
  const { type } = /** @type {Engine.Statistic} */ (result.plan.statistic);
  return {
    ...termView(result, term, type === "prediction" ? "prediction" : term.name),
    estimate: estimateOf(type === "paired" ? "difference" : type, term, result.rows),
    withhold: () => withholdEstimate(result),
  };
}
