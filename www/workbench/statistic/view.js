/** What the workbench shows of one estimated number. */
import { pValue, percent, significant, whole } from "../../text/format.js";
import { estimateCode } from "../inference/code/index.js";
import { AXIS_FORMATS, estimateOf, intervalName, methodStat, replicatesFigure, spanOf } from "../inference/terms.js";
import { withholdEstimate } from "./withholding.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { outcomeOf } from "../inference/ask.js" */
/** @import { Setting } from "../outcome.js" */

/** @type {(setting: Setting, result: Engine.EstimateResult) => Promise<Parameters<typeof outcomeOf>[2]>} */
export async function statisticView(setting, result) {
  const { terms, subject, level, plan, rows } = result;
  const [term] = terms;
  const { type } = /** @type {Engine.Statistic} */ (plan.statistic);
  const isShare = term.written[0].endsWith("%");
  const isDate = /^\d+-\d\d-\d\d/.test(term.written[0]);
  const format = isShare ? AXIS_FORMATS.share : isDate ? AXIS_FORMATS.date : undefined;
  const axis = type === "prediction" ? "prediction" : term.name;
  const figure = await replicatesFigure(setting.lab, result, {
    term,
    title: `the ${subject}`,
    axis,
    format,
    all: [[term.name, term]],
  });
  const se = isShare ? percent(term.se, Number(term.se) < 0.01 ? 2 : 1) : significant(term.se, 3);
  return {
    question: `How sure is the ${subject}?`,
    estimate: estimateOf(type === "paired" ? "difference" : type, term, rows),
    stats: [
      { label: "Estimate", value: term.written[0] || "none" },
      { label: intervalName(level), value: spanOf(term) },
      ...(term.se === null ? [] : [{ label: "Standard error", value: se, detail: isDate ? "days" : "" }]),
      ...(term.p === null ? [] : [{ label: "p-value", value: pValue(term.p) }]),
      { label: plan.counts ? "Cases" : "Rows used", value: whole(rows) },
      methodStat(term.method),
    ],
    figures: figure ? [figure] : [],
    withhold: () => withholdEstimate(setting, result),
    code: estimateCode(setting, result),
  };
}
