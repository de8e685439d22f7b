/** Choosing a file from disk. */
import { html } from "lit";
import { field } from "./field.js";

/** @type {(label: string, take: (file: File | undefined, all: File[]) => void, look?: string, takesSeveral?: boolean) => unknown} */
export function renderFilePicker(label, take, look = "primary", takesSeveral = false) {
  const open = (/** @type {Event} */ event) => /** @type {HTMLElement} */ (field(event).nextElementSibling).click();
  const pick = (/** @type {Event} */ event) => {
    const files = [...(field(event).files ?? [])];
    take(files[0], files);
    field(event).value = "";
  };
  return html`<button class=${look} @click=${open}>${label}</button
    ><input type="file" hidden ?multiple=${takesSeveral} @change=${pick} />`;
}
