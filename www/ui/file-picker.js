/** Choosing a file from disk. */
import { html } from "lit";
import { whole } from "../format.js";
import { field } from "./field.js";

/** The engine's limit, checked here before the file is read into memory. */
const MOST_BYTES = 250e6;

/** @type {(file: { name: string, size: number }, allowance?: number) => void} */
export function requireSize({ name, size }, allowance = 1) {
  if (size <= MOST_BYTES * allowance) return;
  throw new Error(`${name} has ${whole(size)} bytes, but the limit is ${whole(MOST_BYTES)}; remove rows or columns.`);
}

/** @type {(label: string, take: (file: File | undefined) => void, look?: string) => unknown} */
export function renderFilePicker(label, take, look = "primary") {
  const open = (/** @type {Event} */ event) => /** @type {HTMLElement} */ (field(event).nextElementSibling).click();
  const pick = (/** @type {Event} */ event) => {
    take(field(event).files?.[0]);
    field(event).value = "";
  };
  return html`<button class=${look} @click=${open}>${label}</button><input type="file" hidden @change=${pick} />`;
}
