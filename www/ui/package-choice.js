/** The part of the Embed dialog that makes a SCORM package. */
import { html } from "lit";
import { field } from "./field.js";

/**
 * @typedef {object} PackageOffer
 * @property {{ name: string, title: string }[]} lessons in the course's order
 * @property {(title: string, lessons: string[], pairs: [string, string][]) => Promise<string>} write the course; `pairs` set up the lesson on show
 */

export class PackageChoice {
  #title;
  #picked;
  #offer;

  /**
   * @param {PackageOffer} offer
   * @param {{ lesson: string, title: string }} current
   */
  constructor(offer, { lesson, title }) {
    this.#offer = offer;
    this.#picked = new Set([lesson]);
    this.#title = title;
  }

  /** @param {[string, string][]} pairs */
  async write(pairs) {
    const lessons = this.#offer.lessons.map(({ name }) => name).filter((name) => this.#picked.has(name));
    if (lessons.length === 0) throw new Error("Tick at least one lesson for the package.");
    const title = this.#title.trim() || "Resample Lab";
    return { title, text: await this.#offer.write(title, lessons, pairs) };
  }

  /** @param {(form: "package" | "text") => void} save */
  render(save) {
    const flip = (/** @type {string} */ name) => this.#picked.delete(name) || this.#picked.add(name);
    const rename = (/** @type {Event} */ event) => (this.#title = field(event).value);
    return html`<details class="extra">
      <summary>Set it as homework: a SCORM package for your gradebook</summary>
      <p class="note">
        It is made for Canvas, Moodle and Blackboard. Each student's numbers come from their id, and their score and
        place go to the gradebook. This lesson, if ticked, goes in as you have set it up, with the questions that you
        added. If you added none, it has all its own, as the other lessons do. It marks practice, not exams.
      </p>
      <fieldset class="several">
        <legend class="caption">Lessons</legend>
        <div class="chips">
          ${this.#offer.lessons.map(({ name, title }) => html`<label class="chip"><input type="checkbox" .checked=${this.#picked.has(name)} @change=${() => flip(name)} />${title}</label>`)}
        </div>
      </fieldset>
      <div class="control">
        <label class="caption" for="embed-course">Title</label>
        <input id="embed-course" type="text" maxlength="200" .value=${this.#title} @input=${rename} />
      </div>
      <p class="row">
        <button class="primary" @click=${() => save("package")}>Download the SCORM package</button>
        <button @click=${() => save("text")}>Download it as a course to edit</button>
      </p>
    </details>`;
  }
}
