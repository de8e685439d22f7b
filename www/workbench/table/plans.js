/** The plans that go into a saved analysis, and come out of one. Each holds only for the settings that it was made under. */
import { toText } from "../../settings/settings.js";

/** @import { AssessRequest } from "../../../pkg/engine.js" */
/** @import { Settings } from "../../settings/settings.js" */

/** @type {(settings: Settings) => string} These two change only what a figure shows. */
const keyOf = (settings) => toText({ ...settings, threshold: undefined, by: undefined });

export class Plans {
  /** @type {{ key: string, plan: AssessRequest } | undefined} */
  #opened;
  /** @type {{ key: string, plan: AssessRequest } | undefined} */
  #latest;

  /** @type {(settings: Settings, plan: AssessRequest | undefined) => void} Any other table has none. */
  open(settings, plan) {
    this.#opened = plan && { key: keyOf(settings), plan };
    this.#latest = undefined;
  }

  /** @param {Settings} settings */
  savedFor(settings) {
    return this.#opened?.key === keyOf(settings) ? this.#opened.plan : undefined;
  }

  /** @type {(settings: Settings, plan: AssessRequest) => void} */
  note(settings, plan) {
    this.#latest = { key: keyOf(settings), plan };
  }

  /** @param {Settings} settings */
  inForce(settings) {
    return this.#latest?.key === keyOf(settings) ? this.#latest.plan : undefined;
  }
}
