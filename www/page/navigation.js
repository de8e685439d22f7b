/** The links that lead through the course. */
import { html, nothing } from "lit";
import { HEADINGS } from "../element/catalogue.js";
import { COURSE } from "../lessons/course.js";

/** @import { Links } from "./links.js" */

export const EDITOR = "Your course";
export const ORDER = [...COURSE.keys()];

/** @type {(name: string) => string} */
export const numbered = (name) => `${ORDER.indexOf(name) + 1}. ${COURSE.get(name)?.title}`;

/** @type {(name: string, steps: number) => string | undefined} */
export const neighbour = (name, steps) => (COURSE.has(name) ? ORDER[ORDER.indexOf(name) + steps] : undefined);

/**
 * @param {string} name the lesson on show
 * @param {Links} links
 */
export function banner(name, links) {
  /** @type {(other: string | undefined, label: string, arrow: string) => unknown} */
  const step = (other, label, arrow) =>
    other
      ? html`<a
          class="step"
          href=${links.whereLeft(other)}
          aria-label="${label}: ${numbered(other)}"
          title=${numbered(other)}
          >${arrow}</a
        >`
      : nothing;
  const stay = (/** @type {MouseEvent} */ event) =>
    name === "workbench" && !event.ctrlKey && !event.metaKey && !event.shiftKey && event.preventDefault();
  return html`<header>
    <a class="brand" href=${links.plain("")} aria-label="Resample Lab: all lessons">
      <svg viewBox="0 0 3 3" aria-hidden="true">
        <path fill="#0b6cbd" d="M0 0h3v3H0z" />
        <path fill="#ffab40" d="M0 0h1v1H0zM1 1h1v1H1zM2 2h1v1H2z" />
      </svg>
      <span>Resample Lab</span>
    </a>
    <div class="place">
      ${step(neighbour(name, -1), "Previous", "←")}
      ${HEADINGS.has(name) ? html`<h1>${COURSE.has(name) ? numbered(name) : HEADINGS.get(name)?.title}</h1>` : nothing}
      ${name === "course" ? html`<h1>${EDITOR}</h1>` : nothing} ${step(neighbour(name, 1), "Next", "→")}
    </div>
    <nav aria-label="Site">
      <a href=${links.plain("")}>Lessons</a><a href=${links.plain("workbench")} @click=${stay}>Workbench</a
      ><a href=${links.plain("course")}>Teach</a>
    </nav>
  </header>`;
}

/**
 * @param {string} name the lesson whose Explore this follows
 * @param {Links} links
 */
export function onward(name, links) {
  if (!COURSE.has(name)) return nothing;
  const next = neighbour(name, 1);
  const [address, text] = next
    ? [links.firstStep(next), `Next lesson: ${COURSE.get(next)?.title}`]
    : [links.plain("workbench"), "Try your own data"];
  return html`<p class="onward"><a class="button primary" href=${address}>${text} →</a></p>`;
}
