/** The sentences that answer "How well can I predict this?". */
import { sum } from "d3-array";
import { fixed, whole } from "../../text/format.js";
import { paragraph, short, toPrecisionOf } from "../phrases.js";
import { estimateOf } from "./estimate.js";
import { isBaseline } from "./lineup.js";
import { columnsOfScheme } from "./scheme.js";
import { baselineInWords, candidateName, inUnits } from "./words.js";

/** @import { Estimate } from "../../lessons/lesson.js" */
/** @import { Answer } from "./answer.js" */

/** @type {(estimate: Estimate) => (value: number | null | undefined) => string} */
export const writerFor = (estimate) =>
  estimate.metric === "auc" ? (value) => fixed(value, estimate.value > 0.98 ? 3 : 2) : toPrecisionOf(estimate);

/** @param {Estimate} estimate */
export function withRange(estimate) {
  const [value, low, high] = [estimate.value, estimate.low, estimate.high].map(writerFor(estimate));
  return estimate.low === null || low === high ? value : `${value} (${low} to ${high})`;
}

/** @param {Answer} answer The rows that the estimate speaks of. */
function scopeOfEstimate({ problem: { splitting, structure } }) {
  const { groups } = columnsOfScheme(splitting.scheme);
  if (splitting.scheme.method === "rollingOrigin") return "For later rows";
  if (groups) return `For a new "${groups}"`;
  return structure.ignored.series || structure.ignored.subjects ? "For rows held out at random" : "For new rows";
}

/** @param {Answer} answer How the whole procedure fared against the better baseline, on the same splits. */
export function gainOf({ nested }) {
  const [own, baseline] = nested?.result?.candidates.map(({ error }) => Number(error)) ?? [];
  if (!(own < baseline)) return "none";
  const p = nested?.result?.correctedT?.p;
  return p == null ? "untested" : p < 0.05 ? "clear" : "doubtful";
}

/** @type {(answer: Answer, estimate: Estimate) => string} */
function againstBaseline(answer, estimate) {
  const { main, nested, ranking, baselines } = answer;
  const act = baselineInWords(baselines[0].model, main.loss);
  const score = inUnits(main.loss, nested?.result?.candidates[1].error);
  const rival = estimate.metric === "auc" ? act : `${act}, which is off by ${writerFor(estimate)(score)}`;
  const judged = estimate.metric === "auc" ? (main.loss === "misclassification" ? "verdicts" : "probabilities") : "";
  const [subject, is] = judged ? [`Its ${judged}`, "are"] : ["That", "is"];
  if (isBaseline(ranking[0].model) && gainOf(answer) === "none") {
    const cost =
      !judged && Number(score) < 0.95 * estimate.value ? " The figure above includes the cost of trying them." : "";
    return `No model${judged && `'s ${judged}`} did better than ${rival}.${cost}`;
  }
  return {
    clear: `${subject} ${is} clearly better than ${rival}.`,
    doubtful: `${subject} ${is} better than ${rival}, but the gain could be chance.`,
    untested: `${subject} ${is} better than ${rival}.`,
    none: `${subject} ${is} no better than ${rival}.`,
  }[gainOf(answer)];
}

/** @param {Answer} answer */
function meaningOfAuc({ main: { classes }, problem: { event }, nested }) {
  const scale = "0.5 is guessing, and 1 is perfect";
  if (classes.length === 2)
    return `That is the chance that it ranks a row that is "${event?.name}" above one that is not: ${scale}.`;
  const counts = nested?.result?.candidates[0].confusion ?? [];
  const [right, all] = [sum(counts, (line, i) => line[i]), sum(counts.flat())].map(whole);
  return `That is how well it ranks each class above the rest: ${scale}. It named the right class for ${right} of ${all} rows.`;
}

/** @type {(answer: Answer, estimate: Estimate) => { lead: string, detail: string }} */
export function headline(answer, estimate) {
  const { main, ranking, problem } = answer;
  const { target } = problem.common;
  const [{ model }] = ranking;
  const best = `The best of the models tried was ${candidateName(model, main.loss)}`;
  const winner =
    !isBaseline(model) &&
    (gainOf(answer) === "none" && answer.nesting?.skipped === 0
      ? `${best}, but only with hindsight: models picked beforehand did worse.`
      : `${best}; the answer allows for the luck in that choice.`);
  return estimate.metric === "auc"
    ? {
        lead: `${scopeOfEstimate(answer)}, a model of "${target}" has an AUC of ${withRange(estimate)}.`,
        detail: paragraph(meaningOfAuc(answer), againstBaseline(answer, estimate), winner),
      }
    : {
        lead: `${scopeOfEstimate(answer)}, predictions of "${target}" are typically off by ${withRange(estimate)}.`,
        detail: paragraph(againstBaseline(answer, estimate), winner),
      };
}

/** @param {import("../../../pkg/engine.js").CrossValidateResult} result This does not allow for the choice of winner. */
export function winnersScore(result) {
  const estimate = estimateOf(result, result.best);
  if (!estimate) return "no score";
  return estimate.metric === "auc"
    ? `an AUC of ${fixed(estimate.value)}`
    : `a typical error of ${short(estimate.value)}`;
}

/** @type {(answer: Answer, estimate: Estimate) => string} How the answer was found, for a reader who is new to this. */
export function howFound({ nested }, { low, metric }) {
  const splits = nested?.result?.testSizes.length ?? 0;
  return paragraph(
    `Some rows were held out, and predicted by a model trained on others${splits > 1 ? `, in ${whole(splits)} such splits` : ""}.`,
    low === null
      ? "This gives no range."
      : `The range says how sure the figure is, at 95%${metric === "auc" ? "" : "; single misses vary far more"}.`,
  );
}
