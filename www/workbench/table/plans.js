/** The plans that go into a saved analysis, and come out of one. Each holds only for the settings that it was made under. */
import { toText } from "../../settings/settings.js";

/** @import { StoredPlan } from "../../stored/analysis.js" */
/** @import { Settings } from "../../settings/settings.js" */

export const SAVED_PLAN = {
  code: "saved-plan",
  message: "This repeats the plan that was saved with it. Change any setting to have it planned afresh.",
};
export const REFUSED_PLAN = {
  code: "saved-plan",
  message: "The plan that was saved with this does not fit its table, so it was planned afresh from its settings.",
};

/** @type {(settings: Settings) => string} These change only what a figure shows. */
const keyOf = (settings) =>
  toText({ ...settings, threshold: undefined, by: undefined, term: undefined, arm: undefined });

export class Plans {
  /** @type {{ key: string, plan: StoredPlan } | undefined} */
  #opened;
  /** @type {{ key: string, plan: StoredPlan } | undefined} */
  #latest;

  /** @type {(settings: Settings, plan: StoredPlan | undefined) => void} Any other table has none. */
  open(settings, plan) {
    this.#opened = plan && { key: keyOf(settings), plan };
    this.#latest = undefined;
  }

  /** @param {Settings} settings */
  savedFor(settings) {
    return this.#opened?.key === keyOf(settings) ? this.#opened.plan : undefined;
  }

  /** @type {(settings: Settings, plan: StoredPlan) => void} */
  note(settings, plan) {
    this.#latest = { key: keyOf(settings), plan };
  }

  /** @param {Settings} settings */
  inForce(settings) {
    return this.#latest?.key === keyOf(settings) ? this.#latest.plan : undefined;
  }
}
