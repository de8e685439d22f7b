/** Brings in the lessons that a page shows, and says so while they are on their way or if they fail to come. */
import { html } from "lit";
import { HEADINGS, findLesson, loadLesson } from "../element/catalogue.js";
import { loadEngine } from "../engine/load.js";
import { readLink } from "../stored/link.js";

/** @param {string} name */
export const isMissing = (name) => HEADINGS.has(name) && !findLesson(name);

/** @param {string[]} names */
export async function loadLessons(names) {
  // The engine is the larger download, so it should not wait its turn. If it fails, the element tries again and reports.
  loadEngine().catch(() => {});
  await Promise.all(names.map(loadLesson));
}

/** @param {string | undefined} name Loads a lesson that the reader is likely to open next. */
export function anticipate(name) {
  // A failure matters only if the reader does go there, and then the lesson is tried again.
  if (name && isMissing(name)) loadLesson(name).catch(() => {});
}

/** @param {HTMLElement} body Pointing at a link, or giving it the focus, comes a moment before following it. */
export function anticipateLinks(body) {
  const notice = (/** @type {Event} */ { target }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    if (link) anticipate(readLink(link.hash).lesson);
  };
  for (const type of ["pointerover", "focusin"]) body.addEventListener(type, notice);
}

export const loadingNotice = html`<p class="loading" role="status">Loading…</p>`;

/** @type {(error: Error, retry: () => void) => unknown} */
export const failureNotice = (error, retry) =>
  html`<div class="not-loaded" role="alert">
    <p>${error.message}</p>
    <button class="button" @click=${retry}>Try again</button>
  </div>`;
