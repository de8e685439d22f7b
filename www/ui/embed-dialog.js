import { LitElement, html, nothing } from "lit";
import { findAddresses } from "../export/addresses.js";
import { download } from "../export/download.js";
import { htmlFile, iframe, link, scriptTag } from "../export/embed-code.js";
import { frameHeights } from "../export/frame-height.js";

/** @import { Embed } from "../export/embed-code.js" */
/** @typedef {{ embed: Embed, controls: string[], still: () => Promise<Parameters<typeof htmlFile>[1]>, hasOwnData: boolean }} Offer */

const isStep = (/** @type {Embed} */ { pairs }) => pairs.some(([name]) => name === "step");

/**
 * Runs a trial in a corner of the page that nobody sees or reaches. It has to be on screen, or it would never start.
 * @template T
 * @param {Element} parent
 * @param {(offstage: ParentNode) => Promise<T>} trial
 */
async function unseen(parent, trial) {
  const corner = parent.appendChild(Object.assign(document.createElement("div"), { inert: true }));
  corner.style.cssText = "position: fixed; top: 0; left: 0; width: 9px; height: 9px; overflow: hidden; opacity: 0";
  try {
    return await trial(corner.attachShadow({ mode: "closed" }));
  } finally {
    corner.remove();
  }
}

/** The Embed dialog. It draws into its parent's shadow root, and so shares its styles. */
export class EmbedDialog extends LitElement {
  /** @type {Offer | undefined} */
  #offer;
  #options = { text: "on", controls: "live" };
  #message = "";
  #file = "";
  /** @type {import("../export/addresses.js").Addresses | undefined} */
  #addresses;
  /** @type {Map<string, import("../export/frame-height.js").Heights | undefined>} by options; undefined while being measured */
  #heights = new Map();

  createRenderRoot() {
    return this;
  }

  /** @param {Offer} offer */
  async open(offer) {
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

  get #dialog() {
    return /** @type {HTMLDialogElement} */ (this.querySelector("dialog"));
  }

  /** The lesson as it is set up, with the dialog's options. */
  get #embed() {
    const { embed, controls } = /** @type {Offer} */ (this.#offer);
    const { text, controls: treatment } = this.#options;
    const pairs = [...embed.pairs];
    if (text === "off") pairs.push(["text", "off"]);
    if (treatment !== "live") pairs.push([treatment, controls.join(",")]);
    return { ...embed, pairs };
  }

  /** Finds the iframe's height for the options as they stand. */
  async #measure() {
    const embed = this.#embed;
    const heights = this.#heights;
    const key = JSON.stringify(this.#options);
    this.requestUpdate();
    if (!this.#addresses?.frame || heights.has(key)) return;
    heights.set(key, undefined);
    // A step fits itself to its frame, where Explore takes the room that it needs.
    const own = isStep(embed)
      ? { wide: embed.height, narrow: embed.height }
      : await unseen(this.#dialog, (offstage) => frameHeights(embed, offstage));
    heights.set(key, own);
    this.requestUpdate();
  }

  /** @param {Embed} embed The forms that need an address. */
  #forms(embed) {
    if (!this.#addresses) return html`<p class="note">Looking for the lab…</p>`;
    const { link: page, frame, script, cautions } = this.#addresses;
    const heights = this.#heights.get(JSON.stringify(this.#options));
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

  /** @type {(label: string, text: string) => unknown} */
  #code(label, text) {
    const copy = async (/** @type {Event} */ event) => {
      /** @type {Element} */ (event.target).parentElement?.querySelector("textarea")?.select();
      try {
        await navigator.clipboard.writeText(text);
        this.#say(`${label} copied.`);
      } catch {
        this.#say("The clipboard is blocked here. The text is selected, so copy it with your keyboard.");
      }
    };
    return html`<div class="code">
      <label
        ><span class="caption">${label}</span
        ><textarea readonly rows=${label === "Link" ? 2 : 3} .value=${text}></textarea>
      </label>
      <button aria-label="Copy ${label}" @click=${copy}>Copy</button>
    </div>`;
  }

  /** @type {(name: "text" | "controls", label: string, names: Record<string, string>) => unknown} */
  #option(name, label, names) {
    const change = (/** @type {Event} */ event) => {
      this.#options[name] = /** @type {HTMLSelectElement} */ (event.target).value;
      this.#file = "";
      this.#say("");
      this.#measure();
    };
    return html`<div class="control">
      <label class="caption" for="embed-${name}">${label}</label>
      <select id="embed-${name}" @change=${change}>
        ${Object.entries(names).map(([value, text]) => html`<option value=${value}>${text}</option>`)}
      </select>
    </div>`;
  }

  render() {
    if (!this.#offer) return nothing;
    const { still, hasOwnData } = this.#offer;
    const embed = this.#embed;
    const save = async () => {
      this.#say("Preparing the file…");
      try {
        this.#file = await htmlFile(embed, await still());
      } catch (error) {
        return this.#say(/** @type {Error} */ (error).message);
      }
      download(`${embed.lesson}.html`, this.#file);
      this.#say("If no download started, copy the file's text and save it with the ending .html.");
    };
    return html`<dialog
      aria-labelledby="embed-title"
      @close=${() => this.querySelectorAll("[inert]").forEach((trial) => trial.remove())}
    >
      <header>
        <h2 id="embed-title">Embed this figure</h2>
        <button @click=${() => this.#dialog.close()}>Close</button>
      </header>
      <div class="controls">
        ${this.#option("text", "Show", { on: "Figure and text", off: "Figure only" })}
        ${this.#option("controls", "Controls", { live: "Students can use them", lock: "Locked", hide: "Hidden" })}
      </div>
      ${isStep(embed) ? html`<p class="note">It opens at the start of this step, with your dots.</p>` : nothing}
      ${hasOwnData ? html`<p class="warning">Your table travels only in the HTML file, and all of it does. The other forms carry just the settings.</p>` : nothing}
      ${this.#forms(embed)}
      <p class="row">
        <button class="primary" @click=${save}>Download one HTML file</button>
        <span class="note">It works offline.</span>
      </p>
      ${this.#file && this.#file.length < 5e6 ? this.#code("The file's text", this.#file) : nothing}
      <p class="note" role="status">${this.#message}</p>
    </dialog>`;
  }
}
