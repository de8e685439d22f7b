/** Text to take away, with a button that copies it. */
import { html } from "lit";

/** @type {(label: string, text: string, say: (message: string) => void) => unknown} */
export function renderCopyBox(label, text, say) {
  const copy = async (/** @type {Event} */ event) => {
    /** @type {Element} */ (event.target).parentElement?.querySelector("textarea")?.select();
    try {
      await navigator.clipboard.writeText(text);
      say(`${label} copied.`);
    } catch {
      say("The clipboard is blocked here. The text is selected, so copy it with your keyboard.");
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
