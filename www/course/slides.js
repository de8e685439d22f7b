/** A course as slides: one for each heading or rule, each figure and each question. */
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import { renderBlock } from "./layout.js";

/** @import { Course } from "./course.js" */
/** @import { Block } from "./parse.js" */
/** @import { CourseRun } from "./run.js" */
/** @import { Study } from "./study.js" */

/** As shares of the usual size. Below the least, a slide scrolls. */
const [SHRINK, LEAST_SIZE] = [0.93, 0.55];

/** @type {(course: Course) => Block[][]} The first is the title's, with any text before a heading. */
export function slidesOf({ sections }) {
  /** @type {Block[][]} */
  const slides = [[]];
  let isOpen = true;
  for (const block of sections.flatMap(({ blocks }) => blocks)) {
    const tag = block.type === "prose" ? block.tokens[0].tag : undefined;
    if (tag !== "hr" && (!isOpen || tag === undefined || /^h\d$/.test(tag))) slides.push([]);
    if (tag !== "hr") slides[slides.length - 1].push(block);
    isOpen = tag !== undefined && tag !== "hr";
  }
  return slides;
}

/** @param {Element | undefined} slide A teacher's text may be longer than a slide. */
function fitWhenDrawn(slide) {
  if (!(slide instanceof HTMLElement)) return;
  requestAnimationFrame(() => {
    for (let size = 1; size > LEAST_SIZE && slide.scrollHeight > slide.clientHeight + 1; size *= SHRINK)
      slide.style.setProperty("--size", String(size));
  });
}

/** @type {(run: CourseRun, study: Study) => unknown} */
export function renderSlides(run, study) {
  const { title, language } = study.course;
  const slides = slidesOf(study.course);
  const number = Math.min(run.slide, slides.length - 1);
  const blocks = slides[number];
  const isFigure = blocks[0]?.type === "placement";
  return html`<div class="course deck projected" lang="en">
    ${keyed(
      number,
      html`<section
        class=${isFigure ? "of-figure" : "of-words"}
        tabindex="0"
        aria-label="Slide ${number + 1}"
        ${ref(isFigure ? undefined : fitWhenDrawn)}
      >
        <div ?data-spoken=${!blocks[0] || blocks[0].type === "prose"}>
          ${number === 0 ? html`<h1 dir="auto" lang=${language ?? nothing}>${title}</h1>` : nothing}
          ${blocks.map((block) => renderBlock(run, study, block))}
        </div>
      </section>`,
    )}
    <footer role="none">
      <span dir="auto">${title}</span>
      <button aria-label="Back" @click=${() => run.turn(-1)}>←</button>
      <span role="status" aria-atomic="true"><span class="unseen">Slide</span> ${number + 1} of ${slides.length}</span>
      <button aria-label="Next" @click=${() => run.turn(1)}>→</button>
      ${run.presenter.canFillScreen ? html`<button title="Key: F" @click=${() => run.presenter.fillScreen()}>Full screen</button>` : nothing}
      <button title="Key: Escape" @click=${() => run.presenter.end()}>Exit</button>
    </footer>
  </div>`;
}
