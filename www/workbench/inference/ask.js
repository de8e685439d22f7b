/** Puts a request to `estimate` or `compareGroups`, and sets out what their answers have in common. */
import { isEngineError } from "../failures.js";
import { thatApply } from "../outcome.js";
import { accountForRows } from "../rows.js";
import { REFUSED_PLAN, SAVED_PLAN } from "../table/plans.js";
import { resultWarnings } from "../wording.js";
import { settingsFor } from "./sampling.js";
import { SAMPLING_ONLY } from "./terms.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Calls } from "../../../js/job.js" */
/** @import { Notice, Outcome, Setting } from "../outcome.js" */

/**
 * By reason, the button that makes a notice's changes.
 * @type {Record<string, string | ((notice: Engine.Notice) => string)>}
 */
const BUTTONS = {
  "two-classes": "Take them as amounts",
  "two-amounts": "Take them as classes",
  "codes-as-labels": "Take them as amounts",
  "times-in-blocks": "Take rows as independent",
  "rows-in-blocks": "Take rows as independent",
  "subjects-taken-whole": "Take rows as independent",
  "clusters-taken-whole": "Take rows as independent",
  "copies-count-once": "Count every row",
  "times-taken-apart": "Take them as a series",
  "rows-taken-apart": "Take them as a series",
  "subjects-taken-apart": ({ column }) => `Take each "${column}" whole`,
  "possibly-clustered": ({ column }) => `Take each "${column}" whole`,
  "copies-count-apart": "Count copies once",
  "possibly-counts": "Count them so",
  "possibly-weights": "Weight the rows",
  "taken-as-counts": "Count each row once",
};

/** @type {(notice: Engine.Notice) => Notice} */
function withButton(notice) {
  const { code, column, message, reason, changes } = notice;
  const button = BUTTONS[reason];
  const label = typeof button === "function" ? button(notice) : button;
  return { code, column, message, ...(label && { action: { label, changes: settingsFor(changes) } }) };
}

/**
 * A saved plan stands in for the request, unless the engine refuses it.
 * @template {"estimate" | "compareGroups"} Name
 * @param {Setting} setting
 * @param {Name} call
 * @param {Calls[Name][0]} request
 */
export function ask({ choices, lab, source, plans }, call, request) {
  const saved = /** @type {Calls[Name][0] | undefined} */ (plans.savedFor(choices));
  const asSaved = saved && lab.later(call, source, saved, true);
  const isRefused = isEngineError(asSaved?.error);
  const found = asSaved && !isRefused ? asSaved : lab.later(call, source, request, true);
  // What was found before a cancel still stands.
  const result = isEngineError(found.error) ? undefined : found.result;
  if (result) plans.note(choices, result.plan);
  const wasSaved = !!saved && !!result;
  return { ...found, result, decisions: wasSaved ? [isRefused ? REFUSED_PLAN : SAVED_PLAN] : [] };
}

/**
 * @param {Setting} setting
 * @param {Engine.EstimateResult | Engine.CompareGroupsResult} result
 * @param {string[]} columns those that the question itself needs
 */
export function rowsOf({ lab, source, table }, result, columns) {
  const { groups, time, counts, weights } = result.plan;
  const roles = [groups, time, counts, weights].filter((name) => typeof name === "string");
  return accountForRows(
    lab,
    source,
    table,
    result,
    [...columns, ...roles],
    `for a ${counts ? "count" : "weight"} of 0`,
  );
}

/**
 * Adds the engine's own words to a question's numbers and figures. Until the last resample, they only show the way.
 * @param {Setting} setting
 * @param {{ result: Engine.EstimateResult | Engine.CompareGroupsResult, isOver?: boolean, error?: Error }} call
 * @param {import("./terms.js").View} own
 * @returns {Outcome}
 */
export function outcomeOf({ choices }, { result, isOver, error }, { question, limits = [], withhold, ...own }) {
  const { headline, summary, why, methods, seed, overruled } = result;
  const decisions = [...result.decisions, ...overruled].map(withButton);
  if (!isOver || error) {
    const detail = error ? "It was stopped before the last resample." : "More resamples are being drawn…";
    return { ...own, lead: "This is not yet the answer.", detail, decisions, estimate: undefined, code: undefined };
  }
  const settled = choices.settled ?? [];
  const asked = result.questions.filter(({ code }) => !settled.includes(code));
  const withAnswers = (/** @type {Engine.Notice} */ { code, column, message, changes }) => ({
    ...{ code, column, message },
    answers: [
      { label: "Only these", changes: { settled: [...settled, code] } },
      { label: `Any "${column}"`, changes: settingsFor(changes) },
    ],
  });
  const confirmed = thatApply({
    settled: asked.length < result.questions.length && {
      message: `This is about these values of "${result.questions[0].column}" only, as you chose.`,
      action: { label: "Ask again", changes: { settled: null } },
    },
  });
  return {
    ...own,
    lead: headline,
    detail: [summary.slice(headline.length).trim(), own.detail].filter(Boolean).join(" "),
    how: why,
    questions: asked.map(withAnswers),
    decisions: [...decisions, ...confirmed],
    cautions: [...resultWarnings(result.warnings).map(withButton), ...(own.cautions ?? [])],
    report: { question, seed, methods, withhold, cases: result.rows, limits: [SAMPLING_ONLY, ...limits] },
  };
}
