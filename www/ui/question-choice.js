/** The part of the Embed dialog in which a teacher picks questions, and adds their own. */
import { html, nothing } from "lit";
import { field } from "./field.js";

/**
 * @typedef {object} QuestionOffer
 * @property {{ name: string, title: string }[]} questions the lesson's
 * @property {{ label: string, value: string }[]} numbers the headline numbers that can be asked about
 * @property {string} at the settings that give them, as in a link
 */

export class QuestionChoice {
  /** @type {Set<string>} */
  #picked = new Set();
  #ask = "";
  #about = "";
  /** @type {QuestionOffer} */
  #offer = { questions: [], numbers: [], at: "" };
  #startsOpen = false;

  /** @param {QuestionOffer} offer What was chosen when the dialog was last open stays. */
  renew(offer) {
    this.#offer = offer;
    if (!offer.numbers.some(({ label }) => label === this.#about)) this.#about = offer.numbers[0]?.label;
    this.#startsOpen = this.#picked.size > 0 || !!this.#ask;
  }

  /** @type {(areControlsLive: boolean) => [string, string][]} The lesson's own questions need its controls. */
  pairs(areControlsLive) {
    const names = this.#offer.questions.map(({ name }) => name).filter((name) => this.#picked.has(name));
    const ask = this.#ask.trim();
    const own = ask && this.#about ? { ask, "ask-about": this.#about, "ask-at": this.#offer.at } : {};
    const all = { questions: areControlsLive ? names.join() : "", ...own };
    return /** @type {[string, string][]} */ (Object.entries(all).filter(([, text]) => text));
  }

  /** @type {(areControlsLive: boolean, changed: () => void) => unknown} */
  render(areControlsLive, changed) {
    const { questions, numbers } = this.#offer;
    const flip = (/** @type {string} */ name) => {
      if (!this.#picked.delete(name)) this.#picked.add(name);
      changed();
    };
    const write = (/** @type {Event} */ event) => {
      this.#ask = field(event).value;
      changed();
    };
    const point = (/** @type {Event} */ event) => {
      this.#about = field(event).value;
      changed();
    };
    const own = html`<div class="control">
        <label class="caption" for="embed-ask">A question of your own</label>
        <input id="embed-ask" type="text" maxlength="300" .value=${this.#ask} @input=${write} />
      </div>
      <div class="control">
        <label class="caption" for="embed-about">Its answer, at these settings and each student's seed</label>
        <select id="embed-about" @change=${point}>
          ${numbers.map(({ label, value }) => html`<option value=${label} .selected=${label === this.#about}>${label} (now ${value})</option>`)}
        </select>
      </div>`;
    return html`<details class="extra" ?open=${this.#startsOpen}>
      <summary>Add questions</summary>
      <fieldset class="several" ?disabled=${!areControlsLive}>
        <legend class="caption">
          ${areControlsLive ? "Asked under Explore, on the lesson's own data" : "These need controls that students can use"}
        </legend>
        <div class="chips">
          ${questions.map(({ name, title }) => html`<label class="chip"><input type="checkbox" .checked=${this.#picked.has(name)} @change=${() => flip(name)} />${title}</label>`)}
        </div>
      </fieldset>
      ${numbers.length > 0 ? own : nothing}
      <p class="note">
        Students who type their name get numbers of their own. A page marks practice, not exams: it runs on the
        student's device, which also holds the answers.
      </p>
    </details>`;
  }
}
