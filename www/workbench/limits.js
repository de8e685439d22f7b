/** Advice on a request that is too large. */
import { html, nothing } from "lit";
import { whole } from "../text/format.js";
import { CONTROLS } from "./choices.js";
import { codeOf } from "./failures.js";

/** @import { EngineError } from "../../js/boundary.js" */
/** @import { Offers } from "./choices.js" */
/** @import { Setup } from "./refusals.js" */

/** A category with more levels than this is slow to fit. */
const MANY_LEVELS = 100;
const COUNTS = /** @type {const} */ (["k", "repeats", "splits", "resamples"]);
const LISTS = /** @type {const} */ (["features", "models"]);
const either = new Intl.ListFormat("en", { type: "disjunction" });

/** @type {(name: unknown, levels: unknown) => string} */
const categories = (name, levels) => `"${name}" (${whole(Number(levels))} categories)`;

/** @type {(error: EngineError, setup: Setup) => string | undefined} The remedy, where the limit is on one setting. */
function soleRemedy({ path, values: { column, amount, limit } }, { controls }) {
  const field = path.split(".").at(-1);
  if (field === "strata") return `Choose other Strata than ${categories(column, amount)}.`;
  if (field === "features") return `Untick ${categories(column, amount)} under Features.`;
  if (limit === "classes") return `Choose another Target than ${categories(controls.target?.value, amount)}.`;
  if (limit === "kernel-rows") return "Untick Kernel ridge, or use a table with fewer rows.";
}

/** @type {(setup: Setup) => string} Every setting adds to time and memory, so the costliest come first. */
function waysToShrink({ choices, controls, table: { columns } }) {
  const shows = (/** @type {keyof Offers} */ name) => !controls[name]?.absent;
  /** @type {(name: keyof Offers) => unknown[]} */
  const chosen = (name) => (shows(name) ? [controls[name]?.value ?? choices[name]].flat() : []);
  const wide = columns.filter(({ name, levels }) => levels > MANY_LEVELS && chosen("features").includes(name));
  const lowerable = COUNTS.filter((name) => shows(name) && !chosen(name).includes(CONTROLS[name].values?.[0]));
  const large = [
    ...wide.slice(0, 3).map(({ name, levels }) => `untick ${categories(name, levels)} under Features`),
    chosen("models").includes("kernelRidge") && "untick Kernel ridge",
    chosen("scheme").includes("loo") && "set Scheme to k-fold",
  ].filter((saving) => typeof saving === "string");
  const general = [
    ...lowerable.map((name) => `lower “${CONTROLS[name].label}”`),
    ...LISTS.filter((name) => chosen(name).length > 1).map((name) => `tick fewer ${CONTROLS[name].label}`),
    "use a table with fewer rows",
  ];
  const start = large.length > 0 ? `First ${either.format(large)}. If that is not enough,` : "To ask for less,";
  return `${start} ${either.format(general)}.`;
}

/** @type {(error: EngineError, setup: Setup) => string} */
export const limitAdvice = (error, setup) =>
  `This is more than the lab can compute. ${soleRemedy(error, setup) ?? waysToShrink(setup)}`;

/** @param {Error | undefined} error The advice leaves out the limit and the amount. */
export const renderLimit = (error) =>
  error?.cause instanceof Error && codeOf(error.cause) === "limit"
    ? html`<details class="limit">
        <summary>Which limit, in the engine's words</summary>
        <p class="note">${error.cause.message}</p>
      </details>`
    : nothing;
