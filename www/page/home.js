/** The course: a live stage, and the lessons in parts. */
import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import { COURSE, PARTS } from "../lessons/course.js";
import { prefersStillness } from "../ui/stillness.js";
import { finishedLessons } from "./finished.js";
import { isMissing } from "./loading.js";
import { ORDER } from "./navigation.js";

/** @import { Links } from "./links.js" */

/** In milliseconds: time to see the stage before it moves. */
const OPENING_PAUSE = 1200;
const HERO = { lesson: "leave-one-out", step: 2 };

/** The lessons that the home page shows a step of. */
export const SHOWN_AT_HOME = [HERO, ...PARTS.map(({ cover }) => cover)].map(({ lesson }) => lesson);

/** Keeps a stage's room until its lesson has come, so that nothing moves. */
const placeholder = html`<div class="placeholder"></div>`;

/** @param {Element | undefined} element */
function playWhenReady(element) {
  const lab = /** @type {import("../element/resample-lab.js").ResampleLab | undefined} */ (element);
  const play = () => setTimeout(() => lab?.isConnected && lab.advance(), OPENING_PAUSE);
  if (!prefersStillness()) lab?.addEventListener("change", play, { once: true });
}

/** @type {(name: string, isFinished: boolean, links: Links) => unknown} */
const entry = (name, isFinished, links) =>
  html`<li class=${isFinished ? "finished" : ""}>
    <a href=${links.firstStep(name)}>
      <span class="number" role="img" aria-label="Lesson ${ORDER.indexOf(name) + 1}${isFinished ? ", finished" : ""}"
        >${isFinished ? "✓" : ORDER.indexOf(name) + 1}</span
      >
      <b>${COURSE.get(name)?.title}</b>
      <span>${COURSE.get(name)?.walkQuestion ?? COURSE.get(name)?.question}</span>
    </a>
  </li>`;

/**
 * @param {string} asked the lesson that the link named, if any
 * @param {Links} links
 */
export function home(asked, links) {
  const theme = links.theme ?? nothing;
  const finished = finishedLessons();
  const next = ORDER.find((name) => !finished.has(name));
  const count = ORDER.filter((name) => finished.has(name)).length;
  const invitation = count > 0 && next ? `Continue with lesson ${ORDER.indexOf(next) + 1}` : "Start the course";
  return html`<div class="home">
    ${asked ? html`<p class="notice" role="alert">Ignored “${asked.slice(0, 60)}”: there is no such lesson. Here are all of them.</p>` : nothing}
    <div class="hero">
      <div>
        <h1>How good is a prediction, really?</h1>
        <p>
          Hide some of your data, predict it from the rest, and see how far you miss. These ${ORDER.length} short
          lessons act that idea out, on dots that you can drag. You need only the mean and a straight line.
        </p>
        <p class="start">
          <a class="button primary" href=${links.firstStep(next ?? ORDER[0])}>${invitation} →</a>
          <a class="button" href=${links.plain("workbench")}>Use your own data</a>
        </p>
        ${count > 0 ? html`<p class="tally">You have finished ${count} of ${ORDER.length} lessons.</p>` : nothing}
      </div>
      ${
        isMissing(HERO.lesson)
          ? placeholder
          : html`<resample-lab
              lesson=${HERO.lesson}
              step=${HERO.step}
              text="off"
              hide="step"
              theme=${theme}
              ${ref(playWhenReady)}
            ></resample-lab>`
      }
    </div>
    <div class="parts">
      ${PARTS.map(
        ({ title, lessons, cover }, i) =>
          html`<section>
            <h2><small>Part ${i + 1}</small> ${title}</h2>
            ${
              isMissing(cover.lesson)
                ? placeholder
                : html`<resample-lab
                    lesson=${cover.lesson}
                    step=${cover.step}
                    theme=${theme}
                    cover
                    aria-hidden="true"
                  ></resample-lab>`
            }
            <ol>
              ${Object.keys(lessons).map((name) => entry(name, finished.has(name), links))}
            </ol>
          </section>`,
      )}
      <section class="own">
        <h2><small>And then</small> Your own table</h2>
        <p>
          Drop in a CSV or a workbook, and get an honest estimate of how well it can predict. Your data never leaves
          this browser.
        </p>
        <a class="button" href=${links.plain("workbench")}>Open the workbench</a>
      </section>
      <section class="own">
        <h2><small>For teachers</small> Your own course</h2>
        <p>
          Put these figures among your own words and questions. Share it as a link, slides, a worksheet or homework for
          your gradebook. See <a href=${links.plain("course", [["example", "lecture"]])}>a lecture</a> and
          <a href=${links.plain("course", [["example", "lab"]])}>a lab</a>.
        </p>
        <a class="button" href=${links.plain("course")}>Write a course</a>
      </section>
    </div>
    <p class="credit">
      The example tables come from the ISLP package by James, Witten, Hastie, Tibshirani and Taylor (BSD 3-clause), and
      Bank from Bank Marketing by Moro, Rita and Cortez (UCI Machine Learning Repository, CC BY 4.0), here balanced and
      shuffled.
    </p>
  </div>`;
}
