/** Choosing a file from disk. */
import { html } from "lit";
import { field } from "./field.js";

/** @type {(label: string, take: (file: File | undefined) => void, look?: string) => unknown} */
export function renderFilePicker(label, take, look = "primary") {
  const open = (/** @type {Event} */ event) => /** @type {HTMLElement} */ (field(event).nextElementSibling).click();
  const pick = (/** @type {Event} */ event) => {
    take(field(event).files?.[0]);
    field(event).value = "";
  };
  return html`<button class=${look} @click=${open}>${label}</button><input type="file" hidden @change=${pick} />`;
}
