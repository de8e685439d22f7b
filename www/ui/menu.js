import { html } from "lit";

/** @type {(event: Event) => HTMLDetailsElement} */
const menuOf = ({ currentTarget }) => /** @type {HTMLDetailsElement} */ (currentTarget);

/** @type {(label: string, items: unknown) => unknown} Buttons that stay out of sight until they are asked for. */
export function renderMenu(label, items) {
  const close = (/** @type {Event} */ event) => {
    menuOf(event).open = false;
    menuOf(event).querySelector("summary")?.focus();
  };
  const leave = (/** @type {FocusEvent} */ event) =>
    (menuOf(event).open &&= menuOf(event).contains(/** @type {Node | null} */ (event.relatedTarget)));
  // Safari gives a pressed button no focus, so the menu would close before the click.
  const keepFocus = (/** @type {Event} */ event) => event.preventDefault();
  return html`<details
    class="menu"
    @focusout=${leave}
    @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close(event)}
    @click=${(/** @type {Event} */ event) => event.target instanceof HTMLButtonElement && close(event)}
  >
    <summary aria-label=${label} title="Take this figure away">⋯</summary>
    <div @mousedown=${keepFocus}>${items}</div>
  </details>`;
}
