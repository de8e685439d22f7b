import { LitElement, html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { findAddresses } from "../export/addresses.js";
import { download } from "../export/download.js";
import { fixedHeight, htmlFile, iframe, link, scriptTag, sets } from "../export/embed-code.js";
import { frameHeights } from "../export/frame-height.js";
import { renderCopyBox } from "./copy-box.js";
import { PackageChoice } from "./package-choice.js";
import { QuestionChoice } from "./question-choice.js";
import { unseen } from "./unseen.js";

/** @import { Embed } from "../export/embed-code.js" */
/**
 * @typedef {object} Offer
 * @property {Embed} embed
 * @property {string[]} controls
 * @property {() => Promise<Parameters<typeof htmlFile>[1]>} still
 * @property {boolean} hasOwnData
 * @property {import("./question-choice.js").QuestionOffer} [questions]
 * @property {import("./package-choice.js").PackageOffer} [homework]
 */

/** In milliseconds: a pause in typing. */
const TYPING = 400;

/** @type {(embed: Embed) => "step" | "figure" | "page"} */
const kindOf = (embed) => (sets(embed, "step") ? "step" : sets(embed, "figure") ? "figure" : "page");

/** In characters: the lab and a fair table. A box with more would hold the page up. */
const MOST_TO_COPY = 8e6;

/** The Embed dialog. It draws into its parent's shadow root, and so shares its styles. */
export class EmbedDialog extends LitElement {
  /** @type {Offer | undefined} */
  #offer;
  #options = { text: "on", controls: "live", answer: "shown" };
  #questionChoice = new QuestionChoice();
  /** @type {PackageChoice | undefined} */
  #packageChoice;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #typing;
  #message = "";
  #file = "";
  /** @type {import("../export/addresses.js").Addresses | undefined} */
  #addresses;
  /**
   * by pairs; undefined while being measured
   * @type {Map<string, import("../export/frame-height.js").Heights | undefined>}
   */
  #heights = new Map();

  createRenderRoot() {
    return this;
  }

  /** @param {Offer} offer */
  async open(offer) {
    const kind = kindOf(offer.embed);
    if (!this.#offer || kind !== kindOf(this.#offer.embed)) this.#options.text = kind === "figure" ? "off" : "on";
    // Closing the dialog to move a slider must not cost the teacher what they have typed.
    if (offer.questions) this.#questionChoice.renew(offer.questions);
    if (offer.homework) this.#packageChoice ??= new PackageChoice(offer.homework, offer.embed);
    [this.#offer, this.#message, this.#file, this.#heights] = [offer, "", "", new Map()];
    this.#addresses = undefined;
    this.requestUpdate();
    await this.updateComplete;
    this.#dialog.showModal();
    const addresses = await unseen(this.#dialog, (offstage) => findAddresses(offer.embed.site, offstage));
    if (this.#offer !== offer) return;
    this.#addresses = addresses;
    this.#measure();
  }

  get #questions() {
    return this.#offer?.questions && this.#questionChoice;
  }

  get #homework() {
    return this.#offer?.homework && this.#packageChoice;
  }

  get #dialog() {
    return /** @type {HTMLDialogElement} */ (this.querySelector("dialog"));
  }

  /** The lesson as it is set up, with the dialog's options. */
  get #embed() {
    const { embed, controls } = /** @type {Offer} */ (this.#offer);
    const { text, controls: treatment, answer } = this.#options;
    const pairs = [...embed.pairs];
    const kind = kindOf(embed);
    if (text !== (kind === "figure" ? "off" : "on")) pairs.push(["text", text]);
    if (answer === "held" && text === "on" && kind !== "step") pairs.push(["answer", answer]);
    pairs.push(...(this.#questions?.pairs(treatment === "live") ?? []));
    if (treatment !== "live") pairs.push([treatment, controls.join(",")]);
    return { ...embed, pairs };
  }

  /** Finds the iframe's height for the options as they stand. */
  async #measure() {
    const embed = this.#embed;
    const heights = this.#heights;
    const key = JSON.stringify(embed.pairs);
    this.requestUpdate();
    if (!this.#addresses?.frame || heights.has(key)) return;
    heights.set(key, undefined);
    const height = fixedHeight(embed);
    const own = height
      ? { wide: height, narrow: height }
      : await unseen(this.#dialog, (offstage) => frameHeights(embed, offstage));
    heights.set(key, own);
    this.requestUpdate();
  }

  /** @param {Embed} embed The forms that need an address. */
  #forms(embed) {
    if (!this.#addresses) return html`<p class="note">Looking for the lab…</p>`;
    const { link: page, frame, script, cautions } = this.#addresses;
    const heights = this.#heights.get(JSON.stringify(embed.pairs));
    return html`${cautions.map((caution) => html`<p class="warning">${caution}</p>`)}
    ${page ? this.#code("Link", link(embed, page)) : nothing}
    ${frame && heights ? this.#code("Iframe", iframe(embed, frame, heights)) : nothing}
    ${frame && !heights ? html`<p class="note">Measuring the iframe…</p>` : nothing}
    ${script ? this.#code("Script tag", scriptTag(embed, script)) : nothing}`;
  }

  /** @param {string} message */
  #say(message) {
    this.#message = message;
    this.requestUpdate();
  }

  /** What was made for the last options is out of date. */
  #forget() {
    this.#file = "";
    this.#say("");
  }

  /** @param {() => Promise<string>} save gives what to say afterwards */
  async #prepare(save) {
    this.#say("Preparing the file…");
    this.#say(await save().catch((error) => error.message));
  }

  #saveFile() {
    return this.#prepare(async () => {
      const embed = this.#embed;
      this.#file = await htmlFile(embed, await /** @type {Offer} */ (this.#offer).still());
      download(`${embed.lesson}.html`, this.#file);
      return "If no download started, copy the file's text and save it with the ending .html.";
    });
  }

  /** @param {"package" | "text"} form Homework is a course, which a teacher may also take away to edit. */
  #saveHomework(form) {
    return this.#prepare(async () => {
      const pairs = [.../** @type {Offer} */ (this.#offer).embed.pairs, ...(this.#questions?.pairs(true) ?? [])];
      const course = await /** @type {PackageChoice} */ (this.#homework).write(pairs);
      if (form === "text") {
        download("homework.md", course.text);
        return "Open the file in the course editor, to add your own words and questions.";
      }
      const { scormPackage } = await import("../export/scorm-package.js");
      download("resample-lab-scorm.zip", await scormPackage(course));
      return "Upload the zip to your course as it is, as a SCORM package.";
    });
  }

  /** @type {(label: string, text: string) => unknown} */
  #code(label, text) {
    return renderCopyBox(label, text, (message) => this.#say(message));
  }

  /** @type {(name: "text" | "controls" | "answer", label: string, names: Record<string, string>) => unknown} */
  #option(name, label, names) {
    const change = (/** @type {Event} */ event) => {
      this.#options[name] = /** @type {HTMLSelectElement} */ (event.target).value;
      this.#forget();
      this.#measure();
    };
    return html`<div class="control">
      <label class="caption" for="embed-${name}">${label}</label>
      <select id="embed-${name}" @change=${change}>
        ${Object.entries(names).map(([value, text]) => html`<option value=${value} .selected=${value === this.#options[name]}>${text}</option>`)}
      </select>
    </div>`;
  }

  render() {
    if (!this.#offer) return nothing;
    const { hasOwnData } = this.#offer;
    const embed = this.#embed;
    const kind = kindOf(embed);
    const shows =
      kind === "figure"
        ? { off: "Figure only", on: "Figure, answer and numbers" }
        : { on: "Figure and text", off: "Figure only" };
    const hasAnswer = kind !== "step" && embed.lesson !== "workbench" && this.#options.text === "on";
    const type = () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.#measure(), TYPING);
      this.#forget();
    };
    return html`<dialog
      aria-labelledby="embed-title"
      @close=${() => this.querySelectorAll("[inert]").forEach((trial) => trial.remove())}
    >
      <header role="none">
        <h2 id="embed-title">Embed this ${kind}</h2>
        <button aria-describedby="embed-title" @click=${() => this.#dialog.close()}>Close</button>
      </header>
      <div class="controls">
        ${this.#option("text", "Show", shows)}
        ${this.#option("controls", "Controls", { live: "Students can use them", lock: "Locked", hide: "Hidden" })}
        ${hasAnswer ? this.#option("answer", "Answer", { shown: "Shown", held: "Held back" }) : nothing}
      </div>
      ${sets(embed, "answer") ? html`<p class="note">In an iframe, a clicker reveals it only after a click inside the frame.</p>` : nothing}
      ${kind === "step" ? html`<p class="note">It opens at the start of this step, with your dots.</p>` : nothing}
      ${kind === "page" && this.#questions ? html`<p class="note">For one figure alone, as on a slide, use its ⋯ menu.</p>` : nothing}
      ${keyed(this.#offer, [this.#questions?.render(this.#options.controls === "live", type), this.#homework?.render((form) => this.#saveHomework(form))])}
      ${hasOwnData ? html`<p class="warning">Your table travels only in the HTML file${this.#homework ? " and the package" : ""}, and all of it does. The other forms carry just the settings.</p>` : nothing}
      ${this.#forms(embed)}
      <p class="row">
        <button class="primary" @click=${() => this.#saveFile()}>Download one HTML file</button>
        <span class="note">It works offline.</span>
      </p>
      ${this.#file && this.#file.length < MOST_TO_COPY ? this.#code("The file's text", this.#file) : nothing}
      <p class="note outcome" role="status">${this.#message}</p>
    </dialog>`;
  }
}
