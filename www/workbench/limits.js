/** Words the engine's refusal of too large a request. Its code does not say which limit was passed, so the advice comes from the settings. */
import { html, nothing } from "lit";
import { whole } from "../format.js";
import { CONTROLS } from "./choices.js";
import { codeOf } from "./failures.js";

/** @import { Offers } from "./choices.js" */

/** A category with more levels than this is the likeliest cause. */
const MANY_LEVELS = 100;
const COUNTS = /** @type {const} */ (["k", "repeats", "splits", "resamples"]);
const LISTS = /** @type {const} */ (["features", "models"]);
const either = new Intl.ListFormat("en", { type: "disjunction" });

/**
 * Any other error passes unchanged.
 * @param {Error | undefined} error
 * @param {import("./choices.js").Choices} choices
 * @param {Offers} controls
 * @param {import("../../pkg/engine.js").Description} table
 */
export function withLimitAdvice(error, choices, controls, { columns }) {
  if (codeOf(error) !== "limit") return error;
  const shows = (/** @type {keyof Offers} */ name) => !controls[name]?.absent;
  /** @type {(name: keyof Offers) => unknown[]} */
  const chosen = (name) => (shows(name) ? [controls[name]?.value ?? choices[name]].flat() : []);
  const wideIn = (/** @type {keyof Offers} */ role) =>
    columns
      .filter(({ name, levels }) => levels > MANY_LEVELS && chosen(role).includes(name))
      .slice(0, 3)
      .map(({ name, levels }) => `"${name}" (${whole(levels)} categories)`);
  const lowerable = COUNTS.filter((name) => shows(name) && !chosen(name).includes(CONTROLS[name].values?.[0]));
  const remedies = [
    ...(choices.task === "models" ? wideIn("target") : []).map((column) => `choose another Target than ${column}`),
    ...wideIn("strata")
      .filter((column) => !wideIn("target").includes(column))
      .map((column) => `choose other Strata than ${column}`),
    ...wideIn("features").map((column) => `untick ${column} under Features`),
    chosen("models").includes("kernelRidge") && "untick Kernel ridge",
    chosen("scheme").includes("loo") && "set Scheme to k-fold",
  ].filter((remedy) => typeof remedy === "string");
  const general = [
    ...lowerable.map((name) => `lower “${CONTROLS[name].label}”`),
    ...LISTS.filter((name) => chosen(name).length > 1).map((name) => `tick fewer ${CONTROLS[name].label}`),
    "use a table with fewer rows",
  ];
  const advice = remedies.length > 0 ? `First ${either.format(remedies)}. If that is not enough,` : "To ask for less,";
  return new Error(`This is more than the lab can compute. ${advice} ${either.format(general)}.`, { cause: error });
}

/** @param {Error | undefined} error Only the engine's own sentence has the limit and the amount. */
export const renderLimit = (error) =>
  error?.cause instanceof Error && codeOf(error.cause) === "limit"
    ? html`<details class="limit">
        <summary>Which limit, in the engine's words</summary>
        <p class="note">${error.cause.message}</p>
      </details>`
    : nothing;
