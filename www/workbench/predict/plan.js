/** "How well can I predict this?": puts the reader's settings to the engine, which makes every other choice. */
import { toText } from "../../settings/settings.js";
import { namesOf, offerTarget } from "../choices.js";
import { compareEstimates } from "../comparison/calls.js";
import { isEngineError } from "../failures.js";
import { accountForRows } from "../rows.js";
import { REFUSED_PLAN, SAVED_PLAN } from "../table/plans.js";
import { answerOutcome, offersOfFigures } from "./answer-view.js";
import { predictionCode } from "./code/index.js";
import { controlsOf } from "./controls.js";
import { noticesOf, withAnswers } from "./notices.js";
import { chosenModels, firstRequest, fullRequest } from "./request.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Choices } from "../choices.js" */
/** @import { Plan } from "../outcome.js" */
/** @import { FileSource } from "../table/source.js" */
/**
 * @typedef {object} Problem What both ways of showing the result start from.
 * @property {Choices} choices
 * @property {Session} lab
 * @property {FileSource} source
 * @property {Engine.Description} table
 * @property {Engine.AssessmentPlan} planned
 * @property {import("../rows.js").Rows} rows
 *
 * @typedef {Problem & import("./answer-view.js").Shown} Answer
 */

/**
 * Each request needs the plan of the one before. They are all the same one until the reader changes something.
 * @param {Choices} choices
 * @param {(request: Engine.AssessRequest) => Promise<Engine.AssessmentPlan>} plan
 * @param {Engine.Description} table
 * @param {string} target
 * @returns {Promise<{ request: Engine.AssessRequest, planned?: Engine.AssessmentPlan, seasons?: number[], error?: Error }>}
 */
async function planStepwise(choices, plan, table, target) {
  let request = firstRequest(choices, table, target);
  let planned, seasons;
  try {
    planned = await plan(request);
    seasons = planned.plan.seasons;
    request = fullRequest(choices, table, request, planned);
    planned = await plan(request);
    request = { ...request, models: chosenModels(choices, planned) };
    return { request, planned: await plan(request), seasons };
  } catch (error) {
    if (!isEngineError(error)) throw error;
    return { request, planned, seasons, error };
  }
}

/** @type {(lab: Session, source: FileSource, table: Engine.Description, planned: Engine.AssessmentPlan) => Promise<Problem["rows"]>} */
function rowsOf(lab, source, table, planned) {
  const { target, groups, time, counts, places = [], scheme, missing, features = [], balance } = planned.plan;
  const roles = [target, groups, time, counts, scheme?.strata, scheme?.column, ...places];
  const needed = [...roles.filter((name) => typeof name === "string"), ...(missing === "drop" ? features : [])];
  return accountForRows(
    lab,
    source,
    table,
    planned,
    needed,
    balance ? "not drawn by Balance classes" : "for a count of 0",
  );
}

/** @type {(setting: import("../outcome.js").Setting) => Promise<Plan>} */
export async function planPrediction({ choices, lab, source, table, plans }) {
  const target = offerTarget(choices, table, namesOf(table.columns));
  const plan = (/** @type {Engine.AssessRequest} */ request) => lab.run("planAssessment", source, request);
  let found = await planStepwise(choices, plan, table, target.value);
  const saved = /** @type {Engine.AssessRequest | undefined} */ (plans.savedFor(choices));
  const differs = !!saved && toText(saved) !== toText(found.planned?.plan);
  // A plan that the engine refuses, as after an edit by hand, gives way to the settings.
  const asSaved =
    differs && (await plan(saved).catch((error) => (isEngineError(error) ? undefined : Promise.reject(error))));
  if (asSaved) found = { request: saved, planned: asSaved };
  const { request, planned, error } = found;
  /** @param {import("../choices.js").Offers} [figures] */
  const controls = (figures) => controlsOf(choices, table, { ...found, target }, figures);
  if (error || !planned) return { controls: controls(), decisions: [], cautions: [], error, outcome: undefined };

  const problem = { choices, lab, source, table, planned, rows: await rowsOf(lab, source, table, planned) };
  const call = choices.show === "comparison" ? undefined : lab.later("assess", source, request, true);
  // What was found before a cancel still stands.
  const result = isEngineError(call?.error) ? undefined : call?.result;
  plans.note(choices, planned.plan);
  const { decisions, cautions, asides } = noticesOf(choices, planned, result ?? planned);
  const notices = { decisions: [...(differs ? [asSaved ? SAVED_PLAN : REFUSED_PLAN] : []), ...decisions], cautions };
  if (!call) return { controls: controls(), ...notices, ...(await compareEstimates(problem)) };
  if (!result) return { controls: controls(), ...notices, error: call.error, outcome: undefined };

  const answer = { ...problem, result, isStopped: !!call.error };
  const outcome = answerOutcome(answer);
  const whenFinal = result.figures && {
    answer,
    rows: problem.rows,
    questions: result.questions.map((question) => withAnswers(question, choices)),
    code: () => predictionCode(answer),
  };
  return {
    controls: controls(offersOfFigures(answer)),
    ...notices,
    error: call.error,
    outcome: outcome && { ...outcome, ...whenFinal, asides },
  };
}
