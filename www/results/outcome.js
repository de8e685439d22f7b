/** What the workbench would show of a result, from that result alone. */
import { counted, significant } from "../text/format.js";
import { AUTO } from "../workbench/choices.js";
import { pairFigure } from "../workbench/comparison/candidate-figures.js";
import { groupsView } from "../workbench/groups/view.js";
import { SAMPLING_ONLY } from "../workbench/inference/terms.js";
import { answerOutcome } from "../workbench/predict/answer-view.js";
import { coefficientsView } from "../workbench/statistic/coefficients.js";
import { statisticView, termView } from "../workbench/statistic/view.js";
import {
  bootstrapErrorFigure,
  candidatesFigure,
  increasesFigure,
  learningFigures,
  stepsFigure,
} from "./model-figures.js";
import { arrangementFigures, termFigures } from "./replicate-figures.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Figure } from "../lessons/lesson.js" */
/** @import { View } from "../workbench/inference/terms.js" */
/** @import { Outcome } from "../workbench/outcome.js" */

/** @type {(result: Engine.Findings, view: View) => Outcome} */
const inferred = ({ headline, summary, why, methods, seed, rows }, { question, withhold, limits = [], ...own }) => ({
  ...own,
  lead: headline,
  detail: summary.slice(headline.length).trim(),
  how: why,
  report: { question, seed, methods, withhold, cases: rows, limits: [SAMPLING_ONLY, ...limits] },
});

/** @type {(result: Engine.Usage, question: string, figures: Figure[]) => Outcome | undefined} Of a call that only does as it is told. */
function plain({ seed, rows }, question, figures) {
  if (figures.length === 0) return undefined;
  const { head, rows: lines } = figures[0].working();
  const written = (/** @type {unknown} */ cell) =>
    typeof cell === "string" ? cell : significant(Object(cell).valueOf(), 4);
  return {
    lead: `${question}, on ${counted(rows, "row")}.`,
    stats: [],
    figures,
    table: { title: "The numbers", head, rows: lines.map((line) => line.map((cell) => written(cell ?? NaN))) },
    report: { question, seed, methods: "", withhold: () => ({ names: [] }), cases: rows, limits: [] },
  };
}

/** @type {(result: any) => Outcome | undefined} A result does not name its call, but has fields that no other has. */
function viewOf(result) {
  const has = (/** @type {string[]} */ ...fields) => fields.every((field) => field in Object(result));
  if (has("verdict")) return answerOutcome({ result, choices: { threshold: AUTO, by: "" }, isStopped: false });
  if (has("contrasts")) return inferred(result, groupsView(result));
  if (has("subject", "estimate")) {
    return inferred(result, {
      ...termView(result, result.estimate, result.estimate.name),
      withhold: () => ({ names: [] }),
    });
  }
  if (has("subject", "terms")) {
    const { terms, plan } = result;
    return inferred(
      result,
      plan.statistic.type === "coefficients" ? coefficientsView(result, terms[1]?.name) : statisticView(result),
    );
  }
  if (has("correctedT", "differences"))
    return plain(result, "Two models compared", [candidatesFigure(result), pairFigure(result)]);
  if (has("oneSe")) return plain(result, "Cross-validation", [candidatesFigure(result)]);
  if (has("sizes", "candidates")) return plain(result, "Learning curves", learningFigures(result));
  if (has("candidates") && "e632" in result.candidates[0])
    return plain(result, "Error by the bootstrap", [bootstrapErrorFigure(result)]);
  if (has("features", "error") && !has("model")) return plain(result, "Importance", [increasesFigure(result)]);
  if (has("steps", "selected")) return plain(result, "Forward selection", [stepsFigure(result)]);
  if (has("terms"))
    return plain(result, has("level") ? "The bootstrap" : "A statistic on each split", termFigures(result));
  if (has("exact")) return plain(result, "A permutation test", arrangementFigures(result));
  return undefined;
}

/** @type {(result: any) => Outcome | undefined} There is none for a call that has nothing to draw. */
export function outcomeOf(result) {
  const view = viewOf(result);
  if (!view) return undefined;
  const { questions = [], decisions = [], warnings } = /** @type {Partial<Engine.Findings>} */ (result);
  return {
    ...view,
    questions: questions.map((question) => ({ ...question, answers: [] })),
    decisions,
    cautions: warnings,
  };
}
