import { LitElement, html, nothing } from "lit";
import { download } from "../export/download.js";
import { htmlFile, iframe, link, scriptTag } from "../export/embed-code.js";

/** @import { Embed } from "../export/embed-code.js" */
/** @typedef {{ embed: Embed, controls: string[], still: () => Promise<Parameters<typeof htmlFile>[1]>, hasOwnData: boolean }} Offer */

/** The Embed dialog. It draws into its parent's shadow root, and so shares its styles. */
export class EmbedDialog extends LitElement {
  /** @type {Offer | undefined} */
  #offer;
  #options = { text: "on", controls: "live" };
  #message = "";
  #file = "";

  createRenderRoot() {
    return this;
  }

  /** @param {Offer} offer */
  async open(offer) {
    [this.#offer, this.#message, this.#file] = [offer, "", ""];
    this.requestUpdate();
    await this.updateComplete;
    this.querySelector("dialog")?.showModal();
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
    const { controls, still, hasOwnData } = this.#offer;
    const { text, controls: treatment } = this.#options;
    const embed = { ...this.#offer.embed, pairs: [...this.#offer.embed.pairs] };
    if (text === "off") embed.pairs.push(["text", "off"]);
    if (treatment !== "live") embed.pairs.push([treatment, controls.join(",")]);
    const save = async () => {
      this.#file = htmlFile(embed, await still());
      download(`${embed.lesson}.html`, this.#file);
      this.#say("If no download started, copy the file's text and save it with the ending .html.");
    };
    const isLocal = !/^https?:/.test(embed.site) || /\/\/(localhost|127\.0\.0\.1)\b/.test(embed.site);
    return html`<dialog aria-labelledby="embed-title">
      <header>
        <h2 id="embed-title">Embed this figure</h2>
        <button @click=${() => this.querySelector("dialog")?.close()}>Close</button>
      </header>
      <div class="controls">
        ${this.#option("text", "Show", { on: "Figure and text", off: "Figure only" })}
        ${this.#option("controls", "Controls", { live: "Students can use them", lock: "Locked", hide: "Hidden" })}
      </div>
      ${embed.pairs.some(([name]) => name === "step") ? html`<p class="note">It opens at the start of this step, with your dots.</p>` : nothing}
      ${hasOwnData ? html`<p class="warning">Your table travels only in the HTML file, and all of it does. The other three carry just the settings.</p>` : nothing}
      ${isLocal ? html`<p class="warning">These addresses work only on this computer. For students, publish the lab first, or share the HTML file.</p>` : nothing}
      ${this.#code("Link", link(embed))} ${this.#code("Iframe", iframe(embed))}
      ${this.#code("Script tag", scriptTag(embed))}
      <p class="row">
        <button class="primary" @click=${save}>Download one HTML file</button>
        <span class="note">It works offline.</span>
      </p>
      ${this.#file && this.#file.length < 5e6 ? this.#code("The file's text", this.#file) : nothing}
      <p class="note" role="status">${this.#message}</p>
    </dialog>`;
  }
}
